//! What a card can do.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::json::{self, FromJson, Mistake, keyword_enum, whole_number};

keyword_enum! {
    /// Where a move takes cards from, as the drawer sees it.
    pub enum Source {
        // The first four are in the order of `Destination`, and the table indexes by both.
        Own = "self",
        Left = "left",
        Right = "right",
        Pot = "pot",
        Others = "others",
        Leader = "leader",
    }
}

keyword_enum! {
    /// Where a move puts cards, as the drawer sees it.
    pub enum Destination {
        Own = "self",
        Left = "left",
        Right = "right",
        Pot = "pot",
    }
}

keyword_enum! {
    /// What must have held when the card was turned.
    pub enum Condition {
        PotEmpty = "pot_empty",
    }
}

whole_number! {
    /// A number of cards or draws.
    pub struct Count(u8) in 1..=101
}

/// One thing that a card does when it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Effect {
    /// Moves all the cards of each source, or its newest `count`.
    #[schema(title = "MoveEffect")]
    Move {
        from: Source,
        to: Destination,
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<Count>,
    },
    /// The drawer owes one more draw, or `count` more.
    #[schema(title = "DrawAgainEffect")]
    DrawAgain {
        #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
        only_if: Option<Condition>,
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<Count>,
    },
    /// Turns the direction of play round.
    #[schema(title = "ReverseEffect")]
    Reverse,
    /// The drawer is passed over once.
    #[schema(title = "MissTurnEffect")]
    MissTurn,
}

keyword_enum! {
    pub enum Verb {
        Move = "move",
        DrawAgain = "draw_again",
        Reverse = "reverse",
        MissTurn = "miss_turn",
    }
}

impl FromJson for Effect {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(match members.required("do")? {
                Verb::Move => Self::Move {
                    from: members.required("from")?,
                    to: members.required("to")?,
                    count: members.optional("count")?,
                },
                Verb::DrawAgain => Self::DrawAgain {
                    only_if: members.optional("if")?,
                    count: members.optional("count")?.filter(|&count| count != Count(1)),
                },
                Verb::Reverse => Self::Reverse,
                Verb::MissTurn => Self::MissTurn,
            })
        })
    }
}
