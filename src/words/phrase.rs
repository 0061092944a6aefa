//! The keys of the tables of phrases. A language is one exhaustive `match`, so none can lack a phrase.

use crate::audit::{Ending, FaultCode, ReceiptCheck, Verdict};
use crate::cards::{Card, Colour, Kind};
use crate::game::{DrawnBy, PublicKey};
use crate::rules::{Condition, Count, Destination, HouseRule, Source, Winner};
use crate::table::{Deck, Seat};

#[derive(Clone, Copy)]
#[rustfmt::skip]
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
    Poems { count: usize, numbers: &'a str },
    WithTengu(&'a str),
    Dealt { count: usize, from: &'a str },
    Setting { cards: &'a str, is_one: bool, decks: usize, players: usize },
    CardsInstead { count: usize, numbers: &'a str },
    Rule { subject: &'a str, effects: &'a str },
    KeepTheCard,
    Pile(Source),
    CardsOf { pile: &'a str, count: Option<Count>, from_each: bool },
    MoveCards { cards: &'a str, to: Destination },
    DrawAgain(Option<Count>),
    OnlyIf { condition: Condition, clause: &'a str },
    Reverse,
    MissTurn,
    Forfeit,
    WhoWins(Winner),

    // What a draw did. A `to` of `None` is the pot.
    Namesake { name: &'a str, seat: Seat },
    TimeRanOut,
    Turns { name: &'a str, card: &'a Card },
    CardStays,
    NothingToTake,
    ThePot,
    Transfer { count: usize, from: &'a str, to: Option<&'a str> },
    Transfers { count: usize, shares: &'a [String], to: Option<&'a str> },
    Share { count: usize, from: &'a str },
    EqualShares { count: usize, sources: &'a [String] },
    Reversed,
    Forfeits(&'a str),
    WillMiss { name: &'a str, turns: usize },
    Skipped(&'a [String]),
    Times { name: &'a str, times: usize },
    DrawsAgain { name: &'a str, for_empty_pot: bool },
    TurnComesBack(&'a str),

    // Why a live game refuses
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only a server refuses"))]
    Objection(Objection<'a>),

    // Notes on a replay
    BeyondTheRecord { logged: usize },
    /// With the seed as it would be in ordinary characters.
    FullWidthSeed(&'a str),
    /// With the seed in small letters and with no spaces.
    RetypedSeed(&'a str),

    // A transcript's heading
    Title,
    StillSealed,
    FirstPlayer { name: &'a str, is_named: bool },
    NoDraws,
    DeckIndexes,
    RulesHeading(&'a str),

    // Its draws
    Draws { name: &'a str, deck: &'a str },
    DeckPlace(Deck),
    /// People count decks from 1 and programs from 0, so it gives both, in words that cannot be mixed up.
    DeckName(Deck),
    Maker(DrawnBy),
    ByDefault,
    Parenthesis(&'a str),
    TakesOver { name: &'a str, from: &'a str },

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
    RulesInBrief { name: &'a str, winner: Winner },
    TurningPoints,
    HowMany(usize),
    Score { name: &'a str, cards: usize },
    AndMore(usize),
    LeadsForGood(&'a str),

    // An audit's verdict
    Sound { verdict: Verdict, is_signed: bool },
    /// The same from a server, whose reader has chosen no key.
    SoundToServer { verdict: Verdict, is_signed: bool },
    ServersOwnCheck,
    Meaning(FaultCode),

    // Who could have picked the deal
    DealChosen,
    DealByServer,
    /// With no `guest`, the host added the last entropy.
    DealByPlayers { guest: Option<&'a str> },

    // A fault
    Fault { meaning: &'a str, seq: usize, draw: Option<usize> },
    PlainFault { meaning: &'a str, draw: Option<usize> },
    FirstFault { seq: usize, draw: Option<usize> },
    FaultAt { code: FaultCode, seq: usize, draw: Option<usize> },
    WrongCard { found: &'a str, expected: &'a str, deck: &'a str },
    FalseSeed,
    RespelledTime,
    UnknownHead,
    TwoHistories,
    PartAt(usize),
    PartBy(usize),
    SameDraws,
    OtherUnknown,
    OtherResult(Option<&'a str>),

    // The lines of a report
    Events { count: usize, ending: Option<Ending> },
    Seal { has_ended: bool },
    HeadFound,
    Receipt(&'a ReceiptCheck),
    NoResult,

    // What follows from it
    Proves { verdict: Verdict, is_sealed: bool },
    DoesNotProve { verdict: Verdict, is_sealed: bool },
    ProvesTwoHistories { is_trusted: bool },
    DoesNotProveWhich { is_trusted: bool },
    ProvesUnknownHead,
    DoesNotProveHead,
    HowToTrust(PublicKey),
    NotToBeBelieved,
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only the command counts records"))]
    Tally { verified: usize, of: usize, chosen: usize },
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only the command counts records"))]
    CountedThoughChosen(&'a str),
}

/// What a player is told when a live game refuses.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only a server refuses"))]
#[rustfmt::skip]
pub enum Objection<'a> {
    NotStarted,
    AlreadyStarted,
    EntropyTooLate,
    GameOver,
    Interrupted,
    NotEnded,
    MovedOn { expected: u32, actual: u32 },
    OthersTurn { turn: &'a str, claimed: &'a str },
    GuestsTurn(&'a str),
    DeckEmpty(Deck),
    SeatTaken(&'a str),
    TableFull,
    SeatReserved(&'a str),
    AllReserved,
    TooManyJoins(u32),
}

/// What stands before a value in a transcript or a report.
#[derive(Clone, Copy)]
pub enum Label {
    Audit,
    Note,
    Game,
    Seed,
    Commitment,
    Entropy,
    Players,
    First,
    Draws,
    Rules,
    Result,
    Events,
    Deal,
    Seal,
    Head,
    SeenHead,
    Receipt,
    SignedBy,
    Fault,
    Cause,
    Detail,
}
