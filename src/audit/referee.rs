//! Follows a record event by event, making the checks in the format's order.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use super::{FaultCode, Finding, sequence};
use crate::cards::CardNumber;
use crate::deal::Deal;
use crate::format::Format;
use crate::game::{Created, Event, Fact, Game, Hash, Reveal};
use crate::json::{self, Mistake};
use crate::printable::shortened;
use crate::table::{Deck, Play};
use crate::text::Seed;

pub struct Referee {
    pub game: Game,
    /// Unknown while a sealed log has not ended.
    deal: Option<Deal>,
    turned: BTreeSet<CardNumber>,
}

impl Referee {
    pub fn open(value: &Value, format: Format, revealed: Option<Seed>) -> Result<Self, Finding> {
        let (event, hash) = read_link(value, format, None)?;
        let Fact::Created(created) = event.fact else {
            return Err((
                FaultCode::Sequence,
                format!("expected a created event first, found {}", event.fact.type_name()),
            ));
        };
        check_rules(&created, &value["rules"])?;
        let seed = created.seed.clone().or(revealed);
        let deal = seed.map(|seed| Deal::new(seed.as_str(), &created.rules, created.seats.len()));
        Ok(Self { game: Game::new(created, event.at, hash), deal, turned: BTreeSet::new() })
    }

    pub fn admit(&mut self, value: &Value) -> Result<(), Finding> {
        let (event, hash) = read_link(value, self.game.created.format, Some(&self.game))?;
        sequence::check(&self.game, &event).map_err(|detail| (FaultCode::Sequence, detail))?;
        if let Some(reveal) = event.fact.reveal() {
            self.check_reveal(reveal)?;
        }
        match (&event.fact, &self.deal) {
            (Fact::Started(started), Some(deal)) if self.game.created.first.is_none() => {
                same(FaultCode::Deal, "the seed's lot for the first player", &deal.lot, &started.first)?;
            }
            (Fact::Drew(drew), _) => self.check_draw(&drew.play)?,
            (Fact::Finished(finished), _) => follows(&self.game.outcome(), &finished.outcome)?,
            (Fact::Created(_) | Fact::Joined(_) | Fact::Left(_) | Fact::Started(_) | Fact::Abandoned(_), _) => {}
        }
        self.game.apply(&event, hash);
        Ok(())
    }

    /// The card that the seed, if it is known, has on top of a deck.
    pub fn top(&self, deck: Deck) -> Option<CardNumber> {
        let table = self.game.in_play().filter(|table| table.decks.left_in(deck) > 0)?;
        Some(self.deal.as_ref()?.top(&table.decks, deck))
    }

    fn check_reveal(&self, reveal: &Reveal) -> Result<(), Finding> {
        let (code, created) = (FaultCode::Commitment, &self.game.created);
        match (&created.seed, reveal.secret) {
            (Some(chosen), secret) => {
                same(code, "the secret of a game with a chosen seed", &None, &secret)?;
                same(code, "the chosen seed", chosen, &reveal.seed)
            }
            (None, None) => Err((code, "expected the secret behind the commitment, found null".into())),
            (None, Some(secret)) => {
                same(code, "the commitment that the secret gives", &created.commitment, &Some(secret.commitment()))?;
                same(
                    code,
                    "the seed that the secret and the entropies give",
                    &secret.seed(&self.game.entropies),
                    &reveal.seed,
                )
            }
        }
    }

    fn check_draw(&mut self, play: &Play) -> Result<(), Finding> {
        let Some(mut table) = self.game.table.clone() else { return Ok(()) };
        let (card, rules) = (play.card, self.game.rules());
        if let Some(deal) = &self.deal {
            let top = format_args!("the card that the seed puts on top of the deck with index {}", play.deck);
            same(FaultCode::Deal, top, &deal.top(&table.decks, play.deck), &card)?;
        } else if !rules.in_play().contains(&card) || !self.turned.insert(card) {
            return Err((FaultCode::Deal, format!("expected a card that is still in a deck, found card {card}")));
        }
        let expected = table.play(rules, play.deck, card);
        if expected == *play { Ok(()) } else { follows(&expected, play) }
    }
}

/// The `shape` and `chain` checks.
fn read_link(value: &Value, format: Format, before: Option<&Game>) -> Result<(Event, Hash), Finding> {
    let misshapen = |mistake: Mistake| (FaultCode::Shape, mistake.to_string());
    let (event, hash) = Event::with_hash(value, format).map_err(misshapen)?;
    same(FaultCode::Chain, "seq", &before.map_or(1, |game| game.version + 1), &event.seq)?;
    let chained = Hash::chained(before.map(|game| game.head), &Hash::body(value));
    same(FaultCode::Chain, "the hash of this event and those before it", &chained, &hash)?;
    match before.map(|game| game.last_event_at) {
        Some(last) if event.at < last => {
            Err((FaultCode::Chain, format!("expected a time no earlier than {last}, found {}", event.at)))
        }
        _ => Ok((event, hash)),
    }
}

fn check_rules(created: &Created, written: &Value) -> Result<(), Finding> {
    same_members(FaultCode::Rules, "once resolved", &json::tree(&created.rules), written)?;
    let (needed, seats) = (created.rules.min_players.get(), created.seats.len());
    if seats < needed {
        return Err((FaultCode::Rules, format!("expected {needed} seats or more under these rules, found {seats}")));
    }
    Ok(())
}

fn follows(expected: &impl Serialize, found: &impl Serialize) -> Result<(), Finding> {
    same_members(FaultCode::Outcome, "by the rules", &json::tree(expected), &json::tree(found))
}

fn same_members(code: FaultCode, why: &str, expected: &Value, found: &Value) -> Result<(), Finding> {
    let mut names = [expected, found].into_iter().filter_map(Value::as_object).flat_map(|members| members.keys());
    names.try_for_each(|name| match (&expected[name], &found[name]) {
        (value @ Value::Object(inner), Value::Object(other)) if inner.keys().eq(other.keys()) => {
            same_members(code, why, value, &found[name])
        }
        (value, other) => same(code, format_args!("{name} {why}"), value, other),
    })
}

fn same<T: PartialEq + Serialize>(code: FaultCode, what: impl Display, expected: &T, found: &T) -> Result<(), Finding> {
    if expected == found {
        return Ok(());
    }
    let [expected, found] = [expected, found].map(|value| shortened(&json::compact(value)));
    Err((code, format!("{what}: expected {expected}, found {found}")))
}
