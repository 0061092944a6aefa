//! From a command to the events that it causes, or to a refusal.

use std::sync::Arc;

use super::{Caller, Command, DrawRequest, Entry, GameId, JoinRequest, Private, Refusal, Setup};
use crate::deal::Deal;
use crate::format::Format;
use crate::game::{
    Abandoned, AbandonedBy, Created, DrawnBy, Drew, Due, Event, Fact, Finished, Game, Joined, Left, LeftBy, Reveal,
    Role, Secret, Started, Status,
};
use crate::json::{self, Mistake};
use crate::rules::Rules;
use crate::table::{BadDeck, Deck, Seat};
use crate::text::{Entropy, Seed};
use crate::time::Timestamp;

const MAX_JOINS: u32 = 500;

/// New events, and the game after them.
#[derive(Debug)]
pub struct Decision {
    pub game: Game,
    pub private: Private,
    pub events: Vec<Event>,
    pub entries: Vec<Entry>,
    at: Timestamp,
}

pub fn create(id: GameId, setup: &Setup, secret: Secret, now: Timestamp) -> Decision {
    Decision::of_creation(id, setup, secret, now).settled()
}

pub fn decide(game: &Game, private: Private, command: &Command, now: Timestamp) -> Result<Decision, Refusal> {
    Decision::of_command(game, private, command, now).map(Decision::settled)
}

/// The oldest format that can hold such a game, so that the most verifiers can read its log.
fn oldest_format_for(rules: &Rules, keep_seats: bool) -> Format {
    let written = json::tree(rules);
    let reads_back = |format: &Format| format.read_rules(&written).is_ok_and(|read| *read == *rules);
    Format::all().filter(|&format| has_keep_seats(format) || !keep_seats).find(reads_back).unwrap_or(Format::NEWEST)
}

fn has_keep_seats(format: Format) -> bool {
    match format {
        Format::V1 => false,
        Format::V2 => true,
    }
}

impl Decision {
    /// Only the first event. `secret` is used only if the host chose no seed.
    pub fn of_creation(id: GameId, setup: &Setup, secret: Secret, now: Timestamp) -> Self {
        let seating = &setup.seating;
        let secret = setup.seed.is_none().then_some(secret);
        let format = oldest_format_for(&seating.rules, setup.keep_seats);
        let created = Arc::new(Created {
            format,
            game: id.to_string(),
            rules: seating.rules.clone(),
            seats: seating.players.chairs().to_vec(),
            first: seating.first,
            seed: setup.seed.clone().map(|given| given.0),
            commitment: secret.map(Secret::commitment),
            draws: setup.draws.decks().to_vec(),
            auto_dolls: setup.auto_dolls,
            turn_seconds: setup.turn_seconds,
            keep_seats: has_keep_seats(format).then_some(setup.keep_seats),
        });
        let event = Event { seq: 1, at: now, fact: Fact::Created(created.clone()) };
        let entry = Entry::of(&event, None);
        Self {
            game: Game::new(created, now, entry.hash),
            private: Private {
                secret,
                auto_start: setup.auto_start,
                found_by_seed: setup.is_found_by_seed(),
                deal: None,
            },
            events: vec![event],
            entries: vec![entry],
            at: now,
        }
    }

