//! What one write changes. It is the only way to the journal and into a draft, so the limit on a value is kept here.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::layout::{self, Key};
use super::rows;
use crate::server::store::{FiledMemo, Result, StoreError};

/// A node of sled's tree has up to 20 values. Past 128 kB it goes to a blob file, which sled never syncs.
pub const MAX_VALUE_BYTES: usize = 4000;

/// Keys to set, or with `None` to remove.
#[derive(Default)]
pub struct Changes(BTreeMap<Key, Option<Vec<u8>>>);

impl Changes {
    pub fn put(&mut self, key: Key, value: impl Into<Vec<u8>>) {
        self.0.insert(key, Some(value.into()));
    }

    pub fn put_in_parts(&mut self, key: &[u8], value: &[u8]) {
        for (number, part) in value.chunks(MAX_VALUE_BYTES).enumerate() {
            self.put(layout::part(key, number), part);
        }
    }

    pub fn remove(&mut self, keys: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.0.extend(keys.into_iter().map(|key| (key.as_ref().into(), None)));
    }

    pub fn file(&mut self, filed: &FiledMemo) {
        self.put(layout::filed_memo(filed.key), rows::encode_filed(filed));
        self.put(layout::filed_key(filed.game, filed.key), []);
    }

    pub fn unfile(&mut self, filed: &FiledMemo) {
        self.remove([layout::filed_memo(filed.key), layout::filed_key(filed.game, filed.key)]);
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.0.keys()
    }

    /// Each change as a frame of this batch. A value over the limit fails them all.
    pub fn into_frames(self, batch: u64) -> Result<Vec<Vec<u8>>> {
        let longest = self.0.values().flatten().map(Vec::len).max().unwrap_or(0);
        if longest > MAX_VALUE_BYTES {
            return Err(StoreError::Unavailable(format!("a value of {longest} bytes is too long to store safely")));
        }
        Ok(self.0.iter().map(|(key, value)| Frame::encode(batch, key, value.as_deref())).collect())
    }
}
