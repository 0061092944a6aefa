//! All that is said to people. A language is one exhaustive `match`, so none can lack a phrase.

mod en;
mod ja;

use crate::cards::{Card, Colour, Kind};
use crate::game::DrawnBy;
use crate::rules::{Condition, Count, Destination, HouseRule, Source, Winner};
use crate::table::{Deck, Seat};
use crate::text::Lang;

#[derive(Clone, Copy)]
pub enum Phrase<'a> {
    // Lists
    Names(&'a [String]),
    And(&'a [String]),
    Sentences(&'a [String]),
    CardNumbers(&'a [String]),
    Clauses(&'a [String]),

    // Cards
    KindName(Kind),
    CardName(&'a Card),
    CardLine(&'a Card),
    /// What helps with reading its poem, a paragraph to a line.
    Gloss(&'a Card),

    // Rules
    HouseRuleTitle(HouseRule),
    AllPoems,
    PoemsOf(Colour),
    Poems {
        count: usize,
        numbers: &'a str,
    },
    WithTengu(&'a str),
    Dealt {
        count: usize,
        from: &'a str,
    },
    Setting {
        cards: &'a str,
        is_one: bool,
        decks: usize,
        players: usize,
    },
    CardsInstead {
        count: usize,
        numbers: &'a str,
    },
    Rule {
        subject: &'a str,
        effects: &'a str,
    },
    KeepTheCard,
    Pile(Source),
    CardsOf {
        pile: &'a str,
        count: Option<Count>,
    },
    MoveCards {
        cards: &'a str,
        to: Destination,
    },
    DrawAgain(Option<Count>),
    OnlyIf {
        condition: Condition,
        clause: &'a str,
    },
    Reverse,
    MissTurn,
    Forfeit,
    WhoWins(Winner),

    // What a draw did. A `to` of `None` is the pot.
    Namesake {
        name: &'a str,
        seat: Seat,
    },
    TimeRanOut,
    Turns {
        name: &'a str,
        card: &'a Card,
    },
    CardStays,
    NothingToTake,
    ThePot,
    Transfer {
        count: usize,
        from: &'a str,
        to: Option<&'a str>,
    },
    Transfers {
        count: usize,
        shares: &'a [String],
        to: Option<&'a str>,
    },
    Share {
        count: usize,
        from: &'a str,
    },
    EqualShares {
        count: usize,
        sources: &'a [String],
    },
    Reversed,
    Forfeits(&'a str),
    WillMiss {
        name: &'a str,
        turns: usize,
    },
    Skipped(&'a [String]),
    Times {
        name: &'a str,
        times: usize,
    },
    DrawsAgain {
        name: &'a str,
        for_empty_pot: bool,
    },
    TurnComesBack(&'a str),

    // Notes on a replay
    BeyondTheRecord {
        logged: usize,
    },
    /// With the seed as it would be in ordinary characters.
    FullWidthSeed(&'a str),

    // A transcript's heading
    Title,
    AuditLabel,
    NoteLabel,
    GameLabel,
    SeedLabel,
    CommitmentLabel,
    EntropyLabel,
    PlayersLabel,
    FirstLabel,
    DrawsLabel,
    StillSealed,
    FirstPlayer {
        name: &'a str,
        is_named: bool,
    },
    NoDraws,
    DeckIndexes,
    RulesHeading(&'a str),

    // Its draws
    Draws {
        name: &'a str,
        deck: Deck,
    },
    /// People count decks from 1 and programs from 0, so it gives both, in words that cannot be mixed up.
    DeckName(Deck),
    Maker(DrawnBy),
    ByDefault,
    Aside(&'a str),
    TakesOver {
        name: &'a str,
        from: &'a str,
    },

    // Its end
    NotStarted,
    Scores,
    HandsAfter(u8),
    PotRow,
    Wins(&'a str),
    Tie(&'a str),
    Forfeited(&'a [String]),
    Abandoned,
    AsExpected,
    NotAsExpected,
    ToReplay,
    CommandComesLater,

    // A summary
    RulesLabel,
    RulesInBrief {
        name: &'a str,
        winner: Winner,
    },
    TurningPoints,
    HowMany(usize),
    Score {
        name: &'a str,
        cards: usize,
    },
    AndMore(usize),
    LeadsForGood(&'a str),
}

impl Lang {
    pub(crate) fn say(self, phrase: Phrase) -> String {
        match self {
            Self::En => en::say(phrase),
            Self::Ja => ja::say(phrase),
        }
    }
}
