//! `mekuri host`: a server for a classroom or a living room, with nothing to set.

mod port;
mod welcome;

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use tracing::level_filters::LevelFilter;

use super::typed::{paths, typed};
use super::{logging, serve};
use crate::server::network;
use crate::server::store::sled::make_folder;

#[derive(Args)]
pub struct Options {
    /// The folder for the games [default: mekuri, in your own folder for programs' data]
    #[arg(long, value_name = "DIR", value_parser = paths())]
    data: Option<PathBuf>,
    /// The first port to try [default: the one of last time, or else 8080]
    #[arg(long, value_name = "N", value_parser = typed::<u16>)]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_browser: bool,
}

impl Options {
    pub async fn run(self) -> anyhow::Result<()> {
        self.host().await.context("起動できませんでした / could not start")
    }

    async fn host(self) -> anyhow::Result<()> {
        let folder = self.folder()?;
        make_folder(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let Some(_lock) = lock(&folder)? else {
            let port = port::of_running_host(&folder)?;
            self.greet(&welcome::already_running(port), port);
            return Ok(());
        };
        let wanted = self.port.or_else(|| port::last_used(&folder)).unwrap_or(port::USUAL);
        let listener = port::listen_from(wanted)?;
        let address = listener.local_addr()?;
        port::remember(&folder, address.port())?;

        let _log = logging::start(LevelFilter::WARN, File::create(folder.join("log"))?);
        let server = serve::Options::for_folder(&folder);
        let on_start = move || {
            let text = welcome::text(wanted, address.port(), &network::addresses(address), &folder);
            // A click in a Windows console pauses whoever writes to it, and that must not be the server.
            std::thread::spawn(move || self.greet(&text, address.port()));
            Ok(())
        };
        server.serve(listener, on_start).await
    }

    fn folder(&self) -> anyhow::Result<PathBuf> {
        let own = || dirs::data_local_dir().map(|folder| folder.join("mekuri"));
        let folder = self.data.clone().or_else(own).context("you have no home folder; name a folder with --data")?;
        Ok(std::path::absolute(folder)?)
    }

    fn greet(&self, text: &str, port: u16) {
        // If there is no browser, the text says what to open.
        if !self.no_browser {
            let _ = open::that_detached(welcome::own_page(port));
        }
        let _ = anstream::stdout().write_all(text.as_bytes());
    }
}

/// `None` if another `mekuri host` has this folder.
fn lock(folder: &Path) -> anyhow::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(folder.join("host.lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
