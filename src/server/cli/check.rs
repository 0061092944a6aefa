//! `mekuri check`: reading a whole store or export, and saying what is wrong with it.

use std::cell::RefCell;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use futures_util::TryStreamExt;
use serde_json::json;

use super::examination::{Examination, read_export};
use super::files::{name_of, print, print_json};
use super::storage::StoreOptions;
use crate::printable::printable;
use crate::server::service::Keys;

#[derive(Args)]
pub struct Options {
    /// An export to check in place of the store, or - for standard input
    export: Option<PathBuf>,
    #[command(flatten)]
    store: StoreOptions,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Options {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(export) = &self.export {
            return self.check_export(export).await.with_context(|| name_of(export));
        }
        let examination = Examination::of(&self.store).await?;
        examination.sound_games(&self.store).await?.try_for_each(|_| ready(Ok(()))).await?;
        let report = examination.report.into_inner();
        if self.json { print_json(&report) } else { print(&report.to_string()) }?;
        Ok(if report.is_sound() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    async fn check_export(&self, path: &Path) -> anyhow::Result<ExitCode> {
        let (keys, faults) = (Keys::from(&self.store.keys.read()?), RefCell::new(Vec::new()));
        let note = |fault: anyhow::Error| faults.borrow_mut().push(printable(&format!("{fault:#}")));
        let go_on = |damage| {
            note(damage);
            Ok(())
        };
        let games = match read_export(path, keys, go_on).await {
            Ok(checked) => Some(checked.games()),
            // It could not be looked at, which says nothing about it.
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                note(error);
                None
            }
        };
        let faults = faults.into_inner();
        if self.json {
            print_json(&json!({"sound": {"games": games}, "faults": faults}))?;
        } else {
            let mut text = format!("the export is {}\n", if faults.is_empty() { "sound" } else { "damaged" });
            text.extend(faults.iter().map(|fault| format!("fault     {fault}\n")));
            text.extend(games.map(|games| format!("sound     games: {games}\n")));
            print(&text)?;
        }
        Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
