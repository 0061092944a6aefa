//! What a card can do.

use serde::Serialize;
use serde_json::Value;

use crate::json::{self, Definitions, FromJson, Input, Member, Mistake, Object, Schema, keyword_enum, whole_number};

keyword_enum! {
    /// Where a move takes cards from, as the drawer sees it.
    pub enum Source {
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Effect {
    Move(Move),
    DrawAgain(DrawAgain),
    Reverse,
    MissTurn,
    Forfeit,
}

json::input! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    pub struct Move {
        pub from: Source,
        pub to: Destination,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub count: Option<Count>,
    }
}

json::input! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    pub struct DrawAgain {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub r#if: Option<Condition>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub count: Option<Count> => |count| Count::from_json(count).map(|count| (count.0 > 1).then_some(count)),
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

impl Schema for Effect {
    fn schema(definitions: &mut Definitions) -> Value {
        let variants: Vec<_> = Verb::all().map(|verb| (verb.word(), verb.effect_schema(definitions))).collect();
        definitions.define_union("Effect", &["One thing that a card does when it is turned."], "do", &variants)
    }
}

impl Verb {
    fn effect_schema(self, definitions: &mut Definitions) -> Value {
        let (members, description) = match self {
            Self::Move => (Move::members(definitions), "Moves all the cards of each source, or its newest `count`."),
            Self::DrawAgain => (DrawAgain::members(definitions), "The drawer owes one more draw, or `count` more."),
            Self::Reverse => (Vec::new(), "Turns the direction of play round."),
            Self::MissTurn => (Vec::new(), "The drawer is passed over once."),
            Self::Forfeit => (Vec::new(), "The drawer plays on, but cannot win unless every seat has forfeited."),
        };
        let schema = json::object_schema(members.into_iter().chain([Member::tag("do", self.word())]));
        definitions.define(&format!("{self:?}Effect"), &[description], schema)
    }
}
