//! The games in memory: a bounded cache of folded logs, which is also what watchers wait on.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use quick_cache::{DefaultHashBuilder, Lifecycle, UnitWeighter};
use tokio::sync::{Mutex, MutexGuard, watch};

use super::{Error, Service, Snapshot};
use crate::game::GameId;

const CAPACITY: usize = 4096;
/// How many entries a game keeps at hand for watchers that are a little behind.
const TAIL_LENGTH: usize = 4;
const LOCK_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Cache(quick_cache::sync::Cache<GameId, Arc<Slot>, UnitWeighter, DefaultHashBuilder, KeepInUse>);

/// A slot that anyone holds stays, or one game could get a second slot that misses its writes.
#[derive(Clone)]
struct KeepInUse;

impl Lifecycle<GameId, Arc<Slot>> for KeepInUse {
    type RequestState = ();

    fn is_pinned(&self, _: &GameId, slot: &Arc<Slot>) -> bool {
        Arc::strong_count(slot) > 1
    }
}

impl Cache {
    pub fn new() -> Self {
        Self(quick_cache::sync::Cache::with(CAPACITY, CAPACITY as u64, UnitWeighter, Default::default(), KeepInUse))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Watched games cannot be evicted, and must not crowd the others out.
    pub fn make_room_for(&self, watchers: usize) {
        self.0.set_capacity((CAPACITY + watchers) as u64);
    }

    pub fn slot(&self, id: GameId) -> Arc<Slot> {
        let empty = || Slot { id, turn: Mutex::new(()), known: watch::Sender::new(None), heard_of: AtomicU32::new(0) };
        let Ok(slot) = self.0.get_or_insert_with(&id, || Ok::<_, Infallible>(Arc::new(empty())));
        slot
    }

    /// Wakes the watchers of a game that another instance may have written to.
    pub fn hear_of(&self, id: GameId, version: u32) {
        if let Some(slot) = self.0.peek(&id) {
            slot.heard_of.fetch_max(version, Ordering::Relaxed);
            slot.known
                .send_if_modified(|known| known.as_ref().is_some_and(|known| known.snapshot.game.version < version));
        }
    }
}

pub struct Slot {
    pub id: GameId,
    /// Puts this instance's writes and loads of the game in order.
    turn: Mutex<()>,
    known: watch::Sender<Option<Known>>,
    heard_of: AtomicU32,
}

pub struct Known {
    snapshot: Arc<Snapshot>,
    /// A moment at which the store had nothing newer.
    as_of: Instant,
}

impl Slot {
    pub async fn lock(&self) -> Result<Locked<'_>, Error> {
        let turn = tokio::time::timeout(LOCK_TIMEOUT, self.turn.lock()).await.map_err(|_| Error::Overloaded)?;
        Ok(Locked { slot: self, _turn: turn })
    }

    pub fn subscribe(&self) -> watch::Receiver<Option<Known>> {
        self.known.subscribe()
    }

    /// What is cached, however old.
    pub fn cached(&self) -> Option<Arc<Snapshot>> {
        self.known.borrow().as_ref().map(|known| known.snapshot.clone())
    }

    fn cached_since(&self, moment: Instant) -> Option<Arc<Snapshot>> {
        let heard_of = self.heard_of.load(Ordering::Relaxed);
        let known = self.known.borrow();
        let known = known.as_ref().filter(|known| known.as_of >= moment && known.snapshot.game.version >= heard_of);
        known.map(|known| known.snapshot.clone())
    }
}

/// The right to change a slot.
pub struct Locked<'a> {
    pub slot: &'a Slot,
    _turn: MutexGuard<'a, ()>,
}

impl Locked<'_> {
    /// Shows a snapshot whose tail holds the entries since the cached one.
    pub fn publish(&self, mut snapshot: Snapshot, as_of: Instant) -> Arc<Snapshot> {
        let old =
            self.slot.cached().filter(|old| old.game.version + snapshot.tail.len() as u32 == snapshot.game.version);
        // Waiting watchers are about to ask for all that is new.
        let is_awaited = old.is_some() && self.slot.known.receiver_count() > 0;
        let kept = if is_awaited { TAIL_LENGTH.max(snapshot.tail.len()) } else { TAIL_LENGTH };
        let entries = old.iter().flat_map(|old| &old.tail).chain(&snapshot.tail);
        let mut tail: Vec<_> = entries.rev().take(kept).cloned().collect();
        tail.reverse();
        snapshot.tail = tail;
        let snapshot = Arc::new(snapshot);
        self.slot.known.send_replace(Some(Known { snapshot: snapshot.clone(), as_of }));
        snapshot
    }

    /// For a game that is gone, or whose last write may or may not have landed.
    pub fn forget(&self) {
        self.slot.known.send_if_modified(|known| known.take().is_some());
    }

    fn confirm(&self, as_of: Instant) {
        self.slot.known.send_if_modified(|known| {
            known.iter_mut().for_each(|known| known.as_of = as_of);
            false
        });
    }
}

impl Service {
    /// The game with every write that was acknowledged before `moment`.
    pub(super) async fn current(&self, slot: &Slot, moment: Instant) -> Result<Arc<Snapshot>, Error> {
        let usable = || if self.is_shared { slot.cached_since(moment) } else { slot.cached() };
        if let Some(snapshot) = usable() {
            return Ok(snapshot);
        }
        let locked = slot.lock().await?;
        // Whoever held the lock may have done the work.
        match usable() {
            Some(snapshot) => Ok(snapshot),
            None => self.refresh(&locked).await,
        }
    }

    /// Catches up with the store.
    pub(super) async fn refresh(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        loop {
            let (id, base, as_of) = (locked.slot.id, locked.slot.cached(), Instant::now());
            let Some(log) = self.store.read(id, base.as_ref().map_or(0, |base| base.game.version)).await? else {
                locked.forget();
                return Err(Error::NoSuchGame);
            };
            if let Some(base) = base.clone().filter(|base| base.signature == log.signature) {
                locked.confirm(as_of);
                return Ok(base);
            }
            match Snapshot::from_log(id, base.as_deref(), log, &self.keys) {
                Ok(snapshot) => return Ok(locked.publish(self.with_grace(snapshot), as_of)),
                // The store may have been put back to a backup, so read it from the start.
                Err(_) if base.is_some() => locked.forget(),
                Err(error) => return Err(error),
            }
        }
    }

    /// A server that has just started allows every table a full turn. With several instances
    /// another may not, so there the earliest deadline is the one to show.
    pub(super) fn with_grace(&self, snapshot: Snapshot) -> Snapshot {
        let turn = snapshot.game.created.turn_seconds.filter(|_| !self.is_shared);
        let earliest = turn.map(|turn| self.started_at.plus(turn.duration()));
        Snapshot { deadline: snapshot.game.deadline().and_then(|deadline| Some(deadline).max(earliest)), ..snapshot }
    }
}
