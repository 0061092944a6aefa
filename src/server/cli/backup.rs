//! `mekuri export` and `mekuri import`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;

use anyhow::Context;
use clap::Args;
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::examination::{Examination, progress, read_export};
use super::files::{is_standard_stream, name_of, print, print_json};
use super::process;
use super::storage::StoreOptions;
use crate::server::service::backup::Unfinished;
use crate::server::service::{Error, Keys, backup};
use crate::server::store::Opening;
use crate::server::store::sled::sync_folder;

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
            return self.write(backup::export(store.clone(), counted(backup::all_games(store))).await?).await;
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

fn counted<G: Stream>(games: G) -> impl Stream<Item = G::Item> {
    let exported = progress(None, "exported");
    games.inspect(move |_| exported.inc(1))
}

trait Lines: Stream<Item = Result<String, Error>> {}

impl<S: Stream<Item = Result<String, Error>>> Lines for S {}

/// A failed export leaves any older file as it was. The new one is readable by its owner only.
async fn write_whole(lines: impl Lines, path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.exists() || path.is_file(), "it is not a plain file; use - and a redirection");
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let stopped = process::prepare()?;
    // It holds secrets, so if a kill leaves it behind, its name must not hide it.
    let mut draft = tempfile::Builder::new().prefix("mekuri-export-").suffix(".partial").tempfile_in(folder)?;
    tokio::select! {
        written = write_lines(lines, &mut draft) => written?,
        () = stopped => anyhow::bail!("it was stopped"),
    }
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
    /// Let unfinished games go on. Only for an export after which nobody has played, as in a move between stores
    #[arg(long)]
    resume: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

impl ImportOptions {
    pub async fn run(self) -> anyhow::Result<()> {
        let refused = || format!("nothing was imported from {}", name_of(&self.file));
        let judge = |damage: anyhow::Error| {
            anyhow::ensure!(self.skip_damaged, "{damage:#}; --skip-damaged imports the other games");
            super::complain(&damage.context("left out"));
            Ok(())
        };
        let keys = Keys::from(&self.store.keys.read()?);
        let mut checked = read_export(&self.file, keys, judge).await.with_context(refused)?;
        let store = self.store.open(Opening::Fill).await?;
        let is_new = store.binding().await?.is_none();
        checked.check_against(&*store).await.with_context(refused)?;
        let written = progress(Some(checked.games()), "written");
        let unfinished = if self.resume { Unfinished::Resume } else { Unfinished::Interrupt };
        let imported = match backup::import(checked, &*store, unfinished, move || written.inc(1)).await {
            Ok(imported) => imported,
            Err(error) if is_new && self.store.remove(&*store) => return Err(error.context(refused())),
            Err(error) => return Err(error.context("the import stopped part of the way; running it again is safe")),
        };
        if self.json {
            return Ok(print_json(&imported)?);
        }
        print(&format!("games imported: {}; already there: {}\n", imported.written, imported.unchanged))?;
        if imported.interrupted > 0 {
            print(&format!(
                "games interrupted: {}; they were unfinished, and cannot go on. If nobody has played since the export \
                 was taken, run this again with --resume\n",
                imported.interrupted
            ))?;
        }
        Ok(())
    }
}
