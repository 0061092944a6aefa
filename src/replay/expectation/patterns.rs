//! The values in an `expect` that more than one thing can match.

use std::fmt;

use serde_json::Value;

use crate::cards::{CARD_COUNT, CardNumber, Kind};
use crate::json::{self, FromJson, Mistake, Within};

type Size = Within<0, CARD_COUNT>;

/// A number of cards from `min` to `max`, which is never less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub min: u8,
    pub max: u8,
}

json::input! {
    /// A minimum, a maximum or both. Each is inclusive.
    pub struct Bounds {
        min: Option<Size> = None,
        max: Option<Size> = None,
    }
}

impl Amount {
    pub const ANY: Self = Self { min: 0, max: CARD_COUNT as u8 };

    pub fn admits(self, size: u8) -> bool {
        (self.min..=self.max).contains(&size)
    }
}

impl FromJson for Amount {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let (min, max) = if value.is_object() {
            match Bounds::from_json(value)? {
                Bounds { min: None, max: None } => {
                    return Err(Mistake::new("expected min, max or both, found neither"));
                }
                Bounds { min, max } => (min.unwrap_or(Size::LEAST), max.unwrap_or(Size::MOST)),
            }
        } else {
            let wanted = format_args!("a whole number from 0 to {CARD_COUNT}, or an object with min or max");
            Size::from_json(value).map(|size| (size, size)).map_err(|_| Mistake::expected(wanted, value))?
        };
        let (min, max) = (min.get() as u8, max.get() as u8);
        if min <= max { Ok(Self { min, max }) } else { Err(Mistake::new(format!("min {min} is over max {max}"))) }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::ANY => f.write_str("any"),
            Self { min, max } if min == max => write!(f, "{min}"),
            Self { min, max } if max == Self::ANY.max => write!(f, "{min} or more"),
            Self { min: 0, max } => write!(f, "{max} or fewer"),
            Self { min, max } => write!(f, "{min} to {max}"),
        }
    }
}

/// That very card, or any of a kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), serde(untagged))]
pub enum CardPattern {
    Exactly(CardNumber),
    Any(Kind),
}

impl CardPattern {
    pub fn admits(self, card: CardNumber) -> bool {
        match self {
            Self::Exactly(wanted) => card == wanted,
            Self::Any(kind) => card.kind() == kind,
        }
    }
}

impl FromJson for CardPattern {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        CardNumber::from_json(value)
            .map(Self::Exactly)
            .or_else(|_| json::typed_word(value, Kind::WORDS).map(Self::Any))
            .map_err(|_| {
                let kinds = Kind::all().map(Kind::word).collect::<Vec<_>>().join(", ");
                Mistake::expected(format_args!("a card's number from 1 to {CARD_COUNT}, or one of {kinds}"), value)
            })
    }
}

impl fmt::Display for CardPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(card) => write!(f, "card {card}"),
            Self::Any(kind) => write!(f, "{kind}"),
        }
    }
}
