//! Following a game: the one loop behind event streams and long polls.
//!
//! A watcher is only a `seq` in the log. Nothing is queued for it, so a slow one costs nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, broadcast, watch};

use super::cache::{Known, Slot};
use super::snapshot::{events, fold};
use super::{Error, Service, Snapshot};
use crate::game::Game;
use crate::replay::Step;
use crate::server::live::{Entry, GameId, follow};
use crate::table::{Table, TableView};
use crate::text::Lang;

/// With a shared store, how long a lost wake-up can keep a watcher waiting.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub struct Watcher {
    service: Arc<Service>,
    slot: Arc<Slot>,
    wake_up: watch::Receiver<Option<Known>>,
    /// The last seq delivered.
    pub after: u32,
    /// The first reading must be no older than the request.
    fresh_since: Option<Instant>,
    permit: Option<OwnedSemaphorePermit>,
    /// The language of the steps, if they are wanted.
    lang: Option<Lang>,
    /// The game at `after`, from which the next steps are worked out.
    game: Option<Box<Game>>,
}

/// The entries that came next, and where the game stands.
pub struct News {
    pub entries: Vec<Entry>,
    /// One for each entry, if steps are wanted.
    pub aftermaths: Vec<Aftermath>,
    pub snapshot: Arc<Snapshot>,
}

impl News {
    /// Whether the ending event was delivered before.
    pub fn is_past_the_end(&self) -> bool {
        self.entries.is_empty() && self.snapshot.game.status.has_ended()
    }
}

/// What a front end shows of an event.
#[derive(Serialize)]
pub struct Aftermath {
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<TableView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Step>,
}

impl Service {
    pub fn watch(self: &Arc<Self>, id: GameId, after: u32) -> Watcher {
        let slot = self.cache.slot(id);
        Watcher {
            service: self.clone(),
            wake_up: slot.subscribe(),
            slot,
            after,
            fresh_since: Some(Instant::now()),
            permit: None,
            lang: None,
            game: None,
        }
    }

    /// Passes other instances' word of their writes to the watchers here.
    pub(super) async fn relay_changes(&self) {
        let Some(mut changes) = self.store.changes() else { return };
        loop {
            match changes.recv().await {
                Ok((id, version)) => self.cache.hear_of(id, version),
                Err(broadcast::error::RecvError::Lagged(_)) => {}
                Err(broadcast::error::RecvError::Closed) => return,
            }
        }
    }
}

impl Watcher {
    pub fn with_steps(self, lang: Option<Lang>) -> Self {
        Self { lang, ..self }
    }

    /// Counts this watcher among those who wait, unless it is counted already.
    pub fn admit(&mut self) -> Result<(), Error> {
        if self.permit.is_none() {
            self.permit = Some(self.service.watchers.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?);
        }
        Ok(())
    }

    pub fn is_shutting_down(&self) -> bool {
        self.service.shutdown.is_cancelled()
    }

    /// Up to `limit` new entries. With none, it waits for one until `patience` runs out, the game
    /// ends or the server shuts down.
    pub async fn next(&mut self, limit: usize, patience: Duration) -> Result<News, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        loop {
            let news = self.read(limit).await?;
            if !news.entries.is_empty() || news.is_past_the_end() || !self.sleep(give_up_at).await? {
                return Ok(news);
            }
        }
    }

    /// The game's rematch. With none, it waits for one until `patience` runs out or the server shuts down.
    pub async fn rematch(&mut self, patience: Duration) -> Result<Option<GameId>, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        loop {
            let rematch = self.look().await?.series.rematch;
            if rematch.is_some() || !self.sleep(give_up_at).await? {
                return Ok(rematch);
            }
        }
    }

    /// Waits until the game may have changed. False means that the waiting is over.
    async fn sleep(&mut self, give_up_at: tokio::time::Instant) -> Result<bool, Error> {
        let now = tokio::time::Instant::now();
        if now >= give_up_at || self.is_shutting_down() {
            return Ok(false);
        }
        self.admit()?;
        let look_again_at = if self.service.is_shared { give_up_at.min(now + POLL_INTERVAL) } else { give_up_at };
        tokio::select! {
            _ = self.wake_up.changed() => {}
            () = tokio::time::sleep_until(look_again_at) => {}
            () = self.service.shutdown.cancelled() => {}
        }
        Ok(true)
    }

    async fn look(&mut self) -> Result<Arc<Snapshot>, Error> {
        self.wake_up.mark_unchanged();
        let now = Instant::now();
        let moment = self.fresh_since.take().or(now.checked_sub(POLL_INTERVAL / 2)).unwrap_or(now);
        self.service.current(&self.slot, moment).await
    }

    async fn read(&mut self, limit: usize) -> Result<News, Error> {
        let snapshot = self.look().await?;
        let count = limit.min(snapshot.game.version.saturating_sub(self.after) as usize);
        let entries = match snapshot.entries_after(self.after) {
            Some(entries) => entries[..count].to_vec(),
            None => {
                let log = self.service.store.read(self.slot.id, self.after).await?.ok_or(Error::NoSuchGame)?;
                log.entries.into_iter().take(count).collect()
            }
        };
        let aftermaths = match self.lang {
            Some(lang) if !entries.is_empty() => Box::pin(self.aftermaths(&entries, lang)).await?,
            Some(_) => {
                self.game.get_or_insert_with(|| snapshot.game.clone().into());
                Vec::new()
            }
            None => Vec::new(),
        };
        self.after += entries.len() as u32;
        Ok(News { entries, aftermaths, snapshot })
    }

    /// A watcher that has kept up has the game to go on from. Any other folds the log, once.
    async fn aftermaths(&mut self, entries: &[Entry], lang: Lang) -> Result<Vec<Aftermath>, Error> {
        let (created, rest) = entries.split_at(usize::from(self.after == 0));
        let mut game = match self.game.take().filter(|game| Entry::is_chain(Some(game.head), entries)) {
            Some(game) => game,
            None if self.after == 0 => fold(None, created)?.into(),
            None => self.service.game_at(self.slot.id, self.after).await?.into(),
        };
        let mut aftermaths: Vec<_> = created.iter().map(|_| Aftermath { table: None, step: None }).collect();
        for (event, entry) in events(rest, Some(game.created.format))?.iter().zip(rest) {
            let step = follow(&mut game, event, entry.hash, lang);
            aftermaths.push(Aftermath { table: game.table.as_ref().map(Table::view), step });
        }
        self.game = Some(game);
        Ok(aftermaths)
    }
}
