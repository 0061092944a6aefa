//! The store that several instances can share. Every call is one statement, so each is atomic
//! and sees one moment.

mod connect;
mod erase;
mod ledger;
mod migrations;
mod notifier;
mod pool;
mod rows;
mod session;

use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use tokio::sync::broadcast;
use tokio_postgres::Row;

use super::{Commit, Filter, Log, Memo, Opening, Position, Result, Store, StoreError};
use crate::game::{Entry, GameId, Hash, Signature};
use crate::time::Timestamp;
use connect::Connector;
use ledger::Ledger;
use notifier::{DELETED, Notifier};
use pool::Pool;
use rows::{check_shape, column, game_id, memo, number, parsed, unreadable};
use session::Value;

const ROWS_PER_SWEEP: i64 = 5000;
const AFTER_ALL_IDS: &str = "~";
/// Keeps a row whose id is damaged from failing a whole page. Its game is among the unplaced.
const HAS_SOUND_ID: &str = "(length(id) = 20 AND id !~ '[^0-9a-hjkmnp-tv-z]')";

/// The two ways in which a commit claims its game. [`APPEND`] follows either.
const CREATE: &str = "
    INSERT INTO mekuri_games
        (id, version, status, seed_hash, deadline_ms, turn_seconds, signature, list_order, listed, sealed, private)
    VALUES ($1, $3, $4, $5, $6, $7, $8, $14, $15, $16, $17)";
const ADVANCE: &str = "
    UPDATE mekuri_games SET version = $3, status = $4, seed_hash = $5, deadline_ms = $6, turn_seconds = $7, signature = $8
    WHERE id = $1 AND version = $2 AND signature = $14";
const APPEND: &str = "
    events AS (
        INSERT INTO mekuri_events (game, seq, hash, body) SELECT id, $2::bigint + place, hash, body
        FROM claimed, unnest($9::bytea[], $10::text[]) WITH ORDINALITY AS event (hash, body, place)
    ), memos AS (
        INSERT INTO mekuri_receipts (key, game, written_ms, note) SELECT key, id, written_ms, note
        FROM claimed, unnest($11::bytea[], $12::bigint[], $13::text[]) AS memo (key, written_ms, note)
    )";

