//! The part of the migration to format 3 that SQL cannot do: memos change their form, and notices get a key.

use std::collections::HashMap;

use tokio_postgres::{Row, Transaction};

use super::memos::{self, key_in};
use super::rows::{column, game_id, number, unreadable};
use crate::server::live::GameId;
use crate::server::store::{Memo, Memos, Result};
use crate::time::Timestamp;

const OLD_MEMOS: &str = "
    SELECT game, key, written_ms, note, NULL::bytea AS memos FROM mekuri_memos
    UNION ALL SELECT game, NULL, NULL, NULL, memos FROM mekuri_events WHERE memos IS NOT NULL
    UNION ALL SELECT game, NULL, NULL, NULL, memos FROM mekuri_memo_packs";
const ROWS_AT_ONCE: i32 = 1000;

pub async fn finish(transaction: &Transaction<'_>) -> anyhow::Result<()> {
    let old = transaction.bind(OLD_MEMOS, &[]).await?;
    while let rows @ [_, ..] = &transaction.query_portal(&old, ROWS_AT_ONCE).await?[..] {
        let mut by_game = HashMap::<GameId, Memos>::new();
        for row in rows {
            // A memo that cannot be read could not give its reply either, and must not keep the games from opening.
            if let Err(error) = game_id(row, "game").and_then(|game| add(row, game, by_game.entry(game).or_default())) {
                eprintln!("warning: an idempotency key is dropped: {error}");
            }
        }
        let (games, of_play): (Vec<_>, Vec<_>) =
            by_game.iter().map(|(game, memos)| (game.as_str(), Memo::encode_all(&memos.of_play))).unzip();
        let append = "
            UPDATE mekuri_games SET memos = memos || more FROM unnest($1::text[], $2::bytea[]) AS new (game, more)
            WHERE id = game";
        transaction.execute(append, &[&games, &of_play]).await?;
        let (games, keys, times, filed) = memos::columns(by_game.values().flat_map(|memos| &memos.filed));
        transaction.execute(memos::FILE, &[&games, &keys, &times, &filed]).await?;
    }
    drop(old);
    transaction
        .batch_execute("DROP TABLE mekuri_memos, mekuri_memo_packs; ALTER TABLE mekuri_events DROP memos")
        .await?;
    let mut key = [0; 32];
    getrandom::fill(&mut key)?;
    transaction.execute("INSERT INTO mekuri_meta VALUES ('notices', $1)", &[&const_hex::encode(key)]).await?;
    Ok(())
}

fn add(row: &Row, game: GameId, memos: &mut Memos) -> Result<()> {
    if let Some(bytes) = column(row, "memos")? {
        return memos.add_rows(game, bytes);
    }
    let written_at = Timestamp::from_millis(number(row, "written_ms")?);
    memos.add_note(key_in(row)?, game, written_at, column(row, "note")?).map_err(|_| unreadable("note"))
}
