//! English.

use super::Phrase::{self, *};
use crate::cards::Kind;
use crate::game::DrawnBy;
use crate::rules::{Condition, Destination, HouseRule, Source, Winner};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        Names(names) => names.join(", "),
        CardNumbers(numbers) => numbers.join(", "),
        Clauses(clauses) => clauses.join(", then "),

        KindName(Kind::Gentleman) => "gentleman".into(),
        KindName(Kind::Lady) => "lady".into(),
        KindName(Kind::ImperialGentleman) => "imperial gentleman".into(),
        KindName(Kind::ImperialLady) => "imperial lady".into(),
        KindName(Kind::Priest) => "priest".into(),
        KindName(Kind::Semimaru) => "Semimaru".into(),
        KindName(Kind::Tengu) => "Tengu".into(),
        CardLine(card) => format!("No. {}, {} ({})", card.number, card.poet_romaji, say(KindName(card.kind))),
        Gloss(card) => card.english.clone().unwrap_or_default(),

        HouseRuleTitle(HouseRule::SemimaruAllDiscard) => "Semimaru makes everyone discard".into(),
        HouseRuleTitle(HouseRule::SemimaruTakesAll) => "Semimaru takes everything".into(),
        HouseRuleTitle(HouseRule::SemimaruMissesTurn) => "Semimaru misses a turn".into(),
        HouseRuleTitle(HouseRule::PriestCostsFive) => "A priest costs only five cards".into(),
        HouseRuleTitle(HouseRule::LadyDrawsAgain) => "A lady always draws again".into(),
        HouseRuleTitle(HouseRule::ArchersReverse) => "The archers reverse play".into(),
        HouseRuleTitle(HouseRule::ImperialTax) => "Imperial cards take one card from each player".into(),
        HouseRuleTitle(HouseRule::FewestWins) => "Fewest cards wins".into(),
        Setting { has_tengu, decks, players } => {
            let cards = if has_tengu { "The hundred poems and the Tengu" } else { "The hundred poems" };
            let decks = if decks == 1 { "one deck".into() } else { format!("{decks} decks") };
            format!(
                "{cards} lie face down in {decks}, and {players} or more players take turns to draw a card into their hand."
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
        CardsOf { pile, count: None } => pile.into(),
        CardsOf { pile, count: Some(count) } if count.get() == 1 => format!("the newest card of {pile}"),
        CardsOf { pile, count: Some(count) } => format!("the newest {count} cards of {pile}"),
        MoveCards { cards, to: Destination::Own } => format!("take {cards}"),
        MoveCards { cards, to: Destination::Pot } => format!("put {cards} in the pot"),
        MoveCards { cards, to: Destination::Left } => format!("give {cards} to your left neighbour"),
        MoveCards { cards, to: Destination::Right } => format!("give {cards} to your right neighbour"),
        DrawAgain(None) => "draw again".into(),
        DrawAgain(Some(count)) => format!("draw {count} more times"),
        OnlyIf { condition: Condition::PotEmpty, clause } => format!("{clause} if the pot was empty"),
        Reverse => "reverse the direction of play".into(),
        MissTurn => "miss a turn".into(),
        WhoWins(winner) => {
            let best = match winner {
                Winner::Most => "most",
                Winner::Fewest => "fewest",
            };
            format!("After the last card, whoever holds the {best} cards wins; equal hands share the win.")
        }

        Title => "Obou-san Mekuri".into(),
        GameLabel => "Game".into(),
        SeedLabel => "Seed".into(),
        CommitmentLabel => "Commitment".into(),
        EntropyLabel => "Entropy".into(),
        PlayersLabel => "Players".into(),
        FirstLabel => "First".into(),
        DrawsLabel => "Draws".into(),
        StillSealed => "sealed until the game ends".into(),
        FirstPlayer { name, is_named: true } => format!("{name} (named)"),
        FirstPlayer { name, is_named: false } => format!("{name} (by lot)"),
        NoDraws => "none".into(),
        RulesHeading(name) => format!("Rules: {name}"),

        Draws { name, deck } => format!("{name} draws from deck {deck}"),
        Maker(DrawnBy::Script) => "scripted".into(),
        Maker(DrawnBy::Doll) => "doll".into(),
        Maker(DrawnBy::Host) => "by the host".into(),
        Maker(DrawnBy::Guest) => "guest".into(),
        Maker(DrawnBy::Timeout) => "time-out".into(),
        ByDefault => "by default".into(),
        Aside(words) => format!(" ({words})"),
        ThePot => "the pot".into(),
        Transfer { count: 1, from, to } => format!("1 card goes from {from} to {to}."),
        Transfer { count, from, to } => format!("{count} cards go from {from} to {to}."),
        Reversed => "Play turns round.".into(),
        WillMissTurn(name) => format!("{name} will miss a turn."),
        DrawsAgain(name) => format!("{name} draws again."),
        TakesOver { name, from } => format!("{name} takes over the seat of {from}."),

        NotStarted => "No card was dealt: the game has not started.".into(),
        Scores => "Scores".into(),
        HandsAfter(drawn) => format!("Hands after draw {drawn}"),
        PotRow => "(pot)".into(),
        Wins(name) => format!("{name} wins."),
        Tie(names) => format!("A tie: {names}."),
        Abandoned => "The game was abandoned.".into(),
        AsExpected => "The result is as expected.".into(),
        NotAsExpected => "The result is not as expected:".into(),
        ToReplay => "To replay this game:".into(),
        CommandComesLater => "The command that replays this game comes with its seed, at the end.".into(),
    }
}
