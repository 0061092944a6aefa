//! Which games are in memory: a bounded map of slots.

mod refresh;
mod slot;

use std::convert::Infallible;
use std::sync::Arc;

use quick_cache::{DefaultHashBuilder, Lifecycle, UnitWeighter};

pub use slot::{Known, Locked, Slot};

use crate::server::live::GameId;

const CAPACITY: usize = 4096;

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
        let Ok(slot) = self.0.get_or_insert_with(&id, || Ok::<_, Infallible>(Arc::new(Slot::empty(id))));
        slot
    }

    /// Gives up the slot of a game that does not exist, unless someone else than the caller holds it.
    fn release(&self, slot: &Slot) {
        self.0.remove_if(&slot.id, |held| std::ptr::eq(&**held, slot) && Arc::strong_count(held) == 2);
    }

    /// Wakes the watchers of a game that another instance may have written to.
    pub fn hear_of(&self, id: GameId, version: u32) {
        if let Some(slot) = self.0.peek(&id) {
            slot.hear_of(version);
        }
    }
}
