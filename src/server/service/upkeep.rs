//! What the server does unasked: time-outs, the idle limit, retention and the expiry of memos.
//!
//! Every instance does all of it, and the version check picks the one whose write lands.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryFutureExt, stream};
use tokio::sync::Mutex;

use super::{Error, Request, Service};
use crate::game::Status;
use crate::server::live::GameId;
use crate::server::store::{Filter, Position};
use crate::time::Timestamp;

const DEADLINE_INTERVAL: Duration = Duration::from_millis(100);
const RECENT: Duration = Duration::from_secs(10);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const MEMO_LIFETIME: Duration = Duration::from_secs(24 * 3600);
const GAMES_PER_PAGE: usize = 256;
const WRITES_AT_ONCE: usize = 32;

/// The operator's optional limits.
#[derive(Clone, Copy, Default)]
pub struct Upkeep {
    pub idle_limit: Option<Duration>,
    pub retention: Option<Duration>,
}

impl Service {
    /// Runs until shutdown.
    pub async fn keep_up(self: Arc<Self>, upkeep: Upkeep) {
        let pace = |limit: Duration| (limit / 4).clamp(DEADLINE_INTERVAL, MINUTE);
        let idle = async {
            if let Some(limit) = upkeep.idle_limit {
                // Players could not act while the server was down.
                tokio::time::sleep(limit.min(HOUR)).await;
                repeat("abandon idle games", pace(limit), || self.abandon_idle(limit)).await;
            }
        };
        let retention = async {
            if let Some(period) = upkeep.retention {
                repeat("delete old games", pace(period), || self.delete_old(period)).await;
            }
        };
        let memos = repeat("expire memos", HOUR, || self.expire_memos());
        let cache = repeat("size the cache", SECOND, || async {
            self.cache.make_room_for(self.load().watchers);
            Ok(())
        });
        let all = async { tokio::join!(self.keep_deadlines(), memos, cache, idle, retention, self.relay_changes()) };
        self.shutdown.run_until_cancelled(all).await;
    }

    /// Most rounds look only at the deadlines that have just come. Older ones wait out the grace after
    /// a restart, which lasts as long as the server has been up, so looking at them can grow rarer.
    async fn keep_deadlines(self: &Arc<Self>) {
        let next_full_look = Mutex::new(self.started_at);
        let round = || async {
            let (mut next_full_look, now) = (next_full_look.lock().await, self.now());
            let is_full = now >= *next_full_look;
            let outcome = self.time_out_turns(if is_full { Timestamp::EPOCH } else { now.minus(RECENT) }).await;
            match outcome {
                Err(Error::Overloaded | Error::Unavailable(_)) => *next_full_look = now,
                _ if is_full => *next_full_look = now.plus((now.since(self.started_at) / 50).min(MINUTE)),
                _ => {}
            }
            outcome
        };
        repeat("time out turns", DEADLINE_INTERVAL, round).await;
    }

    pub(super) async fn time_out_turns(self: &Arc<Self>, due_since: Timestamp) -> Result<(), Error> {
        loop {
            let now = self.now();
            let due = self.store.due(due_since.min(now)..=now, now.since(self.started_at), GAMES_PER_PAGE).await?;
            let is_last_page = due.len() < GAMES_PER_PAGE;
            for_each(due, |id| async move { self.write(id, Request::TimeOut, None, None).await.map(drop) }).await?;
            if is_last_page {
                return Ok(());
            }
        }
    }

    pub(super) async fn abandon_idle(self: &Arc<Self>, limit: Duration) -> Result<(), Error> {
        let since = self.now().minus(limit);
        let abandon =
            |id| async move { self.write(id, Request::AbandonIfIdleSince(since), None, None).await.map(drop) };
        self.for_each_created_before(since, [Status::Waiting, Status::Playing], abandon).await
    }

    pub(super) async fn delete_old(self: &Arc<Self>, period: Duration) -> Result<(), Error> {
        let before = self.now().minus(period);
        let delete = |id| async move {
            match self.game(id).await {
                Ok(snapshot) if snapshot.game.last_event_at > before => return Ok(()),
                Ok(_) => {}
                Err(Error::Damaged(_)) if self.claimed_end(id).await.is_some_and(|end| end > before) => return Ok(()),
                Err(Error::Damaged(cause)) => tracing::warn!(game = %id, cause, "retention deletes a damaged game"),
                Err(error) => return Err(error),
            }
            self.delete(id, None).await
        };
        self.for_each_created_before(before, [Status::Finished, Status::Abandoned], delete).await
    }

    /// The time of a damaged game's last legible event. With none, its age must do.
    async fn claimed_end(&self, id: GameId) -> Option<Timestamp> {
        match self.stored_log(id).await {
            Ok(log) => {
                log.entries.iter().rev().find_map(|entry| Some(entry.event().ok()?.at)).filter(|&at| at <= self.now())
            }
            Err(Error::Damaged(_)) => None,
            Err(_) => Some(self.now()),
        }
    }

    pub(super) async fn expire_memos(&self) -> Result<(), Error> {
        Ok(self.store.expire_memos(self.now().minus(MEMO_LIFETIME)).await?)
    }

    /// A game can have been quiet since a moment only if it is older, so the list is index enough.
    async fn for_each_created_before<F: Future<Output = Result<(), Error>>>(
        &self,
        moment: Timestamp,
        statuses: [Status; 2],
        act: impl Fn(GameId) -> F,
    ) -> Result<(), Error> {
        let mut first_failure = Ok(());
        for status in statuses {
            let mut before = Some(Position { order: (moment.millis() + 1) * 1000, game: GameId::from_random([0; _]) });
            while before.is_some() {
                let filter =
                    Filter { status: Some(status), with_unlisted: true, before, limit: GAMES_PER_PAGE, seed: None };
                let page = self.store.list(filter).await?;
                before = page.last().copied();
                first_failure =
                    first_failure.and(for_each(page.iter().map(|position| position.game).collect(), &act).await);
            }
        }
        first_failure
    }
}

/// Tries every game, so that a damaged one holds up no other, and gives the first failure.
async fn for_each<F: Future<Output = Result<(), Error>>>(
    games: Vec<GameId>,
    act: impl Fn(GameId) -> F,
) -> Result<(), Error> {
    let named = |id| act(id).map_err(move |error| error.in_game(id));
    let outcomes: Vec<_> = stream::iter(games).map(named).buffer_unordered(WRITES_AT_ONCE).collect().await;
    // A game that ended or went in the meantime needs nothing more.
    outcomes.into_iter().filter(|outcome| !matches!(outcome, Err(Error::NoSuchGame | Error::Refused { .. }))).collect()
}

/// Logs a failure when it begins, not on every round while it lasts.
async fn repeat<F: Future<Output = Result<(), Error>>>(task: &str, interval: Duration, round: impl Fn() -> F) {
    let mut last_failure = None;
    loop {
        let failure = round().await.err().map(|error| error.to_string());
        if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
            tracing::error!(error, "cannot {task}");
        }
        tokio::time::sleep(if failure.is_some() { interval.min(MINUTE) } else { interval }).await;
        last_failure = failure;
    }
}
