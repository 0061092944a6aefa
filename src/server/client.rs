//! What the server keeps of one client: its turns in the background, and what it has cost lately.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use tokio::sync::Semaphore;

use super::background;

const JOBS_AT_ONCE: usize = 4;
/// A school's pupils may all ask in the same moment.
const JOBS_WAITING: usize = 1024;
const LONGEST_WAIT: Duration = Duration::from_secs(10);
pub const MINUTE: Duration = Duration::from_secs(60);

pub struct Client {
    pub address: Option<IpAddr>,
    places: Semaphore,
    turns: Arc<Semaphore>,
    /// Its creations, joins, audits and the like.
    pub requests: Allowance,
    /// The processor's time that it has taken.
    pub work: Allowance,
}

/// The client has too many jobs waiting. This one was not begun.
pub struct Busy;

impl Client {
    pub fn new(address: Option<IpAddr>) -> Arc<Self> {
        let (places, turns) = (Semaphore::new(JOBS_WAITING), Semaphore::new(JOBS_AT_ONCE).into());
        Arc::new(Self { address, places, turns, requests: Allowance::default(), work: Allowance::default() })
    }

    /// Runs a job in the background, behind this client's own jobs and nobody else's.
    pub async fn run<F: Future<Output: Send + 'static>>(
        self: &Arc<Self>,
        job: impl FnOnce() -> F + Send + 'static,
    ) -> Result<F::Output, Busy> {
        let _place = self.places.try_acquire().map_err(|_| Busy)?;
        let turn = tokio::time::timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await.map_err(|_| Busy)?;
        let client = self.clone();
        let metered = async move || {
            let (_turn, began) = (turn, ThreadTime::now());
            let output = job().await;
            client.spend(began.elapsed());
            output
        };
        Ok(background::run(metered).await)
    }

    /// A client may keep half a core busy.
    pub fn spend(&self, work: Duration) {
        self.work.take(2 * work);
    }
}

/// A minute's worth of something, which comes back as time passes.
#[derive(Default)]
pub struct Allowance {
    full_at: Mutex<Option<Instant>>,
}

impl Allowance {
    /// Takes a part of the minute if that much is left, and otherwise says how long until it is.
    pub fn try_take(&self, part: Duration) -> Result<(), Duration> {
        let (mut full_at, now) = (self.full_at.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        let owed = full_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(now)) + part;
        if owed > MINUTE {
            return Err(owed - MINUTE);
        }
        *full_at = Some(now + owed);
        Ok(())
    }

    /// For a cost that is known only afterwards. The debt ends at two minutes, so the wait is never more than one.
    fn take(&self, part: Duration) {
        let (mut full_at, now) = (self.full_at.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        *full_at = Some((full_at.unwrap_or(now).max(now) + part).min(now + 2 * MINUTE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_refused_once_half_a_minute_of_it_is_spent() {
        let client = Client::new(None);
        client.spend(Duration::from_secs(29));
        assert_eq!(client.work.try_take(Duration::ZERO), Ok(()));
        client.spend(Duration::from_secs(3600));
        assert!(client.work.try_take(Duration::ZERO).is_err_and(|wait| wait <= MINUTE));
    }

    #[tokio::test]
    async fn a_client_whose_jobs_never_end_holds_up_no_other() {
        let (hog, gate) = (Client::new(None), Arc::new(Semaphore::new(0)));
        let stuck = (0..=JOBS_WAITING).map(|_| {
            let gate = gate.clone();
            Box::pin(hog.run(async move || drop(gate.acquire().await)))
        });
        let (first_to_end, _, _still_waiting) = futures_util::future::select_all(stuck).await;
        assert!(first_to_end.is_err());
        assert!(Client::new(None).run(async || ()).await.is_ok());
        gate.close();
    }
}
