//! What a write comes back with.

use std::sync::Arc;

use super::{Keys, Snapshot};
use crate::game::{Event, Fact, Game, Joined};
use crate::replay::Step;
use crate::server::live::{Entry, follow};
use crate::table::Seat;
use crate::text::Lang;

/// A write that is on disk.
#[derive(Debug)]
pub struct Written {
    pub snapshot: Arc<Snapshot>,
    pub entries: Vec<Entry>,
    /// The token that a creation or a join gives.
    pub token: Option<String>,
    /// The seat that a join took.
    pub seat: Option<Seat>,
    /// It is the reply that the idempotency key got before.
    pub is_repeated: bool,
    events: Vec<Event>,
    /// The game before the events. A lone draw is told from the game after it, and so needs no copy.
    before: Option<Game>,
}

impl Written {
    pub(super) fn new(
        before: Option<Game>,
        snapshot: Arc<Snapshot>,
        events: Vec<Event>,
        entries: Vec<Entry>,
        keys: &Keys,
    ) -> Self {
        let written = Self { snapshot, entries, token: None, seat: None, is_repeated: false, events, before };
        match written.events.first().map(|cause| &cause.fact) {
            Some(Fact::Created(_)) => written.for_seat(None, keys),
            Some(&Fact::Joined(Joined { seat, .. })) => written.for_seat(Some(seat), keys),
            _ => written,
        }
    }

    pub(super) fn unchanged(snapshot: Arc<Snapshot>) -> Self {
        Self {
            snapshot,
            entries: Vec::new(),
            token: None,
            seat: None,
            is_repeated: false,
            events: Vec::new(),
            before: None,
        }
    }

    pub(super) fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }

    /// With the token of the guest in this seat, or of the host.
    pub(super) fn for_seat(self, seat: Option<Seat>, keys: &Keys) -> Self {
        let grant = self.snapshot.game.grants.iter().find(|&&(holder, _)| holder == seat);
        Self { token: grant.map(|&(_, grant)| keys.token(grant)), seat, ..self }
    }

    /// One for each card that was turned.
    pub fn steps(&self, lang: Lang) -> Vec<Step> {
        let events = self.events.iter().zip(&self.entries);
        match self.before.clone() {
            Some(mut game) => events.filter_map(|(event, entry)| follow(&mut game, event, entry.hash, lang)).collect(),
            None => events.filter_map(|(event, _)| Step::of(&self.snapshot.game, event.fact.drew()?, lang)).collect(),
        }
    }
}
