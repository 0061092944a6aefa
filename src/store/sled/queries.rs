//! Reading the tree.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use sled::IVec;

use super::layout::{self, Key};
use super::rows::{self, Head, STATUSES, damaged};
use super::tree::Tree;
use crate::game::{GameId, Hash};
use crate::store::{Filter, Log, Memo, Position, Result};
use crate::time::Timestamp;

/// How many memos a sweep reads before it lets writes through again.
const MEMOS_PER_PAGE: usize = 256;

pub fn head(tree: &Tree, game: GameId) -> Result<Option<Head>> {
    tree.get(layout::head(game))?
        .filter(|bytes| bytes != layout::DELETED)
        .map(|bytes| Head::decode(game, &bytes))
        .transpose()
}

/// The keys in a range, and their values laid end to end.
pub fn joined(tree: &Tree, range: Range<Key>) -> Result<(Vec<IVec>, Vec<u8>)> {
    let (mut keys, mut bytes) = (Vec::new(), Vec::new());
    for pair in tree.ascending(range) {
        let (key, value) = pair?;
        keys.push(key);
        bytes.extend_from_slice(&value);
    }
    Ok((keys, bytes))
}

pub struct StoredLog {
    head: Head,
    /// The pack, or the pages that were asked for.
    older: Vec<u8>,
}

pub fn log(tree: &Tree, game: GameId, after: u32) -> Result<Option<StoredLog>> {
    let Some(head) = head(tree, game)? else { return Ok(None) };
    let (_, older) = if head.is_packed {
        joined(tree, layout::all_of(&layout::pack(game)))?
    } else {
        // A salvaged head can be older than some of its pages.
        joined(tree, layout::page(game, after.saturating_add(1))..layout::page(game, head.version + 1))?
    };
    Ok(Some(StoredLog { head, older }))
}

impl StoredLog {
    pub fn decode(self, after: u32) -> Result<Log> {
        let Head { summary, private, version, signature, is_packed, recent } = self.head;
        let mut entries = if is_packed {
            rows::decode_pack(&self.older)
        } else {
            rows::decode_entries(&[self.older, recent].concat())
        }?;
        entries.drain(..entries.len().saturating_sub(version.saturating_sub(after) as usize));
        Ok(Log { order: summary.position.order, listed: summary.listed, private, version, entries, signature })
    }
}

pub fn list(tree: &Tree, filter: &Filter) -> Result<Vec<Position>> {
    let visibilities: &[bool] = if filter.with_unlisted { &[true, false] } else { &[true] };
    let mut found = Vec::new();
    for status in STATUSES.into_iter().filter(|&status| filter.status.is_none_or(|wanted| wanted == status)) {
        for &is_visible in visibilities {
            let run = layout::run(filter.seed, status, is_visible);
            let mut keys = layout::all_of(&run);
            keys.end = filter.before.map_or(keys.end, |before| layout::position(&run, before));
            for pair in tree.descending(keys).take(filter.limit) {
                let (order, game) = layout::tail_of(&pair?.0).ok_or_else(|| damaged("the list of games"))?;
                found.push(Position { order, game });
            }
        }
    }
    found.sort_unstable_by(|one, other| other.cmp(one));
    found.truncate(filter.limit);
    Ok(found)
}

pub fn due(tree: &Tree, within: RangeInclusive<Timestamp>, uptime: Duration, limit: usize) -> Result<Vec<GameId>> {
    let mut games = Vec::new();
    for pair in
        tree.ascending(layout::deadlines_at(within.start().millis())..layout::deadlines_at(within.end().millis() + 1))
    {
        let (key, turn) = pair?;
        let ((_, game), &turn) = layout::tail_of(&key).zip(turn.first_chunk()).ok_or_else(|| damaged("a deadline"))?;
        if games.len() == limit {
            break;
        }
        if u64::from(u32::from_be_bytes(turn)) <= uptime.as_secs() {
            games.push(game);
        }
    }
    Ok(games)
}

pub fn memo(tree: &Tree, key: Hash) -> Result<Option<Memo>> {
    tree.get(layout::memo(key))?.map(|bytes| rows::decode_memo(key, &bytes)).transpose()
}

fn hash_at_end(key: &[u8]) -> Result<Hash> {
    key.last_chunk().copied().map(Hash).ok_or_else(|| damaged("a memo's key"))
}

pub fn memos_of(tree: &Tree, game: GameId) -> Result<Vec<Memo>> {
    let (prefix, mut memos) = (layout::memos_of(game), Vec::new());
    for pair in tree.ascending(layout::all_of(&prefix)) {
        memos.extend(memo(tree, hash_at_end(&pair?.0)?)?);
    }
    Ok(memos)
}

pub fn memos_after(tree: &Tree, after: Option<Hash>) -> Result<Vec<Memo>> {
    // A key with a zero byte added is the first that sorts after it.
    let start = after.map_or(layout::MEMOS.into(), |key| [&layout::memo(key)[..], &[0]].concat());
    let pairs = tree.ascending(start..layout::all_of(layout::MEMOS).end);
    let decode = |pair: Result<(IVec, IVec)>| {
        let (key, bytes) = pair?;
        rows::decode_memo(hash_at_end(&key)?, &bytes)
    };
    pairs.take(MEMOS_PER_PAGE).map(decode).collect()
}

pub fn all_but_deleted(tree: &Tree) -> impl Iterator<Item = Result<(IVec, IVec)>> {
    let is_deleted = |(key, value): &(IVec, IVec)| value == layout::DELETED && layout::game_of_head(key).is_some();
    tree.ascending(layout::all_data()).filter(move |pair| !pair.as_ref().is_ok_and(is_deleted))
}

pub fn binding(tree: &Tree) -> Result<Option<String>> {
    Ok(tree.get(layout::BINDING)?.map(|bytes| String::from_utf8_lossy(&bytes).into()))
}
