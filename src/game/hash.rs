//! The hashes that chain a log.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::json::{self, hex_bytes};

hex_bytes! {
    /// A SHA-256 hash.
    pub struct Hash([u8; 32]) matching "^[0-9a-f]{64}$"
}

impl Hash {
    pub(crate) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// What the hash of an event covers of it.
    pub(crate) fn body(event: &Value) -> String {
        json::canonical(event.as_object().into_iter().flatten().filter(|(name, _)| *name != "hash"))
    }

    /// The hash of an event, given its body.
    pub(crate) fn chained(previous: Option<Self>, body: &str) -> Self {
        let mut hex = const_hex::Buffer::<32>::new();
        let parts = match previous {
            Some(previous) => ["[\"", hex.format(&previous.0), "\",", body, "]"],
            None => ["[", "null", ",", body, "]"],
        };
        Self(parts.iter().fold(Sha256::new(), Digest::chain_update).finalize().into())
    }
}
