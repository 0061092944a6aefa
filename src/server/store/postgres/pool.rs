//! A pool of sessions in which nothing waits without bound, and which follows the database through a failover.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use deadpool::Runtime;
use deadpool::managed::{Manager, Metrics, Object, PoolError, RecycleError, RecycleResult};
use tokio::sync::Semaphore;
use tokio_postgres::Row;
use tokio_postgres::error::SqlState;

use super::connect::Connector;
use super::session::{Failure, Outcome, Session, Value};
use crate::server::store::{Result, StoreError};

pub const MAX_WAITING: usize = 1024;
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Pool {
    members: deadpool::managed::Pool<Source>,
    places: Arc<Semaphore>,
}

struct Source {
    connector: Connector,
    /// Members of an earlier one are not used again.
    generation: AtomicU64,
}

struct Member {
    session: Session,
    generation: u64,
    /// Each write that is sent meanwhile would keep one of the database's connections until the standby is back.
    found_commits_stuck: bool,
    /// Stays set if the caller goes away in mid-write, when the next statement could be held up behind it.
    is_writing: bool,
}

impl Manager for Source {
    type Type = Member;
    type Error = StoreError;

    async fn create(&self) -> Result<Member> {
        let generation = self.generation.load(Ordering::Relaxed);
        let (mut session, _) = self.connector.connect().await?;
        let found_commits_stuck = match session.are_commits_stuck().await {
            Err(failure) if failure.code() == Some(&SqlState::INSUFFICIENT_PRIVILEGE) => false,
            answer => answer?,
        };
        Ok(Member { session, generation, found_commits_stuck, is_writing: false })
    }

    async fn recycle(&self, member: &mut Member, _: &Metrics) -> RecycleResult<StoreError> {
        let is_retired = member.generation != self.generation.load(Ordering::Relaxed);
        let is_unfit = is_retired || member.is_writing || member.session.client.is_closed();
        if is_unfit { Err(RecycleError::message("unfit")) } else { Ok(()) }
    }
}

impl Pool {
    pub fn new(connector: Connector, size: usize) -> anyhow::Result<Self> {
        let members = deadpool::managed::Pool::builder(Source { connector, generation: AtomicU64::new(0) })
            .max_size(size)
            .runtime(Runtime::Tokio1)
            .wait_timeout(Some(WAIT_TIMEOUT))
            .build()?;
        Ok(Self { members, places: Arc::new(Semaphore::new(size + MAX_WAITING)) })
    }

    /// For a session outside the pool.
    pub fn connector(&self) -> &Connector {
        &self.members.manager().connector
    }

    /// Uses none of the present sessions again, since their host may no longer be the primary.
    pub fn retire_sessions(&self) {
        self.members.manager().generation.fetch_add(1, Ordering::Relaxed);
    }

    pub async fn read(&self, statement: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let _place = self.places.try_acquire().map_err(|_| StoreError::Overloaded)?;
        Ok(self.run(&mut *self.members.get().await?, statement, values).await?)
    }

    /// A session that cannot write has written nothing, so it makes way for another, until a new one cannot either.
    pub async fn write(&self, statement: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let _place = self.places.try_acquire().map_err(|_| StoreError::Overloaded)?;
        let mut tries_left = self.members.status().max_size;
        loop {
            let mut member = self.members.get().await?;
            let refusal = if member.found_commits_stuck {
                StoreError::Unavailable("the database is waiting for a synchronous standby".into())
            } else {
                member.is_writing = true;
                let outcome = self.run(&mut member, statement, values).await;
                member.is_writing = false;
                match outcome {
                    Err(failure) if failure.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => failure.into(),
                    outcome => return Ok(outcome?),
                }
            };
            let is_new = Object::metrics(&member).recycle_count == 0;
            drop(Object::take(member));
            if is_new || tries_left == 0 {
                return Err(refusal);
            }
            tries_left -= 1;
        }
    }

    async fn run(&self, member: &mut Member, statement: &str, values: &[Value<'_>]) -> Outcome {
        let outcome = member.session.query(statement, values).await;
        // Each of the others would take as long to find out.
        if let Err(Failure::Silent) = outcome {
            self.retire_sessions();
        }
        outcome
    }
}

impl From<PoolError<StoreError>> for StoreError {
    fn from(error: PoolError<Self>) -> Self {
        match error {
            PoolError::Timeout(_) => Self::Overloaded,
            PoolError::Backend(error) => error,
            other => Self::Unavailable(other.to_string()),
        }
    }
}
