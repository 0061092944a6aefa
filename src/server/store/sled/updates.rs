//! Working out what a write changes in the tree. Nothing here writes.

use super::changes::{Changes, MAX_VALUE_BYTES};
use super::rows::{self, Head};
use super::tree::Tree;
use super::{layout, memos, queries};
use crate::server::live::GameId;
use crate::server::store::{Commit, FiledMemo, Memo, Result, StoreError, Summary, packing};

/// Past this, a head's entries move to a page. Every draw writes them all again, so few are best.
const MAX_RECENT_BYTES: usize = 1200;
/// A head has room for the memos of an ordinary game, so that a draw finds them all there.
const MAX_MEMO_BYTES: usize = 2400;

/// `pack` is the commit's entries as a pack, if they are the whole log of an ended game.
pub fn commit(tree: &Tree, commit: Commit, pack: Option<Vec<u8>>) -> Result<Changes> {
    let (game, version, summary) = (commit.game(), commit.version(), commit.summary);
    let old = queries::head(tree, game)?;
    let is_closed = old.as_ref().is_some_and(|old| old.is_packed) && !commit.entries.is_empty();
    if old.as_ref().map(|old| queries::basis(tree, old)).transpose()? != commit.follows || is_closed {
        return Err(StoreError::Conflict);
    }
    let mut changes = Changes::default();
    reindex(old.as_ref().map(|old| &old.summary), Some(&summary), &mut changes);
    let mut head = old.unwrap_or_else(|| Head::empty(summary, commit.private, commit.signature));
    (head.summary, head.version, head.signature) = (summary, version, commit.signature);
    if commit.follows.map_or(!commit.metadata.is_empty(), |basis| basis.metadata != commit.metadata) {
        set_metadata(tree, &mut head, &commit.metadata, &mut changes)?;
    }
    for filed in &commit.memos.filed {
        file_if_new(tree, filed, &mut changes)?;
    }
    add_memos(tree, &mut head, &commit.memos.of_play, &mut changes)?;

    if let Some(pack) = pack {
        changes.put_in_parts(&layout::pack(game), &pack);
        head.is_packed = true;
    } else {
        head.recent = rows::append_to_log(head.recent, &commit.entries);
    }
    if summary.status.has_ended() && !head.is_packed {
        pack_pages(tree, &mut head, &mut changes)?;
    }
    if head.recent.len() > MAX_RECENT_BYTES {
        changes.put_in_parts(&layout::page(game, version), &std::mem::take(&mut head.recent));
    }
    changes.put(layout::head(game), head.encode());
    Ok(changes)
}

/// The entry in the list is written again even if it is the same. It lies far from the head, so
/// if damage takes that, salvage can still tell that the game had gone further.
fn reindex(old: Option<&Summary>, new: Option<&Summary>, changes: &mut Changes) {
    let [stale, fresh] = [old, new].map(|summary| summary.map(layout::index_entries).unwrap_or_default());
    changes.remove(stale.iter().filter(|entry| !fresh.contains(entry)).map(|(key, _)| &key[..]));
    for (index, entry) in fresh.into_iter().enumerate() {
        if index == 0 || !stale.contains(&entry) {
            changes.put(entry.0, entry.1);
        }
    }
}

pub fn file_if_new(tree: &Tree, filed: &FiledMemo, changes: &mut Changes) -> Result<()> {
    if memos::filed(tree, filed.key)?.is_some() {
        return Err(StoreError::Conflict);
    }
    changes.file(filed);
    Ok(())
}

/// An ended game's go to a page too, because sled writes a head again whenever it tidies the heads around it.
fn add_memos(tree: &Tree, head: &mut Head, new: &[Memo], changes: &mut Changes) -> Result<()> {
    let known = memos::of_play(tree, head)?;
    if new.iter().any(|memo| memchr::memmem::find(&known, &memo.key).is_some()) {
        return Err(StoreError::Conflict);
    }
    head.memos.extend(Memo::encode_all(new));
    if head.memos.len() > MAX_MEMO_BYTES || (head.summary.status.has_ended() && !head.is_packed) {
        let memos = Memo::decode_all(&std::mem::take(&mut head.memos))?;
        add_memo_pages(head, &memos, changes);
    }
    Ok(())
}

/// No memo lies across two pages, so the loss of one page leaves the others readable.
pub fn add_memo_pages(head: &mut Head, memos: &[Memo], changes: &mut Changes) {
    let mut pages: Vec<Vec<u8>> = Vec::new();
    for &memo in memos {
        let bytes = Memo::encode_all(&[memo]);
        match pages.last_mut() {
            Some(page) if page.len() + bytes.len() <= MAX_VALUE_BYTES => page.extend(bytes),
            _ => pages.push(bytes),
        }
    }
    for page in pages {
        changes.put(layout::memo_page(head.game(), head.memo_pages), page);
        head.memo_pages += 1;
    }
}

fn set_metadata(tree: &Tree, head: &mut Head, metadata: &str, changes: &mut Changes) -> Result<()> {
    changes.remove(queries::joined(tree, layout::all_of(&layout::all_metadata(head.game())))?.0);
    head.metadata = (!metadata.is_empty()).then(|| crc32fast::hash(metadata.as_bytes()));
    if let Some(checksum) = head.metadata {
        changes.put_in_parts(&layout::metadata(head.game(), checksum), metadata.as_bytes());
    }
    Ok(())
}

/// Replaces an ended game's pages with a pack, if that loses nothing.
fn pack_pages(tree: &Tree, head: &mut Head, changes: &mut Changes) -> Result<()> {
    let (keys, mut log) = queries::joined(tree, layout::all_of(&layout::pages(head.game())))?;
    log.extend(&head.recent);
    if let Some(pack) = packing::encode_log(&rows::entries_in(&log)?) {
        changes.remove(keys);
        changes.put_in_parts(&layout::pack(head.game()), &pack);
        (head.is_packed, head.recent) = (true, Vec::new());
    }
    Ok(())
}

pub fn delete(tree: &Tree, game: GameId, memo: Option<FiledMemo>) -> Result<Changes> {
    let head = queries::head(tree, game)?.ok_or(StoreError::Conflict)?;
    let mut changes = Changes::default();
    for filed in memos::filed_of(tree, game)? {
        changes.unfile(&filed);
    }
    if let Some(memo) = memo {
        file_if_new(tree, &memo, &mut changes)?;
    }
    changes.remove((0..head.memo_pages).map(|number| layout::memo_page(game, number)));
    changes.put(layout::head(game), layout::DELETED);
    reindex(Some(&head.summary), None, &mut changes);
    for prefix in [layout::pages(game), layout::pack(game), layout::all_metadata(game)] {
        changes.remove(queries::joined(tree, layout::all_of(&prefix))?.0);
    }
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
