//! Games in memory: a slot for each that is in use, and the snapshots of as many others as there is room for.

mod refresh;
mod slot;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use quick_cache::Weighter;

pub use slot::{Known, Locked, Slot};

use crate::server::live::GameId;

const CAPACITY_BYTES: usize = 32 << 20;
/// About how many ordinary games that is.
const USUAL_GAMES: usize = 4096;

pub struct Cache {
    games: quick_cache::sync::Cache<GameId, Known, ByBytes>,
    /// A game has one slot at most, or a second would miss the writes to the first.
    slots: Mutex<HashMap<GameId, Weak<Slot>>>,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<GameId, Known> for ByBytes {
    fn weight(&self, _: &GameId, known: &Known) -> u64 {
        known.snapshot.bytes_in_memory() as u64
    }
}

impl Cache {
    pub fn new() -> Arc<Self> {
        let games = quick_cache::sync::Cache::with_weighter(USUAL_GAMES, CAPACITY_BYTES as u64, ByBytes);
        Arc::new(Self { games, slots: Mutex::default() })
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn slot(self: &Arc<Self>, id: GameId) -> Arc<Slot> {
        let mut slots = self.slots();
        if let Some(slot) = slots.get(&id).and_then(Weak::upgrade) {
            return slot;
        }
        let slot = Arc::new(Slot::new(id, self.games.get(&id), self.clone()));
        slots.insert(id, Arc::downgrade(&slot));
        slot
    }

    /// Wakes the watchers of a game that another instance may have written to.
    pub fn hear_of(&self, id: GameId, version: u32) {
        // On a line of its own, since dropping a slot takes the lock again.
        let slot = self.slots().get(&id).and_then(Weak::upgrade);
        if let Some(slot) = slot {
            slot.hear_of(version);
        }
    }

    /// For a slot that is being dropped. The game may have a new one already.
    fn remove_slot(&self, id: GameId) {
        let mut slots = self.slots();
        if slots.get(&id).is_some_and(|slot| slot.strong_count() == 0) {
            slots.remove(&id);
        }
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<GameId, Weak<Slot>>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.slots().is_empty()
    }
}
