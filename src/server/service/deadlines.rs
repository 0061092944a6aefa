//! Timing turns out, but only once their players have had a whole turn in which the server could take a draw.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::upkeep::{GAMES_PER_PAGE, for_each};
use super::{Error, Request, Service};
use crate::time::Timestamp;

/// No turn is shorter, so no deadline can be set and come between two looks.
const SECOND: Duration = Duration::from_secs(1);
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const RECENT: Duration = Duration::from_secs(10);
const MINUTE: Duration = Duration::from_secs(60);
/// A store that takes this long to answer was not there for the players either.
const AS_GOOD_AS_DOWN: Duration = Duration::from_secs(2);

/// Since when draws could be taken without a break.
pub struct Uptime {
    began: AtomicU64,
    is_down: AtomicBool,
}

impl Uptime {
    pub fn since(began: Timestamp) -> Self {
        Self { began: began.millis().into(), is_down: false.into() }
    }

    pub fn began(&self) -> Timestamp {
        Timestamp::from_millis(self.began.load(Ordering::Relaxed))
    }

    pub fn at(&self, now: Timestamp) -> Duration {
        if self.is_down() { Duration::ZERO } else { now.since(self.began()) }
    }

    pub fn note_outage(&self) {
        self.is_down.store(true, Ordering::Relaxed);
    }

    fn is_down(&self) -> bool {
        self.is_down.load(Ordering::Relaxed)
    }

    fn resume(&self, now: Timestamp) {
        self.began.store(now.millis(), Ordering::Relaxed);
        self.is_down.store(false, Ordering::Relaxed);
    }
}

impl Service {
    /// Most rounds look only at the deadlines that have just come. Older ones wait out the grace after
    /// a restart, which lasts as long as the server has been up, so looking at them can grow rarer.
    pub(super) async fn keep_deadlines(self: &Arc<Self>) {
        let (mut next_full_look, mut last_failure) = (Timestamp::EPOCH, None);
        loop {
            let now = self.now();
            let is_full = now >= next_full_look;
            let outcome = self.time_out_turns(if is_full { Timestamp::EPOCH } else { now.minus(RECENT) }).await;
            match outcome {
                Err(Error::Overloaded | Error::Unavailable(_)) => next_full_look = now,
                _ if is_full => next_full_look = now.plus((self.uptime.at(now) / 50).min(MINUTE)),
                _ => {}
            }
            let failure = outcome.as_ref().err().map(ToString::to_string);
            if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
                tracing::error!(error, "cannot time out turns");
            }
            last_failure = failure;
            tokio::time::sleep(outcome.map_or(SECOND / 4, |next| next.since(self.now())).max(SHORTEST_PAUSE)).await;
        }
    }

    /// Says when to look again.
    pub(super) async fn time_out_turns(self: &Arc<Self>, due_since: Timestamp) -> Result<Timestamp, Error> {
        if self.uptime.is_down() {
            self.store.check_writable().await?;
            self.uptime.resume(self.now());
        }
        loop {
            let now = self.now();
            let uptime = self.uptime.at(now);
            // A grace ends at a whole second of uptime.
            let horizon = now.plus(SECOND - Duration::from_millis(uptime.subsec_millis().into()));
            let coming =
                self.store.deadlines(due_since.min(now)..=horizon, uptime, GAMES_PER_PAGE).await.map_err(Error::from);
            if matches!(coming, Err(Error::Unavailable(_)))
                || self.now().since(now) >= AS_GOOD_AS_DOWN && self.is_shared
            {
                self.uptime.note_outage();
                return coming.map(|_| now);
            }
            let (due, later): (Vec<_>, Vec<_>) = coming?.into_iter().partition(|&(at, _)| at <= now);
            let is_last_page = due.len() < GAMES_PER_PAGE;
            let time_out = |id| async move { self.write(&self.own, id, Request::TimeOut, None, None).await.map(drop) };
            for_each(due.into_iter().map(|(_, id)| id).collect(), time_out).await?;
            if is_last_page {
                return Ok(later.first().map_or(horizon, |&(at, _)| at));
            }
        }
    }
}
