//! Reading an export: all of it is checked before any of it is written.

use std::collections::HashSet;
use std::io::{BufRead, Read, Seek};

use anyhow::{Context, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::FORMAT;
use super::check::check_play;
use crate::game::{Entry, GameId, Hash, MAX_RECORD_BYTES};
use crate::json::{self, FromJson, Mistake};
use crate::service::{Keys, Snapshot};
use crate::store::{Basis, Log, Memo, Store};

/// A record at its limit, with room for its memos.
const MAX_LINE_BYTES: u64 = 2 * MAX_RECORD_BYTES as u64;
const GAMES_AT_ONCE: usize = 16;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Imported {
    /// Games that were new, or that the export continues.
    pub written: u64,
    /// Games of which the store already had every event.
    pub unchanged: u64,
}

/// An export that is whole, and contradicts nothing in the store.
pub struct Checked<R> {
    file: R,
    /// The lines of the damaged games that are to be left out.
    skipped: HashSet<u64>,
}

/// `on_damage` hears of each game that is not sound, and may let the import go on without it.
pub async fn check_export<R: BufRead + Seek>(
    mut file: R,
    keys: &Keys,
    store: &dyn Store,
    on_damage: impl Fn(anyhow::Error) -> anyhow::Result<()>,
) -> anyhow::Result<Checked<R>> {
    let (mut lines, mut skipped) = (Lines::open(&mut file, keys)?, HashSet::new());
    while let Some((number, line)) = lines.next_game()? {
        match ExportedGame::audited(&line, keys).context(lines.line_name()) {
            Ok(game) => game.missing_from(store).await.map(drop).context(lines.line_name())?,
            Err(damage) => {
                on_damage(damage)?;
                skipped.insert(number);
            }
        }
    }
    file.rewind()?;
    Ok(Checked { file, skipped })
}

pub async fn import(checked: Checked<impl BufRead>, keys: &Keys, store: &dyn Store) -> anyhow::Result<Imported> {
    let mut lines = Lines::open(checked.file, keys)?;
    let games = std::iter::from_fn(|| lines.next_game().transpose());
    let writes =
        stream::iter(games.filter(|game| !game.as_ref().is_ok_and(|(number, _)| checked.skipped.contains(number))))
            .map(async |game| ExportedGame::read(&game?.1, keys)?.write(store).await)
            .buffer_unordered(GAMES_AT_ONCE);
    let count = async |mut imported: Imported, is_written| {
        *(if is_written { &mut imported.written } else { &mut imported.unchanged }) += 1;
        anyhow::Ok(imported)
    };
    let imported = writes.try_fold(Imported::default(), count).await;
    store.settle().await?;
    imported
}

struct Lines<R> {
    file: R,
    number: u64,
    checksum: Sha256,
}

impl<R: BufRead> Lines<R> {
    fn open(file: R, keys: &Keys) -> anyhow::Result<Self> {
        let mut lines = Self { file, number: 0, checksum: Sha256::new() };
        let header =
            lines.next_value().context("this is not a mekuri export in UTF-8")?.context("the file is empty")?;
        let binding: Option<String> = json::object(&header, |members| {
            members.required_with("format", |format| json::word(format, &[(FORMAT, ())]))?;
            members.required("keys")
        })
        .context("this is not an export that this version of mekuri can read")?;
        binding
            .iter()
            .try_for_each(|binding| keys.check_binding(binding))
            .context("the key file does not fit this export")?;
        Ok(lines)
    }

    fn line_name(&self) -> String {
        format!("line {}", self.number)
    }

    fn next_value(&mut self) -> anyhow::Result<Option<Value>> {
        let mut bytes = Vec::new();
        if self.file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let line = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes).trim_ascii();
        self.checksum.update(line);
        json::parse(line).map(Some).with_context(|| self.line_name())
    }

    /// A line with its number; `None` after a trailer that fits.
    fn next_game(&mut self) -> anyhow::Result<Option<(u64, Value)>> {
        let (games, checksum) = (self.number - 1, Hash(self.checksum.clone().finalize().into()));
        let line = self
            .next_value()?
            .with_context(|| format!("it is cut off after {}: its last line is missing", self.line_name()))?;
        if line.get("sha256").is_none() {
            return Ok(Some((self.number, line)));
        }
        ensure!(line["games"] == games && line["sha256"] == checksum.to_string(), "its lines do not fit its checksum");
        let has_more = self.file.by_ref().bytes().any(|byte| !byte.is_ok_and(|byte| byte.is_ascii_whitespace()));
        ensure!(!has_more, "it goes on after its last line, {}", self.line_name());
        Ok(None)
    }
}

struct ExportedGame {
    /// Its tail is the whole log.
    snapshot: Snapshot,
    memos: Vec<Memo>,
}

impl ExportedGame {
    fn read(line: &Value, keys: &Keys) -> anyhow::Result<Self> {
        let (game, log, memos) = json::object(line, |members| {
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
            let memos =
                members.required_with("receipts", |list| json::list(list, usize::MAX, |value| memo(game, value)))?;
            Ok((game, log, memos))
        })?;
        Ok(Self { snapshot: Snapshot::from_log(game, None, log, keys).with_context(|| format!("game {game}"))?, memos })
    }

    fn audited(line: &Value, keys: &Keys) -> anyhow::Result<Self> {
        let game = Self::read(line, keys)?;
        check_play(&game.snapshot).with_context(|| format!("game {}", game.snapshot.id()))?;
        Ok(game)
    }

    /// How the store has the game, and the entries that it lacks. A log that differs from the store's is an error.
    async fn missing_from(&self, store: &dyn Store) -> anyhow::Result<(Option<Basis>, &[Entry])> {
        let (game, entries) = (self.snapshot.id(), &self.snapshot.tail);
        let (basis, stored) =
            store.read(game, 0).await?.map(|log| (Some(log.basis()), log.entries)).unwrap_or_default();
        match stored.iter().zip(entries).position(|(stored, exported)| stored != exported) {
            Some(index) => bail!("the store has a different log for game {game}, from event {}", index + 1),
            None => Ok((basis, entries.get(stored.len()..).unwrap_or_default())),
        }
    }

    async fn write(&self, store: &dyn Store) -> anyhow::Result<bool> {
        let (previous, missing) = self.missing_from(store).await?;
        // At the same version, only an aside where the store has none is known to be the newer.
        let lacks_aside = |stored: &Basis| {
            stored.version == self.snapshot.game.version && stored.aside.is_empty() && !self.snapshot.aside.is_empty()
        };
        if missing.is_empty() && !previous.as_ref().is_some_and(lacks_aside) {
            return Ok(false);
        }
        let (stored, mut memos) = (store.memos_of(self.snapshot.id()).await?, Vec::new());
        for &memo in
            self.memos.iter().filter(|memo| !missing.is_empty() && !stored.iter().any(|old| old.has_key(memo.key)))
        {
            if memo.is_of_play() || store.memo(None, memo.key).await?.is_none() {
                memos.push(memo);
            }
        }
        store
            .commit(self.snapshot.commit(previous, missing.to_vec(), memos))
            .await
            .with_context(|| format!("game {}", self.snapshot.id()))?;
        Ok(true)
    }
}

fn memo(game: GameId, value: &Value) -> Result<Memo, Mistake> {
    json::object(value, |members| {
        let (key, written_at) = (members.required("key")?, members.required("written_at")?);
        Memo::from_note(key, game, written_at, &members.required::<String>("note")?)
            .map_err(|mistake| mistake.at("note"))
    })
}
