//! English.

use super::Label;
use super::Phrase::{self, *};
use crate::audit::{Ending, FaultCode, ReceiptCheck, ReceiptFinding, Verdict};
use crate::cards::Kind;
use crate::game::DrawnBy;
use crate::rules::{Condition, Destination, HouseRule, Source, Winner};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        Names(names) => names.join(", "),
        And([rest @ .., last]) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        And(items) => items.concat(),
        Sentences(sentences) => sentences.join(" "),
        CardNumbers(numbers) => numbers.join(", "),
        Clauses(clauses) => clauses.join(", then "),

        KindName(Kind::Gentleman) => "gentleman".into(),
        KindName(Kind::Lady) => "lady".into(),
        KindName(Kind::ImperialGentleman) => "imperial gentleman".into(),
        KindName(Kind::ImperialLady) => "imperial lady".into(),
        KindName(Kind::Priest) => "priest".into(),
        KindName(Kind::Semimaru) => "Semimaru".into(),
        KindName(Kind::Tengu) => "Tengu".into(),
        CardName(card) => format!("No. {}, {}", card.number, card.poet_romaji),
        CardLine(card) => format!("{} ({})", say(CardName(card)), say(KindName(card.kind))),
        Gloss(card) => card.english.clone().unwrap_or_default(),

        HouseRuleTitle(HouseRule::SemimaruAllDiscard) => "Semimaru makes everyone discard".into(),
        HouseRuleTitle(HouseRule::SemimaruTakesAll) => "Semimaru takes everything".into(),
        HouseRuleTitle(HouseRule::SemimaruMissesTurn) => "Semimaru misses a turn".into(),
        HouseRuleTitle(HouseRule::PriestCostsFive) => "A priest costs only five cards".into(),
        HouseRuleTitle(HouseRule::LadyDrawsAgain) => "A lady always draws again".into(),
        HouseRuleTitle(HouseRule::ArchersReverse) => "The archers reverse play".into(),
        HouseRuleTitle(HouseRule::ImperialTax) => "Imperial cards take one card from each player".into(),
        HouseRuleTitle(HouseRule::FewestWins) => "Fewest cards wins".into(),
        HouseRuleTitle(HouseRule::SemimaruComesLast) => "Semimaru comes last".into(),
        HouseRuleTitle(HouseRule::EmperorDrawsAgain) => "An emperor draws again".into(),
        HouseRuleTitle(HouseRule::Quick) => "A quick game of 30 cards".into(),
        HouseRuleTitle(HouseRule::Blue) => "The twenty blue poems".into(),
        HouseRuleTitle(HouseRule::Pink) => "The twenty pink poems".into(),
        HouseRuleTitle(HouseRule::Yellow) => "The twenty yellow poems".into(),
        HouseRuleTitle(HouseRule::Green) => "The twenty green poems".into(),
        HouseRuleTitle(HouseRule::Orange) => "The twenty orange poems".into(),
        AllPoems => "the hundred poems".into(),
        PoemsOf(colour) => format!("the twenty {colour} poems"),
        Poems { count: 1, numbers } => format!("poem {numbers}"),
        Poems { count, numbers } => format!("{count} poems ({numbers})"),
        WithTengu(poems) => format!("{poems} and the Tengu"),
        Dealt { count, from } => format!("{}, taken unseen from {from},", cards(count)),
        Setting { cards, is_one, decks, players } => {
            let lie = if is_one { "lies" } else { "lie" };
            let decks = if decks == 1 { "one deck".into() } else { format!("{decks} decks") };
            format!(
                "{cards} {lie} face down in {decks}, and {players} or more players take turns to draw a card into their hand."
            )
        }
        CardsInstead { count: 1, numbers } => format!("Card {numbers}, instead"),
        CardsInstead { numbers, .. } => format!("Cards {numbers}, instead"),
        Rule { subject, effects } => format!("{subject}: {effects}."),
        KeepTheCard => "keep the card".into(),
        Pile(Source::Own) => "your hand".into(),
        Pile(Source::Left) => "your left neighbour's hand".into(),
        Pile(Source::Right) => "your right neighbour's hand".into(),
        Pile(Source::Pot) => "the pot".into(),
        Pile(Source::Others) => "each other player's hand".into(),
        Pile(Source::Leader) => "the largest other hand".into(),
        CardsOf { pile, count: None, .. } => pile.into(),
        CardsOf { pile, count: Some(count), .. } if count.get() == 1 => format!("the newest card of {pile}"),
        CardsOf { pile, count: Some(count), .. } => format!("the newest {count} cards of {pile}"),
        MoveCards { cards, to: Destination::Own } => format!("take {cards}"),
        MoveCards { cards, to: Destination::Pot } => format!("put {cards} in the pot"),
        MoveCards { cards, to: Destination::Left } => format!("give {cards} to your left neighbour"),
        MoveCards { cards, to: Destination::Right } => format!("give {cards} to your right neighbour"),
        DrawAgain(None) => "draw again".into(),
        DrawAgain(Some(count)) => format!("draw {count} more times"),
        OnlyIf { condition: Condition::PotEmpty, clause } => format!("{clause} if the pot was empty"),
        Reverse => "reverse the direction of play".into(),
        MissTurn => "miss a turn".into(),
        Forfeit => "forfeit the game (you play on, but cannot win unless everyone forfeits)".into(),
        WhoWins(winner) => {
            let best = match winner {
                Winner::Most => "most",
                Winner::Fewest => "fewest",
            };
            format!("After the last card, whoever holds the {best} cards wins; equal hands share the win.")
        }

        Namesake { name, seat } => format!("{name} ({} seat)", ordinal(seat.index())),
        TimeRanOut => "Time ran out.".into(),
        Turns { name, card } => {
            let (kind, poet) = (say(KindName(card.kind)), &card.poet_romaji);
            match card.kind {
                Kind::Gentleman => format!("{name} turns a {kind}, {poet}."),
                Kind::Lady | Kind::Priest => format!("{name} turns a {kind}, {poet}!"),
                Kind::ImperialGentleman | Kind::ImperialLady => format!("{name} turns an {kind}, {poet}!"),
                Kind::Semimaru => format!("{name} turns {kind}!"),
                Kind::Tengu => format!("{name} turns the {kind}!"),
            }
        }
        CardStays => "The card stays in the hand.".into(),
        NothingToTake => "There is nothing to take, so only this card joins the hand.".into(),
        ThePot => "the pot".into(),
        Transfer { count, from, to: Some(to) } => format!("{to} takes {} from {from}.", cards(count)),
        Transfer { count, from, to: None } => format!("{from} loses {} to the pot.", cards(count)),
        Transfers { count, shares, to: Some(to) } => format!("{to} takes {count} cards: {}.", say(And(shares))),
        Transfers { count, shares, to: None } => format!("{count} cards go to the pot: {}.", say(And(shares))),
        Share { count, from } => format!("{count} from {from}"),
        EqualShares { count, sources } => format!("{count} each from {}", say(And(sources))),
        Reversed => "Play now goes the other way round.".into(),
        Forfeits(name) => format!("{name} forfeits, and can now win only if everyone forfeits."),
        WillMiss { name, turns: 1 } => format!("{name} will miss a turn."),
        WillMiss { name, turns } => format!("{name} will miss {turns} turns."),
        Skipped([name]) => format!("{name} is skipped."),
        Skipped(names) => format!("{} are skipped.", say(And(names))),
        Times { name, times } => format!("{name} ({times} times)"),
        DrawsAgain { name, for_empty_pot: true } => format!("The pot was empty, so {name} draws again."),
        DrawsAgain { name, for_empty_pot: false } => format!("{name} draws again."),
        TurnComesBack(name) => format!("The turn comes back to {name}."),

        Objection(objection) => object(objection),

        BeyondTheRecord { logged } => format!(
            "This is not the recorded game: from draw {} on, these draws were never made, and use the default deck.",
            logged + 1
        ),
        FullWidthSeed(plain) => {
            format!("The seed has full-width characters. It is not {plain}, which gives another deal.")
        }
        RetypedSeed(plain) => {
            format!("Capitals and spaces count in a seed. It is not {plain}, which gives another deal.")
        }

        Title => "Obou-san Mekuri".into(),
        StillSealed => "sealed until the game ends".into(),
        FirstPlayer { name, is_named: true } => format!("{name} (named)"),
        FirstPlayer { name, is_named: false } => format!("{name} (by lot)"),
        NoDraws => "none".into(),
        DeckIndexes => "(each deck's index: 0 is the 1st deck, 1 the 2nd, and so on)".into(),
        RulesHeading(name) => format!("Rules: {name}"),

        Draws { name, deck } => format!("{name} draws from {deck}"),
        DeckPlace(deck) => format!("the {} deck", ordinal(deck.index())),
        DeckName(deck) => format!("{} [index {deck}]", say(DeckPlace(deck))),
        Maker(DrawnBy::Script) => "scripted".into(),
        Maker(DrawnBy::Doll) => "doll".into(),
        Maker(DrawnBy::Host) => "by the host".into(),
        Maker(DrawnBy::Guest) => "guest".into(),
        Maker(DrawnBy::Timeout) => "time-out".into(),
        ByDefault => "by default".into(),
        Parenthesis(words) => format!(" ({words})"),
        TakesOver { name, from } => format!("{name} takes over the seat of {from}."),

        NotStarted => "No card was dealt: the game has not started.".into(),
        Scores => "Scores".into(),
        HandsAfter(drawn) => format!("Hands after draw {drawn}"),
        PotRow => "(pot)".into(),
        Wins(name) => format!("{name} wins."),
        Tie(names) => format!("A tie: {names}."),
        Forfeited(names) => format!("{} had forfeited.", say(And(names))),
        Abandoned => "The game was abandoned.".into(),
        AsExpected => "The result is as expected.".into(),
        NotAsExpected => "The result is not as expected:".into(),
        ToReplay => "To replay this game:".into(),
        CommandComesLater => "The command that replays this game comes with its seed, at the end.".into(),

        RulesInBrief { name, winner: Winner::Most } => format!("{name}; most cards wins"),
        RulesInBrief { name, winner: Winner::Fewest } => format!("{name}; fewest cards wins"),
        TurningPoints => "The draws that decided it".into(),
        HowMany(players) => players.to_string(),
        Score { name, cards } => format!("{name}: {cards}"),
        AndMore(players) => format!("{players} more players"),
        LeadsForGood(name) => format!("{name} leads from here to the end."),

        Sound { verdict: Verdict::Verified, .. } => {
            "played by the rules, ended, and signed by a key that you trust".into()
        }
        Sound { verdict: Verdict::Unfinished, .. } => {
            "sound and signed by a key that you trust, but it stops before the game's end".into()
        }
        Sound { is_signed: true, .. } => "played by the rules, but signed by a key that you have not trusted".into(),
        Sound { is_signed: false, .. } => "played by the rules, but unsigned, so anyone could have made it up".into(),
        SoundToServer { verdict: Verdict::Verified, .. } => {
            "played by the rules, ended, and signed by this server".into()
        }
        SoundToServer { verdict: Verdict::Unfinished, .. } => {
            "sound and signed by this server, but it stops before the game's end".into()
        }
        SoundToServer { is_signed: true, .. } => "played by the rules, but not signed by this server".into(),
        SoundToServer { verdict, is_signed } => say(Sound { verdict, is_signed }),
        ServersOwnCheck => "This is the server's own check, so it is only the server's word.".into(),
        Meaning(FaultCode::Shape) => "an event is not in the format".into(),
        Meaning(FaultCode::Chain) => "the log was changed after it was hashed".into(),
        Meaning(FaultCode::Rules) => "the game's rules are not sound".into(),
        Meaning(FaultCode::Sequence) => "an event could not have happened where it stands".into(),
        Meaning(FaultCode::Commitment) => "the seed is not the one that was promised".into(),
        Meaning(FaultCode::Deal) => "the game did not follow its seed".into(),
        Meaning(FaultCode::Outcome) => "the game did not follow its rules".into(),
        Meaning(FaultCode::Signature) => "this is not the log that was signed".into(),
        Meaning(FaultCode::Diverged) => "this is not the log that was seen during play".into(),

        DealChosen => "Whoever made this game picked the deal, and could know every card.".into(),
        DealByServer => "No player could pick the deal. The server's operator could have.".into(),
        DealByPlayers { guest } => {
            format!(
                "Nobody picked the deal, if you trust {}, who added the last chance to it.",
                guest.unwrap_or("the host")
            )
        }

        Fault { meaning, seq, draw: Some(draw) } => format!("At draw {draw} (event {seq}), {meaning}."),
        Fault { meaning, seq, draw: None } => format!("At event {seq}, {meaning}."),
        PlainFault { meaning, draw: Some(draw) } => format!("At draw {draw}, {meaning}."),
        PlainFault { meaning, draw: None } => format!("The check found that {meaning}."),
        FirstFault { seq, draw: Some(draw) } => format!("The first fault is in draw {draw} (event {seq})."),
        FirstFault { seq, draw: None } => format!("The first fault is in event {seq}."),
        FaultAt { code, seq, draw: Some(draw) } => format!("{code}, at event {seq}, which is draw {draw}"),
        FaultAt { code, seq, draw: None } => format!("{code}, at event {seq}"),
        WrongCard { found, expected, deck } => {
            format!("The record shows card {found}, but the top card of {deck} should have been {expected}.")
        }
        FalseSeed => "The seed at the end of the record is not the one that was promised at the start.".into(),
        RespelledTime => {
            "A program read its time, `at`, as a date and wrote it again in another way, as generated clients can. \
             That alone is no sign of cheating: download the record again, and save it as it comes."
                .into()
        }
        UnknownHead => {
            "The record follows its rules, but does not have the hash that you gave. Check each character of it.".into()
        }
        TwoHistories => "This record and a receipt are both signed, and cannot both be true.".into(),
        PartAt(draw) | PartBy(draw @ 1) => format!("The two histories part at draw {draw}."),
        PartBy(latest) => {
            format!("The two histories part somewhere from draw 1 to draw {latest}.")
        }
        SameDraws => {
            "The two histories have the same draws as far as both go, and differ in other things, such as their times."
                .into()
        }
        OtherUnknown => "These files have no sound copy of the other one's draws.".into(),
        OtherResult(Some(result)) => format!("The other one's result: {result}"),
        OtherResult(None) => "The other one has no result.".into(),

        Events { count, ending: Some(Ending::Finished) } => format!("{count}; finished"),
        Events { count, ending: Some(Ending::Abandoned) } => format!("{count}; abandoned, so it has no result"),
        Events { count, ending: None } => format!("{count}; not ended"),
        Seal { has_ended: true } => "the secret fits its commitment, so the deal did not change during play".into(),
        Seal { has_ended: false } => "still sealed, so the cards could not be checked against it".into(),
        HeadFound => "found in the log".into(),
        Receipt(check) => receipt(check),
        NoResult => "No result.".into(),

        Proves { verdict: Verdict::Verified, is_sealed: true } => {
            "This proves that the key's holder signed these very draws, that each followed the rules, and that the \
             deal was fixed before the first card."
                .into()
        }
        Proves { verdict: Verdict::Verified, is_sealed: false } => {
            "This proves that the key's holder signed these very draws, and that each followed the rules and the seed."
                .into()
        }
        Proves { verdict: Verdict::Unfinished, .. } => {
            "This proves that the key's holder signed these very draws, and that each followed the rules.".into()
        }
        Proves { verdict: Verdict::Untrusted, .. } => {
            "This proves only that the record does not contradict itself.".into()
        }
        Proves { verdict: Verdict::Invalid, .. } => "This proves that the record cannot be believed as it is.".into(),
        DoesNotProve { verdict: Verdict::Verified, is_sealed: true } => {
            "It does not prove who sat behind a name, which deck they meant, or that the server's operator did not \
             look at the cards."
                .into()
        }
        DoesNotProve { verdict: Verdict::Verified, is_sealed: false } => {
            "It does not prove who sat behind a name, which deck they meant, or that nobody looked the cards up.".into()
        }
        DoesNotProve { verdict: Verdict::Unfinished, .. } => {
            "It does not prove how the game ended, or that it went no further.".into()
        }
        DoesNotProve { verdict: Verdict::Untrusted, .. } => "It does not prove that the game was ever played.".into(),
        DoesNotProve { verdict: Verdict::Invalid, .. } => {
            "It does not prove who changed it, or that the game was unfair. Ask the server for the record again.".into()
        }
        ProvesTwoHistories { is_trusted: true } => {
            "This proves that the server signed two histories of one game. Anyone can check that with the same files."
                .into()
        }
        ProvesTwoHistories { is_trusted: false } => {
            "This proves that one key signed two histories of one game. Anyone can check that with the same files."
                .into()
        }
        DoesNotProveWhich { is_trusted: true } => {
            "It does not prove why: a server that is restored from an old backup, and plays on, does the same.".into()
        }
        DoesNotProveWhich { is_trusted: false } => {
            "It does not prove that the key is the server's, or why: a server that is restored from an old backup, \
             and plays on, does the same."
                .into()
        }
        ProvesUnknownHead => "If the hash is right, this is not the history that it was noted from.".into(),
        DoesNotProveHead => "It proves nothing to others, because a hash is not signed.".into(),
        HowToTrust(key) => {
            format!(
                "Anyone can sign with a key of their own. Compare this one with the key in a\n\
                 reply that you kept from the game, or with the server's /v1/keys.\n\
                 If it is the same, trust it by adding:\n  --key {key}"
            )
        }
        NotToBeBelieved => "This record is invalid, so all of the above is only what it claims.".into(),
        Tally { verified, of, chosen: 0 } => format!("{verified} of {of} records verified"),
        Tally { verified, of, chosen } => {
            format!("{verified} of {of} records verified, {chosen} of them with a chosen deal")
        }
        CountedThoughChosen(game) => format!("{game} counts, but had a chosen seed. {}", say(DealChosen)),
    }
}

