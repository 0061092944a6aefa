//! The store that several instances can share. Every read and every change is one statement, so each is atomic
//! and sees one moment.

mod batcher;
mod connect;
mod erase;
mod ledger;
mod logs;
mod memos;
mod migration_3;
mod migrations;
mod notifier;
mod pool;
mod rows;
mod session;
mod writes;

use std::io::Write as _;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use tokio::sync::broadcast;
use tokio_postgres::Row;

use super::{
    Commit, FiledMemo, Filter, Log, Memos, NEW_METADATA, Opening, Position, Result, Store, StoreError, packing,
};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::time::Timestamp;
use batcher::Batcher;
use connect::Connector;
use ledger::Ledger;
use logs::Read;
use notifier::{DELETED, Notifier};
use pool::Pool;
use rows::{bigint, column, game_id, number, unreadable};
use writes::PendingCommit;

const ROWS_PER_SWEEP: i64 = 5000;
const AFTER_ALL_IDS: &str = "~";
/// Keeps a row whose id is damaged from failing a whole page. Its game is among the unplaced.
const HAS_SOUND_ID: &str = "(length(id) = 20 AND id !~ '[^0-9a-hjkmnp-tv-z]')";

pub struct PostgresStore {
    pool: Pool,
    reads: Batcher<Read>,
    writes: Batcher<PendingCommit>,
    notifier: Notifier,
    ledger: Arc<Ledger>,
}

impl PostgresStore {
    pub async fn open(url: &str, connections: usize, opening: Opening) -> anyhow::Result<Self> {
        // The URL may hold a password, so no message repeats it.
        let connector =
            Connector::new(url, &|name| std::env::var_os(name), opening).context("cannot use the database URL")?;
        for warning in &connector.warnings {
            let _ = writeln!(std::io::stderr(), "warning: {warning}");
        }
        migrations::open(&connector, opening).await.context("cannot open the database")?;
        let (pool, ledger) = (Pool::new(connector, connections), Arc::<Ledger>::default());
        let (reads, writes) = (Batcher::start(pool.clone()), Batcher::start(pool.clone()));
        Ok(Self { notifier: Notifier::start(pool.clone(), ledger.clone()).await?, pool, reads, writes, ledger })
    }

    /// Rewrites the tables' files without the bytes of deleted games. It may take long, and hold up other calls.
    pub async fn compact(&self) -> anyhow::Result<()> {
        erase::rewrite_tables(&self.pool.take_session().await?.0.client).await
    }

    /// The whole log of a game that this commit ends. What is read here is what the commit follows, or else the
    /// commit will conflict.
    async fn pack(&self, commit: &Commit) -> Result<Option<Vec<u8>>> {
        if !commit.summary.status.has_ended() || commit.entries.is_empty() {
            return Ok(None);
        }
        let earlier = match commit.follows {
            Some(_) => self.read(commit.game(), 0).await?.ok_or(StoreError::Conflict)?.entries,
            None => Vec::new(),
        };
        Ok(packing::encode_log(&[&earlier[..], &commit.entries].concat()))
    }

    /// The games that have events, and no row to give them a place in the list. They come last in the full list, so
    /// that a check or an export meets them.
    async fn unplaced(&self, before: Option<Position>, limit: usize) -> Result<Vec<Position>> {
        let statement = "
            WITH RECURSIVE logged (id) AS (
                SELECT max(game) FROM mekuri_events WHERE game < $1
                UNION ALL SELECT (SELECT max(game) FROM mekuri_events WHERE game < id) FROM logged WHERE id IS NOT NULL
            )
            SELECT id, (SELECT list_order > 0 FROM mekuri_games WHERE id = logged.id) IS TRUE AS is_placed
            FROM logged WHERE id IS NOT NULL LIMIT $2";
        let mut below =
            before.filter(|before| before.order == 0).map_or(AFTER_ALL_IDS.into(), |at| at.game.to_string());
        let mut found = Vec::new();
        while found.len() < limit {
            let rows = self.pool.read(statement, &[&below, &ROWS_PER_SWEEP]).await?;
            let Some(last) = rows.last() else { break };
            below = column(last, "id")?;
            let unplaced = rows.iter().filter(|row| column(row, "is_placed") == Ok(false));
            found.extend(unplaced.flat_map(|row| game_id(row, "id")).map(|game| Position { order: 0, game }));
        }
        found.truncate(limit);
        Ok(found)
    }
}

/// A newer instance may have migrated the store since this one started.
fn with_known_format(rows: &[Row]) -> Result<&Row> {
    let row = rows.first().ok_or_else(|| unreadable("format"))?;
    migrations::known_version(column(row, "format")?).map_err(|error| StoreError::Unavailable(error.to_string()))?;
    Ok(row)
}

fn one_row_or_conflict(rows: &[Row]) -> Result<()> {
    if rows.is_empty() { Err(StoreError::Conflict) } else { Ok(()) }
}

#[async_trait]
impl Store for PostgresStore {
    async fn commit(&self, commit: Commit) -> Result<()> {
        let (game, version, head) = (commit.game(), commit.version(), commit.entries.last().map(|last| last.hash));
        self.writes.call(PendingCommit { pack: self.pack(&commit).await?, commit }).await?;
        if let Some(head) = head {
            self.ledger.note_commit(game, version, head);
        }
        self.notifier.announce(game, head.map_or(NEW_METADATA, |_| version));
        Ok(())
    }

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>> {
        logs::log_in(&self.reads.call(Read { game, after }).await?, after)
    }

