//! Picking the store and the key file.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use clap::Args;

use super::files::print;
use super::typed::{paths, typed};
use crate::server::service::{KeyFile, Keys};
use crate::server::store::sled::{Findings, make_folder};
use crate::server::store::{Opening, PostgresStore, SledStore, Store};

#[derive(Args)]
pub struct KeyOptions {
    /// The folder for the games and, by default, the key file
    #[arg(long, env = "MEKURI_DATA", value_name = "DIR", default_value = "mekuri-data", value_parser = paths())]
    pub data: PathBuf,
    /// The file with the server's secrets; a new store makes it [default: DIR/keys.json]
    #[arg(long, env = "MEKURI_KEY_FILE", value_name = "FILE", value_parser = paths())]
    key_file: Option<PathBuf>,
}

impl KeyOptions {
    pub fn path(&self) -> PathBuf {
        self.key_file.clone().unwrap_or_else(|| self.data.join("keys.json"))
    }

    /// For commands that never make keys.
    pub fn read(&self) -> anyhow::Result<KeyFile> {
        let path = self.path();
        KeyFile::read(&path)?.with_context(|| {
            format!(
                "there is no key file at {}; name the one that signed these games with --key-file or MEKURI_KEY_FILE",
                path.display()
            )
        })
    }

    pub fn rotate(&self) -> anyhow::Result<()> {
        let keys = KeyFile::rotate(&self.path())?.published();
        let listing: String = keys.iter().map(|info| format!("{:<8}{}\n", info.status, info.key)).collect();
        Ok(print(&format!(
            "{listing}\nBack the key file up again, and restart the server to sign with the new key.\n"
        ))?)
    }
}

#[derive(Args)]
pub struct StoreOptions {
    #[command(flatten)]
    pub keys: KeyOptions,
    /// Keep games in PostgreSQL, not in DIR
    #[arg(long, env = "MEKURI_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
    /// The size of the pool of connections to PostgreSQL
    #[arg(long, env = "MEKURI_DATABASE_CONNECTIONS", value_name = "N", default_value = "16", value_parser = typed::<NonZeroU16>)]
    database_connections: NonZeroU16,
}

impl StoreOptions {
    pub async fn open(&self, opening: Opening) -> anyhow::Result<Arc<dyn Store>> {
        Ok(match &self.database_url {
            Some(url) => Arc::new(PostgresStore::open(url, self.database_connections.get().into(), opening).await?),
            None => Arc::new(SledStore::open(&self.keys.data, opening)?),
        })
    }

    /// All that can be read of the store, which is left as it is.
    pub async fn examine(&self) -> anyhow::Result<(Arc<dyn Store>, Findings)> {
        if self.database_url.is_some() {
            return Ok((self.open(Opening::AsFound).await?, Findings::default()));
        }
        let (store, findings) = SledStore::examine(&self.keys.data)?;
        Ok((Arc::new(store), findings))
    }

    /// Removes a folder's store, and says whether it did. A database's tables are left.
    pub fn remove(&self, store: &dyn Store) -> bool {
        store.close();
        self.database_url.is_none() && SledStore::remove(&self.keys.data).is_ok()
    }

    pub async fn compact(&self) -> anyhow::Result<()> {
        let done = if let Some(url) = &self.database_url {
            PostgresStore::open(url, 1, Opening::AsFound).await?.compact().await?;
            "the tables hold nothing of any deleted game; PostgreSQL's write-ahead log and your backups may".into()
        } else {
            let games = SledStore::compact(&self.keys.data)?;
            format!("games erased: {games}; the folder holds nothing of any deleted game, but your backups may")
        };
        Ok(print(&format!("{done}\n"))?)
    }

    pub async fn open_keys(&self, store: &dyn Store) -> anyhow::Result<Keys> {
        if self.keys.key_file.is_none() {
            let folder = &self.keys.data;
            make_folder(folder).with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        }
        Keys::open(&self.keys.path(), store).await
    }
}