    /// Only the event of the command itself. [`Self::settled`] adds what follows from it.
    pub fn of_command(game: &Game, private: Private, command: &Command, now: Timestamp) -> Result<Self, Refusal> {
        match command {
            Command::Start(Caller::Guest(_), _) => return Err(Refusal::HostOnly("start the game")),
            Command::Abandon(Caller::Guest(_)) => return Err(Refusal::HostOnly("abandon the game")),
            _ if game.status.has_ended() => return Err(Refusal::GameOver),
            _ => {}
        }
        let at = now.max(game.last_event_at);
        let mut decision = Self { game: game.clone(), private, events: Vec::new(), entries: Vec::new(), at };
        match command {
            Command::Draw(caller, request) => decision.draw_for(*caller, request)?,
            Command::Join(request) => decision.join(request, MAX_JOINS)?,
            Command::Claim(request) => decision.join(request, u32::MAX)?,
            Command::Leave(caller, seat) => decision.leave(*caller, *seat)?,
            Command::Start(_, entropy) => {
                if game.status != Status::Waiting {
                    return Err(Refusal::AlreadyStarted);
                }
                decision.check_entropy(entropy.as_ref())?;
                decision.start(entropy.clone());
            }
            Command::Abandon(_) => decision.abandon(AbandonedBy::Host),
            Command::TimeOut if game.deadline().is_some_and(|deadline| deadline <= at) => {
                decision.draw(DrawnBy::Timeout, None)
            }
            Command::AbandonIfIdleSince(moment) if game.last_event_at <= *moment => {
                decision.abandon(AbandonedBy::Server)
            }
            Command::TimeOut | Command::AbandonIfIdleSince(_) => {}
        }
        Ok(decision)
    }

    fn append(&mut self, fact: Fact) {
        let event = Event { seq: self.game.version + 1, at: self.at, fact };
        let entry = Entry::of(&event, Some(self.game.head));
        self.game.apply(&event, entry.hash);
        self.events.push(event);
        self.entries.push(entry);
    }

    /// Adds everything that has become due, so that it shares the commit of its cause.
    pub fn settled(self) -> Self {
        self.settled_within(usize::MAX).expect("no log is that long")
    }

    /// The same, but `None` if that comes to more than `most_bytes`, as a long run of dolls does.
    pub fn settled_within(mut self, most_bytes: usize) -> Option<Self> {
        if self.private.auto_start && self.game.status == Status::Waiting && self.lowest_open_seat().is_none() {
            self.start(None);
        }
        while Entry::size(&self.entries) <= most_bytes {
            let Some(due) = self.game.due() else { return Some(self) };
            match due {
                Due::ScriptDraw(deck) => self.draw(DrawnBy::Script, Some(deck)),
                Due::DollDraw => self.draw(DrawnBy::Doll, None),
                Due::Finish => {
                    let outcome = self.game.outcome().expect("the last card has been turned");
                    self.append(Fact::Finished(Finished { outcome, reveal: self.reveal() }));
                }
            }
        }
        None
    }

    fn seed(&self, entropies: &[Entropy]) -> Seed {
        let sealed = || self.private.secret.expect("a game without a seed has a secret").seed(entropies);
        self.game.created.seed.clone().unwrap_or_else(sealed)
    }

    fn deal(&self, entropies: &[Entropy]) -> Deal {
        Deal::new(self.seed(entropies).as_str(), self.game.rules(), self.game.seats.len())
    }

    fn reveal(&self) -> Reveal {
        Reveal { seed: self.seed(&self.game.entropies), secret: self.private.secret }
    }

    fn start(&mut self, entropy: Option<Entropy>) {
        let entropies: Vec<_> = self.game.entropies.iter().chain(&entropy).cloned().collect();
        let first = self.game.created.first.unwrap_or_else(|| self.deal(&entropies).lot);
        self.append(Fact::Started(Started { first, entropy }));
    }

    fn abandon(&mut self, by: AbandonedBy) {
        self.append(Fact::Abandoned(Abandoned { by, reveal: self.reveal() }));
    }

    fn draw(&mut self, by: DrawnBy, named: Option<Deck>) {
        let mut table = self.game.in_play().expect("a draw was found possible").clone();
        let deck = named.or(table.decks.default_deck()).expect("a card is left");
        let deal = self.private.deal.unwrap_or_else(|| self.deal(&self.game.entropies));
        self.private.deal = Some(deal);
        let play = table.play(self.game.rules(), deck, deal.top(&table.decks, deck));
        self.append(Fact::Drew(Drew { play, by, defaulted: named.is_none() }));
    }

