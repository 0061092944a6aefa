//! What the server does unasked: the idle limit, retention and the expiry of memos.
//!
//! Every instance does all of it, and the version check picks the one whose write lands.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::{StreamExt, TryFutureExt, stream};

use super::{Error, Request, Service};
use crate::game::Status;
use crate::server::live::GameId;
use crate::server::store::{Filter, Position};
use crate::time::Timestamp;

const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const MEMO_LIFETIME: Duration = Duration::from_secs(24 * 3600);
pub(super) const GAMES_PER_PAGE: usize = 256;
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
        let pace = |limit: Duration| (limit / 4).clamp(SHORTEST_INTERVAL, MINUTE);
        let idle = async {
            if let Some(limit) = upkeep.idle_limit {
                let round = || async {
                    // Players could not act while the server or its store was down.
                    if self.uptime.at(self.now()) < limit.min(HOUR) { Ok(()) } else { self.abandon_idle(limit).await }
                };
                repeat("abandon idle games", pace(limit), round).await;
            }
        };
        let retention = async {
            if let Some(period) = upkeep.retention {
                let ended = repeat("delete old games", pace(period), || self.delete_old(period));
                // This reads every old game that is unfinished, so it is done seldom.
                let seldom = (period / 4).clamp(SHORTEST_INTERVAL, HOUR);
                let interrupted = repeat("delete interrupted games", seldom, || self.delete_interrupted(period));
                tokio::join!(ended, interrupted);
            }
        };
        let memos = repeat("expire memos", HOUR, || self.expire_memos());
        let all = async {
            tokio::join!(self.keep_deadlines(), self.watch_disk(), memos, idle, retention, self.relay_changes())
        };
        self.shutdown.run_until_cancelled(all).await;
    }

    async fn watch_disk(&self) {
        while let Some(disk) = self.store.disk_space() {
            let is_low = disk.is_low();
            if is_low {
                tracing::warn!(
                    free_bytes = disk.free,
                    "the disk is nearly full; below 256 MB free, new games are refused"
                );
            }
            tokio::time::sleep(if is_low { HOUR } else { 10 * SECOND }).await;
        }
    }

    pub(super) async fn abandon_idle(self: &Arc<Self>, limit: Duration) -> Result<(), Error> {
        let since = self.now().minus(limit);
        let abandon = |id| async move {
            self.write(&self.own, id, Request::AbandonIfIdleSince(since), None, None).await.map(drop)
        };
        self.for_each_created_before(since, [Status::Waiting, Status::Playing], abandon).await
    }

    pub(super) async fn delete_old(self: &Arc<Self>, period: Duration) -> Result<(), Error> {
        let before = self.now().minus(period);
        let erased = &AtomicU64::new(0);
        let delete = |id| async move {
            match self.load(id).await {
                Ok(snapshot) if snapshot.game.last_event_at > before => return Ok(()),
                Ok(_) => {}
                Err(Error::Damaged(_)) if self.claimed_end(id).await.is_some_and(|end| end > before) => return Ok(()),
                Err(Error::Damaged(cause)) => tracing::warn!(game = %id, cause, "retention deletes a damaged game"),
                Err(error) => return Err(error),
            }
            self.delete(&self.own, id, None).await?;
            erased.fetch_add(1, Ordering::Relaxed);
            Ok(())
        };
        let outcome = self.for_each_created_before(before, [Status::Finished, Status::Abandoned], delete).await;
        if let games @ 1.. = erased.load(Ordering::Relaxed) {
            tracing::info!(games, retention = %humantime::format_duration(period), "retention erased games");
        }
        outcome
    }

    /// An interrupted game never ends, so its last event counts as its end.
    pub(super) async fn delete_interrupted(self: &Arc<Self>, period: Duration) -> Result<(), Error> {
        let before = self.now().minus(period);
        let delete = |id| async move {
            let snapshot = self.load(id).await?;
            if snapshot.series.is_interrupted && snapshot.game.last_event_at <= before {
                self.delete(&self.own, id, None).await?;
                tracing::info!("retention erased an interrupted game");
            }
            Ok(())
        };
        self.for_each_created_before(before, [Status::Waiting, Status::Playing], delete).await
    }

    /// The time of a damaged game's last legible event. With none, its age must do.
    async fn claimed_end(&self, id: GameId) -> Option<Timestamp> {
        match self.stored_log(id).await {
            Ok(log) => log
                .entries
                .iter()
                .rev()
                .find_map(|entry| Some(entry.event(None).ok()?.at))
                .filter(|&at| at <= self.now()),
            Err(Error::Damaged(_)) => None,
            Err(_) => Some(self.now()),
        }
    }

    pub(super) async fn expire_memos(&self) -> Result<(), Error> {
        Ok(self.store.expire_filed_memos(self.now().minus(MEMO_LIFETIME)).await?)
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
            let mut before = Some(Position::first_with((moment.millis() + 1) * 1000));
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
pub(super) async fn for_each<F: Future<Output = Result<(), Error>>>(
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
