//! Finding and forgetting memos. Those of play are in their game's row, and the others in `mekuri_filed_memos`.

use tokio_postgres::Row;

use super::ROWS_PER_SWEEP;
use super::pool::Pool;
use super::rows::{bigint, column, game_id, number, parsed, unreadable};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::server::store::{FiledMemo, Memo, Memos, Result};
use crate::time::Timestamp;

/// Takes [`columns`].
pub const FILE: &str = "
    INSERT INTO mekuri_filed_memos (game, key, written_ms, memo)
    SELECT * FROM unnest($1::text[], $2::bytea[], $3::bigint[], $4::bytea[])";

pub type Columns<'a> = (Vec<&'a str>, Vec<&'a [u8]>, Vec<i64>, Vec<Vec<u8>>);

pub fn columns<'a>(memos: impl IntoIterator<Item = &'a FiledMemo>) -> Columns<'a> {
    let row = |FiledMemo { game, key, written_at, memo }: &'a FiledMemo| {
        (game.as_str(), &key.0[..], bigint(written_at.millis()), Memo::encode_all(&[*memo]))
    };
    memos.into_iter().map(row).collect()
}

pub async fn filed(pool: &Pool, key: Hash) -> Result<Option<FiledMemo>> {
    let statement = "SELECT key, game, written_ms, memo FROM mekuri_filed_memos WHERE key = $1";
    pool.read(statement, &[&&key.0[..]]).await?.first().map(filed_in).transpose()
}

pub async fn deletions(pool: &Pool) -> Result<Vec<FiledMemo>> {
    let statement = "
        SELECT key, game, written_ms, memo FROM mekuri_filed_memos
        WHERE NOT EXISTS (SELECT FROM mekuri_games WHERE id = game) ORDER BY key";
    let mut memos = pool.read(statement, &[]).await?.iter().map(filed_in).collect::<Result<Vec<_>>>()?;
    memos.retain(|filed| filed.memo.is_of_deletion());
    Ok(memos)
}

pub async fn of_game(pool: &Pool, game: GameId) -> Result<Memos> {
    let statement = "
        (SELECT key, game, written_ms, memo FROM mekuri_filed_memos WHERE game = $1 ORDER BY key)
        UNION ALL SELECT NULL, id, NULL, memos FROM mekuri_games WHERE id = $1";
    let mut memos = Memos::default();
    for row in pool.read(statement, &[&game.as_str()]).await? {
        if column::<Option<&[u8]>>(&row, "key")?.is_some() {
            memos.filed.push(filed_in(&row)?);
        } else {
            memos.of_play = Memo::decode_all(column(&row, "memo")?)?;
        }
    }
    Ok(memos)
}

pub async fn expire(pool: &Pool, written_before: Timestamp) -> Result<()> {
    let statement = "
        DELETE FROM mekuri_filed_memos WHERE key IN (
            SELECT key FROM mekuri_filed_memos WHERE written_ms < $1 LIMIT $2 FOR UPDATE SKIP LOCKED
        ) RETURNING 1";
    let before = bigint(written_before.millis());
    while pool.write(statement, &[&before, &ROWS_PER_SWEEP]).await?.len() as i64 == ROWS_PER_SWEEP {}
    Ok(())
}

pub fn key_in(row: &Row) -> Result<Hash> {
    parsed(row, "key", |bytes: &[u8]| bytes.try_into().ok().map(Hash))
}

fn filed_in(row: &Row) -> Result<FiledMemo> {
    Ok(FiledMemo {
        key: key_in(row)?,
        game: game_id(row, "game")?,
        written_at: Timestamp::from_millis(number(row, "written_ms")?),
        memo: Memo::decode_all(column(row, "memo")?)?.pop().ok_or_else(|| unreadable("memo"))?,
    })
}
