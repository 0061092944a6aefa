//! What a card can do.

use serde::Serialize;
use serde_json::Value;

use crate::json::{self, FromJson, Input, Mistake, keyword_enum, whole_number};

keyword_enum! {
    /// Where a move takes cards from, as the drawer sees it.
    pub enum Source {
        /// The drawer's hand.
        Own = "self",
        /// The hand to their left.
        Left = "left",
        /// The hand to their right.
        Right = "right",
        /// The pot.
        Pot = "pot",
        /// Every other hand.
        Others = "others",
        /// The largest of the other hands.
        Leader = "leader",
    }
}

keyword_enum! {
    /// Where a move puts cards, as the drawer sees it.
    pub enum Destination {
        /// The drawer's hand.
        Own = "self",
        /// The hand to their left.
        Left = "left",
        /// The hand to their right.
        Right = "right",
        /// The pot.
        Pot = "pot",
    }
}

keyword_enum! {
    /// What must have held when the card was turned.
    pub enum Condition {
        /// The pot had no cards.
        PotEmpty = "pot_empty",
    }
}

whole_number! {
    /// A number of cards or draws.
    pub struct Count(u8) in 1..=101
}

/// One thing that a card does when it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Moves all the cards of each source, or its newest `count`.
    Move(Move),
    /// The drawer owes one more draw, or `count` more.
    DrawAgain(DrawAgain),
    /// Turns the direction of play round.
    Reverse,
    /// The player who drew misses their next turn.
    MissTurn,
    /// The drawer plays on, but cannot win unless every seat has forfeited.
    Forfeit,
}

json::input! {
    /// A move of cards.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    pub struct Move {
        /// Where they come from.
        pub from: Source,
        /// Where they go.
        pub to: Destination,
        /// How many of the newest; all if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        pub count: Option<Count> = None,
    }
}

json::input! {
    /// More draws for the drawer.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    pub struct DrawAgain {
        /// The effect applies only if this condition held.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        pub r#if: Option<Condition> = None,
        /// How many; one if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        pub count: Option<Count> = None => |count| Count::from_json(count).map(|count| (count.0 > 1).then_some(count)),
    }
}

keyword_enum! {
    pub enum Verb {
        Move = "move",
        DrawAgain = "draw_again",
        Reverse = "reverse",
        MissTurn = "miss_turn",
        Forfeit = "forfeit",
    }
}

impl FromJson for Effect {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| match members.required("do")? {
            Verb::Move => Move::read_members(members).map(Self::Move),
            Verb::DrawAgain => DrawAgain::read_members(members).map(Self::DrawAgain),
            Verb::Reverse => Ok(Self::Reverse),
            Verb::MissTurn => Ok(Self::MissTurn),
            Verb::Forfeit => Ok(Self::Forfeit),
        })
    }
}
