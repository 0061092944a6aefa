//! The signature on a log's head.

use ed25519_dalek::VerifyingKey;
use serde::Serialize;
use serde_json::Value;

use super::Hash;
use crate::json::{self, FromJson, Mistake, hex_bytes};

hex_bytes! {
    /// An Ed25519 public key.
    pub struct PublicKey([u8; 32]) matching "^[0-9a-f]{64}$"
}

hex_bytes! {
    /// An Ed25519 signature.
    pub struct SignatureValue([u8; 64]) matching "^[0-9a-f]{128}$"
}

/// Ed25519 over the canonical JSON of `["mekuri/1 head", game id, seq, hash]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Signature {
    pub key: PublicKey,
    pub value: SignatureValue,
}

impl Signature {
    pub fn signs(&self, game: &str, seq: u32, hash: Hash) -> bool {
        let value = ed25519_dalek::Signature::from_bytes(&self.value.0);
        VerifyingKey::from_bytes(&self.key.0)
            .is_ok_and(|key| key.verify_strict(head_message(game, seq, hash).as_bytes(), &value).is_ok())
    }
}

/// What is signed.
pub fn head_message(game: &str, seq: u32, hash: Hash) -> String {
    json::compact(&("mekuri/1 head", game, seq, hash))
}

impl FromJson for Signature {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| Ok(Self { key: members.required("key")?, value: members.required("value")? }))
    }
}
