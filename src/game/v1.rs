//! The events of `mekuri/1`: exactly its members and words, each in its fixed range. Frozen.

use std::sync::Arc;

use serde_json::Value;

use super::draws::check_draws;
use super::{
    Abandoned, AbandonedBy, Chair, Created, DrawnBy, Drew, Event, Fact, Finished, Joined, Left, LeftBy, Reveal, Role,
    Started,
};
use crate::cards::CARD_COUNT;
use crate::format::Format;
use crate::json::{self, FromJson, Members, Mistake};
use crate::rules::MAX_SEATS;
use crate::table::{Outcome, Play, Seat, Transfer};
use crate::text::{Entropy, Name, Seed};

const ROLES: &[Role] = &[Role::Player, Role::Doll, Role::Open];
const DRAWN_BY: &[DrawnBy] = &[DrawnBy::Script, DrawnBy::Doll, DrawnBy::Host, DrawnBy::Guest, DrawnBy::Timeout];
const LEFT_BY: &[LeftBy] = &[LeftBy::Guest, LeftBy::Host];
const ABANDONED_BY: &[AbandonedBy] = &[AbandonedBy::Host, AbandonedBy::Server];

type ReadFact<'a> = &'a dyn Fn(&mut Members) -> Result<Fact, Mistake>;

/// A later `format` that keeps these shapes brings its own name and rules.
pub fn event(format: Format, members: &mut Members) -> Result<Event, Mistake> {
    let types: [(&str, ReadFact); _] = [
        ("created", &|members| created(format, members)),
        ("joined", &joined),
        ("left", &left),
        ("started", &started),
        ("drew", &drew),
        ("finished", &finished),
        ("abandoned", &abandoned),
    ];
    let read_fact = members.required_with("type", |name| json::word(name, &types))?;
    Ok(Event {
        seq: members.required_with("seq", |seq| json::whole(seq, 1..=u32::MAX))?,
        at: members.required("at")?,
        fact: read_fact(members)?,
    })
}

fn created(format: Format, members: &mut Members) -> Result<Fact, Mistake> {
    let created = Created {
        format: members.one_of("format", &[format])?,
        game: members.required("game")?,
        rules: members.required_with("rules", |rules| format.read_rules(rules))?,
        seats: members.required_with("seats", |seats| json::list(seats, MAX_SEATS, chair))?,
        first: members.required("first")?,
        seed: members.required_with("seed", Seed::clean_or_null)?,
        commitment: members.required("commitment")?,
        draws: members.required("draws")?,
        auto_dolls: members.required("auto_dolls")?,
        turn_seconds: members.required("turn_seconds")?,
        keep_seats: None,
    };
    if created.seed.is_some() == created.commitment.is_some() {
        return Err(Mistake::new("expected either a seed or a commitment, found both or neither").at("seed"));
    }
    if let Some(first) = created.first.filter(|first| first.index() >= created.seats.len()) {
        return Err(
            Mistake::new(format!("expected one of the {} seats, found {first}", created.seats.len())).at("first")
        );
    }
    if created.seed.is_none() && !created.draws.is_empty() {
        return Err(Mistake::new("expected no draws in a sealed game, found some").at("draws"));
    }
    check_draws(created.draws.iter().map(|deck| deck.get().into()), &created.rules)
        .map_err(|mistake| mistake.at("draws"))?;
    Ok(Fact::Created(Arc::new(created)))
}

fn chair(value: &Value) -> Result<Chair, Mistake> {
    json::object(value, |members| {
        let role = members.one_of("role", ROLES)?;
        let name = members.required_with("name", |name| match (role, name) {
            (Role::Open, Value::Null) => Ok(None),
            (Role::Open, name) => Err(Mistake::expected("null for an open seat", name)),
            (_, name) => Name::already_clean(name).map(Some),
        })?;
        Ok(Chair { name, role })
    })
}

fn joined(members: &mut Members) -> Result<Fact, Mistake> {
    Ok(Fact::Joined(Joined {
        seat: members.required("seat")?,
        name: members.required_with("name", Name::already_clean)?,
        entropy: members.required_with("entropy", Entropy::clean_or_null)?,
    }))
}

fn left(members: &mut Members) -> Result<Fact, Mistake> {
    Ok(Fact::Left(Left { seat: members.required("seat")?, by: members.one_of("by", LEFT_BY)? }))
}

fn started(members: &mut Members) -> Result<Fact, Mistake> {
    let first = members.required("first")?;
    Ok(Fact::Started(Started { first, entropy: members.required_with("entropy", Entropy::clean_or_null)? }))
}

fn drew(members: &mut Members) -> Result<Fact, Mistake> {
    let play = Play {
        seat: members.required("seat")?,
        deck: members.required("deck")?,
        card: members.required("card")?,
        kind: members.required("kind")?,
        transfers: members.required_with("transfers", |list| json::list(list, usize::MAX, transfer))?,
        next: members.required("next")?,
    };
    Ok(Fact::Drew(Drew { play, by: members.one_of("by", DRAWN_BY)?, defaulted: members.required("defaulted")? }))
}

fn transfer(value: &Value) -> Result<Transfer, Mistake> {
    json::object(value, |members| {
        Ok(Transfer { from: members.required("from")?, to: members.required("to")?, cards: members.required("cards")? })
    })
}

fn finished(members: &mut Members) -> Result<Fact, Mistake> {
    let outcome = Outcome {
        scores: members.required_with("scores", |scores| json::list(scores, MAX_SEATS, pile_size))?,
        winners: members.required_with("winners", |seats| json::list(seats, MAX_SEATS, Seat::from_json))?,
        pot_size: members.required_with("pot_size", pile_size)?,
    };
    Ok(Fact::Finished(Finished { outcome, reveal: reveal(members)? }))
}

fn pile_size(value: &Value) -> Result<u8, Mistake> {
    json::whole(value, 0..=CARD_COUNT as u8)
}

fn abandoned(members: &mut Members) -> Result<Fact, Mistake> {
    Ok(Fact::Abandoned(Abandoned { by: members.one_of("by", ABANDONED_BY)?, reveal: reveal(members)? }))
}

fn reveal(members: &mut Members) -> Result<Reveal, Mistake> {
    Ok(Reveal { seed: members.required_with("seed", Seed::already_clean)?, secret: members.required("secret")? })
}
