//! One client's allowances, and its turns at the queues.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::Limit;
use super::allowance::Allowance;
use super::queue::{Queue, SMALL_BYTES, time_on_this_thread};

const MINUTE: Duration = Duration::from_secs(60);
const JOBS_AT_ONCE: usize = 4;
/// A school's pupils may all ask in the same moment.
const JOBS_WAITING: usize = 1024;
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const STORED_BYTES_A_MINUTE: usize = 10_000_000;
/// So many minutes' worth may be stored at once.
const STORAGE_MINUTES: u32 = 8;

/// Whoever sent a request.
#[derive(Clone)]
pub struct Client {
    /// `None` for the server itself.
    pub address: Option<IpAddr>,
    /// `None` if no rate limit applies to this request.
    requests_a_minute: Option<u32>,
    account: Arc<Account>,
}

/// What the server keeps of an address.
pub struct Account {
    requests: Allowance,
    storage: Allowance,
    play: Turns,
    heavy: Turns,
    simulations: Turns,
}

/// A client's share of one queue.
struct Turns {
    places: Semaphore,
    running: Arc<Semaphore>,
    processor: Allowance,
}

impl Account {
    pub fn new() -> Arc<Self> {
        let turns = || Turns {
            places: Semaphore::new(JOBS_WAITING),
            running: Arc::new(Semaphore::new(JOBS_AT_ONCE)),
            processor: Allowance::new(MINUTE),
        };
        Arc::new(Self {
            requests: Allowance::new(MINUTE),
            storage: Allowance::new(STORAGE_MINUTES * MINUTE),
            play: turns(),
            heavy: turns(),
            simulations: turns(),
        })
    }

    fn turns(&self, queue: Queue) -> &Turns {
        match queue {
            Queue::Play => &self.play,
            Queue::Heavy => &self.heavy,
            Queue::Simulations => &self.simulations,
        }
    }
}

impl Client {
    pub(super) fn new(address: Option<IpAddr>, requests_a_minute: Option<u32>, account: Arc<Account>) -> Self {
        Self { address, requests_a_minute, account }
    }

    /// For what the server does unasked.
    pub fn the_server() -> Self {
        Self::new(None, None, Account::new())
    }

    /// Counts a creation, a join, an audit or the like.
    pub fn count_request(&self) -> Result<(), Limit> {
        let Some(most) = self.requests_a_minute else { return Ok(()) };
        self.account.requests.try_take(MINUTE / most).map_err(|wait| Limit::Exceeded {
            rule: format!("a client may create, join, audit or simulate {most} times a minute"),
            wait,
        })
    }

    /// Counts a simulation or a search. They leave half of the requests for play, since a class shares one address.
    pub fn count_simulation(&self) -> Result<(), Limit> {
        let wait = self.account.requests.used().saturating_sub(MINUTE / 2);
        match self.requests_a_minute {
            Some(most) if !wait.is_zero() => Err(Limit::Exceeded {
                rule: format!("of its {most} times a minute, a client may simulate or search only in the first half"),
                wait,
            }),
            _ => self.count_request(),
        }
    }

    /// Counts the most that a new game or a join can add to the store, so that play itself is never refused.
    pub fn count_storage(&self, bytes: usize) -> Result<(), Limit> {
        if self.requests_a_minute.is_none() {
            return Ok(());
        }
        let cost = MINUTE.mul_f64(bytes as f64 / STORED_BYTES_A_MINUTE as f64);
        self.account.storage.try_take(cost).map_err(|wait| Limit::Exceeded {
            rule: format!(
                "a client's new games may take {} MB of the store a minute",
                STORED_BYTES_A_MINUTE / 1_000_000
            ),
            wait,
        })
    }

    /// Runs a job on a queue, behind this client's own jobs there and nobody else's.
    pub async fn run<F: Future<Output: Send + 'static>>(
        &self,
        queue: Queue,
        job: impl FnOnce() -> F + Send + 'static,
    ) -> Result<F::Output, Limit> {
        let turns = self.account.turns(queue);
        let _place = turns.places.try_acquire().map_err(|_| Limit::Busy)?;
        let turn = tokio::time::timeout(LONGEST_WAIT, turns.running.clone().acquire_owned());
        let turn = turn.await.map_err(|_| Limit::Busy)?;
        if queue != Queue::Play && self.requests_a_minute.is_some() {
            let rule = "a client's requests of this kind may take 30 s of the server's time a minute";
            turns.processor.try_take(Duration::ZERO).map_err(|wait| Limit::Exceeded { rule: rule.into(), wait })?;
        }
        let account = self.account.clone();
        let timed = async move || {
            let (_turn, began) = (turn, time_on_this_thread());
            let output = job().await;
            // Twice, so that a client may keep half a core busy.
            account.turns(queue).processor.take(2 * (time_on_this_thread() - began));
            output
        };
        Ok(queue.run(timed).await)
    }

    /// Runs a job that works through so many `bytes`: here if they are few, and otherwise on the queue for play.
    pub async fn run_if_large<T: Send + 'static>(
        &self,
        bytes: usize,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Limit> {
        if bytes <= SMALL_BYTES {
            return Ok(job());
        }
        Box::pin(self.run(Queue::Play, async move || job())).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stranger(requests_a_minute: u32) -> Client {
        Client::new(None, Some(requests_a_minute), Account::new())
    }

    #[tokio::test]
    async fn simulations_that_never_end_hold_up_no_other_client_and_no_other_queue() {
        let (hog, gate) = (stranger(1), Arc::new(Semaphore::new(0)));
        let stuck = (0..=JOBS_WAITING).map(|_| {
            let gate = gate.clone();
            Box::pin(hog.run(Queue::Simulations, async move || drop(gate.acquire().await)))
        });
        let (first_to_end, _, _still_waiting) = futures_util::future::select_all(stuck).await;
        assert!(first_to_end.is_err());
        assert!(stranger(1).run(Queue::Simulations, async || ()).await.is_ok());
        assert!(hog.run(Queue::Play, async || ()).await.is_ok() && hog.run(Queue::Heavy, async || ()).await.is_ok());
        gate.close();
    }

    #[tokio::test]
    async fn time_is_refused_on_the_queue_where_it_was_spent_and_never_for_play() {
        let client = stranger(1);
        for spent_on in [Queue::Play, Queue::Simulations] {
            client.account.turns(spent_on).processor.take(2 * MINUTE);
        }
        let is_served = async |queue| client.run(queue, async || ()).await.is_ok();
        assert!(is_served(Queue::Play).await && is_served(Queue::Heavy).await && !is_served(Queue::Simulations).await);
    }
}
