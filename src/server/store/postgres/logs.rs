//! Reading games.

use tokio_postgres::Row;

use super::batcher::Call;
use super::pool::Pool;
use super::rows::{column, number, parsed};
use crate::game::{Hash, Signature, Status};
use crate::server::live::{Entry, GameId};
use crate::server::store::{Log, Result, StoreError, packing};

/// One row for each game that is asked for, in order.
const SELECT: &str = "
    SELECT list_order, listed, private_part, series, version, signature, status, id IS NOT NULL AS has_row,
        last.seq AS last_seq, last.pack, hashes, bodies
    FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS wanted (game, after, place)
        LEFT JOIN LATERAL (SELECT * FROM mekuri_games WHERE id = wanted.game LIMIT 1) AS head ON true
        LEFT JOIN LATERAL (
            SELECT seq, CASE WHEN seq > after THEN pack END AS pack
            FROM mekuri_events WHERE game = wanted.game ORDER BY seq DESC LIMIT 1
        ) AS last ON true,
        LATERAL (
            SELECT coalesce(array_agg(hash ORDER BY seq), '{}') AS hashes, coalesce(array_agg(body ORDER BY seq), '{}') AS bodies
            FROM mekuri_events WHERE game = wanted.game AND seq > after
        ) AS events
    ORDER BY place";

pub struct Read {
    pub game: GameId,
    pub after: u32,
}

impl Call for Read {
    /// For [`log_in`], so that unpacking is left to the caller's thread.
    type Answer = Row;

    async fn run(pool: &Pool, reads: &[Self]) -> Result<Vec<Result<Row>>> {
        let (games, afters): (Vec<_>, Vec<_>) =
            reads.iter().map(|read| (read.game.as_str(), i64::from(read.after))).unzip();
        Ok(pool.read(SELECT, &[&games, &afters]).await?.into_iter().map(Ok).collect())
    }
}

pub fn log_in(row: &Row, after: u32) -> Result<Option<Log>> {
    let version = match (column(row, "has_row")?, column::<Option<i64>>(row, "last_seq")?) {
        (false, None) => return Ok(None),
        (false, Some(_)) => return Err(StoreError::Damaged("it has events, but no row in mekuri_games".into())),
        (true, last_seq) if last_seq == Some(column(row, "version")?) => number(row, "version")?,
        (true, _) => return Err(StoreError::Damaged("its version is not the seq of its last event".into())),
    };
    // An audit of the log would miss this.
    parsed(row, "status", |status: &str| Status::WORDS.iter().any(|&(word, _)| word == status).then_some(()))?;
    Ok(Some(Log {
        order: number(row, "list_order")?,
        listed: column(row, "listed")?,
        private: column(row, "private_part")?,
        metadata: column::<&str>(row, "series")?.into(),
        version,
        entries: entries_in(row, after)?,
        signature: parsed(row, "signature", Signature::from_bytes)?,
    }))
}

fn entries_in(row: &Row, after: u32) -> Result<Vec<Entry>> {
    if let Some(pack) = column(row, "pack")? {
        return Ok(packing::decode_log(pack)?.into_iter().skip(after as usize).collect());
    }
    let bodies: Vec<&str> = column(row, "bodies")?;
    let entry = |(hash, body): (&[u8], &str)| Some(Entry { body: body.into(), hash: Hash(hash.try_into().ok()?) });
    parsed(row, "hashes", |hashes: Vec<&[u8]>| hashes.into_iter().zip(bodies).map(entry).collect())
}
