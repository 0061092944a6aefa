//! A pool of connections in which nothing waits without bound.

use std::time::Duration;

use deadpool_postgres::{Client, Hook, HookError, Manager, PoolError, Runtime, TimeoutType};
use tokio::sync::Semaphore;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::migrations::{check, migrate};
use crate::store::{Opening, Result, StoreError};

const MAX_WAITING: usize = 1024;
const WAIT_TIMEOUT: Duration = Duration::from_secs(5);
/// For a database that has gone silent. One that still runs ends the statement itself, a second sooner.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(10);

/// A reply means that the write is on disk, whatever the database's default. The statements also
/// count on a lost race showing as no row, and on the index plans that suit a table of any size.
const SESSION_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = '9s';
    SET enable_seqscan = off;
    SET jit = off";

pub type Value<'a> = &'a (dyn ToSql + Sync);

pub struct Pool {
    connections: deadpool_postgres::Pool,
    places: Semaphore,
}

impl Pool {
    pub async fn open(config: Config, tls: MakeRustlsConnect, size: usize, opening: Opening) -> anyhow::Result<Self> {
        let connect_timeout = config.get_connect_timeout().copied();
        let connections = deadpool_postgres::Pool::builder(Manager::new(config, tls))
            .max_size(size)
            .runtime(Runtime::Tokio1)
            .create_timeout(connect_timeout)
            .wait_timeout(Some(WAIT_TIMEOUT))
            .post_create(Hook::async_fn(|client, _| {
                Box::pin(async { client.batch_execute(SESSION_SETTINGS).await.map_err(HookError::Backend) })
            }))
            .build()?;
        let mut client = connections.get().await.map_err(StoreError::from)?;
        match opening {
            Opening::Prepare => migrate(&mut client).await?,
            Opening::AsFound => check(&client).await?,
        }
        // A connection runs on the thread that made it, and this one is not among those that serve.
        drop(Client::take(client));
        Ok(Self { connections, places: Semaphore::new(size + MAX_WAITING) })
    }

    pub async fn query(&self, statement: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let _place = self.places.try_acquire().map_err(|_| StoreError::Overloaded)?;
        let client = self.connections.get().await?;
        let rows = async { client.query(&client.prepare_cached(statement).await?, values).await };
        match tokio::time::timeout(STATEMENT_TIMEOUT, rows).await {
            Ok(rows) => Ok(rows?),
            Err(_) => {
                drop(Client::take(client));
                Err(StoreError::Unavailable("the database did not answer in time".into()))
            }
        }
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        match error.code() {
            Some(&SqlState::UNIQUE_VIOLATION | &SqlState::T_R_DEADLOCK_DETECTED) => Self::Conflict,
            _ => Self::Unavailable(format!("{:#}", anyhow::Error::from(error))),
        }
    }
}

impl From<PoolError> for StoreError {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Timeout(TimeoutType::Wait) => Self::Overloaded,
            PoolError::Backend(error) => error.into(),
            other => Self::Unavailable(other.to_string()),
        }
    }
}
