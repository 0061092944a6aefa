//! The keys of an `expect`'s `cards` and `after`.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::cards::CARD_COUNT;
use crate::json::{self, FromJson, Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    FromStart(u8),
    /// Written with a minus sign.
    FromEnd(u8),
}

impl Moment {
    fn parse(key: &str, first: u8) -> Option<Self> {
        let count =
            |digits: &str, least| digits.parse().ok().filter(|count| (least..=CARD_COUNT as u8).contains(count));
        match key.strip_prefix('-') {
            Some(digits) => count(digits, 1).map(Self::FromEnd),
            None => count(key, first).map(Self::FromStart),
        }
    }

    /// How many draws have been made by then, in a game of `end` draws whose keys begin at `first`.
    /// A key that reaches back past the start needs a longer game, just as it would without its sign.
    pub fn draws(self, first: u8, end: u8) -> u8 {
        match self {
            Self::FromEnd(count) if count <= end => first + end - count,
            Self::FromStart(count) | Self::FromEnd(count) => count,
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FromStart(count) => write!(f, "{count}"),
            Self::FromEnd(count) => write!(f, "-{count}"),
        }
    }
}

/// Reads an object whose keys are moments, from `first` on.
pub fn by_draw<T: FromJson>(value: &Value, first: u8) -> Result<BTreeMap<Moment, T>, Mistake> {
    let members = value.as_object().ok_or_else(|| Mistake::expected("an object, by draw", value))?;
    let mut read = BTreeMap::new();
    for (key, member) in members {
        let Some(moment) = Moment::parse(json::narrow(key).trim(), first) else {
            let wanted = format!(
                "a number of draws from {first} to {CARD_COUNT}, or from -1 to -{CARD_COUNT} to count from the end"
            );
            return Err(Mistake::expected(wanted, &key.as_str().into()).at(key));
        };
        if read.insert(moment, T::from_json(member).map_err(|mistake| mistake.at(key))?).is_some() {
            return Err(Mistake::new(format!("draw {moment} is given twice")).at(key));
        }
    }
    Ok(read)
}