    fn draw_for(&mut self, caller: Caller, request: &DrawRequest) -> Result<(), Refusal> {
        let table = self.game.in_play().ok_or(Refusal::NotStarted)?;
        let turn = table.turn().ok_or(Refusal::GameOver)?;
        if let Some(expected) = request.expected_version.filter(|&expected| expected != self.game.version) {
            return Err(Refusal::VersionConflict { expected, actual: self.game.version });
        }
        if let Some(claimed) = request.seat.filter(|&claimed| claimed != u32::from(turn.get())) {
            return Err(Refusal::OtherSeatsTurn { turn, claimed: self.seat(claimed)? });
        }
        let by = match caller {
            Caller::Guest(seat) if seat == turn => DrawnBy::Guest,
            Caller::Guest(seat) => return Err(Refusal::OtherSeatsTurn { turn, claimed: seat }),
            Caller::Host if self.game.role(turn) == Some(Role::Guest) => return Err(Refusal::GuestsTurn(turn)),
            Caller::Host => DrawnBy::Host,
        };
        let deck = request.deck.map(|deck| table.decks.drawable(deck)).transpose().map_err(|bad| match bad {
            BadDeck::Empty(deck) => Refusal::DeckEmpty(deck),
            unknown => Mistake::new(unknown.to_string()).at("deck").into(),
        })?;
        self.draw(by, deck);
        Ok(())
    }

    fn join(&mut self, request: &JoinRequest, most_joins: u32) -> Result<(), Refusal> {
        let name = request.name.clone().ok_or_else(|| Mistake::new("this is required").at("name"))?;
        let named = request.seat.map(|seat| self.seat(seat)).transpose()?;
        let seat = named.or(self.lowest_open_seat()).ok_or(Refusal::TableFull)?;
        if self.game.role(seat) != Some(Role::Open) {
            return Err(Refusal::SeatTaken(seat));
        }
        if self.game.joins >= most_joins {
            return Err(Refusal::TooManyJoins(most_joins));
        }
        self.check_entropy(request.entropy.as_ref())?;
        self.append(Fact::Joined(Joined { seat, name, entropy: request.entropy.clone() }));
        Ok(())
    }

    fn leave(&mut self, caller: Caller, named: Option<u32>) -> Result<(), Refusal> {
        let invalid = |problem: String| Err(Mistake::new(problem).at("seat").into());
        let left = match (caller, named.map(|seat| self.seat(seat)).transpose()?) {
            (Caller::Guest(own), Some(seat)) if seat != own => return Err(Refusal::HostOnly("free another's seat")),
            (Caller::Guest(seat), _) => Left { seat, by: LeftBy::Guest },
            (Caller::Host, Some(seat)) if self.game.role(seat) == Some(Role::Guest) => Left { seat, by: LeftBy::Host },
            (Caller::Host, Some(seat)) => return invalid(format!("seat {seat} has no guest to remove")),
            (Caller::Host, None) => return invalid("the host must say which seat to free".into()),
        };
        self.append(Fact::Left(left));
        Ok(())
    }

    fn lowest_open_seat(&self) -> Option<Seat> {
        Seat::all().find(|&seat| self.game.role(seat) == Some(Role::Open))
    }

    fn seat(&self, number: u32) -> Result<Seat, Mistake> {
        Seat::among(self.game.seats.len(), &number.into()).map_err(|mistake| mistake.at("seat"))
    }

    fn check_entropy(&self, entropy: Option<&Entropy>) -> Result<(), Refusal> {
        match entropy {
            Some(_) if self.game.status != Status::Waiting => Err(Refusal::EntropyTooLate),
            Some(_) if !self.game.is_sealed() => {
                Err(Mistake::new("this game's seed was chosen, so it takes no entropy").at("entropy").into())
            }
            _ => Ok(()),
        }
    }
}
