//! The start of the journal, which says what the other files must hold.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::server::store::check_version;
use crate::server::store::sled::FORMAT_VERSION;
use crate::server::store::sled::frame::Frame;
use crate::server::store::sled::layout;
use crate::server::store::sled::tally::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The journal is never shorter than this.
    pub length: u64,
    /// sled has everything up to here on disk.
    pub checkpoint: Mark,
    /// That of sled's files after the checkpoint.
    pub fingerprint: Option<u64>,
}

impl Header {
    /// A page to itself. What is written of it fits one sector, which a disk writes whole or not at all.
    pub const BYTES: u64 = 4096;

    pub fn encode(&self) -> Vec<u8> {
        let row = postcard::to_stdvec(&(FORMAT_VERSION, self)).expect("a vector takes any row");
        Frame::encode(0, layout::FORMAT, Some(&row))
    }

    /// With the store's format. `None` if it is damaged or of format 1, and an error if it is of a later format.
    pub fn decode(journal: &[u8]) -> anyhow::Result<Option<(Self, u32)>> {
        let frame = Frame::decode(journal).filter(|frame| frame.key == layout::FORMAT);
        let Some(row) = frame.and_then(|frame| frame.value) else { return Ok(None) };
        let (version, row) = postcard::take_from_bytes::<u32>(row).context("its format is unknown")?;
        check_version(&version.to_string(), FORMAT_VERSION)?;
        Ok(postcard::from_bytes(row).ok().map(|header| (header, version)))
    }
}
