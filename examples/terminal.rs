//! A game for three at one terminal: `cargo run --example terminal -- SEED`.

use std::error::Error;
use std::io::{self, Write};

use obousan_mekuri::{Deck, Play, Rules, Seat, Seating, SeededGame};

const PLAYERS: [&str; 3] = ["Aki", "Ben", "Chie"];

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).ok_or("give a seed: any text will do")?;
    let mut game = SeededGame::new(&seed, &Seating::new(PLAYERS, Rules::default())?)?;
    while let (Some(seat), Some(fullest)) = (game.table().turn, game.default_deck()) {
        print!("\nThe decks hold {:?}. {}, which one? [{fullest}] ", game.table().decks, place(Some(seat)));
        io::stdout().flush()?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        let deck =
            if answer.trim().is_empty() { Some(fullest) } else { answer.trim().parse().ok().and_then(Deck::new) };
        match deck.map(|deck| game.draw(deck)) {
            Some(Ok(play)) => show(&play),
            Some(Err(refusal)) => println!("{refusal}"),
            None => println!("type a deck's number, from 0, or nothing"),
        }
    }
    let outcome = game.outcome().ok_or("the game stopped early")?;
    let winners: Vec<_> = outcome.winners.iter().map(|&seat| place(Some(seat))).collect();
    println!("\nScores {:?}: won by {}.", outcome.scores, winners.join(" and "));
    Ok(())
}

fn show(play: &Play) {
    let card = play.card.card();
    println!("No. {}, {} ({})", card.number, card.poet_romaji, card.kind);
    for line in [&card.upper, &card.lower, &card.english].into_iter().flatten() {
        println!("  {line}");
    }
    for transfer in &play.transfers {
        println!("→ {} from {} to {}", transfer.cards.len(), place(transfer.from), place(transfer.to));
    }
}

fn place(seat: Option<Seat>) -> &'static str {
    seat.map_or("the pot", |seat| PLAYERS[seat.index()])
}
