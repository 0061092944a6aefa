//! Playing a game again, from its seed or from its log.

pub(crate) mod expectation;
mod history;
mod recorded;
pub(crate) mod request;
mod script;
mod seeded;
mod snapshot;
mod step;
#[cfg(test)]
mod tests;

pub use expectation::{Amount, CardPattern, Claim, Condition, Course, Expectation, Expected};
pub use history::History;
pub use request::{ReplayError, ReplayRequest, Stop};
pub use script::{Script, digits};
pub use seeded::SeededGame;
use serde::Serialize;
pub use snapshot::Snapshot;
pub use step::Step;
use unicode_normalization::UnicodeNormalization;

use crate::audit::Audit;
use crate::game::{Game, Hash};
use crate::json::{self, Mistake, ReadError};
use crate::printable::quoted;
use crate::table::{Outcome, Play, Table, TableView};
use crate::text::{Lang, Name};
use crate::words::{Names, Narrator, Phrase};

/// A game, draw by draw.
///
/// It serializes as the HTTP API gives it.
///
/// ```
/// use obousan_mekuri::{Lang, Replay};
///
/// let replay = Replay::parse(r#"{"seed": "new-year", "players": 3, "expect": {"winners": [0]}}"#)?;
/// assert!(replay.expectation().is_some_and(|expectation| expectation.met));
/// assert!(replay.transcript(Lang::En).contains("Player 1 wins."));
/// # Ok::<(), obousan_mekuri::ReadError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Replay {
    /// Only for a record: what its audit found. With a fault, the steps are no more than the record's claims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) audit: Option<Audit>,
    /// What a reader should know first, as sentences in the `lang` asked for. Only if there is something.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    pub(crate) script: Script,
    pub(crate) steps: Vec<Step>,
    /// The table after the last step; null if the game never started.
    #[cfg_attr(feature = "server", schema(required))]
    pub(crate) table: Option<TableView>,
    /// Null unless the last card was turned.
    #[cfg_attr(feature = "server", schema(required))]
    pub(crate) result: Option<Outcome>,
    /// How many steps used the default deck because the script named none.
    pub(crate) default_draws: usize,
    /// Only if the script has `expect` or a `snapshot`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expectation: Option<Expectation>,
    #[serde(skip)]
    pub(crate) history: Option<History>,
}

