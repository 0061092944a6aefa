//! A pool of sessions in which nothing waits without bound, and which follows the database through a failover.
//!
//! A caller takes whichever comes first, a session that another gives back or a new one. So a database that allows
//! fewer sessions than the pool's size holds nobody up.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, timeout_at};
use tokio_postgres::Row;
use tokio_postgres::error::SqlState;

use super::connect::Connector;
use super::session::{Failure, Notifications, Outcome, Session, Value};
use crate::server::store::{Result, StoreError};

pub const MAX_WAITING: usize = 1024;
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the pool stays smaller after the database has refused it one more session.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(2);
/// After this an unused session is closed, since another instance or a backup may need its place.
const LONGEST_IDLE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Pool(Arc<Inner>);

struct Inner {
    connector: Connector,
    size: usize,
    callers: Semaphore,
    /// One for each session that may yet be opened.
    slots: Arc<Semaphore>,
    /// The longest unused comes first.
    idle: Mutex<Vec<Member>>,
    /// One for each of `idle`, so that callers get them in turn.
    idle_permits: Semaphore,
    /// Each member holds a clone, which counts them.
    census: Arc<()>,
    /// Members of an earlier one are not used again.
    generation: AtomicU64,
}

struct Member {
    session: Session,
    notifications: Notifications,
    generation: u64,
    /// Each write that is sent meanwhile would keep one of the database's connections until the standby is back.
    found_commits_stuck: bool,
    is_new: bool,
    idle_since: Instant,
    _slot: OwnedSemaphorePermit,
    _counted: Arc<()>,
}

impl Pool {
    pub fn new(connector: Connector, size: usize) -> Self {
        Self(Arc::new(Inner {
            connector,
            size,
            callers: Semaphore::new(size + MAX_WAITING),
            slots: Arc::new(Semaphore::new(size)),
            idle: Mutex::default(),
            idle_permits: Semaphore::new(0),
            census: Arc::new(()),
            generation: AtomicU64::new(0),
        }))
    }

    /// A session that leaves the pool for good.
    pub async fn take_session(&self) -> Result<(Session, Notifications)> {
        let member = self.take().await?;
        Ok((member.session, member.notifications))
    }

    /// Uses none of the present sessions again, since their host may no longer be the primary.
    pub fn retire_sessions(&self) {
        self.0.generation.fetch_add(1, Ordering::Relaxed);
    }

    /// A caller who goes away in mid-statement closes the session, so that no other is held up behind it.
    pub async fn read(&self, statement: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let mut member = self.take().await?;
        let outcome = self.run(&mut member, statement, values).await;
        self.give_back(member);
        Ok(outcome?)
    }

    /// A session that cannot write has written nothing, so it makes way for another, until a new one cannot either.
    pub async fn write(&self, statement: &str, values: &[Value<'_>]) -> Result<Vec<Row>> {
        let mut tries_left = self.0.size;
        loop {
            let mut member = self.take().await?;
            let was_new = member.is_new;
            let refusal = if member.found_commits_stuck {
                StoreError::Unavailable("the database is waiting for a synchronous standby".into())
            } else {
                match self.run(&mut member, statement, values).await {
                    Err(failure) if failure.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => failure.into(),
                    outcome => {
                        self.give_back(member);
                        return Ok(outcome?);
                    }
                }
            };
            if was_new || tries_left == 0 {
                return Err(refusal);
            }
            tries_left -= 1;
        }
    }

    async fn run(&self, member: &mut Member, statement: &str, values: &[Value<'_>]) -> Outcome {
        member.is_new = false;
        let outcome = member.session.query(statement, values).await;
        // Each of the others would take as long to find out.
        if let Err(Failure::Silent) = outcome {
            self.retire_sessions();
        }
        outcome
    }

    async fn take(&self) -> Result<Member> {
        let _place = self.0.callers.try_acquire().map_err(|_| StoreError::Overloaded)?;
        tokio::select! {
            biased;
            member = self.next_idle() => Ok(member),
            error = self.keep_opening() => Err(error),
        }
    }

    async fn next_idle(&self) -> Member {
        loop {
            self.0.idle_permits.acquire().await.expect("it is never closed").forget();
            let member = self.idle().pop().expect("there is a member for each permit");
            let is_retired = member.generation != self.0.generation.load(Ordering::Relaxed);
            if !is_retired && !member.session.client.is_closed() {
                return member;
            }
        }
    }

    /// Adds sessions to the idle ones, and ends only with the reason to give up.
    async fn keep_opening(&self) -> StoreError {
        let give_up_at = Instant::now() + WAIT_TIMEOUT;
        while let Ok(Ok(slot)) = timeout_at(give_up_at, self.0.slots.clone().acquire_owned()).await {
            // A task of its own, so that the session is not lost if this caller gets another first.
            if let Ok(Err(error)) = tokio::spawn(self.clone().add_member(slot)).await {
                return error;
            }
        }
        StoreError::Overloaded
    }

    /// A failure is an error only if there is no open session to wait for.
    async fn add_member(self, slot: OwnedSemaphorePermit) -> Result<()> {
        let generation = self.0.generation.load(Ordering::Relaxed);
        match self.connect().await {
            Ok((session, notifications, found_commits_stuck)) => self.give_back(Member {
                session,
                notifications,
                generation,
                found_commits_stuck,
                is_new: true,
                idle_since: Instant::now(),
                _slot: slot,
                _counted: self.0.census.clone(),
            }),
            Err(error) if Arc::strong_count(&self.0.census) == 1 => return Err(error),
            Err(_) => drop(tokio::spawn(async move {
                sleep(PAUSE_AFTER_REFUSAL).await;
                drop(slot);
            })),
        }
        Ok(())
    }

    async fn connect(&self) -> Result<(Session, Notifications, bool)> {
        let (mut session, notifications) = self.0.connector.connect().await?;
        let are_commits_stuck = match session.are_commits_stuck().await {
            Err(failure) if failure.code() == Some(&SqlState::INSUFFICIENT_PRIVILEGE) => false,
            answer => answer?,
        };
        Ok((session, notifications, are_commits_stuck))
    }

    fn give_back(&self, member: Member) {
        let mut idle = self.idle();
        idle.push(Member { idle_since: Instant::now(), ..member });
        if idle[0].idle_since.elapsed() > LONGEST_IDLE {
            idle.remove(0);
        } else {
            self.0.idle_permits.add_permits(1);
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Member>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
