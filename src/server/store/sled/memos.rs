//! Where memos lie, and how they are found and forgotten.
//!
//! Most are in the log of their game, and go into a pack of their own when it ends. The others are
//! each under their key.

use std::ops::Range;

use super::layout::{self, Key};
use super::queries;
use super::rows::{self, Head};
use super::tree::Tree;
use super::updates::{Changes, MAX_VALUE_BYTES};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::server::store::packing::{self, damaged};
use crate::server::store::{Memo, Result};
use crate::time::Timestamp;

/// How many values a sweep reads before it lets writes through again.
const VALUES_PER_SWEEP: usize = 256;

pub fn by_key(tree: &Tree, key: Hash) -> Result<Option<Memo>> {
    tree.get(layout::memo(key))?.map(|bytes| rows::decode_memo(&bytes)).transpose()
}

pub fn in_game(tree: &Tree, head: &Head, key: Hash) -> Result<Option<Memo>> {
    if !head.is_packed && !head.used_keys.may_hold(key) {
        return Ok(None);
    }
    Ok([all_by_key(tree, head.game())?, all_in_log(tree, head)?].concat().into_iter().find(|memo| memo.has_key(key)))
}

pub fn of_game(tree: &Tree, game: GameId) -> Result<Vec<Memo>> {
    let in_log = queries::head(tree, game)?.map_or(Ok(Vec::new()), |head| all_in_log(tree, &head))?;
    Ok([all_by_key(tree, game)?, in_log].concat())
}

fn all_by_key(tree: &Tree, game: GameId) -> Result<Vec<Memo>> {
    let mut memos = Vec::new();
    for pair in tree.ascending(layout::all_of(&layout::memos_of(game))) {
        memos.extend(by_key(tree, hash_at_end(&pair?.0)?)?);
    }
    Ok(memos)
}

pub fn hash_at_end(key: &[u8]) -> Result<Hash> {
    key.last_chunk().copied().map(Hash).ok_or_else(|| damaged("a memo's key"))
}

fn all_in_log(tree: &Tree, head: &Head) -> Result<Vec<Memo>> {
    if !head.is_packed {
        return rows::memos_in(head.game(), &queries::unpacked_log(tree, head, 0)?);
    }
    let mut memos = Vec::new();
    for pair in pack_of(head).into_iter().flat_map(|keys| tree.ascending(keys)) {
        memos.extend(packing::decode_memos(head.game(), &pair?.1)?);
    }
    Ok(memos)
}

fn pack_of(head: &Head) -> Option<Range<Key>> {
    head.newest_memo.map(|at| layout::all_of(&layout::memo_pack(at, head.game())))
}

/// Each part can be read alone, since salvage may bring back some of those that have expired.
fn parts(memos: &[Memo]) -> Vec<Vec<u8>> {
    let bytes = packing::encode_memos(memos);
    match bytes.len().div_ceil(MAX_VALUE_BYTES) {
        1 => vec![bytes],
        count => memos.chunks(memos.len().div_ceil(count)).flat_map(parts).collect(),
    }
}

impl Changes {
    pub fn put_memo(&mut self, memo: &Memo) {
        self.put(layout::memo(memo.key), rows::encode_memo(memo));
        self.put(layout::memo_of(memo.game, memo.key), []);
    }

    /// Gives the time that the pack is filed under, if there is anything to pack.
    pub fn put_memo_pack(&mut self, game: GameId, memos: &[Memo]) -> Option<Timestamp> {
        let newest = memos.iter().map(|memo| memo.written_at).max()?;
        for (number, part) in parts(memos).into_iter().enumerate() {
            self.put(layout::part(&layout::memo_pack(newest, game), number), part);
        }
        Some(newest)
    }

    pub fn remove_memos_of(&mut self, tree: &Tree, head: &Head) -> Result<()> {
        all_by_key(tree, head.game())?.iter().for_each(|memo| self.remove_memo(memo));
        if let Some(keys) = pack_of(head) {
            self.remove(queries::joined(tree, keys)?.0);
        }
        Ok(())
    }

    fn remove_memo(&mut self, memo: &Memo) {
        self.remove([layout::memo(memo.key), layout::memo_of(memo.game, memo.key)]);
    }
}

/// A search for what has expired, a few values at a time.
pub struct Sweep {
    written_before: Timestamp,
    unread: Vec<Range<Key>>,
}

impl Sweep {
    pub fn new(written_before: Timestamp) -> Self {
        let packs = layout::memo_packs_at(Timestamp::EPOCH)..layout::memo_packs_at(written_before);
        Self { written_before, unread: vec![packs, layout::all_of(layout::MEMOS)] }
    }

    /// What to remove next, and the rest of the search; `None` at its end.
    pub fn step(mut self, tree: &Tree) -> Result<Option<(Changes, Self)>> {
        let Some(keys) = self.unread.pop() else { return Ok(None) };
        let pairs = tree.ascending(keys.clone()).take(VALUES_PER_SWEEP).collect::<Result<Vec<_>>>()?;
        // A key with a zero byte added is the first that sorts after it.
        self.unread.extend(pairs.last().map(|(last, _)| [last, &[0][..]].concat()..keys.end));
        let mut changes = Changes::default();
        for (key, value) in pairs {
            match key.starts_with(layout::MEMOS).then(|| rows::decode_memo(&value)).transpose()? {
                None => changes.remove([key]),
                Some(memo) if memo.written_at < self.written_before => changes.remove_memo(&memo),
                Some(_) => {}
            }
        }
        Ok(Some((changes, self)))
    }
}
