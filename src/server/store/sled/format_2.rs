//! Reading store format 2. It has today's frames and journal, but its logs have their memos among their entries,
//! and an ended game's memos are in a pack that is filed under the time of the newest.

use serde::Deserialize;

use super::draft::Draft;
use super::rows::{HEAD_VERSION, HeadRow};
use super::tree::Tree;
use super::{layout, memos, queries};
use crate::game::{Hash, Signature};
use crate::server::live::{Entry, GameId};
use crate::server::store::packing::{self, all_in, damaged};
use crate::server::store::{Commit, Memos, Result};

#[derive(Deserialize)]
struct HeadRest<'a> {
    signature: &'a [u8],
    metadata: Option<u32>,
    _bloom_filter: &'a [u8],
    newest_memo: Option<u64>,
    recent: &'a [u8],
}

#[derive(Deserialize)]
enum Item<'a> {
    Entry([u8; 32], &'a str),
    Memos(&'a [u8]),
}

/// Tells the format of a store whose journal no longer does.
pub fn has_heads_in(tree: &Tree) -> bool {
    let mut heads = tree.ascending(layout::all_of(b"g")).map_while(Result::ok);
    let version = heads.find_map(|(_, head)| Some(postcard::from_bytes::<(HeadRow, u8)>(&head).ok()?.1));
    version.is_some_and(|version| version != HEAD_VERSION)
}

pub fn read_into(draft: &Draft, tree: &Tree) -> Result<()> {
    for pair in queries::all_but_deleted(tree) {
        let (key, value) = pair?;
        if let Some(game) = layout::game_of_head(&key) {
            draft.add_game(whole_game(tree, game, &value)?)?;
        } else if key == layout::BINDING {
            draft.add_binding(&value)?;
        } else if key.starts_with(layout::FILED_MEMOS) {
            let mut memos = Memos::default();
            add_filed(&value, &mut memos)?;
            draft.add_deletions(memos)?;
        }
    }
    Ok(())
}

fn whole_game(tree: &Tree, game: GameId, head: &[u8]) -> Result<Commit> {
    let parts = postcard::from_bytes(head).ok().and_then(|(row, rest): (HeadRow, HeadRest)| {
        Some((row.summary.of(game)?, Signature::from_bytes(rest.signature)?, row, rest))
    });
    let (summary, signature, row, rest) = parts.ok_or_else(|| damaged("a game's head"))?;
    let mut memos = Memos::default();
    for pair in tree.ascending(layout::all_of(&layout::filed_keys(game))) {
        if let Some(value) = tree.get(layout::filed_memo(memos::hash_at_end(&pair?.0)?))? {
            add_filed(&value, &mut memos)?;
        }
    }
    memos.filed.retain(|filed| !filed.memo.is_of_deletion());
    if let Some(newest) = rest.newest_memo {
        for pair in tree.ascending(layout::all_of(&[&b"m"[..], &newest.to_be_bytes(), game.as_bytes()].concat())) {
            memos.add_rows(game, &pair?.1)?;
        }
    }
    let entries = if row.is_packed {
        packing::decode_log(&queries::joined(tree, layout::all_of(&layout::pack(game)))?.1)
    } else {
        entries_in(game, &[&queries::pages(tree, game, 0, row.version)?[..], rest.recent].concat(), &mut memos)
    };
    // What cannot be read leaves its game damaged, as it was, and costs no other.
    let (entries, metadata) = entries.ok().zip(queries::metadata(tree, game, rest.metadata).ok()).unwrap_or_default();
    Ok(Commit { follows: None, entries, signature, private: row.private.into(), metadata, summary, memos })
}

fn entries_in(game: GameId, log: &[u8], memos: &mut Memos) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for item in all_in(log, "an event")? {
        match item {
            Item::Entry(hash, body) => entries.push(Entry { body: body.into(), hash: Hash(hash) }),
            Item::Memos(rows) => memos.add_rows(game, rows)?,
        }
    }
    Ok(entries)
}

fn add_filed(value: &[u8], memos: &mut Memos) -> Result<()> {
    let parts = value.split_at_checked(GameId::LEN).and_then(|(game, rows)| Some((GameId::parse(game)?, rows)));
    let (game, rows) = parts.ok_or_else(|| damaged("a memo"))?;
    memos.add_rows(game, rows)
}
