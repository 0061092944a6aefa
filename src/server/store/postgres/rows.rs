//! Reading rows, any of which may be damaged.

use tokio_postgres::Row;
use tokio_postgres::types::FromSql;

use crate::server::live::GameId;
use crate::server::store::{Result, StoreError};

pub fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T> {
    row.try_get(name).map_err(|_| unreadable(name))
}

pub fn parsed<'a, T: FromSql<'a>, U>(row: &'a Row, name: &str, parse: impl FnOnce(T) -> Option<U>) -> Result<U> {
    parse(column(row, name)?).ok_or_else(|| unreadable(name))
}

pub fn number<T: TryFrom<i64>>(row: &Row, name: &str) -> Result<T> {
    parsed(row, name, |number: i64| number.try_into().ok())
}

pub fn game_id(row: &Row, name: &str) -> Result<GameId> {
    parsed::<&str, _>(row, name, GameId::parse)
}

pub fn unreadable(name: &str) -> StoreError {
    StoreError::Damaged(format!("the column {name} cannot be read"))
}

pub fn bigint(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
