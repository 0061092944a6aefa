//! A game in hand: a deal, and a table to turn its cards onto.

use super::{Replay, Script, Step};
use crate::deal::Deal;
use crate::game::Seating;
use crate::json::Mistake;
use crate::table::{BadDeck, Deck, Outcome, Play, Table, TableView};
use crate::text::{Lang, Seed};
use crate::words::Names;

/// A game played from its seed, draw by draw. It deals and plays exactly as a server would.
///
/// ```
/// use obousan_mekuri::{BadDeck, Deck, Rules, Seating, SeededGame};
///
/// let mut game = SeededGame::new("42", &Seating::new(["Aki", "Ben", "Chie"], Rules::default())?)?;
/// let play = game.draw(Deck::new(0).unwrap())?;
/// assert_eq!((play.seat.get(), play.card.get()), (2, 63));
/// assert_eq!(game.table().decks, [20, 20, 20, 20, 20]);
/// assert_eq!(game.draw(Deck::new(7).unwrap()), Err(BadDeck::Unknown { deck: 7, last: 4 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SeededGame {
    seed: Seed,
    seating: Seating,
    deal: Deal,
    table: Table,
    steps: Vec<Step>,
}

impl SeededGame {
    /// Shuffles and cuts the cards. A seed gives the same deal in every release.
    ///
    /// # Errors
    /// If the seed is not 1 to 256 printable characters.
    pub fn new(seed: &str, seating: &Seating) -> Result<Self, Mistake> {
        let seed = Seed::clean(seed).map_err(|mistake| mistake.at("seed"))?;
        let deal = Deal::new(seed.as_str(), &seating.rules, seating.len());
        let table = Table::start(&seating.rules, seating.len(), seating.first.unwrap_or(deal.lot));
        Ok(Self { seed, seating: seating.clone(), deal, table, steps: Vec::new() })
    }

    /// Turns the top card of `deck` for the seat whose turn it is, and does what the card says.
    ///
    /// # Errors
    /// If the game has no such deck, or it is empty, as all are at the end. Nothing changes then.
    pub fn draw(&mut self, deck: Deck) -> Result<Play, BadDeck> {
        self.table.decks.drawable(deck.get().into())?;
        let play = self.table.play(&self.seating.rules, deck, self.deal.top(&self.table.decks, deck));
        self.steps.push(Step::untold(play.clone(), &self.table));
        Ok(play)
    }

    /// What the last draw did, in the words that a server would use. `None` before the first.
    ///
    /// ```
    /// # use obousan_mekuri::{Deck, Lang, Rules, Seating, SeededGame};
    /// let mut game = SeededGame::new("new-year", &Seating::new(["Aki", "Ben", "Chie"], Rules::default())?)?;
    /// game.draw(Deck::new(0).unwrap())?;
    /// assert_eq!(game.story(Lang::En).unwrap(), "Chie turns Semimaru! Chie loses 1 card to the pot.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn story(&self, lang: Lang) -> Option<String> {
        let players = self.seating.players.names();
        Some(self.steps.last()?.narrator(&self.seating.rules, Names::new(&players, lang)).story())
    }

    /// The deck of a draw for which nobody picks one: the fullest. `None` after the last card.
    pub fn default_deck(&self) -> Option<Deck> {
        self.table.decks.default_deck()
    }

    /// The table as it stands.
    pub fn table(&self) -> TableView {
        self.table.view()
    }

    /// `None` until the last card is turned.
    pub fn outcome(&self) -> Option<Outcome> {
        self.table.outcome(&self.seating.rules)
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        self.clone().into_replay().in_lang(Lang::default())
    }

    /// Plays `length` cards of a new game: from `decks`, which its rules allow, and then by default.
    pub(crate) fn play_on(mut self, decks: &[Deck], length: usize) -> Replay {
        for index in 0..length {
            let deck = decks.get(index).copied().or(self.default_deck()).expect("a card is left");
            self.draw(deck).expect("the draws were checked against these rules");
        }
        Replay { default_draws: length.saturating_sub(decks.len()), ..self.into_replay() }
    }

    fn into_replay(self) -> Replay {
        let script = Script::new(Some(self.seed), &self.seating, self.steps.iter().map(|step| step.play.deck));
        Replay::untold(script, self.steps, Some(&self.table))
    }
}
