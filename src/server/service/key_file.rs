//! The file that holds a server's keys.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::random;
use crate::game::{PublicKey, Secret};
use crate::json::{self, FromJson, Mistake, keyword_enum};
use crate::server::live::Signer;

const FORMAT: &str = "mekuri-keys/1";

keyword_enum! {
    /// The server signs with the `active` key. It signed older games with the `retired` ones.
    pub enum KeyStatus {
        Active = "active",
        Retired = "retired",
    }
}

/// A public key that this server's audits trust.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = Key)]
pub struct KeyInfo {
    pub key: PublicKey,
    pub status: KeyStatus,
}

#[derive(Serialize)]
pub struct KeyFile {
    format: &'static str,
    /// Tokens derive from this, and rotation leaves it alone.
    pub(super) token_key: Secret,
    signing_key: Secret,
    /// Newest first. Their private halves are gone.
    retired: Vec<PublicKey>,
}

impl FromJson for KeyFile {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        // An ordinary mistake would quote the value, which may be most of a key.
        let secret =
            |value: &Value| Secret::from_json(value).map_err(|_| Mistake::new("expected 64 lower-case hex digits"));
        json::object(value, |members| {
            Ok(Self {
                format: members.required_with("format", |format| json::word(format, &[(FORMAT, FORMAT)]))?,
                token_key: members.required_with("token_key", secret)?,
                signing_key: members.required_with("signing_key", secret)?,
                retired: members.required("retired")?,
            })
        })
    }
}

impl KeyFile {
    pub fn new(token_key: Secret, signing_key: Secret) -> Self {
        Self { format: FORMAT, token_key, signing_key, retired: Vec::new() }
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> anyhow::Result<Option<Self>> {
        let read = || match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => anyhow::Ok(None),
            bytes => Ok(Some(Self::from_json(&json::parse(&bytes?)?)?)),
        };
        read().with_context(|| format!("cannot read the key file {}", path.display()))
    }

    /// Makes a file of new keys, unless another instance has just done so.
    pub(super) fn create(path: &Path) -> anyhow::Result<()> {
        match Self::new(Secret(random()), Secret(random())).write(path, false) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            written => written.with_context(|| format!("cannot make the key file {}", path.display())),
        }
    }

    /// Retires the active key of the file at `path`, and gives the file as it now is.
    pub fn rotate(path: &Path) -> anyhow::Result<Self> {
        let mut file = Self::read(path)?.with_context(|| format!("there is no key file at {}", path.display()))?;
        file.retired.insert(0, file.active());
        file.signing_key = Secret(random());
        file.write(path, true).with_context(|| format!("cannot write the key file {}", path.display()))?;
        Ok(file)
    }

    /// Whole or not at all, and readable by its owner only.
    fn write(&self, path: &Path, replaces: bool) -> io::Result<()> {
        let path = if replaces { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "its folder is missing"));
        }
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        serde_json::to_writer_pretty(&mut draft, self)?;
        writeln!(draft)?;
        // A rotation by root must not lock the server's own user out.
        #[cfg(unix)]
        if replaces {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(draft.as_file(), Some(path.metadata()?.uid()), None)?;
        }
        draft.as_file().sync_all()?;
        if replaces { draft.persist(&path) } else { draft.persist_noclobber(&path) }?;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    }

    pub(super) fn signer(&self) -> Signer {
        Signer::new(self.signing_key)
    }

    pub(super) fn active(&self) -> PublicKey {
        self.signer().key()
    }

    pub fn published(&self) -> Vec<KeyInfo> {
        let retired = self.retired.iter().map(|&key| KeyInfo { key, status: KeyStatus::Retired });
        [KeyInfo { key: self.active(), status: KeyStatus::Active }].into_iter().chain(retired).collect()
    }
}
