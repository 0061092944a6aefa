//! Reading rows, any of which may be damaged.

use tokio_postgres::Row;
use tokio_postgres::types::FromSql;

use crate::game::{GameId, Hash, Status};
use crate::store::{Memo, Result, StoreError};
use crate::time::Timestamp;

pub fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T> {
    row.try_get(name).map_err(|_| unreadable(name))
}

pub fn parsed<'a, T: FromSql<'a>, U>(row: &'a Row, name: &str, parse: impl FnOnce(T) -> Option<U>) -> Result<U> {
    parse(column(row, name)?).ok_or_else(|| unreadable(name))
}

pub fn number<T: TryFrom<i64>>(row: &Row, name: &str) -> Result<T> {
    parsed(row, name, |number: i64| number.try_into().ok())
}

fn hash(row: &Row, name: &str) -> Result<Hash> {
    parsed(row, name, |bytes: &[u8]| bytes.try_into().ok().map(Hash))
}

pub fn game_id(row: &Row, name: &str) -> Result<GameId> {
    parsed::<&str, _>(row, name, GameId::parse)
}

pub fn unreadable(name: &str) -> StoreError {
    StoreError::Damaged(format!("the column {name} cannot be read"))
}

/// Finds the damage to a game's rows that an audit of its log would miss.
pub fn check_shape(row: &Row) -> Result<()> {
    if !column::<bool>(row, "has_row")? {
        return Err(StoreError::Damaged("it has events, but no row in mekuri_games".into()));
    }
    if column::<Option<i64>>(row, "last_seq")? != Some(column(row, "version")?) {
        return Err(StoreError::Damaged("its version is not the seq of its last event".into()));
    }
    parsed(row, "status", |status: &str| Status::WORDS.iter().any(|&(word, _)| word == status).then_some(()))
}

pub fn memo(row: &Row) -> Result<Memo> {
    Ok(Memo {
        key: hash(row, "key")?,
        game: game_id(row, "game")?,
        written_at: Timestamp::from_millis(number(row, "written_ms")?),
        note: column(row, "note")?,
    })
}
