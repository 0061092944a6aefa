//! Which idempotency keys a game in play may have used: a Bloom filter, so that a draw need not read the log.

use crate::game::Hash;
use crate::server::store::memo::tag;

/// After a hundred keys, one new key in ninety is mistaken for one of them, and costs a look at the log.
const BITS: usize = 1024;
const BITS_PER_KEY: u32 = 4;

/// Empty until it has a key.
#[derive(Default)]
pub struct Sieve(pub Vec<u8>);

impl Sieve {
    pub fn add(&mut self, key: Hash) {
        self.0.resize(BITS / 8, 0);
        bits_of(key).for_each(|(byte, mask)| self.0[byte] |= mask);
    }

    pub fn may_hold(&self, key: Hash) -> bool {
        bits_of(key).all(|(byte, mask)| self.0.get(byte).is_some_and(|byte| byte & mask != 0))
    }
}

fn bits_of(key: Hash) -> impl Iterator<Item = (usize, u8)> {
    let bits = (0..BITS_PER_KEY).map(move |number| (tag(key) >> (number * BITS.ilog2())) as usize % BITS);
    bits.map(|bit| (bit / 8, 1 << (bit % 8)))
}
