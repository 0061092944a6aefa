//! `mekuri export` and `mekuri import`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;

use anyhow::Context;
use clap::Args;
use futures_util::{Stream, TryStreamExt};

use super::check::Examination;
use super::files::{is_standard_stream, name_of, print, print_json};
use super::storage::StoreOptions;
use crate::service::{Error, Keys, backup};
use crate::store::Opening;
use crate::store::sled::sync_folder;

#[derive(Args)]
pub struct ExportOptions {
    /// Where to write, or - for standard output. It will hold the secrets of sealed games in play
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: StoreOptions,
    /// Audit every game and leave out the damaged ones, naming each. It reads a folder that a server refuses
    #[arg(long)]
    skip_damaged: bool,
}

impl ExportOptions {
    pub async fn run(self) -> anyhow::Result<()> {
        if !self.skip_damaged {
            let store = self.store.open(Opening::AsFound).await?;
            return self.write(backup::export(store.clone(), backup::all_games(store)).await?).await;
        }
        let examination = Examination::of(&self.store).await?;
        let games = examination.sound_games(&self.store).await?;
        self.write(backup::export(examination.store.clone(), games).await?).await?;
        eprint!("{}", examination.report.borrow());
        Ok(())
    }

    async fn write(&self, lines: impl Lines) -> anyhow::Result<()> {
        if is_standard_stream(&self.file) {
            return write_lines(lines, io::stdout()).await;
        }
        write_whole(lines, &self.file).await.with_context(|| format!("cannot export to {}", self.file.display()))
    }
}

trait Lines: Stream<Item = Result<String, Error>> {}

impl<S: Stream<Item = Result<String, Error>>> Lines for S {}

/// A failed export leaves any older file as it was. The new one is readable by its owner only.
async fn write_whole(lines: impl Lines, path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.exists() || path.is_file(), "it is not a plain file; use - and a redirection");
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    write_lines(lines, &mut draft).await?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(sync_folder(folder)?)
}

async fn write_lines(lines: impl Lines, file: impl Write) -> anyhow::Result<()> {
    let (mut lines, mut file) = (pin!(lines), BufWriter::new(file));
    while let Some(line) = lines.try_next().await? {
        file.write_all(line.as_bytes())?;
    }
    Ok(file.flush()?)
}

#[derive(Args)]
pub struct ImportOptions {
    /// The export, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: StoreOptions,
    /// Leave out games that were damaged in their store, naming each, and import the rest
    #[arg(long)]
    skip_damaged: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

impl ImportOptions {
    pub async fn run(self) -> anyhow::Result<()> {
        let name = name_of(&self.file);
        let file = rereadable(&self.file).with_context(|| name.clone())?;
        let key_file = self.store.keys.read()?;
        let store = self.store.open(Opening::Prepare).await?;
        let on_damage = |damage: anyhow::Error| {
            anyhow::ensure!(self.skip_damaged, "{damage:#}; --skip-damaged imports the other games");
            super::complain(&damage.context("left out"));
            Ok(())
        };
        let checked = backup::check_export(BufReader::new(file), &Keys::from(&key_file), &*store, on_damage).await;
        let checked = checked.with_context(|| format!("nothing was imported from {name}"))?;
        let imported = backup::import(checked, &self.store.open_keys(&*store).await?, &*store).await;
        let imported = imported.context("the import stopped part of the way; running it again is safe")?;
        if self.json {
            return Ok(print_json(&imported)?);
        }
        Ok(print(&format!("games imported: {}; already there: {}\n", imported.written, imported.unchanged))?)
    }
}

/// An import reads twice, so what comes down a pipe is kept in a nameless file.
fn rereadable(path: &Path) -> io::Result<File> {
    if path.is_file() && !is_standard_stream(path) {
        return File::open(path);
    }
    let mut copy = tempfile::tempfile()?;
    if is_standard_stream(path) {
        io::copy(&mut io::stdin(), &mut copy)
    } else {
        io::copy(&mut File::open(path)?, &mut copy)
    }?;
    copy.rewind().map(|()| copy)
}
