//! Finding and forgetting memos. Most are with the events of their game, and in a pack of their own once it has
//! ended. The others, and all that format 1 left, are rows of `mekuri_memos`.

use tokio_postgres::Row;

use super::ROWS_PER_SWEEP;
use super::pool::Pool;
use super::rows::{bigint, column, game_id, number, parsed, unreadable};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::server::store::{Memo, Result, packing};
use crate::time::Timestamp;

/// A memo stays while its game would still refuse its key.
const SWEEPS: [&str; 2] = [
    "DELETE FROM mekuri_memos WHERE key IN (
        SELECT key FROM mekuri_memos WHERE written_ms < $1
            AND NOT EXISTS (SELECT FROM mekuri_games WHERE id = game AND mekuri_tag(key) = ANY (used_keys))
        LIMIT $2 FOR UPDATE SKIP LOCKED
    ) RETURNING 1",
    "DELETE FROM mekuri_memo_packs WHERE game IN (
        SELECT game FROM mekuri_memo_packs WHERE written_ms < $1 LIMIT $2 FOR UPDATE SKIP LOCKED
    ) RETURNING 1",
];

pub async fn by_key(pool: &Pool, key: Hash) -> Result<Option<Memo>> {
    let statement = "SELECT key, game, written_ms, note FROM mekuri_memos WHERE key = $1";
    pool.read(statement, &[&&key.0[..]]).await?.first().map(memo_in).transpose()
}

/// Those that are rows, and those that are in the log.
pub async fn of_game(pool: &Pool, game: GameId) -> Result<(Vec<Memo>, Vec<Memo>)> {
    let statement = "
        (SELECT key, game, written_ms, note, NULL::bytea AS memos FROM mekuri_memos WHERE game = $1 ORDER BY key)
        UNION ALL (SELECT NULL, NULL, NULL, NULL, memos FROM mekuri_events WHERE game = $1 AND memos IS NOT NULL ORDER BY seq)
        UNION ALL SELECT NULL, NULL, NULL, NULL, memos FROM mekuri_memo_packs WHERE game = $1";
    let (mut rows, mut in_log) = (Vec::new(), Vec::new());
    for row in pool.read(statement, &[&game.as_str()]).await? {
        match column(&row, "memos")? {
            Some(bytes) => in_log.extend(packing::decode_memos(game, bytes)?),
            None => rows.push(memo_in(&row)?),
        }
    }
    Ok((rows, in_log))
}

pub async fn expire(pool: &Pool, written_before: Timestamp) -> Result<()> {
    let before = bigint(written_before.millis());
    for sweep in SWEEPS {
        while pool.write(sweep, &[&before, &ROWS_PER_SWEEP]).await?.len() as i64 == ROWS_PER_SWEEP {}
    }
    Ok(())
}

fn memo_in(row: &Row) -> Result<Memo> {
    let key = parsed(row, "key", |bytes: &[u8]| bytes.try_into().ok().map(Hash))?;
    let written_at = Timestamp::from_millis(number(row, "written_ms")?);
    Memo::from_note(key, game_id(row, "game")?, written_at, column(row, "note")?).map_err(|_| unreadable("note"))
}
