//! A game for three at one terminal: `cargo run --example terminal -- SEED [RULES]`.

use std::error::Error;
use std::io::{self, Write};

use obousan_mekuri::{Card, Deck, Lang, Rules, Seating, SeededGame};

const PLAYERS: [&str; 3] = ["Aki", "Ben", "Chie"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().ok_or("give a seed: any text will do")?;
    let rules = arguments.next().map_or(Some(Rules::default()), |name| Rules::named(&name));
    let rules = rules.ok_or_else(|| format!("the rules are {}", Rules::names().collect::<Vec<_>>().join(", ")))?;
    let mut game = SeededGame::new(&seed, &Seating::new(PLAYERS, rules)?)?;
    while let (Some(seat), Some(fullest)) = (game.table().turn, game.default_deck()) {
        print!("\nThe decks hold {:?}. {}, which one? [{fullest}] ", game.table().decks, PLAYERS[seat.index()]);
        io::stdout().flush()?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        let deck =
            if answer.trim().is_empty() { Some(fullest) } else { answer.trim().parse().ok().and_then(Deck::new) };
        match deck.map(|deck| game.draw(deck)) {
            Some(Ok(play)) => show(&game.story(Lang::En).unwrap_or_default(), play.card.card()),
            Some(Err(refusal)) => println!("{refusal}"),
            None => println!("type a deck's number, from 0, or nothing"),
        }
    }
    let outcome = game.outcome().ok_or("the game stopped early")?;
    let winners: Vec<_> = outcome.winners.iter().map(|seat| PLAYERS[seat.index()]).collect();
    println!("\nScores {:?}: won by {}.", outcome.scores, winners.join(" and "));
    Ok(())
}

fn show(story: &str, card: &Card) {
    println!("{story}");
    for line in [&card.upper, &card.lower, &card.english].into_iter().flatten() {
        println!("  {line}");
    }
}
