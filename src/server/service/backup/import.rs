//! Reading an export: all of it is checked, on every core, before any of it is written.

use std::pin::pin;
use std::sync::Arc;

use anyhow::{Context, bail};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::Value;

use super::check::check_play;
use super::lines::{Line, Lines};
use super::spool::Spool;
use crate::game::Record;
use crate::json::{self, FromJson, Mistake};
use crate::server::background::cores;
use crate::server::live::{Entry, GameId};
use crate::server::service::{Keys, Series, Snapshot};
use crate::server::store::{Basis, Commit, Log, Memo, Store};

const WRITES_AT_ONCE: usize = 32;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Imported {
    /// Games that were new, or that the export continues.
    pub written: u64,
    /// Games of which the store already had every event.
    pub unchanged: u64,
}

/// An export that is whole, and contradicts nothing in the store.
pub struct Checked(Spool);

impl Checked {
    pub fn games(&self) -> u64 {
        self.0.games()
    }
}

/// `judge` hears of each game, and may let the import go on without one that is not sound.
pub async fn check_export(
    mut lines: Lines,
    keys: Keys,
    store: &dyn Store,
    judge: impl Fn(anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<Checked> {
    let keys = Arc::new(keys);
    let games = stream::iter(std::iter::from_fn(|| lines.next_game().transpose())).map(async |line| {
        let (Line { name, bytes }, keys) = (line?, keys.clone());
        let audit = move || {
            let game = audited(json::parse(&bytes)?, &keys);
            anyhow::Ok(game.and_then(|game| Ok((game.to_bytes().context("its log cannot be packed")?, game))))
        };
        match tokio::task::spawn_blocking(audit).await?.context(name.clone())? {
            Ok((bytes, game)) => stored_part(&game, store).await.context(name).map(|_| Ok(bytes)),
            Err(damage) => Ok(Err(damage.context(name))),
        }
    });
    let cannot_spool = || format!("cannot keep the checked games in {}", std::env::temp_dir().display());
    let (mut games, mut spool) = (pin!(games.buffered(4 * cores())), Spool::new().with_context(cannot_spool)?);
    while let Some(game) = games.try_next().await? {
        game.iter().try_for_each(|bytes| spool.push(bytes)).with_context(cannot_spool)?;
        judge(game.map(drop))?;
    }
    Ok(Checked(spool))
}

pub async fn import(Checked(spool): Checked, store: &dyn Store, on_game: impl Fn()) -> anyhow::Result<Imported> {
    let writes = stream::iter(spool.into_games()?).map(async |game| write(game?, store).await);
    let count = async |mut imported: Imported, is_written| {
        *(if is_written { &mut imported.written } else { &mut imported.unchanged }) += 1;
        on_game();
        anyhow::Ok(imported)
    };
    let imported = writes.buffer_unordered(WRITES_AT_ONCE).try_fold(Imported::default(), count).await;
    store.settle().await?;
    imported
}

/// The commit that would put the game of a line in an empty store.
fn audited(mut line: Value, keys: &Keys) -> anyhow::Result<Commit> {
    let (game, log, memos) = read(&line)?;
    let audit = || {
        let mut snapshot = Snapshot::from_log(game, None, log, keys)?;
        check_play(&Record::read(line["record"].take())?)?;
        let entries = std::mem::take(&mut snapshot.tail);
        anyhow::Ok(snapshot.commit(None, entries, memos))
    };
    audit().with_context(|| format!("game {game}"))
}

fn read(line: &Value) -> Result<(GameId, Log, Vec<Memo>), Mistake> {
    json::object(line, |members| {
        let game = members.required("game")?;
        let (entries, signature): (Vec<Entry>, _) = members.required_with("record", |record| {
            json::object(record, |record| Ok((record.required("events")?, record.required("signature")?)))
        })?;
        let log = Log {
            order: members.required_with("order", |order| json::whole(order, 0..=i64::MAX as u64))?,
            listed: members.required("listed")?,
            private: members.required("private")?,
            aside: members.optional_with("aside", String::from_json)?.unwrap_or_default().into(),
            version: entries.len() as u32,
            entries,
            signature,
        };
        Ok((
            game,
            log,
            members.required_with("receipts", |list| json::list(list, usize::MAX, |value| memo(game, value)))?,
        ))
    })
}

fn memo(game: GameId, value: &Value) -> Result<Memo, Mistake> {
    json::object(value, |members| {
        let (key, written_at) = (members.required("key")?, members.required("written_at")?);
        Memo::from_note(key, game, written_at, &members.required::<String>("note")?)
            .map_err(|mistake| mistake.at("note"))
    })
}

/// How far the store has the game. A log that differs from the store's is an error.
async fn stored_part(whole: &Commit, store: &dyn Store) -> anyhow::Result<Option<Basis>> {
    let Some(log) = store.read(whole.game(), 0).await? else { return Ok(None) };
    match log.entries.iter().zip(&whole.entries).position(|(stored, exported)| stored != exported) {
        Some(index) => bail!("the store has a different log for game {}, from event {}", whole.game(), index + 1),
        None => Ok(Some(log.basis())),
    }
}

/// Whether the store lacked any of it.
async fn write(mut commit: Commit, store: &dyn Store) -> anyhow::Result<bool> {
    let game = commit.game();
    if let Some(stored) = stored_part(&commit, store).await? {
        let revision = |aside| Series::from_aside(aside).map(|series| series.revision);
        if (stored.version, revision(&stored.aside)?) >= (commit.version(), revision(&commit.aside)?) {
            return Ok(false);
        }
        commit.entries.drain(..stored.version as usize);
        let known = store.memos_of(game).await?;
        commit.memos.retain(|memo| {
            let is_since = memo.reply.is_some_and(|reply| reply.after >= stored.version);
            is_since && !known.iter().any(|known| known.has_key(memo.key))
        });
        commit.follows = Some(stored);
    }
    // Once it had expired, the key of its creation may have been used again.
    if let Some(index) = commit.memos.iter().position(|memo| !memo.is_of_play())
        && store.memo(None, commit.memos[index].key).await?.is_some()
    {
        commit.memos.remove(index);
    }
    store.commit(commit).await.with_context(|| format!("game {game}"))?;
    Ok(true)
}
