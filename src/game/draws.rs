//! The decks that a script draws from.

use serde_json::Value;

use crate::json::{COMMAS, FromJson, Mistake, narrow};
use crate::printable::quoted;
use crate::rules::Rules;
use crate::table::{Deck, Decks};

/// Draws that can all happen, in this order, under the rules that they were read with.
#[derive(Clone, Debug, Default)]
pub struct Draws(Vec<Deck>);

impl Draws {
    pub fn read(draws: &Value, rules: &Rules) -> Result<Self, Mistake> {
        check_draws(deck_numbers(draws)?, rules)
    }

    pub fn decks(&self) -> &[Deck] {
        &self.0
    }
}

fn deck_numbers(draws: &Value) -> Result<Vec<u32>, Mistake> {
    let digits = match draws {
        Value::String(digits) => digits,
        Value::Array(_) => return Vec::from_json(draws),
        _ => return Err(Mistake::expected("a list of decks, or a string of digits like \"0413\"", draws)),
    };
    let digits = narrow(digits);
    let symbols = digits.chars().filter(|symbol| !COMMAS.contains(symbol) && !symbol.is_whitespace());
    let number = |(index, symbol): (usize, char)| {
        let problem = || format!("draw {} is {}; expected a deck's digit", index + 1, quoted(&symbol.to_string()));
        symbol.to_digit(10).ok_or_else(|| Mistake::new(problem()).at(index))
    };
    symbols.enumerate().map(number).collect()
}

/// The rules alone say which draws can happen, whatever the seed.
pub fn check_draws(numbers: impl IntoIterator<Item = u32>, rules: &Rules) -> Result<Draws, Mistake> {
    let mut decks = Decks::full(rules);
    let take = |(index, number): (usize, u32)| {
        let refuse = |why: String| Mistake::new(format!("draw {} cannot happen: {why}", index + 1)).at(index);
        if index == rules.card_count() {
            return Err(refuse(format!("the game ends after {index} cards")));
        }
        let deck = decks.drawable(number).map_err(|bad| refuse(bad.to_string()))?;
        decks.take(deck);
        Ok(deck)
    };
    numbers.into_iter().enumerate().map(take).collect::<Result<_, _>>().map(Draws)
}
