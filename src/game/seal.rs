//! What keeps a game's seed secret until its end, and binds the server to it.

use super::Hash;
use crate::json::{self, hex_bytes};
use crate::text::{Entropy, Seed};

hex_bytes! {
    /// The random bytes behind a sealed game's commitment.
    pub struct Secret([u8; 32]) matching "^[0-9a-f]{64}$"
}

impl Secret {
    pub fn commitment(self) -> Hash {
        Hash::of(json::compact(&("mekuri/1 commitment", self)))
    }

    pub fn seed(self, entropies: &[Entropy]) -> Seed {
        let secret = self.to_string();
        let parts: Vec<_> =
            ["mekuri/1 seed", &secret].into_iter().chain(entropies.iter().map(Entropy::as_str)).collect();
        Seed::clean(&Hash::of(json::compact(&parts)).to_string()).expect("hex is clean text")
    }
}