    async fn list(&self, filter: Filter) -> Result<Vec<Position>> {
        // Each shape of filter is a statement of its own, so that each gets the index that suits it.
        let seed = if filter.seed.is_some() { "seed_hash = $1" } else { "$1::bytea IS NULL" };
        let status = if filter.status.is_some() { "status = $2" } else { "$2::text IS NULL" };
        let visible = match filter {
            Filter { with_unlisted: true, .. } => "true",
            Filter { seed: Some(_), .. } => "(listed OR found_by_seed)",
            _ => "listed",
        };
        let statement = format!(
            "SELECT list_order, id FROM mekuri_games
             WHERE {seed} AND {status} AND {visible} AND {HAS_SOUND_ID} AND list_order > 0 AND (list_order, id) < ($3, $4)
             ORDER BY list_order DESC, id DESC LIMIT $5"
        );
        let (order, id) = filter
            .before
            .as_ref()
            .map_or((i64::MAX, AFTER_ALL_IDS), |before| (bigint(before.order), before.game.as_str()));
        let (seed, status) = (filter.seed.as_ref().map(|seed| &seed.0[..]), filter.status.map(|status| status.word()));
        let rows = self.pool.read(&statement, &[&seed, &status, &order, &id, &(filter.limit as i64)]).await?;
        let position = |row| Ok(Position { order: number(row, "list_order")?, game: game_id(row, "id")? });
        let mut page = rows.iter().map(position).collect::<Result<Vec<_>>>()?;
        if let Filter { with_unlisted: true, seed: None, status: None, before, limit } = filter {
            page.extend(self.unplaced(before, limit - page.len()).await?);
        }
        Ok(page)
    }

    async fn deadlines(
        &self,
        within: RangeInclusive<Timestamp>,
        uptime: Duration,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>> {
        let statement = format!(
            "SELECT deadline_ms, id FROM mekuri_games WHERE deadline_ms BETWEEN $1 AND $2 AND turn_seconds <= $3 AND {HAS_SOUND_ID}
             ORDER BY deadline_ms LIMIT $4"
        );
        let [from, to] = [within.start(), within.end()].map(|moment| bigint(moment.millis()));
        let rows = self.pool.read(&statement, &[&from, &to, &bigint(uptime.as_secs()), &(limit as i64)]).await?;
        rows.iter().map(|row| Ok((Timestamp::from_millis(number(row, "deadline_ms")?), game_id(row, "id")?))).collect()
    }

    async fn memos(&self, game: GameId) -> Result<Memos> {
        memos::of_game(&self.pool, game).await
    }

    async fn filed_memo(&self, key: Hash) -> Result<Option<FiledMemo>> {
        memos::filed(&self.pool, key).await
    }

    async fn deletions(&self) -> Result<Vec<FiledMemo>> {
        memos::deletions(&self.pool).await
    }

    async fn file(&self, memo: FiledMemo) -> Result<()> {
        let (games, keys, times, filed) = memos::columns([&memo]);
        self.pool.write(memos::FILE, &[&games, &keys, &times, &filed]).await.map(drop)
    }

    async fn expire_filed_memos(&self, written_before: Timestamp) -> Result<()> {
        memos::expire(&self.pool, written_before).await
    }

    async fn delete(&self, game: GameId, memo: Option<FiledMemo>) -> Result<()> {
        let statement = "
            WITH whole AS (DELETE FROM mekuri_games WHERE id = $1 RETURNING id),
            rowless AS (DELETE FROM mekuri_events WHERE game = $1 AND NOT EXISTS (TABLE whole) RETURNING game),
            gone AS (TABLE whole UNION TABLE rowless),
            forgotten AS (DELETE FROM mekuri_filed_memos WHERE game = $1 AND EXISTS (TABLE gone)),
            noted AS (
                INSERT INTO mekuri_filed_memos (game, key, written_ms, memo)
                SELECT id, key, written_ms, memo
                FROM gone, unnest($2::bytea[], $3::bigint[], $4::bytea[]) AS memo (key, written_ms, memo)
            )
            SELECT FROM gone";
        let (_, keys, times, filed) = memos::columns(&memo);
        one_row_or_conflict(&self.pool.write(statement, &[&game.as_str(), &keys, &times, &filed]).await?)?;
        self.ledger.note_deletion(game);
        self.notifier.announce(game, DELETED);
        Ok(())
    }

    async fn binding(&self) -> Result<Option<String>> {
        let statement = "
            SELECT (SELECT value FROM mekuri_meta WHERE name = 'keys') AS keys, value AS format
            FROM mekuri_meta WHERE name = 'format'";
        let rows = self.pool.read(statement, &[]).await?;
        column(with_known_format(&rows)?, "keys")
    }

    async fn bind(&self, old: Option<String>, new: String) -> Result<()> {
        let statement = "
            INSERT INTO mekuri_meta VALUES ('keys', $2)
            ON CONFLICT (name) DO UPDATE SET value = $2 WHERE mekuri_meta.value = $1 RETURNING 1";
        one_row_or_conflict(&self.pool.write(statement, &[&old, &new]).await?)
    }

    /// Locking a row changes nothing, yet goes through the log, to the disk and to any synchronous standby.
    async fn check_writable(&self) -> Result<()> {
        let statement = "SELECT value AS format FROM mekuri_meta WHERE name = 'format' FOR KEY SHARE";
        with_known_format(&self.pool.write(statement, &[]).await?).map(drop)
    }

    fn changes(&self) -> Option<broadcast::Receiver<(GameId, u32)>> {
        Some(self.notifier.subscribe())
    }
}