pub struct PostgresStore {
    pool: Pool,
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
        Ok(Self { notifier: Notifier::start(pool.clone(), ledger.clone()), pool, ledger })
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

fn bigint(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// The arrays from which a statement makes rows of `mekuri_receipts`.
fn memo_columns(memos: &[Memo]) -> (Vec<&[u8]>, Vec<i64>, Vec<&str>) {
    memos.iter().map(|memo| (&memo.key.0[..], bigint(memo.written_at.millis()), &*memo.note)).collect()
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
        let (game, summary) = (commit.game(), &commit.summary);
        let (deadline, turn) = summary.deadline.map(|(at, turn)| (bigint(at.millis()), i64::from(turn.0))).unzip();
        let (hashes, bodies): (Vec<_>, Vec<_>) =
            commit.entries.iter().map(|entry| (&entry.hash.0[..], &*entry.body)).unzip();
        let (keys, times, notes) = memo_columns(&commit.memos);
        #[rustfmt::skip]
        let common: [Value; 13] = [
            &game.as_str(), &i64::from(commit.previous_version()), &i64::from(commit.version()),
            &summary.status.word(), &summary.seed.as_ref().map(|seed| &seed.0[..]), &deadline, &turn,
            &commit.signature.to_bytes(), &hashes, &bodies, &keys, &times, &notes,
        ];
        let (order, followed) =
            (bigint(summary.position.order), commit.follows.map(|(_, signature)| signature.to_bytes()));
        let (claim, own): (_, Vec<Value>) = match &followed {
            None => (CREATE, vec![&order, &summary.listed, &summary.sealed, &commit.private]),
            Some(signature) => (ADVANCE, vec![signature]),
        };
        let statement = format!("WITH claimed AS ({claim} RETURNING id), {APPEND} SELECT FROM claimed");
        one_row_or_conflict(&self.pool.write(&statement, &[&common[..], &own].concat()).await?)?;
        if let Some(last) = commit.entries.last() {
            self.ledger.note_commit(game, commit.version(), last.hash);
        }
        self.notifier.announce(game, commit.version());
        Ok(())
    }

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>> {
        let statement = "
            SELECT list_order, listed, private, version, signature, status, id IS NOT NULL AS has_row, last_seq,
                ARRAY(SELECT hash FROM mekuri_events WHERE game = $1 AND seq > $2 ORDER BY seq) AS hashes,
                ARRAY(SELECT body FROM mekuri_events WHERE game = $1 AND seq > $2 ORDER BY seq) AS bodies
            FROM (SELECT max(seq) AS last_seq FROM mekuri_events WHERE game = $1) AS log
                LEFT JOIN mekuri_games ON id = $1
            WHERE id IS NOT NULL OR last_seq IS NOT NULL";
        let rows = self.pool.read(statement, &[&game.as_str(), &i64::from(after)]).await?;
        let Some(row) = rows.first() else { return Ok(None) };
        check_shape(row)?;
        let bodies: Vec<&str> = column(row, "bodies")?;
        let entry = |(hash, body): (&[u8], &str)| Some(Entry { body: body.into(), hash: Hash(hash.try_into().ok()?) });
        Ok(Some(Log {
            order: number(row, "list_order")?,
            listed: column(row, "listed")?,
            private: column(row, "private")?,
            version: number(row, "version")?,
            entries: parsed(row, "hashes", |hashes: Vec<&[u8]>| hashes.into_iter().zip(bodies).map(entry).collect())?,
            signature: parsed(row, "signature", Signature::from_bytes)?,
        }))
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

    async fn memo(&self, key: Hash) -> Result<Option<Memo>> {
        // A memo acknowledges its write, which a synchronous standby may still lack. Locking it is a later write,
        // whose commit waits until the standby has both.
        let statement = "SELECT key, game, written_ms, note FROM mekuri_receipts WHERE key = $1 FOR KEY SHARE";
        self.pool.write(statement, &[&&key.0[..]]).await?.first().map(memo).transpose()
    }

    async fn memos_of(&self, game: GameId) -> Result<Vec<Memo>> {
        let statement = "SELECT key, game, written_ms, note FROM mekuri_receipts WHERE game = $1 ORDER BY key";
        self.pool.read(statement, &[&game.as_str()]).await?.iter().map(memo).collect()
    }

    async fn expire_memos(&self, written_before: Timestamp) -> Result<()> {
        let statement = "
            DELETE FROM mekuri_receipts
            WHERE key IN (SELECT key FROM mekuri_receipts WHERE written_ms < $1 LIMIT $2 FOR UPDATE SKIP LOCKED) RETURNING 1";
        let before = bigint(written_before.millis());
        while self.pool.write(statement, &[&before, &ROWS_PER_SWEEP]).await?.len() as i64 == ROWS_PER_SWEEP {}
        Ok(())
    }

    async fn delete(&self, game: GameId, memo: Option<Memo>) -> Result<()> {
        let statement = "
            WITH whole AS (DELETE FROM mekuri_games WHERE id = $1 RETURNING id),
            rowless AS (DELETE FROM mekuri_events WHERE game = $1 AND NOT EXISTS (TABLE whole) RETURNING game),
            gone AS (TABLE whole UNION TABLE rowless),
            forgotten AS (DELETE FROM mekuri_receipts WHERE game IN (SELECT id FROM gone)),
            noted AS (
                INSERT INTO mekuri_receipts (key, game, written_ms, note) SELECT key, id, written_ms, note
                FROM gone, unnest($2::bytea[], $3::bigint[], $4::text[]) AS memo (key, written_ms, note)
            )
            SELECT FROM gone";
        let (keys, times, notes) = memo_columns(memo.as_slice());
        one_row_or_conflict(&self.pool.write(statement, &[&game.as_str(), &keys, &times, &notes]).await?)?;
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
