//! The store that several instances can share. Every call is one statement, so each is atomic
//! and sees one moment.

mod connection;
mod migrations;
mod notifier;
mod pool;

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use tokio::sync::broadcast;
use tokio_postgres::Row;
use tokio_postgres::types::FromSql;

use super::{Commit, Filter, Log, Opening, Position, Receipt, Result, Store, StoreError};
use crate::game::{Entry, GameId, Hash, Signature};
use crate::time::Timestamp;
use notifier::Notifier;
use pool::{Pool, Value};

const RECEIPTS_PER_SWEEP: usize = 5000;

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
    ), receipts AS (
        INSERT INTO mekuri_receipts (key, game, written_ms, note) SELECT key, id, written_ms, note
        FROM claimed, unnest($11::bytea[], $12::bigint[], $13::text[]) AS receipt (key, written_ms, note)
    )";

pub struct PostgresStore {
    pool: Pool,
    notifier: Notifier,
}

impl PostgresStore {
    pub async fn open(url: &str, connections: usize, opening: Opening) -> anyhow::Result<Self> {
        // The URL may hold a password, so no message repeats it.
        let (config, tls) = connection::settings(url).context("cannot use the database URL")?;
        let pool =
            Pool::open(config.clone(), tls.clone(), connections, opening).await.context("cannot open the database")?;
        Ok(Self { pool, notifier: Notifier::start(config, tls) })
    }
}

fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T> {
    row.try_get(name).map_err(|_| unreadable(name))
}

fn parsed<'a, T: FromSql<'a>, U>(row: &'a Row, name: &str, parse: impl FnOnce(T) -> Option<U>) -> Result<U> {
    parse(column(row, name)?).ok_or_else(|| unreadable(name))
}

fn number<T: TryFrom<i64>>(row: &Row, name: &str) -> Result<T> {
    parsed(row, name, |number: i64| number.try_into().ok())
}

fn hash(row: &Row, name: &str) -> Result<Hash> {
    parsed(row, name, |bytes: &[u8]| bytes.try_into().ok().map(Hash))
}

fn game_id(row: &Row, name: &str) -> Result<GameId> {
    parsed::<&str, _>(row, name, GameId::parse)
}

fn unreadable(name: &str) -> StoreError {
    StoreError::Damaged(format!("the column {name} cannot be read"))
}

fn receipt(row: &Row) -> Result<Receipt> {
    Ok(Receipt {
        key: hash(row, "key")?,
        game: game_id(row, "game")?,
        written_at: Timestamp::from_millis(number(row, "written_ms")?),
        note: column(row, "note")?,
    })
}

