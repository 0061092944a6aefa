//! A script: all that decides a game.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{Chair, Role};
use crate::json::{self, FromJson, Members, Mistake};
use crate::printable::quoted;
use crate::rules::{MAX_SEATS, Rules, RulesChoice, default_rules};
use crate::table::{Deck, Decks, Seat};
use crate::text::{Name, Seed, given_seed};

#[derive(Clone, Debug)]
pub struct Script {
    pub seed: Option<Seed>,
    pub seats: Vec<Chair>,
    pub rules: Arc<Rules>,
    pub first: Option<Seat>,
    /// Every one of these can happen. Having none differs from having an empty list.
    pub draws: Option<Vec<Deck>>,
}

impl Script {
    /// Reads a script's members from an object that may have others.
    pub fn read(members: &mut Members) -> Result<Self, Mistake> {
        let script = Self::read_without_draws(members)?;
        let draws = members.optional_with("draws", |draws| check_draws(deck_numbers(draws)?, &script.rules))?;
        Ok(Self { draws, ..script })
    }

    pub fn read_without_draws(members: &mut Members) -> Result<Self, Mistake> {
        let seed = members.optional_with("seed", given_seed)?;
        let rules = members.optional("rules")?.unwrap_or_else(default_rules);
        let seats = members.required_with("players", |players| seats(players, &rules))?;
        let first = members.optional_with("first", |first| json::whole(first, 0..=seats.len() as u8 - 1).map(Seat))?;
        Ok(Self { seed, seats, rules, first, draws: None })
    }
}

fn numbered(seat: usize) -> Name {
    Name::clean(&format!("Player {}", seat + 1)).expect("this text is clean")
}

fn seats(players: &Value, rules: &Rules) -> Result<Vec<Chair>, Mistake> {
    let allowed = usize::from(rules.min_players)..=MAX_SEATS;
    let mut seats = match players {
        Value::Array(list) if allowed.contains(&list.len()) => json::list(players, MAX_SEATS, chair)?,
        count => {
            let wrong = format!(
                "{} to {MAX_SEATS} players under these rules, as a count or a list of names",
                rules.min_players
            );
            let count = json::whole(count, allowed).map_err(|_| Mistake::expected(wrong, players))?;
            vec![Chair { name: None, role: Role::Player }; count]
        }
    };
    for (seat, chair) in seats.iter_mut().enumerate().filter(|(_, chair)| chair.role != Role::Open) {
        chair.name.get_or_insert_with(|| numbered(seat));
    }
    Ok(seats)
}

fn chair(player: &Value) -> Result<Chair, Mistake> {
    match player {
        Value::String(_) => Ok(Chair { name: Some(Name::from_json(player)?), role: Role::Player }),
        Value::Object(_) => json::object(player, |members| {
            let role = members.optional_with("role", Role::at_creation)?.unwrap_or(Role::Player);
            let name = if role == Role::Player { Some(members.required("name")?) } else { members.optional("name")? };
            if role == Role::Open && name.is_some() {
                return Err(Mistake::new("an open seat takes no name; its guest brings one").at("name"));
            }
            Ok(Chair { name, role })
        }),
        _ => Err(Mistake::expected("a name, or an object with name and role", player)),
    }
}

fn deck_numbers(draws: &Value) -> Result<Vec<u32>, Mistake> {
    let digits = match draws {
        Value::String(digits) => digits,
        Value::Array(_) => return Vec::from_json(draws),
        _ => return Err(Mistake::expected("a list of decks, or a string of digits like \"0413\"", draws)),
    };
    let symbols = digits.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
    let number = |(index, symbol): (usize, char)| {
        let problem = || format!("draw {} is {}; expected a deck's digit", index + 1, quoted(&symbol.to_string()));
        symbol.to_digit(10).ok_or_else(|| Mistake::new(problem()).at(index))
    };
    symbols.enumerate().map(number).collect()
}

/// The rules alone say which draws can happen, whatever the seed.
pub(super) fn check_draws(numbers: impl IntoIterator<Item = u32>, rules: &Rules) -> Result<Vec<Deck>, Mistake> {
    let mut decks = Decks::full(rules);
    let take = |(index, number): (usize, u32)| {
        let refuse = |why: String| Mistake::new(format!("draw {} cannot happen: {why}", index + 1)).at(index);
        if index == rules.card_count() {
            return Err(refuse(format!("the game ends after {index} cards")));
        }
        decks.drawable(number).inspect(|&deck| decks.take(deck)).map_err(|bad| refuse(bad.to_string()))
    };
    numbers.into_iter().enumerate().map(take).collect()
}

/// A script as replies give it. It can be posted back once its seed is known.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Script)]
pub struct ScriptView {
    /// Null while the game is sealed.
    #[schema(value_type = Option<String>, required)]
    pub seed: Option<Seed>,
    #[schema(value_type = Vec<String>)]
    pub players: Vec<Name>,
    pub rules: RulesChoice,
    /// Null for the lot.
    #[schema(required)]
    pub first: Option<Seat>,
    /// The deck of each card turned, one digit each.
    pub draws: String,
}

impl ScriptView {
    pub fn new(script: &Script, draws: impl Iterator<Item = Deck>) -> Self {
        let name = |(seat, chair): (usize, &Chair)| chair.name.clone().unwrap_or_else(|| numbered(seat));
        Self {
            seed: script.seed.clone(),
            players: script.seats.iter().enumerate().map(name).collect(),
            rules: RulesChoice(script.rules.clone()),
            first: script.first,
            draws: draws.map(|deck| char::from(b'0' + deck.0)).collect(),
        }
    }

    /// Whether a count would give the same names.
    pub fn has_numbered_players(&self) -> bool {
        self.players.iter().enumerate().all(|(seat, name)| *name == numbered(seat))
    }
}

/// The JSON that a query parameter or a command-line option stands for.
pub fn member_from_text(name: &str, text: &str) -> Result<Value, Mistake> {
    let parsed = || json::parse(text.as_bytes()).map_err(|error| Mistake::new(error.to_string()));
    match name {
        // Text, even when it looks like a number or a list.
        "seed" | "head" | "cursor" | "text" => Ok(text.into()),
        _ if text.trim_start().starts_with(['[', '{']) => parsed(),
        "draws" => Ok(text.into()),
        "players" if text.contains(',') => Ok(text.split(',').collect()),
        _ => Ok(parsed().ok().filter(|value| value.is_number() || value.is_boolean()).unwrap_or_else(|| text.into())),
    }
}