fn object(objection: super::Objection) -> String {
    use super::Objection::*;
    match objection {
        NotStarted => "the game has not started; fill its open seats, or have the host start it".into(),
        AlreadyStarted => "the game has already started".into(),
        EntropyTooLate => "the game has already started, so its deal is fixed; leave out the entropy".into(),
        GameOver => "the game is over; start a new one to play again".into(),
        Interrupted => {
            "the game was interrupted when the server was restored from a backup, so it cannot go on; start a new one \
             to play again"
                .into()
        }
        NotEnded => "the game has not ended; finish it or abandon it first".into(),
        MovedOn { expected, actual } => {
            format!("the game has moved on, to version {actual} from {expected}; look at the table, then decide again")
        }
        OthersTurn { turn, claimed } => format!("it is {turn}'s turn, not {claimed}'s"),
        GuestsTurn(name) => format!("it is {name}'s turn, and nobody else may draw for them"),
        DeckEmpty(deck) => format!("{} is empty; choose one that has cards", say(DeckName(deck))),
        SeatTaken(name) => format!("that seat is {name}'s; choose one that is open"),
        TableFull => "no seat is open; you can still watch, and join if a guest leaves".into(),
        SeatReserved(name) => format!("that seat is reserved for {name}, from the last game; the host can release it"),
        AllReserved => "every open seat is reserved for a guest of the last game; the host can release one".into(),
        TooManyJoins(most) => format!("this game has had the {most} joins that a game allows"),
    }
}