fn bigint(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// The arrays from which a statement makes rows of `mekuri_receipts`.
fn receipt_columns(receipts: &[Receipt]) -> (Vec<&[u8]>, Vec<i64>, Vec<&str>) {
    receipts.iter().map(|receipt| (&receipt.key.0[..], bigint(receipt.written_at.millis()), &*receipt.note)).collect()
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
        let (keys, times, notes) = receipt_columns(&commit.receipts);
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
        one_row_or_conflict(&self.pool.query(&statement, &[&common[..], &own].concat()).await?)?;
        self.notifier.announce(game, commit.version());
        Ok(())
    }

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>> {
        let statement = "
            SELECT list_order, listed, private, version, signature,
                ARRAY(SELECT hash FROM mekuri_events WHERE game = $1 AND seq > $2 ORDER BY seq) AS hashes,
                ARRAY(SELECT body FROM mekuri_events WHERE game = $1 AND seq > $2 ORDER BY seq) AS bodies
            FROM mekuri_games WHERE id = $1";
        let rows = self.pool.query(statement, &[&game.as_str(), &i64::from(after)]).await?;
        let Some(row) = rows.first() else { return Ok(None) };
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
            "SELECT list_order, id FROM mekuri_games WHERE {seed} AND {status} AND {visible} AND (list_order, id) < ($3, $4)
             ORDER BY list_order DESC, id DESC LIMIT $5"
        );
        let (order, id) =
            filter.before.as_ref().map_or((i64::MAX, ""), |before| (bigint(before.order), before.game.as_str()));
        let (seed, status) = (filter.seed.as_ref().map(|seed| &seed.0[..]), filter.status.map(|status| status.word()));
        let rows = self.pool.query(&statement, &[&seed, &status, &order, &id, &(filter.limit as i64)]).await?;
        rows.iter().map(|row| Ok(Position { order: number(row, "list_order")?, game: game_id(row, "id")? })).collect()
    }

    async fn due(&self, within: RangeInclusive<Timestamp>, uptime: Duration, limit: usize) -> Result<Vec<GameId>> {
        let statement = "
            SELECT id FROM mekuri_games WHERE deadline_ms BETWEEN $1 AND $2 AND turn_seconds <= $3
            ORDER BY deadline_ms LIMIT $4";
        let [from, to] = [within.start(), within.end()].map(|moment| bigint(moment.millis()));
        let rows = self.pool.query(statement, &[&from, &to, &bigint(uptime.as_secs()), &(limit as i64)]).await?;
        rows.iter().map(|row| game_id(row, "id")).collect()
    }

    async fn receipt(&self, key: Hash) -> Result<Option<Receipt>> {
        self.pool
            .query("SELECT key, game, written_ms, note FROM mekuri_receipts WHERE key = $1", &[&&key.0[..]])
            .await?
            .first()
            .map(receipt)
            .transpose()
    }

    async fn receipts_of(&self, game: GameId) -> Result<Vec<Receipt>> {
        let statement = "SELECT key, game, written_ms, note FROM mekuri_receipts WHERE game = $1 ORDER BY key";
        self.pool.query(statement, &[&game.as_str()]).await?.iter().map(receipt).collect()
    }

    async fn expire_receipts(&self, written_before: Timestamp) -> Result<()> {
        let statement = "
            DELETE FROM mekuri_receipts
            WHERE key IN (SELECT key FROM mekuri_receipts WHERE written_ms < $1 LIMIT $2 FOR UPDATE SKIP LOCKED) RETURNING 1";
        let (before, limit) = (bigint(written_before.millis()), RECEIPTS_PER_SWEEP as i64);
        while self.pool.query(statement, &[&before, &limit]).await?.len() == RECEIPTS_PER_SWEEP {}
        Ok(())
    }

    async fn delete(&self, game: GameId, receipt: Option<Receipt>) -> Result<()> {
        let statement = "
            WITH gone AS (DELETE FROM mekuri_games WHERE id = $1 RETURNING id),
            forgotten AS (DELETE FROM mekuri_receipts WHERE game IN (SELECT id FROM gone)),
            noted AS (
                INSERT INTO mekuri_receipts (key, game, written_ms, note) SELECT key, id, written_ms, note
                FROM gone, unnest($2::bytea[], $3::bigint[], $4::text[]) AS receipt (key, written_ms, note)
            )
            SELECT FROM gone";
        let (keys, times, notes) = receipt_columns(receipt.as_slice());
        one_row_or_conflict(&self.pool.query(statement, &[&game.as_str(), &keys, &times, &notes]).await?)?;
        self.notifier.announce(game, u32::MAX);
        Ok(())
    }

    async fn binding(&self) -> Result<Option<String>> {
        let statement = "
            SELECT (SELECT value FROM mekuri_meta WHERE name = 'keys') AS keys, value AS format
            FROM mekuri_meta WHERE name = 'format'";
        let rows = self.pool.query(statement, &[]).await?;
        let row = rows.first().ok_or_else(|| unreadable("format"))?;
        // A newer instance may have migrated the store since this one started.
        migrations::known_version(column(row, "format")?)
            .map_err(|error| StoreError::Unavailable(error.to_string()))?;
        column(row, "keys")
    }

    async fn bind(&self, old: Option<String>, new: String) -> Result<()> {
        let statement = "
            INSERT INTO mekuri_meta VALUES ('keys', $2)
            ON CONFLICT (name) DO UPDATE SET value = $2 WHERE mekuri_meta.value = $1 RETURNING 1";
        one_row_or_conflict(&self.pool.query(statement, &[&old, &new]).await?)
    }

    fn changes(&self) -> Option<broadcast::Receiver<(GameId, u32)>> {
        Some(self.notifier.subscribe())
    }
}
