//! A running server's keys: what it signs, whom it trusts, and the tokens that it derives.

use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use anyhow::{Context, bail};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use super::{Error, KeyFile, KeyInfo};
use crate::game::{Game, Hash, PublicKey, Signature};
use crate::server::live::{Caller, GameId, Signer};
use crate::server::store::{Store, StoreError};

/// Begins the binding of a new store until its import is done, so that nobody serves a part of it.
pub(super) const UNFINISHED: &str = "unfinished import:";

pub struct Keys {
    mac: Hmac<Sha256>,
    signer: Signer,
    published: RwLock<Vec<KeyInfo>>,
    path: Option<PathBuf>,
}

impl From<&KeyFile> for Keys {
    fn from(file: &KeyFile) -> Self {
        let mac = Hmac::new_from_slice(&file.token_key.0).expect("HMAC takes a key of any length");
        Self { mac, signer: file.signer(), published: file.published().into(), path: None }
    }
}

impl Keys {
    /// Reads the keys of `store`. New ones are made only for a store that never had any.
    pub async fn open(path: &Path, store: &dyn Store) -> anyhow::Result<Self> {
        loop {
            let bound = store.binding().await?;
            if bound.as_ref().is_some_and(|bound| bound.starts_with(UNFINISHED)) {
                bail!("an import into this store did not finish; run it again");
            }
            let Some(file) = KeyFile::read(path)? else {
                if bound.is_some() {
                    bail!(
                        "the key file {} is missing, and this store's tokens and signatures need it; \
                         restore it, or name it with --key-file",
                        path.display()
                    );
                }
                KeyFile::create(path)?;
                continue;
            };
            let keys = Self { path: Some(path.into()), ..Self::from(&file) };
            if let Some(bound) = &bound {
                keys.check_binding(bound)
                    .with_context(|| format!("the key file {} does not fit this store", path.display()))?;
            }
            let binding = keys.binding(file.active());
            if bound.as_ref() == Some(&binding) {
                return Ok(keys);
            }
            match store.bind(bound, binding).await {
                Err(StoreError::Conflict) => {}
                bound => return Ok(bound.map(|()| keys)?),
            }
        }
    }

    /// Names the token key without giving it away, and the newest key that has signed.
    fn binding(&self, active: PublicKey) -> String {
        format!("{}:{active}", self.digest(&["binding"]))
    }

    /// What a store is bound to that only these keys have signed in.
    pub(super) fn own_binding(&self) -> String {
        self.binding(self.signer.key())
    }

    pub(super) fn check_binding(&self, binding: &str) -> anyhow::Result<()> {
        let binding = binding.trim_start_matches(UNFINISHED);
        if self.trusted().into_iter().any(|key| self.binding(key) == binding) {
            Ok(())
        } else if binding.starts_with(&self.digest(&["binding"]).to_string()) {
            bail!("it is from before a key rotation; use the newest copy")
        } else {
            bail!("it holds another server's keys")
        }
    }

    pub fn published(&self) -> Vec<KeyInfo> {
        self.published.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn trusted(&self) -> Vec<PublicKey> {
        self.published().iter().map(|info| info.key).collect()
    }

    /// Whether a key found in the store is ours. An instance that restarted after a rotation signs
    /// with a key that this one has not met, so the file gets a second look.
    pub(super) fn owns(&self, key: PublicKey) -> bool {
        if self.trusted().contains(&key) {
            return true;
        }
        let file = self.path.as_ref().and_then(|path| KeyFile::read(path).ok().flatten());
        let Some(published) = file.map(|file| file.published()) else { return false };
        let has = |key| published.iter().any(|info| info.key == key);
        let is_successor = has(key) && self.trusted().into_iter().all(has);
        if is_successor {
            *self.published.write().unwrap_or_else(PoisonError::into_inner) = published;
        }
        is_successor
    }

    pub fn sign(&self, game: &Game) -> Signature {
        self.signer.sign(&game.created.game, game.version, game.head)
    }

    /// Signing again is several times as quick as verifying, and with the same key gives the same bytes.
    pub(super) fn verifies(&self, signature: Signature, game: GameId, seq: u32, head: Hash) -> bool {
        let is_own = signature.key == self.signer.key() && signature == self.signer.sign(game.as_str(), seq, head);
        is_own || signature.signs(game.as_str(), seq, head)
    }

    /// A keyed hash of the parts, each with its length so that no two lists run together alike.
    pub(super) fn digest(&self, parts: &[impl AsRef<[u8]>]) -> Hash {
        let mut mac = self.mac.clone();
        for part in parts.iter().map(AsRef::as_ref) {
            mac.update(&(part.len() as u64).to_be_bytes());
            mac.update(part);
        }
        Hash(mac.finalize().into_bytes().into())
    }

    /// The token for whoever the event with this hash let in. The hash covers the game's id.
    pub fn token(&self, grant: Hash) -> String {
        self.digest(&[&b"token"[..], &grant.0]).to_string()
    }

    /// Whether this has the form of a game's token. Without its game, no more can be said.
    pub fn could_be_token(text: &str) -> bool {
        const_hex::decode_to_array::<_, 32>(text).is_ok()
    }

    pub(super) fn grants(&self, grant: Hash, token: &str) -> bool {
        self.token(grant).as_bytes().ct_eq(token.as_bytes()).into()
    }

    pub(super) fn caller(&self, game: &Game, token: Option<&str>) -> Result<Caller, Error> {
        let token = token.ok_or(Error::NoToken)?;
        let grant = game.grants.iter().find(|&&(_, grant)| self.grants(grant, token));
        grant.map(|&(seat, _)| seat.map_or(Caller::Host, Caller::Guest)).ok_or(Error::WrongToken)
    }
}
