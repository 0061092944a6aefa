//! The keys of the store. One tree holds them all, so that one write can change any of them.
//! Numbers are big-endian, which makes the order of keys their order.

use std::ops::Range;

use crate::game::{Hash, Status};
use crate::server::live::GameId;
use crate::server::store::packing::status_byte;
use crate::server::store::{Position, Summary};
use crate::time::Timestamp;

pub type Key = Vec<u8>;

/// These three are about the store, and sort before its data.
pub const MARK: &[u8] = b"C";
pub const SEAL: &[u8] = b"D";
pub const FORMAT: &[u8] = b"F";
pub const BINDING: &[u8] = b"K";
pub const MEMO_PAGES: &[u8] = b"m";
pub const FILED_MEMOS: &[u8] = b"r";

/// What stands in place of a deleted game's head. Without it, salvage would bring the game back.
pub const DELETED: &[u8] = b"";

pub fn all_data() -> Range<Key> {
    BINDING.into()..vec![u8::MAX]
}

/// Every key that begins with `prefix`.
pub fn all_of(prefix: &[u8]) -> Range<Key> {
    // No key has more than a hash's length of 0xFF after a prefix.
    prefix.into()..[prefix, &[u8::MAX; size_of::<Hash>() + 1]].concat()
}

/// A game's summary, private part, signature and newest entries.
pub fn head(game: GameId) -> Key {
    [b"g", game.as_bytes()].concat()
}

pub fn game_of_head(key: &[u8]) -> Option<GameId> {
    GameId::parse(key.strip_prefix(b"g")?)
}

/// The game of a key that is only ever set together with that game's head.
pub fn game_written(key: &[u8]) -> Option<GameId> {
    match key.split_first()? {
        (b'g' | b'l' | b'p', rest) => GameId::parse(rest.get(..GameId::LEN)?),
        (b'i', _) => tail_of(key).map(|(_, game)| game),
        _ => None,
    }
}

/// Whether a key holds something that the heads do not tell.
pub fn is_original(key: &[u8]) -> bool {
    matches!(key.first(), Some(b'K' | b'a' | b'g' | b'l' | b'm' | b'p' | b'q' | b'r'))
}

/// The older entries of a game that is not packed.
pub fn pages(game: GameId) -> Key {
    [b"l", game.as_bytes()].concat()
}

/// The page that ends with the entry `seq`; a [`part`] number follows.
pub fn page(game: GameId, seq: u32) -> Key {
    [b"l", game.as_bytes(), &seq.to_be_bytes()].concat()
}

/// An ended game's whole log; a [`part`] number follows. Packs have a prefix of their own because
/// sled reclaims much less of the space when they lie among the pages that they replace.
pub fn pack(game: GameId) -> Key {
    [b"p", game.as_bytes()].concat()
}

pub fn all_metadata(game: GameId) -> Key {
    [b"a", game.as_bytes()].concat()
}

/// A [`part`] number follows. With its checksum in the key, salvage cannot mix the parts of two.
pub fn metadata(game: GameId, checksum: u32) -> Key {
    [&all_metadata(game)[..], &checksum.to_be_bytes()].concat()
}

pub fn part(value: &[u8], number: usize) -> Key {
    [value, &(number as u16).to_be_bytes()].concat()
}

/// One run of the list, or of the games of one seed; positions follow. A query merges the runs
/// that it wants, so it never reads past a game that it must not show.
pub fn run(seed: Option<Hash>, status: Status, is_visible: bool) -> Key {
    let class = [status_byte(status), is_visible.into()];
    match seed {
        Some(seed) => [b"s", &seed.0[..16], &class].concat(),
        None => [&b"i"[..], &class].concat(),
    }
}

pub fn position(run: &[u8], position: Position) -> Key {
    [run, &position.order.to_be_bytes(), position.game.as_bytes()].concat()
}

pub fn deadlines_at(millis: u64) -> Key {
    [&b"d"[..], &millis.to_be_bytes()].concat()
}

pub fn deadline(at: Timestamp, game: GameId) -> Key {
    [&deadlines_at(at.millis()), game.as_bytes()].concat()
}

/// The number and the game at the end of a key from [`position`] or [`deadline`].
pub fn tail_of(key: &[u8]) -> Option<(u64, GameId)> {
    let (rest, game) = key.split_last_chunk::<{ GameId::LEN }>()?;
    Some((u64::from_be_bytes(*rest.last_chunk()?), GameId::parse(game)?))
}

/// A game's entries in every index, with their values. The first is in the list.
pub fn index_entries(summary: &Summary) -> Vec<(Key, Vec<u8>)> {
    let placed = |seed, is_visible| (position(&run(seed, summary.status, is_visible), summary.position), Vec::new());
    let mut entries = vec![placed(None, summary.listed)];
    entries.extend(summary.seed.map(|seed| placed(Some(seed), summary.listed || summary.found_by_seed)));
    entries
        .extend(summary.deadline.map(|(at, turn)| (deadline(at, summary.position.game), turn.0.to_be_bytes().into())));
    entries
}

pub fn memo_page(game: GameId, number: u16) -> Key {
    [MEMO_PAGES, game.as_bytes(), &number.to_be_bytes()].concat()
}

pub fn filed_memo(key: Hash) -> Key {
    [FILED_MEMOS, &key.0].concat()
}

/// The keys of a game's filed memos.
pub fn filed_keys(game: GameId) -> Key {
    [b"q", game.as_bytes()].concat()
}

pub fn filed_key(game: GameId, key: Hash) -> Key {
    [&filed_keys(game)[..], &key.0].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_sort_as_their_numbers_do() {
        let (low, high) = (GameId::from_random([0; 20]), GameId::from_random([31; 20]));
        assert!(part(&page(low, 255), 300) < part(&page(low, 256), 0));
        assert!(part(&pack(low), 255) < part(&pack(low), 256));
        assert!(
            position(b"i", Position { order: 255, game: high }) < position(b"i", Position { order: 256, game: low })
        );
        assert!(deadline(Timestamp::from_millis(255), high) < deadline(Timestamp::from_millis(256), low));
        assert_eq!(tail_of(&deadline(Timestamp::from_millis(9), high)), Some((9, high)));
    }
}
