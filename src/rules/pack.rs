//! Which poems are in play.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::cards::{CardNumber, Colour};
use crate::json::{self, FromJson, Mistake};

const POEMS: usize = 100;

/// At least one poem, each once, ascending.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pack(Vec<CardNumber>);

impl Pack {
    pub fn whole() -> Self {
        Self(CardNumber::all().take(POEMS).collect())
    }

    pub fn is_whole(&self) -> bool {
        self.0.len() == POEMS
    }

    pub fn cards(&self) -> &[CardNumber] {
        &self.0
    }

    /// The colour whose poems these are, all and only.
    pub fn colour(&self) -> Option<Colour> {
        Colour::all().find(|colour| colour.cards().eq(self.0.iter().copied()))
    }

    /// Reads a list in any order.
    pub(super) fn listed(value: &Value) -> Result<Self, Mistake> {
        let mut cards = json::list(value, usize::MAX, poem)?;
        if let Some(index) = (0..cards.len()).find(|&index| cards[..index].contains(&cards[index])) {
            return Err(Mistake::new(format!("card {} is repeated; list each poem once", cards[index])).at(index));
        }
        cards.sort_unstable();
        if cards.is_empty() { Err(Mistake::expected("at least one poem", value)) } else { Ok(Self(cards)) }
    }
}

fn poem(value: &Value) -> Result<CardNumber, Mistake> {
    match CardNumber::from_json(value) {
        Ok(CardNumber::TENGU) => Err(Mistake::new("card 101, the Tengu, has no poem; set \"tengu\" to true to add it")),
        card => card.map_err(|_| Mistake::expected(format_args!("a poem's number, from 1 to {POEMS}"), value)),
    }
}

/// A pack as people write it: by its colour, if it has one.
#[derive(Clone, Debug)]
pub struct PackChoice(pub Pack);

impl FromJson for PackChoice {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if value.is_array() {
            return Pack::listed(value).map(Self);
        }
        let colour = Colour::from_json(value).map_err(|_| {
            let colours = Colour::all().map(Colour::word).collect::<Vec<_>>().join(", ");
            Mistake::expected(format_args!("a list of poems' numbers, or one of {colours}"), value)
        })?;
        Ok(Self(Pack(colour.cards().collect())))
    }
}

impl Serialize for PackChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.colour() {
            Some(colour) => colour.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}
