//! Working out what a write changes in the tree. Nothing here writes.

use std::collections::BTreeMap;

use super::layout::{self, Key};
use super::rows::{self, Head};
use super::sieve::Sieve;
use super::tree::Tree;
use super::{memos, queries};
use crate::server::live::GameId;
use crate::server::store::{Commit, Memo, Result, StoreError, Summary, packing};

/// A tree node of some 17 larger values would go to a blob file, which sled never syncs.
pub const MAX_VALUE_BYTES: usize = 4000;
/// Past this, a head's entries move to a page. Every draw writes them all again, so few are best.
const MAX_RECENT_BYTES: usize = 1200;

/// Keys to set, or with `None` to remove.
#[derive(Default)]
pub struct Changes(pub BTreeMap<Key, Option<Vec<u8>>>);

impl Changes {
    pub fn put(&mut self, key: Key, value: impl Into<Vec<u8>>) {
        self.0.insert(key, Some(value.into()));
    }

    fn put_in_parts(&mut self, key: &[u8], value: &[u8]) {
        for (number, part) in value.chunks(MAX_VALUE_BYTES).enumerate() {
            self.put(layout::part(key, number), part);
        }
    }

    pub fn remove(&mut self, keys: impl IntoIterator<Item = impl AsRef<[u8]>>) {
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
}

pub fn commit(tree: &Tree, commit: Commit) -> Result<Changes> {
    let (game, version, summary) = (commit.game(), commit.version(), commit.summary);
    let old = queries::head(tree, game)?;
    let is_closed = old.as_ref().is_some_and(|old| old.is_packed) && !commit.entries.is_empty();
    if old.as_ref().map(|old| queries::basis(tree, old)).transpose()? != commit.follows || is_closed {
        return Err(StoreError::Conflict);
    }
    for memo in &commit.memos {
        let used = match &old {
            _ if !memo.is_of_play() => memos::by_key(tree, memo.key)?,
            Some(old) => memos::in_game(tree, old, memo.key)?,
            None => None,
        };
        used.map_or(Ok(()), |_| Err(StoreError::Conflict))?;
    }
    let mut changes = Changes::default();
    changes.reindex(old.as_ref().map(|old| &old.summary), Some(&summary));
    let mut head = old.unwrap_or_else(|| Head::empty(summary, commit.private, commit.signature));
    (head.summary, head.version, head.signature) = (summary, version, commit.signature);
    if commit.follows.map_or(!commit.aside.is_empty(), |basis| basis.aside != commit.aside) {
        set_aside(tree, &mut head, &commit.aside, &mut changes)?;
    }

    commit.memos.iter().filter(|memo| memo.is_of_play()).for_each(|memo| head.used_keys.add(memo.key));
    let (in_log, by_key): (Vec<_>, Vec<_>) = commit.memos.into_iter().partition(Memo::is_in_log);
    by_key.iter().for_each(|memo| changes.put_memo(memo));
    head.recent = rows::append_to_log(head.recent, &commit.entries, &in_log);
    if summary.status.has_ended() && !head.is_packed {
        pack(tree, &mut head, &mut changes)?;
    }
    if head.recent.len() > MAX_RECENT_BYTES {
        changes.put_in_parts(&layout::page(game, version), &std::mem::take(&mut head.recent));
    }
    changes.put(layout::head(game), head.encode());
    Ok(changes)
}

fn set_aside(tree: &Tree, head: &mut Head, aside: &str, changes: &mut Changes) -> Result<()> {
    changes.remove(queries::joined(tree, layout::all_of(&layout::asides(head.game())))?.0);
    head.aside = (!aside.is_empty()).then(|| crc32fast::hash(aside.as_bytes()));
    head.aside.inspect(|&checksum| changes.put_in_parts(&layout::aside(head.game(), checksum), aside.as_bytes()));
    Ok(())
}

/// Replaces an ended game's pages with packs, if that loses nothing.
fn pack(tree: &Tree, head: &mut Head, changes: &mut Changes) -> Result<()> {
    let game = head.game();
    let (keys, mut log) = queries::joined(tree, layout::all_of(&layout::pages(game)))?;
    log.extend(&head.recent);
    let Some(packed) = packing::encode_log(&rows::entries_in(&log)?) else { return Ok(()) };
    changes.remove(keys);
    changes.put_in_parts(&layout::pack(game), &packed);
    head.newest_memo = changes.put_memo_pack(game, &rows::memos_in(game, &log)?);
    (head.is_packed, head.used_keys, head.recent) = (true, Sieve::default(), Vec::new());
    Ok(())
}

pub fn delete(tree: &Tree, game: GameId, memo: Option<Memo>) -> Result<Changes> {
    let head = queries::head(tree, game)?.ok_or(StoreError::Conflict)?;
    if memo.map(|memo| memos::by_key(tree, memo.key)).transpose()?.flatten().is_some() {
        return Err(StoreError::Conflict);
    }
    let mut changes = Changes::default();
    changes.remove_memos_of(tree, &head)?;
    changes.put(layout::head(game), layout::DELETED);
    changes.reindex(Some(&head.summary), None);
    for prefix in [layout::pages(game), layout::pack(game), layout::asides(game)] {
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