impl Replay {
    /// Plays a script's file, or the draws in a record's, which is [audited](Self::audit) too.
    ///
    /// # Errors
    /// If it is neither, if one of its draws cannot happen, or if its seed is still sealed.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let request = ReplayRequest::read(json::parse_file(json.as_ref())?);
        Ok(request.map_err(|(ReplayError::Script(mistake) | ReplayError::Record(mistake))| mistake)?.play()?)
    }

    /// Each draw in order, with the name of whoever sat in its seat then.
    pub fn draws(&self) -> impl Iterator<Item = (&str, &Play)> {
        let named = |(index, step): (usize, &'_ Step)| self.players_at(index)[step.play.seat.index()].as_str();
        self.steps.iter().enumerate().map(named).zip(self.steps.iter().map(|step| &step.play))
    }

    /// The table after the last draw; `None` if the game never started.
    pub fn table(&self) -> Option<&TableView> {
        self.table.as_ref()
    }

    /// `None` unless the last card was turned.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.result.as_ref()
    }

    /// What a record's audit found, with no key trusted. `None` for a script.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.as_ref()
    }

    /// `None` unless the script has `expect` or a `snapshot`.
    pub fn expectation(&self) -> Option<&Expectation> {
        self.expectation.as_ref()
    }

    /// Puts its words into this language.
    pub(crate) fn in_lang(mut self, lang: Lang) -> Self {
        for index in 0..self.steps.len() {
            self.steps[index].text = self.narrator(index, lang).story();
        }
        Self { notes: self.notes(lang), audit: self.audit.map(|audit| audit.in_lang(lang)), ..self }
    }

    pub(crate) fn narrator(&self, index: usize, lang: Lang) -> Narrator<'_> {
        let by = self.history.as_ref().and_then(|history| Some(history.draws.get(index)?.by));
        Narrator { by, ..self.steps[index].narrator(&self.script.rules.0, Names::new(self.players_at(index), lang)) }
    }

    pub(crate) fn notes(&self, lang: Lang) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(history) = self.history.as_ref().filter(|_| self.default_draws > 0) {
            notes.push(lang.say(Phrase::BeyondTheRecord { logged: history.draws.len() }));
        }
        notes.extend(self.note_on_seed(lang));
        notes
    }

    /// A seed that was typed another way gives another game, and no error.
    fn note_on_seed(&self, lang: Lang) -> Option<String> {
        let seed = self.script.seed.as_ref()?.as_str();
        if seed.contains(|character| matches!(character, '\u{3000}' | '！'..='～')) {
            return Some(lang.say(Phrase::FullWidthSeed(&quoted(&seed.nfkc().collect::<String>()))));
        }
        let plain = match seed.parse::<Hash>() {
            // A sealed game's seed is written as a hash is.
            Ok(sealed) => sealed.to_string(),
            Err(_) if seed == seed.to_uppercase() => seed.to_lowercase(),
            Err(_) => return None,
        };
        let is_typed = self.history.is_none();
        (is_typed && plain != seed).then(|| lang.say(Phrase::RetypedSeed(&quoted(&plain))))
    }

    /// Whether it is a record's, and the audit found a fault.
    pub(crate) fn is_invalid(&self) -> bool {
        self.audit.as_ref().is_some_and(|audit| audit.fault.is_some())
    }

    /// The game whose log holds every one of these draws, if there is one.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.history.as_ref().filter(|_| self.default_draws == 0).map(|history| &history.game)
    }

    /// Who sat where at the draw of this index.
    pub(crate) fn players_at(&self, index: usize) -> &[Name] {
        self.history.as_ref().map_or(&self.script.players, |history| &history.after(index).players)
    }

    pub(crate) fn of_history(history: History, length: usize) -> Self {
        let plays = history.draws[..length].iter().map(|drew| &drew.play);
        let script = Script::new(history.game.seed.clone(), &history.seating(), plays.clone().map(|play| play.deck));
        let tables = (1..=length).filter_map(|draws| history.after(draws).table.as_ref());
        let steps = plays.cloned().zip(tables).map(|(play, table)| Step::untold(play, table)).collect();
        Self::untold(script, steps, history.after(length).table.as_ref()).with_history(history)
    }

    /// A replay that has no words until [`Self::in_lang`].
    fn untold(script: Script, steps: Vec<Step>, table: Option<&Table>) -> Self {
        Self {
            table: table.map(Table::view),
            result: table.and_then(|table| table.outcome(&script.rules.0)),
            script,
            steps,
            audit: None,
            notes: Vec::new(),
            default_draws: 0,
            expectation: None,
            history: None,
        }
    }

    /// Seats change hands: the script names who held them when the replay stops, and a step anyone else who drew.
    fn with_history(mut self, history: History) -> Self {
        self.script.players.clone_from(&history.after(self.steps.len()).players);
        for (index, step) in self.steps.iter_mut().enumerate() {
            let seat = step.play.seat.index();
            let drawer = history.after(index).players.get(seat);
            step.name = drawer.filter(|&drawer| self.script.players.get(seat) != Some(drawer)).cloned();
        }
        Self { history: Some(history), ..self }
    }
}

pub fn stop_at(until: Option<u32>, length: usize) -> Result<usize, Mistake> {
    until.map_or(Ok(length), |until| within(until, length).map_err(|mistake| mistake.at("until")))
}

pub fn within(draws: u32, length: usize) -> Result<usize, Mistake> {
    if draws as usize > length {
        return Err(Mistake::new(format!("expected 0 to {length}, the draws that this game has, found {draws}")));
    }
    Ok(draws as usize)
}