pub fn label(label: Label) -> &'static str {
    match label {
        Label::Audit => "Audit",
        Label::Note => "Note",
        Label::Game => "Game",
        Label::Seed => "Seed",
        Label::Commitment => "Commitment",
        Label::Entropy => "Entropy",
        Label::Players => "Players",
        Label::First => "First",
        Label::Draws => "Draws",
        Label::Rules => "Rules",
        Label::Result => "Result",
        Label::Events => "Events",
        Label::Deal => "Deal",
        Label::Seal => "Seal",
        Label::Head => "Head",
        Label::SeenHead => "Seen head",
        Label::Receipt => "Receipt",
        Label::SignedBy => "Signed by",
        Label::Fault => "Fault",
        Label::Cause => "Cause",
        Label::Detail => "Detail",
    }
}

fn cards(count: usize) -> String {
    if count == 1 { "1 card".into() } else { format!("{count} cards") }
}

/// "1st" for index 0.
fn ordinal(index: usize) -> String {
    let place = index + 1;
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

fn receipt(ReceiptCheck { finding, game, version, .. }: &ReceiptCheck) -> String {
    match finding {
        ReceiptFinding::Forged => "shows nothing: its signature does not fit it".into(),
        ReceiptFinding::OtherGame => format!("shows nothing: it is for another game, {game}"),
        ReceiptFinding::Unchecked => "signed, but not held against a record that has a fault".into(),
        ReceiptFinding::Foreign => "shows nothing: its key is neither the record's nor one that you trust".into(),
        ReceiptFinding::Agrees => format!("agrees: the record is unchanged up to event {version}"),
        ReceiptFinding::StopsShort => {
            format!("the record stops short of its event {version}: it was saved earlier, or has lost events")
        }
        ReceiptFinding::TwoHistories => format!("proves two histories, which part at or before event {version}"),
        ReceiptFinding::Disagrees => format!("disagrees at event {version}, and its server did not sign this record"),
    }
}
