//! Reading memos. Those of play are in their game's head and its pages of memos, and the others under their keys.

use super::layout::{self, Key};
use super::rows::{self, Head};
use super::tree::Tree;
use crate::game::Hash;
use crate::server::live::GameId;
use crate::server::store::packing::damaged;
use crate::server::store::{FiledMemo, Result};

/// How many are read before writes are let through again.
const FILED_PER_PAGE: usize = 256;

/// Encoded, and oldest first.
pub fn of_play(tree: &Tree, head: &Head) -> Result<Vec<u8>> {
    let mut bytes = in_pages(tree, head)?;
    bytes.extend_from_slice(&head.memos);
    Ok(bytes)
}

pub fn in_pages(tree: &Tree, head: &Head) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for number in 0..head.memo_pages {
        // Salvage may have found the head without the page.
        bytes.extend_from_slice(&tree.get(layout::memo_page(head.game(), number))?.unwrap_or_default());
    }
    Ok(bytes)
}

pub fn filed(tree: &Tree, key: Hash) -> Result<Option<FiledMemo>> {
    tree.get(layout::filed_memo(key))?.map(|bytes| rows::decode_filed(key, &bytes)).transpose()
}

pub fn filed_of(tree: &Tree, game: GameId) -> Result<Vec<FiledMemo>> {
    let mut memos = Vec::new();
    for pair in tree.ascending(layout::all_of(&layout::filed_keys(game))) {
        memos.extend(filed(tree, hash_at_end(&pair?.0)?)?);
    }
    Ok(memos)
}

/// The next few of all the filed memos, in the order of their keys.
pub fn filed_after(tree: &Tree, last: Option<Hash>) -> Result<Vec<FiledMemo>> {
    let all = layout::all_of(layout::FILED_MEMOS);
    // A key with a zero byte added is the first that sorts after it.
    let start: Key = last.map_or(all.start, |last| [layout::filed_memo(last), vec![0]].concat());
    let pairs = tree.ascending(start..all.end).take(FILED_PER_PAGE);
    pairs.map(|pair| pair.and_then(|(key, value)| rows::decode_filed(hash_at_end(&key)?, &value))).collect()
}

pub fn hash_at_end(key: &[u8]) -> Result<Hash> {
    key.last_chunk().copied().map(Hash).ok_or_else(|| damaged("a memo's key"))
}
