//! Following a game: the one loop behind event streams and long polls.
//!
//! A watcher is only a `seq` in the log. Nothing is queued for it, so a slow one costs nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::{broadcast, watch};

use super::cache::{Known, Slot};
use super::snapshot::{events, fold};
use super::{Error, Service, Snapshot};
use crate::game::Game;
use crate::replay::Step;
use crate::server::limits::{Client, Held, Queue, SMALL_BYTES};
use crate::server::live::{Entry, GameId, follow};
use crate::table::{Table, TableView};
use crate::text::Lang;

/// With a shared store, how long a lost wake-up can keep a watcher waiting.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub struct Watcher {
    reader: Reader,
    client: Client,
    wake_up: watch::Receiver<Option<Known>>,
    /// The first reading must be no older than the request.
    fresh_since: Option<Instant>,
    place: Option<Held>,
}

/// How far a watcher has read.
#[derive(Clone)]
struct Reader {
    service: Arc<Service>,
    slot: Arc<Slot>,
    /// The last seq delivered.
    after: u32,
    /// The language of the steps, if they are wanted.
    lang: Option<Lang>,
    /// The game at `after`, from which the next steps are worked out.
    game: Option<Arc<Game>>,
}

/// The entries that came next, and where the game stands.
pub struct News {
    /// The seq that they come after.
    pub after: u32,
    pub entries: Vec<Entry>,
    /// One for each entry, if steps are wanted.
    pub aftermaths: Vec<Aftermath>,
    pub snapshot: Arc<Snapshot>,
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
    pub fn watch(self: &Arc<Self>, id: GameId, after: u32, client: Client) -> Watcher {
        let reader = Reader { service: self.clone(), slot: self.cache.slot(id), after, lang: None, game: None };
        Watcher { wake_up: reader.slot.subscribe(), reader, client, fresh_since: Some(Instant::now()), place: None }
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
    pub fn with_steps(mut self, lang: Option<Lang>) -> Self {
        self.reader.lang = lang;
        self
    }

    /// Counts this watcher among those who wait, unless it is counted already.
    pub fn admit(&mut self) -> Result<(), Error> {
        if self.place.is_none() {
            self.place = self.reader.service.watchers.take(self.client.address, 1);
        }
        self.place.as_ref().map(drop).ok_or(Error::Overloaded)
    }

    pub fn is_shutting_down(&self) -> bool {
        self.reader.service.shutdown.is_cancelled()
    }

    /// What `write` makes of up to `limit` new entries. With none, it waits for one until `patience` runs out, the
    /// game ends or the server shuts down. More than a few are read and written on the queue for play.
    pub async fn next<T: Send + 'static>(
        &mut self,
        limit: usize,
        patience: Duration,
        write: impl FnOnce(News) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        let snapshot = loop {
            let snapshot = self.look().await?;
            self.reader.keep_game(&snapshot);
            let has_news = snapshot.game.version > self.reader.after || snapshot.game.status.has_ended();
            if !has_news && !patience.is_zero() {
                snapshot.refuse_if_interrupted()?;
            }
            if has_news || !self.sleep(give_up_at).await? {
                break snapshot;
            }
        };
        if self.reader.has_at_hand(&snapshot) {
            return self.reader.read(snapshot, limit).await.map(write);
        }
        let mut reader = self.reader.clone();
        let job = async move || (reader.read(snapshot, limit).await.map(write), reader);
        let written;
        (written, self.reader) = Box::pin(self.client.run(Queue::Play, job)).await?;
        written
    }

    /// The game's rematch. With none, it waits for one until `patience` runs out or the server shuts down.
    pub async fn rematch(
        &mut self,
        patience: Duration,
        may_know: impl Fn(&Snapshot) -> bool,
    ) -> Result<Option<GameId>, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        loop {
            let snapshot = self.look().await?;
            if !may_know(&snapshot) {
                return Err(Error::NotAtTheTable);
            }
            if snapshot.series.rematch.is_some() || !self.sleep(give_up_at).await? {
                return Ok(snapshot.series.rematch);
            }
        }
    }

    /// Waits until the game differs from `before` by more than its draws, or is erased. False means that the waiting
    /// is over.
    pub(super) async fn wait_for_seating(
        &mut self,
        before: &Snapshot,
        give_up_at: tokio::time::Instant,
    ) -> Result<bool, Error> {
        loop {
            let now = match self.look().await {
                Err(Error::NoSuchGame) => return Ok(true),
                found => found?,
            };
            let is_same = now.game.status == before.game.status
                && now.game.grants == before.game.grants
                && now.metadata == before.metadata;
            if !is_same {
                return Ok(true);
            }
            if !self.sleep(give_up_at).await? {
                return Ok(false);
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
        let look_again_at =
            if self.reader.service.is_shared { give_up_at.min(now + POLL_INTERVAL) } else { give_up_at };
        tokio::select! {
            _ = self.wake_up.changed() => {}
            () = tokio::time::sleep_until(look_again_at) => {}
            () = self.reader.service.shutdown.cancelled() => {}
        }
        Ok(true)
    }

    async fn look(&mut self) -> Result<Arc<Snapshot>, Error> {
        self.wake_up.mark_unchanged();
        let now = Instant::now();
        let moment = self.fresh_since.take().or(now.checked_sub(POLL_INTERVAL / 2)).unwrap_or(now);
        self.reader.service.current(&self.client, &self.reader.slot, moment).await
    }
}

impl Reader {
    /// Saves a watcher that is up to date from folding the log for its next steps.
    fn keep_game(&mut self, snapshot: &Snapshot) {
        if self.lang.is_some() && self.game.is_none() && snapshot.game.version == self.after {
            self.game = Some(snapshot.game.clone().into());
        }
    }

    fn has_at_hand(&self, snapshot: &Snapshot) -> bool {
        let can_tell = self.lang.is_none() || self.game.is_some() || self.after == 0;
        let entries = snapshot.entries_after(self.after);
        entries.is_some_and(|entries| entries.is_empty() || can_tell && Entry::size(entries) <= SMALL_BYTES)
    }

    async fn read(&mut self, snapshot: Arc<Snapshot>, limit: usize) -> Result<News, Error> {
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
            _ => Vec::new(),
        };
        let after = self.after;
        self.after += entries.len() as u32;
        Ok(News { after, entries, aftermaths, snapshot })
    }

    /// A watcher that has kept up has the game to go on from. Any other folds the log, once.
    async fn aftermaths(&mut self, entries: &[Entry], lang: Lang) -> Result<Vec<Aftermath>, Error> {
        let (created, rest) = entries.split_at(usize::from(self.after == 0));
        let mut game = match self.game.take().filter(|game| Entry::is_chain(Some(game.head), entries)) {
            Some(game) => Arc::unwrap_or_clone(game),
            None if self.after == 0 => fold(None, created)?,
            None => self.service.game_at(self.slot.id, self.after).await?,
        };
        let mut aftermaths: Vec<_> = created.iter().map(|_| Aftermath { table: None, step: None }).collect();
        for (event, entry) in events(rest, Some(game.created.format))?.iter().zip(rest) {
            let step = follow(&mut game, event, entry.hash, lang);
            aftermaths.push(Aftermath { table: game.table.as_ref().map(Table::view), step });
        }
        self.game = Some(game.into());
        Ok(aftermaths)
    }
}
