//! The store that several instances can share. Every read and every change is one statement, so each is atomic
//! and sees one moment.

mod batcher;
mod connect;
mod erase;
mod ledger;
mod logs;
mod memos;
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

use super::{Commit, Filter, Log, Memo, NEW_ASIDE, Opening, Position, Result, Store, StoreError};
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
use writes::Write;

const ROWS_PER_SWEEP: i64 = 5000;
const AFTER_ALL_IDS: &str = "~";
/// Keeps a row whose id is damaged from failing a whole page. Its game is among the unplaced.
const HAS_SOUND_ID: &str = "(length(id) = 20 AND id !~ '[^0-9a-hjkmnp-tv-z]')";

pub struct PostgresStore {
    pool: Pool,
    reads: Batcher<Read>,
    writes: Batcher<Write>,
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
        let (pool, ledger) = (Pool::new(connector, connections)?, Arc::<Ledger>::default());
        let (reads, writes) = (Batcher::start(pool.clone()), Batcher::start(pool.clone()));
        Ok(Self { notifier: Notifier::start(pool.clone(), ledger.clone()), pool, reads, writes, ledger })
    }

    /// What is read here is what the commit follows, or else the commit will conflict.
    async fn packed(&self, commit: Commit) -> Result<Write> {
        if commit.follows.is_none() {
            return Ok(Write::packed(commit, Vec::new(), Vec::new()));
        }
        let (log, (_, memos)) =
            tokio::try_join!(self.read(commit.game(), 0), memos::of_game(&self.pool, commit.game()))?;
        Ok(Write::packed(commit, log.ok_or(StoreError::Conflict)?.entries, memos))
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
        let is_the_end = commit.summary.status.has_ended() && head.is_some();
        self.writes.call(if is_the_end { self.packed(commit).await? } else { Write::plain(commit) }).await?;
        head.inspect(|&head| self.ledger.note_commit(game, version, head));
        self.notifier.announce(game, head.map_or(NEW_ASIDE, |_| version));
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
            Filter { seed: Some(_), .. } => "(listed OR sealed)",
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

    async fn due(&self, within: RangeInclusive<Timestamp>, uptime: Duration, limit: usize) -> Result<Vec<GameId>> {
        let statement = format!(
            "SELECT id FROM mekuri_games WHERE deadline_ms BETWEEN $1 AND $2 AND turn_seconds <= $3 AND {HAS_SOUND_ID}
             ORDER BY deadline_ms LIMIT $4"
        );
        let [from, to] = [within.start(), within.end()].map(|moment| bigint(moment.millis()));
        let rows = self.pool.read(&statement, &[&from, &to, &bigint(uptime.as_secs()), &(limit as i64)]).await?;
        rows.iter().map(|row| game_id(row, "id")).collect()
    }

    async fn memo(&self, game: Option<GameId>, key: Hash) -> Result<Option<Memo>> {
        let memo = match game {
            Some(game) => self.memos_of(game).await?.into_iter().find(|memo| memo.has_key(key)),
            None => memos::by_key(&self.pool, key).await?,
        };
        // A memo acknowledges its write, which a synchronous standby may still lack. A later write waits until the
        // standby has both.
        if memo.is_some() {
            self.check_writable().await?;
        }
        Ok(memo)
    }

    async fn memos_of(&self, game: GameId) -> Result<Vec<Memo>> {
        memos::of_game(&self.pool, game).await.map(|(rows, in_log)| [rows, in_log].concat())
    }

    async fn expire_memos(&self, written_before: Timestamp) -> Result<()> {
        memos::expire(&self.pool, written_before).await
    }

    async fn delete(&self, game: GameId, memo: Option<Memo>) -> Result<()> {
        let statement = "
            WITH whole AS (DELETE FROM mekuri_games WHERE id = $1 RETURNING id),
            rowless AS (DELETE FROM mekuri_events WHERE game = $1 AND NOT EXISTS (TABLE whole) RETURNING game),
            gone AS (TABLE whole UNION TABLE rowless),
            forgotten AS (DELETE FROM mekuri_memos WHERE game = $1 AND EXISTS (TABLE gone)),
            noted AS (
                INSERT INTO mekuri_memos (key, game, written_ms, note)
                SELECT $2, id, $3, $4 FROM gone WHERE $2::bytea IS NOT NULL
            )
            SELECT FROM gone";
        let (key, note) = memo.as_ref().map(|memo| (&memo.key.0[..], memo.note())).unzip();
        let written = memo.map(|memo| bigint(memo.written_at.millis()));
        one_row_or_conflict(&self.pool.write(statement, &[&game.as_str(), &key, &written, &note]).await?)?;
        self.ledger.note_deletion(game);
        self.notifier.announce(game, DELETED);
        Ok(())
    }

    async fn erase_deleted(&self) -> Result<()> {
        let (session, _) = self.pool.connector().connect().await?;
        erase::rewrite_tables(&session.client).await.map_err(|error| StoreError::Unavailable(format!("{error:#}")))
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
