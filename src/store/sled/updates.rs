//! Working out what a write changes in the tree. Nothing here writes.

use sled::{IVec, Tree};

use super::layout::{self, Key};
use super::{queries, rows};
use crate::game::GameId;
use crate::store::{Commit, Receipt, Result, StoreError};

/// A tree node of some 17 larger values would go to a blob file, which sled never syncs.
const MAX_VALUE_BYTES: usize = 4000;

/// Keys to set, or with `None` to remove. A later change to a key replaces an earlier one.
#[derive(Default)]
pub struct Changes(pub Vec<(IVec, Option<IVec>)>);

impl Changes {
    fn put(&mut self, key: Key, value: impl Into<IVec>) {
        self.0.push((key.into(), Some(value.into())));
    }

    fn put_in_parts(&mut self, key: &[u8], value: &[u8]) {
        for (number, part) in value.chunks(MAX_VALUE_BYTES).enumerate() {
            self.put(layout::part(key, number), part);
        }
    }

    fn remove(&mut self, keys: impl IntoIterator<Item = impl Into<IVec>>) {
        self.0.extend(keys.into_iter().map(|key| (key.into(), None)));
    }

    fn put_receipt(&mut self, receipt: &Receipt) {
        self.put(layout::receipt(receipt.key), rows::encode_receipt(receipt));
        self.put(layout::receipt_of(receipt.game, receipt.key), &[]);
    }
}

pub fn commit(tree: &Tree, commit: Commit) -> Result<Changes> {
    let game = commit.game();
    let head = queries::head(tree, game)?;
    let is_next =
        if head.is_some() { is_at(tree, game, commit.expected_version)? } else { commit.expected_version == 0 };
    if !is_next {
        return Err(StoreError::Conflict);
    }
    let mut changes = Changes::default();
    for receipt in &commit.receipts {
        if tree.contains_key(layout::receipt(receipt.key))? {
            return Err(StoreError::Conflict);
        }
        changes.put_receipt(receipt);
    }
    let (old, private) = head.unzip();
    if old != Some(commit.summary) {
        let (stale, fresh) =
            (old.as_ref().map(layout::index_entries).unwrap_or_default(), layout::index_entries(&commit.summary));
        changes.remove(stale.iter().filter(|entry| !fresh.contains(entry)).map(|(key, _)| &key[..]));
        fresh.into_iter().filter(|entry| !stale.contains(entry)).for_each(|(key, value)| changes.put(key, value));
        changes
            .put(layout::head(game), rows::encode_head(&commit.summary, private.as_ref().unwrap_or(&commit.private)));
    }
    if !(commit.summary.status.has_ended() && pack(tree, &commit, &mut changes)?) {
        changes.put_in_parts(
            &layout::commit(game, commit.version()),
            &rows::encode_commit(&commit.entries, commit.signature),
        );
    }
    Ok(changes)
}

/// Whether a commit ends at `version` and none comes after it.
fn is_at(tree: &Tree, game: GameId, version: u32) -> Result<bool> {
    let mut found = false;
    for key in tree.range(layout::commit(game, version)..layout::commit(game, u32::MAX)).keys() {
        found = layout::version_of(&key?) == Some(version);
        if !found {
            break;
        }
    }
    Ok(found)
}

/// Replaces the commits of a game that `last` ends with one pack, if that loses nothing.
fn pack(tree: &Tree, last: &Commit, changes: &mut Changes) -> Result<bool> {
    let commits = layout::commits(last.game());
    let (keys, mut bytes) = queries::joined(tree, &commits, &commits)?;
    bytes.extend(rows::encode_commit(&last.entries, last.signature));
    let (entries, signature) = rows::decode_commits(&bytes)?;
    let Some(packed) = rows::encode_pack(&entries, signature) else { return Ok(false) };
    changes.remove(keys);
    changes.put_in_parts(&layout::pack(last.game()), &packed);
    Ok(true)
}

pub fn forget_receipts(receipts: &[Receipt]) -> Changes {
    let mut changes = Changes::default();
    for receipt in receipts {
        changes.remove([layout::receipt(receipt.key), layout::receipt_of(receipt.game, receipt.key)]);
    }
    changes
}

pub fn delete(tree: &Tree, game: GameId, receipt: Option<Receipt>) -> Result<Changes> {
    let (summary, _) = queries::head(tree, game)?.ok_or(StoreError::Conflict)?;
    let mut changes = forget_receipts(&queries::receipts_of(tree, game)?);
    changes.remove([layout::head(game)]);
    changes.remove(layout::index_entries(&summary).into_iter().map(|(key, _)| key));
    for prefix in [layout::commits(game), layout::pack(game)] {
        changes.remove(queries::joined(tree, &prefix, &prefix)?.0);
    }
    receipt.inspect(|receipt| changes.put_receipt(receipt));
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
