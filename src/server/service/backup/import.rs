//! Reading an export: all of it is checked, on every core, before any of it is written.

use std::pin::pin;
use std::sync::Arc;

use anyhow::{Context, bail};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::Value;

use super::check::check_play;
use super::line;
use super::lines::{Line, Lines};
use super::spool::{self, Spool};
use crate::game::Record;
use crate::json;
use crate::server::limits::cores;
use crate::server::service::keys::UNFINISHED;
use crate::server::service::{Keys, Series, Snapshot};
use crate::server::store::{Basis, Commit, FiledMemo, Store, StoreError};

const WRITES_AT_ONCE: usize = 32;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Imported {
    /// Games that were new, or that the export continues.
    pub written: u64,
    /// Games of which the store already had every event.
    pub unchanged: u64,
    /// Those of the written games that this import has interrupted.
    pub interrupted: u64,
}

/// What becomes of the games that were unfinished in the export.
#[derive(Clone, Copy, PartialEq)]
pub enum Unfinished {
    /// They may have gone further since, and the server must not sign a second history.
    Interrupt,
    Resume,
}

enum Outcome {
    Unchanged,
    Written,
    Interrupted,
}

/// An export that is whole, and whose games are sound.
pub struct Checked {
    spool: Spool,
    deletions: Vec<FiledMemo>,
    keys: Arc<Keys>,
}

enum Item {
    Game(anyhow::Result<Vec<u8>>),
    Deletion(FiledMemo),
}

