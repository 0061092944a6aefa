//! Working out what a write changes in the tree. Nothing here writes.

use std::collections::BTreeMap;

use super::layout::{self, Key};
use super::queries;
use super::rows::{self, Head};
use super::tree::Tree;
use crate::game::GameId;
use crate::store::{Commit, Memo, Result, StoreError, Summary};

/// A tree node of some 17 larger values would go to a blob file, which sled never syncs.
const MAX_VALUE_BYTES: usize = 4000;
/// Past this, a head's entries move to a page. Every draw writes them all again, so few are best.
const MAX_RECENT_BYTES: usize = 1200;

/// Keys to set, or with `None` to remove.
#[derive(Default)]
pub struct Changes(pub BTreeMap<Key, Option<Vec<u8>>>);

impl Changes {
    fn put(&mut self, key: Key, value: impl Into<Vec<u8>>) {
        self.0.insert(key, Some(value.into()));
    }

    fn put_in_parts(&mut self, key: &[u8], value: &[u8]) {
        for (number, part) in value.chunks(MAX_VALUE_BYTES).enumerate() {
            self.put(layout::part(key, number), part);
        }
    }

    fn remove(&mut self, keys: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.0.extend(keys.into_iter().map(|key| (key.as_ref().into(), None)));
    }

    /// The entry in the list is written again even if it is the same. It lies far from the head, so
    /// if damage takes that, salvage can still tell that the game had gone further.
    fn reindex(&mut self, old: Option<&Summary>, new: Option<&Summary>) {
        let [stale, fresh] = [old, new].map(|summary| summary.map(layout::index_entries).unwrap_or_default());
        self.remove(stale.iter().filter(|entry| !fresh.contains(entry)).map(|(key, _)| &key[..]));
        let to_write = fresh.into_iter().enumerate().filter(|(index, entry)| *index == 0 || !stale.contains(entry));
        to_write.for_each(|(_, (key, value))| self.put(key, value));
    }

    fn put_memo(&mut self, memo: &Memo) {
        self.put(layout::memo(memo.key), rows::encode_memo(memo));
        self.put(layout::memo_of(memo.game, memo.key), []);
    }
}

pub fn commit(tree: &Tree, commit: Commit) -> Result<Changes> {
    let (game, version) = (commit.game(), commit.version());
    let old = queries::head(tree, game)?;
    if old.as_ref().map(|old| (old.version, old.signature)) != commit.follows
        || old.as_ref().is_some_and(|old| old.is_packed)
    {
        return Err(StoreError::Conflict);
    }
    let mut changes = Changes::default();
    for memo in &commit.memos {
        if tree.get(layout::memo(memo.key))?.is_some() {
            return Err(StoreError::Conflict);
        }
        changes.put_memo(memo);
    }
    changes.reindex(old.as_ref().map(|old| &old.summary), Some(&commit.summary));

    let (private, recent) = old.map_or((commit.private, Vec::new()), |old| (old.private, old.recent));
    let mut recent = rows::append_entries(recent, &commit.entries);
    let is_packed = commit.summary.status.has_ended() && pack(tree, game, &recent, &mut changes)?;
    if is_packed {
        recent.clear();
    } else if recent.len() > MAX_RECENT_BYTES {
        changes.put_in_parts(&layout::page(game, version), &std::mem::take(&mut recent));
    }
    let head = Head { summary: commit.summary, private, version, signature: commit.signature, is_packed, recent };
    changes.put(layout::head(game), head.encode());
    Ok(changes)
}

/// Replaces an ended game's pages with one pack, if that loses nothing.
fn pack(tree: &Tree, game: GameId, recent: &[u8], changes: &mut Changes) -> Result<bool> {
    let (keys, mut bytes) = queries::joined(tree, layout::all_of(&layout::pages(game)))?;
    bytes.extend(recent);
    let Some(packed) = rows::encode_pack(&rows::decode_entries(&bytes)?) else { return Ok(false) };
    changes.remove(keys);
    changes.put_in_parts(&layout::pack(game), &packed);
    Ok(true)
}

pub fn forget_memos(memos: &[Memo]) -> Changes {
    let mut changes = Changes::default();
    for memo in memos {
        changes.remove([layout::memo(memo.key), layout::memo_of(memo.game, memo.key)]);
    }
    changes
}

pub fn delete(tree: &Tree, game: GameId, memo: Option<Memo>) -> Result<Changes> {
    let head = queries::head(tree, game)?.ok_or(StoreError::Conflict)?;
    let mut changes = forget_memos(&queries::memos_of(tree, game)?);
    changes.put(layout::head(game), layout::DELETED);
    changes.reindex(Some(&head.summary), None);
    for prefix in [layout::pages(game), layout::pack(game)] {
        changes.remove(queries::joined(tree, layout::all_of(&prefix))?.0);
    }
    memo.inspect(|memo| changes.put_memo(memo));
    Ok(changes)
}

pub fn bind(tree: &Tree, old: Option<String>, new: String) -> Result<Changes> {
    if queries::binding(tree)? != old {
        return Err(StoreError::Conflict);
    }
    let mut changes = Changes::default();
    changes.put(layout::BINDING.into(), new.as_str());
    Ok(changes)
}
