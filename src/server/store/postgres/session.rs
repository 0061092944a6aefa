//! One connection to PostgreSQL, on which success means that a write is as safe as the database can make it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{AsyncMessage, Client, Config, Row, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use crate::server::store::StoreError;

/// For a database that has gone silent, or waits for a standby. Otherwise it ends the statement, a second sooner.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(10);

/// A reply means that the write is on disk, whatever the database's default is or becomes, and warnings are needed
/// to tell that it is on the standby. The statements also count on a lost race showing as no row, and on the index
/// plans that suit a table of any size.
const SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') IN ('off', 'on');
    SET client_min_messages = warning;
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = '9s';
    SET enable_seqscan = off;
    SET enable_hashjoin = off;
    SET enable_mergejoin = off;
    SET plan_cache_mode = force_generic_plan;
    SET jit = off";

pub type Value<'a> = &'a (dyn ToSql + Sync);

pub type Outcome = Result<Vec<Row>, Failure>;

/// The payloads that a session hears. They end when it does.
pub type Notifications = mpsc::UnboundedReceiver<String>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Driver(#[from] tokio_postgres::Error),
    #[error("the database did not answer in time")]
    Silent,
    #[error("the database stopped waiting for its synchronous standby, which may lack the write")]
    Unreplicated,
}

pub struct Session {
    pub client: Client,
    statements: HashMap<String, Statement>,
    gave_up_on_standby: Arc<AtomicBool>,
    _task: AbortOnDropHandle<()>,
}

impl Session {
    pub async fn open(config: &Config, tls: MakeRustlsConnect) -> Result<(Self, Notifications), Failure> {
        let (client, mut connection) = config.connect(tls).await?;
        let (heard, notifications) = mpsc::unbounded_channel();
        let gave_up_on_standby = Arc::new(AtomicBool::new(false));
        let gave_up = gave_up_on_standby.clone();
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut messages = stream::poll_fn(|context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                match message {
                    AsyncMessage::Notification(notification) => drop(heard.send(notification.payload().to_owned())),
                    // A cancelled wait for the standby ends in success, after this warning. Its text may be translated.
                    AsyncMessage::Notice(notice) if notice.routine() == Some("SyncRepWaitForLSN") => {
                        gave_up.store(true, Ordering::Release)
                    }
                    _ => {}
                }
            }
        }));
        client.batch_execute(SETTINGS).await?;
        Ok((Self { client, statements: HashMap::new(), gave_up_on_standby, _task: task }, notifications))
    }

    pub async fn query(&mut self, text: &str, values: &[Value<'_>]) -> Outcome {
        let rows = async {
            if !self.statements.contains_key(text) {
                self.statements.insert(text.into(), self.client.prepare(text).await?);
            }
            self.client.query(&self.statements[text], values).await
        };
        let rows = tokio::time::timeout(STATEMENT_TIMEOUT, rows).await.map_err(|_| Failure::Silent)??;
        if self.gave_up_on_standby.swap(false, Ordering::Acquire) { Err(Failure::Unreplicated) } else { Ok(rows) }
    }

    pub async fn is_read_only(&mut self) -> Result<bool, Failure> {
        self.finds("SELECT WHERE current_setting('transaction_read_only') = 'on'").await
    }

    pub async fn is_on_standby(&mut self) -> Result<bool, Failure> {
        self.finds("SELECT WHERE pg_is_in_recovery()").await
    }

    /// Whether this user's commits are stuck for want of a synchronous standby.
    pub async fn are_commits_stuck(&mut self) -> Result<bool, Failure> {
        let statement = "
            SELECT FROM pg_stat_activity
            WHERE usename = session_user AND wait_event = 'SyncRep' AND query_start < now() - interval '9s' LIMIT 1";
        self.finds(statement).await
    }

    async fn finds(&mut self, statement: &str) -> Result<bool, Failure> {
        Ok(!self.query(statement, &[]).await?.is_empty())
    }
}

impl Failure {
    pub fn code(&self) -> Option<&SqlState> {
        if let Self::Driver(error) = self { error.code() } else { None }
    }
}

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        let as_error = match failure.code() {
            Some(&SqlState::UNIQUE_VIOLATION | &SqlState::T_R_DEADLOCK_DETECTED) => return Self::Conflict,
            Some(&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED | &SqlState::CHARACTER_NOT_IN_REPERTOIRE) => {
                Self::Damaged
            }
            _ => Self::Unavailable,
        };
        as_error(format!("{:#}", anyhow::Error::from(failure)))
    }
}
