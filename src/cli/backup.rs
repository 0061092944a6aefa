//! `mekuri export` and `mekuri import`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;

use anyhow::Context;
use clap::Args;
use futures_util::TryStreamExt;

use super::files::{is_standard_stream, name_of, print, print_json};
use super::storage::StoreOptions;
use crate::service::{self, KeyFile, Keys};
use crate::store::{Opening, Store};

#[derive(Args)]
pub struct ExportOptions {
    /// Where to write, or - for standard output. It will hold the secrets of sealed games in play
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: StoreOptions,
}

impl ExportOptions {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.store.open(Opening::AsFound).await?;
        if is_standard_stream(&self.file) {
            return write_export(store, io::stdout()).await;
        }
        write_whole(store, &self.file).await.with_context(|| format!("cannot export to {}", self.file.display()))
    }
}

/// A failed export leaves any older file as it was. The new one is readable by its owner only.
async fn write_whole(store: Arc<dyn Store>, path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.exists() || path.is_file(), "it is not a plain file; use - and a redirection");
    let path = std::path::absolute(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    write_export(store, &mut draft).await?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

async fn write_export(store: Arc<dyn Store>, file: impl Write) -> anyhow::Result<()> {
    let (mut lines, mut file) = (pin!(service::export(store).await?), BufWriter::new(file));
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
        let (name, key_path) = (name_of(&self.file), self.store.keys.path());
        let file = rereadable(&self.file).with_context(|| name.clone())?;
        let key_file = KeyFile::read(&key_path)?.with_context(|| {
            format!(
                "there is no key file at {}; an import needs the exporting server's, named with --key-file",
                key_path.display()
            )
        })?;
        let store = self.store.open(Opening::Prepare).await?;
        let on_damage = |damage: anyhow::Error| {
            anyhow::ensure!(self.skip_damaged, "{damage:#}; --skip-damaged imports the other games");
            super::complain(&damage.context("left out"));
            Ok(())
        };
        let checked = service::check_export(BufReader::new(file), &Keys::from(&key_file), &*store, on_damage).await;
        let checked = checked.with_context(|| format!("nothing was imported from {name}"))?;
        let imported = service::import(checked, &self.store.open_keys(&*store).await?, &*store).await;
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
