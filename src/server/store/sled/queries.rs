//! Reading the tree.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use sled::IVec;

use super::layout::{self, Key};
use super::rows::{self, Head};
use super::tree::Tree;
use crate::server::live::GameId;
use crate::server::store::packing::{self, STATUSES, damaged};
use crate::server::store::{Basis, Filter, Log, Position, Result};
use crate::time::Timestamp;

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

pub fn basis(tree: &Tree, head: &Head) -> Result<Basis> {
    Ok(Basis {
        version: head.version,
        signature: head.signature,
        metadata: metadata(tree, head.game(), head.metadata)?,
    })
}

pub fn metadata(tree: &Tree, game: GameId, checksum: Option<u32>) -> Result<Arc<str>> {
    let Some(checksum) = checksum else { return Ok(Arc::default()) };
    let (_, bytes) = joined(tree, layout::all_of(&layout::metadata(game, checksum)))?;
    let text = str::from_utf8(&bytes).ok().filter(|_| crc32fast::hash(&bytes) == checksum);
    text.map(Arc::from).ok_or_else(|| damaged("what is kept beside its log"))
}

/// The pages of a game that is not packed, from the one that holds what follows `after`.
pub fn pages(tree: &Tree, game: GameId, after: u32, version: u32) -> Result<Vec<u8>> {
    // A salvaged head can be older than some of its pages.
    let [first, end] = [after, version].map(|seq| layout::page(game, seq.saturating_add(1)));
    Ok(joined(tree, first..end)?.1)
}

pub struct StoredLog {
    head: Head,
    basis: Basis,
    bytes: Vec<u8>,
}

pub fn log(tree: &Tree, game: GameId, after: u32) -> Result<Option<StoredLog>> {
    let Some(head) = head(tree, game)? else { return Ok(None) };
    let bytes = if head.is_packed {
        joined(tree, layout::all_of(&layout::pack(game)))?.1
    } else {
        [&pages(tree, game, after, head.version)?[..], &head.recent].concat()
    };
    Ok(Some(StoredLog { basis: basis(tree, &head)?, head, bytes }))
}

impl StoredLog {
    pub fn decode(self, after: u32) -> Result<Log> {
        let (Head { summary, private, is_packed, .. }, Basis { version, signature, metadata }) =
            (self.head, self.basis);
        let mut entries = if is_packed { packing::decode_log(&self.bytes) } else { rows::entries_in(&self.bytes) }?;
        entries.drain(..entries.len().saturating_sub(version.saturating_sub(after) as usize));
        Ok(Log {
            order: summary.position.order,
            listed: summary.listed,
            private,
            metadata,
            version,
            entries,
            signature,
        })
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

pub fn deadlines(
    tree: &Tree,
    within: RangeInclusive<Timestamp>,
    uptime: Duration,
    limit: usize,
) -> Result<Vec<(Timestamp, GameId)>> {
    let mut games = Vec::new();
    for pair in
        tree.ascending(layout::deadlines_at(within.start().millis())..layout::deadlines_at(within.end().millis() + 1))
    {
        let (key, turn) = pair?;
        let ((at, game), &turn) = layout::tail_of(&key).zip(turn.first_chunk()).ok_or_else(|| damaged("a deadline"))?;
        if games.len() == limit {
            break;
        }
        if u64::from(u32::from_be_bytes(turn)) <= uptime.as_secs() {
            games.push((Timestamp::from_millis(at), game));
        }
    }
    Ok(games)
}

pub fn all_but_deleted(tree: &Tree) -> impl Iterator<Item = Result<(IVec, IVec)>> {
    let is_deleted = |(key, value): &(IVec, IVec)| value == layout::DELETED && layout::game_of_head(key).is_some();
    tree.ascending(layout::all_data()).filter(move |pair| !pair.as_ref().is_ok_and(is_deleted))
}

pub fn binding(tree: &Tree) -> Result<Option<String>> {
    Ok(tree.get(layout::BINDING)?.map(|bytes| String::from_utf8_lossy(&bytes).into()))
}
