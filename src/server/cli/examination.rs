//! Going through a whole store or export and auditing its games, for `check`, `export` and `import`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::future::ready;
use std::path::Path;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::files::open;
use super::storage::StoreOptions;
use crate::printable::printable;
use crate::server::live::GameId;
use crate::server::service::backup::{self, Judged};
use crate::server::service::{Error, Keys};
use crate::server::store::Store;
use crate::server::store::sled::Findings;

/// A count of games on standard error, if that is a terminal.
pub fn progress(total: Option<u64>, done: &'static str) -> ProgressBar {
    let template = total.map_or("{human_pos} games {msg}", |_| "{human_pos} of {human_len} games {msg}, {eta} to go");
    ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template(template).expect("a sound template"))
        .with_message(done)
        .with_finish(ProgressFinish::AndClear)
}

/// Reads a whole export and audits its games. `judge` hears of each that is damaged, and may let that pass.
pub async fn read_export(
    path: &Path,
    keys: Keys,
    judge: impl Fn(anyhow::Error) -> anyhow::Result<()>,
) -> anyhow::Result<backup::Checked> {
    let (lines, audited) = (backup::Lines::open(open(path)?, &keys)?, progress(None, "audited"));
    let judge = |verdict: anyhow::Result<()>| {
        audited.inc(1);
        verdict.or_else(|damage| audited.suspend(|| judge(damage)))
    };
    backup::check_export(lines, keys, judge).await
}

/// All that can be read of a store, and what has been found in it so far.
pub struct Examination {
    pub store: Arc<dyn Store>,
    pub report: RefCell<Report>,
}

impl Examination {
    pub async fn of(options: &StoreOptions) -> anyhow::Result<Self> {
        let (store, findings) = options.examine().await?;
        Ok(Self { store, report: Report::from(findings).into() })
    }

    /// The games that pass their audit. Every game is noted in the report as it goes by.
    pub async fn sound_games(
        &self,
        options: &StoreOptions,
    ) -> anyhow::Result<impl Stream<Item = Result<GameId, Error>>> {
        let judgements = backup::check(self.store.clone(), Keys::from(&options.keys.read()?)).await?;
        let progress = progress(None, "audited");
        Ok(judgements.try_filter_map(move |judged| {
            progress.inc(1);
            ready(Ok(self.report.borrow_mut().note(judged)))
        }))
    }
}

#[derive(Serialize)]
pub struct Report {
    /// Why a server would refuse the folder.
    files: Option<String>,
    sound: Count,
    /// What a folder had counted, if that can still be read.
    counted: Option<Count>,
    damaged: Vec<DamagedGame>,
    /// Deleted games whose bytes a folder may still hold.
    unerased: Option<u64>,
    #[serde(skip)]
    set_back: BTreeSet<GameId>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
struct Count {
    games: u64,
    events: u64,
}

#[derive(Serialize)]
struct DamagedGame {
    game: GameId,
    cause: String,
}

impl From<Findings> for Report {
    fn from(Findings { damage, losses }: Findings) -> Self {
        let lost = |game| DamagedGame { game, cause: "only traces of it are left".into() };
        Self {
            files: damage,
            sound: Count::default(),
            counted: losses.counted.map(|tally| Count { games: tally.games, events: tally.events }),
            damaged: losses.lost.into_iter().map(lost).collect(),
            unerased: losses.counted.map(|tally| tally.deleted),
            set_back: losses.set_back,
        }
    }
}

impl Report {
    /// Gives the game if it is worth keeping.
    fn note(&mut self, (game, verdict): Judged) -> Option<GameId> {
        let cause = match &verdict {
            Ok(events) => {
                self.sound = Count { games: self.sound.games + 1, events: self.sound.events + u64::from(*events) };
                self.set_back.contains(&game).then(|| format!("it is sound up to event {events}, and the rest is lost"))
            }
            Err(cause) => Some(cause.clone()),
        };
        self.damaged.extend(cause.map(|cause| DamagedGame { game, cause }));
        verdict.is_ok().then_some(game)
    }

    pub fn is_sound(&self) -> bool {
        self.files.is_none() && self.damaged.is_empty() && self.counted.is_none_or(|counted| counted == self.sound)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "games: {}; events: {}", self.games, self.events)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "the store is {}", if self.is_sound() { "sound" } else { "damaged" })?;
        if let Some(cause) = &self.files {
            writeln!(f, "files     {}", printable(cause))?;
        }
        for DamagedGame { game, cause } in &self.damaged {
            writeln!(f, "game      {game}: {}", printable(cause))?;
        }
        writeln!(f, "sound     {}", self.sound)?;
        match self.counted {
            Some(counted) if !self.is_sound() => writeln!(f, "it had    {counted}")?,
            None if self.files.is_some() => writeln!(f, "it had    a count that is lost, so more may be missing")?,
            _ => {}
        }
        match self.unerased {
            Some(games @ 1..) => writeln!(f, "deleted   games: {games}, whose bytes stay until `mekuri compact`"),
            _ => Ok(()),
        }
    }
}