/// `judge` hears of each game, and may let the import go on without one that is not sound.
pub async fn check_export(
    mut lines: Lines,
    keys: Keys,
    judge: impl Fn(anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<Checked> {
    let keys = Arc::new(keys);
    let items = stream::iter(std::iter::from_fn(|| lines.next_item().transpose())).map(async |line| {
        let (Line { name, bytes }, keys) = (line?, keys.clone());
        let read = move || {
            let value = json::parse(&bytes).context(name.clone())?;
            anyhow::Ok(match line::read_deletion(&value).context(name.clone())? {
                Some(filed) => Item::Deletion(filed),
                None => Item::Game(audited(value, &keys).and_then(spool::encode).context(name)),
            })
        };
        tokio::task::spawn_blocking(read).await?
    });
    let cannot_spool = || format!("cannot keep the checked games in {}", std::env::temp_dir().display());
    let (mut spool, mut deletions) = (Spool::new().with_context(cannot_spool)?, Vec::new());
    let mut items = pin!(items.buffered(2 * cores()));
    while let Some(item) = items.try_next().await? {
        match item {
            Item::Deletion(filed) => deletions.push(filed),
            Item::Game(Err(damage)) => judge(Err(damage))?,
            Item::Game(Ok(bytes)) => {
                spool.push(&bytes).with_context(cannot_spool)?;
                judge(Ok(()))?;
            }
        }
    }
    Ok(Checked { spool, deletions, keys: keys.clone() })
}

impl Checked {
    pub fn games(&self) -> u64 {
        self.spool.games()
    }

    /// Refuses a store of other keys, or one that has another log for any of the games.
    pub async fn check_against(&mut self, store: &dyn Store) -> anyhow::Result<()> {
        let Some(binding) = store.binding().await? else { return Ok(()) };
        self.keys.check_binding(&binding).context("the key file does not fit this store")?;
        let compare = async |bytes: std::io::Result<Vec<u8>>| stored_part(&spool::decode(&bytes?)?, store).await;
        let compared = stream::iter(self.spool.read()?).map(compare).buffer_unordered(WRITES_AT_ONCE);
        compared.try_for_each(async |_| Ok(())).await
    }
}

pub async fn import(
    mut checked: Checked,
    store: &dyn Store,
    unfinished: Unfinished,
    on_game: impl Fn(),
) -> anyhow::Result<Imported> {
    let (bound, own) = (store.binding().await?, checked.keys.own_binding());
    let is_new = bound.as_ref().is_none_or(|bound| bound.starts_with(UNFINISHED));
    let meanwhile = if is_new { format!("{UNFINISHED}{own}") } else { own.clone() };
    store.bind(bound, meanwhile.clone()).await?;

    let writes =
        stream::iter(checked.spool.read()?).map(async |bytes| write(spool::decode(&bytes?)?, store, unfinished).await);
    let (mut writes, mut imported) = (pin!(writes.buffer_unordered(WRITES_AT_ONCE)), Imported::default());
    while let Some(outcome) = writes.try_next().await? {
        match outcome {
            Outcome::Unchanged => imported.unchanged += 1,
            Outcome::Written => imported.written += 1,
            Outcome::Interrupted => {
                imported.written += 1;
                imported.interrupted += 1;
            }
        }
        on_game();
    }
    for &filed in &checked.deletions {
        // Where the game is still there, a retry of its deletion has work to do.
        if store.read(filed.game, u32::MAX).await?.is_none() {
            store.file(filed).await.or_else(|error| if error == StoreError::Conflict { Ok(()) } else { Err(error) })?;
        }
    }
    store.bind(Some(meanwhile), own).await?;
    store.settle().await?;
    Ok(imported)
}

/// The commit that would put the game of a line in an empty store.
fn audited(mut line: Value, keys: &Keys) -> anyhow::Result<Commit> {
    let (game, log, memos) = line::read_game(&line)?;
    let audit = || {
        let mut snapshot = Snapshot::from_log(game, None, log, keys)?;
        check_play(&Record::read(line["record"].take())?)?;
        let entries = std::mem::take(&mut snapshot.tail);
        anyhow::Ok(snapshot.commit(None, entries, memos))
    };
    audit().with_context(|| format!("game {game}"))
}

/// How far the store has the game. A log that differs from the store's is an error.
async fn stored_part(whole: &Commit, store: &dyn Store) -> anyhow::Result<Option<Basis>> {
    let Some(log) = store.read(whole.game(), 0).await? else { return Ok(None) };
    match log.entries.iter().zip(&whole.entries).position(|(stored, exported)| stored != exported) {
        Some(index) => bail!("the store has a different log for game {}, from event {}", whole.game(), index + 1),
        None => Ok(Some(log.basis())),
    }
}

/// Writes what the store lacks of a game.
async fn write(mut commit: Commit, store: &dyn Store, unfinished: Unfinished) -> anyhow::Result<Outcome> {
    let (game, series) = (commit.game(), Series::from_metadata(&commit.metadata)?);
    if let Some(stored) = stored_part(&commit, store).await? {
        let stored_series = Series::from_metadata(&stored.metadata)?;
        let (stored_age, age) = ((stored.version, stored_series.revision), (commit.version(), series.revision));
        let was_interrupted_by_import = stored_age == age && stored_series.is_interrupted && !series.is_interrupted;
        let resumes = unfinished == Unfinished::Resume && was_interrupted_by_import;
        if stored_age >= age && !resumes {
            return Ok(Outcome::Unchanged);
        }
        commit.entries.drain(..stored.version as usize);
        let known = store.memos(game).await?.of_play;
        commit.memos.of_play.retain(|memo| known.iter().all(|known| known.key != memo.key));
        commit.follows = Some(stored);
    }
    // The store may have it already. Or it had expired, and its key has been used again.
    for filed in std::mem::take(&mut commit.memos.filed) {
        if store.filed_memo(filed.key).await?.is_none() {
            commit.memos.filed.push(filed);
        }
    }
    let (is_restore, is_unfinished) = (unfinished == Unfinished::Interrupt, !commit.summary.status.has_ended());
    if is_restore && (is_unfinished || series.planned.is_some()) {
        commit.metadata = series.restored(is_unfinished).to_metadata();
        commit.summary.deadline = None;
    }
    store.commit(commit).await.with_context(|| format!("game {game}"))?;
    let interrupts = is_restore && is_unfinished && !series.is_interrupted;
    Ok(if interrupts { Outcome::Interrupted } else { Outcome::Written })
}
