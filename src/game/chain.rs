//! The cryptography of a log: its hash chain, its seal and the signature on its head.

use std::sync::Arc;

use ed25519_dalek::{Signer as _, SigningKey, VerifyingKey};
use serde::{Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::Event;
use crate::json::{self, FromJson, Mistake, hex_bytes};
use crate::text::{Entropy, Seed};

hex_bytes! {
    /// A SHA-256 hash.
    pub struct Hash([u8; 32])
}

hex_bytes! {
    /// The random bytes behind a sealed game's commitment.
    pub struct Secret([u8; 32])
}

hex_bytes! {
    /// An Ed25519 public key.
    pub struct PublicKey([u8; 32])
}

hex_bytes! {
    /// An Ed25519 signature.
    pub struct SignatureValue([u8; 64])
}

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The hash of an event, given its canonical JSON without `hash`.
    pub fn chained(previous: Option<Self>, body: &str) -> Self {
        let parts = ["[", &json::compact(&previous), ",", body, "]"];
        Self(parts.iter().fold(Sha256::new(), Digest::chain_update).finalize().into())
    }
}

impl Secret {
    pub fn commitment(self) -> Hash {
        Hash::of(json::compact(&("mekuri/1 commitment", self)))
    }

    pub fn seed(self, entropies: &[Entropy]) -> Seed {
        let secret = self.to_string();
        let parts: Vec<_> =
            ["mekuri/1 seed", &secret].into_iter().chain(entropies.iter().map(Entropy::as_str)).collect();
        Seed::clean(&Hash::of(json::compact(&parts)).to_string()).expect("hex is clean text")
    }
}

/// An event as it is stored and served: the very bytes that were hashed, and their hash.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub body: Arc<str>,
    pub hash: Hash,
}

impl Entry {
    pub fn after(previous: Option<Hash>, body: Arc<str>) -> Self {
        Self { hash: Hash::chained(previous, &body), body }
    }

    /// The entries of a whole log, from their bodies.
    pub fn chain<'a>(bodies: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let mut entries: Vec<Self> = Vec::new();
        for body in bodies {
            entries.push(Self::after(entries.last().map(|entry| entry.hash), body.into()));
        }
        entries
    }

    /// Whether every hash is right, for entries that follow `previous`.
    pub fn is_chain(previous: Option<Hash>, entries: &[Self]) -> bool {
        let previous = std::iter::once(previous).chain(entries.iter().map(|entry| Some(entry.hash)));
        entries.iter().zip(previous).all(|(entry, previous)| entry.hash == Hash::chained(previous, &entry.body))
    }

    pub fn event(&self) -> Result<Event, Mistake> {
        let body = json::parse(self.body.as_bytes()).map_err(|error| Mistake::new(error.to_string()))?;
        json::object(&body, Event::read)
    }

    /// The event with its hash as the last member.
    pub fn to_json(&self) -> String {
        let members = self.body.strip_suffix('}').unwrap_or(&self.body);
        [members, ",\"hash\":\"", &self.hash.to_string(), "\"}"].concat()
    }
}

/// Reads an event with the hash that it claims, and believes neither.
impl FromJson for Entry {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let mut members = value.as_object().ok_or_else(|| Mistake::expected("an event", value))?.clone();
        let hash =
            Hash::from_json(&members.remove("hash").unwrap_or_default()).map_err(|mistake| mistake.at("hash"))?;
        Ok(Self { body: json::canonical(&members).into(), hash })
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_json()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

/// Ed25519 over the canonical JSON of `["mekuri/1 head", game id, seq, hash]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Signature {
    pub key: PublicKey,
    pub value: SignatureValue,
}

impl Signature {
    /// Its length as bytes: the key, then the value.
    pub const LEN: usize = 96;

    pub fn signs(&self, game: &str, seq: u32, hash: Hash) -> bool {
        let value = ed25519_dalek::Signature::from_bytes(&self.value.0);
        VerifyingKey::from_bytes(&self.key.0)
            .is_ok_and(|key| key.verify_strict(head_message(game, seq, hash).as_bytes(), &value).is_ok())
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [&self.key.0[..], &self.value.0].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (key, value) = bytes.split_first_chunk()?;
        Some(Self { key: PublicKey(*key), value: SignatureValue(value.try_into().ok()?) })
    }
}

/// A private key.
pub struct Signer(SigningKey);

impl Signer {
    pub fn new(secret: Secret) -> Self {
        Self(SigningKey::from_bytes(&secret.0))
    }

    pub fn key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub fn sign(&self, game: &str, seq: u32, hash: Hash) -> Signature {
        let value = self.0.sign(head_message(game, seq, hash).as_bytes());
        Signature { key: self.key(), value: SignatureValue(value.to_bytes()) }
    }
}

fn head_message(game: &str, seq: u32, hash: Hash) -> String {
    json::compact(&("mekuri/1 head", game, seq, hash))
}

impl FromJson for Signature {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| Ok(Self { key: members.required("key")?, value: members.required("value")? }))
    }
}
