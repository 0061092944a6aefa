//! The newest writes that this instance acknowledged, kept so that a failover cannot lose one silently.
//!
//! A replica that lags lacks the end of the history, so if these are all there, the older ones are too.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::rows::{column, game_id, parsed};
use super::session::Session;
use crate::game::Hash;
use crate::server::live::GameId;
use crate::server::store::{Result, packing};

const CAPACITY: usize = 16_384;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Acknowledged {
    game: GameId,
    /// The seq and hash of the last event that it added. `None` for a deletion.
    head: Option<(u32, [u8; 32])>,
}

#[derive(Default)]
pub struct Ledger(Mutex<VecDeque<Acknowledged>>);

impl Ledger {
    pub fn note_commit(&self, game: GameId, version: u32, head: Hash) {
        self.note(Acknowledged { game, head: Some((version, head.0)) });
    }

    pub fn note_deletion(&self, game: GameId) {
        self.note(Acknowledged { game, head: None });
    }

    /// Logs, once, each game for which the database lacks a write.
    pub async fn report_losses(&self, session: &mut Session) -> Result<()> {
        let statement = "
            SELECT place - 1 AS index, EXISTS (SELECT FROM mekuri_games WHERE id = noted.game) AS has_game
            FROM unnest($1::text[], $2::bigint[], $3::bytea[]) WITH ORDINALITY AS noted (game, seq, hash, place)
            WHERE CASE WHEN seq IS NULL THEN EXISTS (SELECT FROM mekuri_games WHERE id = noted.game)
                ELSE hash IS DISTINCT FROM (SELECT hash FROM mekuri_events WHERE game = noted.game AND seq = noted.seq)
            END";
        let writes = self.standing();
        let games: Vec<_> = writes.iter().map(|write| write.game.as_str()).collect();
        let heads = writes.iter().map(|write| write.head.as_ref().map(|(seq, hash)| (i64::from(*seq), &hash[..])));
        let (seqs, hashes): (Vec<_>, Vec<_>) = heads.map(Option::unzip).unzip();
        let (mut lost, mut by_game) = (HashSet::new(), BTreeMap::<_, Vec<_>>::new());
        let rows = session.query(statement, &[&games, &seqs, &hashes]).await?;
        let packed = packed_writes(session, &games).await?;
        for row in rows {
            let write = parsed(&row, "index", |index: i64| writes.get(usize::try_from(index).ok()?).copied())?;
            if packed.contains(&write) {
                continue;
            }
            lost.insert(write);
            by_game.entry((write.game, column(&row, "has_game")?)).or_default().extend(write.head.map(|head| head.0));
        }
        for ((game, has_game), versions) in by_game {
            let cause = match versions[..] {
                [] => "a deleted game is back",
                _ if has_game => "the game has gone back to an earlier version",
                _ => "the game is gone, unless another instance has just deleted it",
            };
            let (writes, version) = (versions.len().max(1), versions.iter().max());
            tracing::error!(%game, writes, version, cause, "the database has lost acknowledged writes");
        }
        self.writes().retain(|write| !lost.contains(write));
        Ok(())
    }

    /// Those that no later write has undone.
    fn standing(&self) -> Vec<Acknowledged> {
        let newest_first: Vec<_> = self.writes().iter().rev().copied().collect();
        let (mut seen, mut deleted) = (HashSet::new(), HashSet::new());
        let stands = |write: &Acknowledged| {
            let is_newest = seen.insert(write.game);
            if write.head.is_none() {
                deleted.insert(write.game);
            }
            is_newest || !deleted.contains(&write.game)
        };
        newest_first.into_iter().filter(stands).collect()
    }

    fn note(&self, write: Acknowledged) {
        let mut writes = self.writes();
        if writes.len() == CAPACITY {
            writes.pop_front();
        }
        writes.push_back(write);
    }

    fn writes(&self) -> MutexGuard<'_, VecDeque<Acknowledged>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Every write that the packs of `games` can account for.
async fn packed_writes(session: &mut Session, games: &[&str]) -> Result<HashSet<Acknowledged>> {
    let statement = "SELECT game, pack FROM mekuri_events WHERE game = ANY ($1) AND pack IS NOT NULL";
    let mut writes = HashSet::new();
    for row in session.query(statement, &[&games]).await? {
        let (game, log) = (game_id(&row, "game")?, packing::decode_log(column(&row, "pack")?).unwrap_or_default());
        writes.extend((1..).zip(log).map(|(seq, entry)| Acknowledged { game, head: Some((seq, entry.hash.0)) }));
    }
    Ok(writes)
}
