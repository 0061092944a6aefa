//! A game's state: the fold of its log.

use std::sync::Arc;

use super::{Chair, Created, DrawnBy, Event, Fact, Hash, Role};
use crate::cards::CardNumber;
use crate::json::keyword_enum;
use crate::rules::Rules;
use crate::table::{Deck, Outcome, Seat, Seats, Table};
use crate::text::{Entropy, Name, Seed};
use crate::time::Timestamp;

keyword_enum! {
    /// Where a game stands. A `waiting` game has no table yet.
    pub enum Status {
        Waiting = "waiting",
        Playing = "playing",
        Finished = "finished",
        Abandoned = "abandoned",
    }
}

impl Status {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Finished | Self::Abandoned)
    }
}

/// What must happen next, before anything else can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    ScriptDraw(Deck),
    DollDraw,
    Finish,
}

/// Who had the last word on a game's deal.
#[derive(Clone, Debug, PartialEq)]
pub enum Dealer {
    /// Whoever made the game chose its seed.
    Maker,
    /// It is sealed, and nobody has added entropy.
    Server,
    /// The host added the last entropy.
    Host,
    /// A guest did, on taking this seat.
    Guest(Seat, Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub created: Arc<Created>,
    pub created_at: Timestamp,
    pub status: Status,
    pub seats: Vec<Chair>,
    pub table: Option<Table>,
    /// Public from the start if it was chosen, else from the end.
    pub seed: Option<Seed>,
    pub entropies: Arc<Vec<Entropy>>,
    pub dealer: Dealer,
    pub joins: u32,
    /// Who may act now, each with the hash of the event that let them in.
    pub grants: Vec<(Option<Seat>, Hash)>,
    pub version: u32,
    pub head: Hash,
    pub last_event_at: Timestamp,
    /// When a person first drew.
    pub first_pick_at: Option<Timestamp>,
    turn_began_at: Timestamp,
    /// The seats that a guest has ever left.
    vacated: Seats,
}

impl Game {
    pub fn new(created: Arc<Created>, at: Timestamp, hash: Hash) -> Self {
        Self {
            created_at: at,
            status: Status::Waiting,
            seats: created.seats.clone(),
            table: None,
            seed: created.seed.clone(),
            entropies: Arc::default(),
            dealer: if created.seed.is_some() { Dealer::Maker } else { Dealer::Server },
            joins: 0,
            grants: vec![(None, hash)],
            version: 1,
            head: hash,
            last_event_at: at,
            first_pick_at: None,
            turn_began_at: at,
            vacated: Seats::NONE,
            created,
        }
    }

    /// Takes in any event, even a forged one. A seat or a card that the game lacks is passed over.
    pub fn apply(&mut self, event: &Event, hash: Hash) {
        match &event.fact {
            Fact::Created(_) => {}
            Fact::Joined(joined) => {
                if let Some(chair) = self.seats.get_mut(joined.seat.index()) {
                    *chair = Chair { name: Some(joined.name.clone()), role: Role::Guest };
                }
                self.grants.push((Some(joined.seat), hash));
                self.joins += 1;
                self.add_entropy(joined.entropy.as_ref(), Dealer::Guest(joined.seat, joined.name.clone()));
            }
            Fact::Left(left) => {
                if let Some(chair) = self.seats.get_mut(left.seat.index()) {
                    chair.role = Role::Open;
                    chair.name.take_if(|_| self.status == Status::Waiting);
                }
                self.grants.retain(|&(seat, _)| seat != Some(left.seat));
                self.vacated.insert(left.seat);
            }
            Fact::Started(started) => {
                self.status = Status::Playing;
                self.table =
                    self.role(started.first).map(|_| Table::start(self.rules(), self.seats.len(), started.first));
                self.turn_began_at = event.at;
                self.add_entropy(started.entropy.as_ref(), Dealer::Host);
            }
            Fact::Drew(drew) => {
                return self.apply_draw(drew.play.deck, drew.play.card, drew.by, event.seq, event.at, hash);
            }
            Fact::Finished(_) => self.status = Status::Finished,
            Fact::Abandoned(_) => self.status = Status::Abandoned,
        }
        if let Some(reveal) = event.fact.reveal() {
            self.seed.get_or_insert_with(|| reveal.seed.clone());
        }
        (self.version, self.head, self.last_event_at) = (event.seq, hash, event.at);
    }

    /// Takes in a `drew` event. Its other members follow from these.
    pub fn apply_draw(&mut self, deck: Deck, card: CardNumber, by: DrawnBy, seq: u32, at: Timestamp, hash: Hash) {
        if let Some(table) = self.table.as_mut().filter(|table| table.decks.left_in(deck) > 0) {
            table.play(&self.created.rules, deck, card);
        }
        if matches!(by, DrawnBy::Host | DrawnBy::Guest) {
            self.first_pick_at.get_or_insert(at);
        }
        (self.version, self.head, self.last_event_at, self.turn_began_at) = (seq, hash, at, at);
    }

    fn add_entropy(&mut self, entropy: Option<&Entropy>, by: Dealer) {
        if let Some(entropy) = entropy {
            Arc::make_mut(&mut self.entropies).push(entropy.clone());
            self.dealer = by;
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.created.rules
    }

    pub fn is_sealed(&self) -> bool {
        self.created.commitment.is_some()
    }

    /// The table, while the game is being played.
    pub fn in_play(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| self.status == Status::Playing)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.table.as_ref()?.outcome(self.rules())
    }

    pub fn role(&self, seat: Seat) -> Option<Role> {
        self.seats.get(seat.index()).map(|chair| chair.role)
    }

    pub fn due(&self) -> Option<Due> {
        let table = self.in_play()?;
        let Some(seat) = table.turn() else { return Some(Due::Finish) };
        if let Some(&deck) = self.created.draws.get(usize::from(table.drawn)) {
            return Some(Due::ScriptDraw(deck));
        }
        (self.created.auto_dolls && self.plays_as_doll(seat)).then_some(Due::DollDraw)
    }

    fn plays_as_doll(&self, seat: Seat) -> bool {
        match self.role(seat) {
            Some(Role::Doll) => true,
            Some(Role::Open) => !(self.created.keeps_seats() && self.vacated.contains(seat)),
            Some(Role::Player | Role::Guest) | None => false,
        }
    }

    /// The first moment at which the format allows a time-out.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.in_play().and(self.created.turn_seconds).map(|limit| self.turn_began_at.plus(limit.duration()))
    }
}
