//! A key and its value, in a form that can be found and believed among any other bytes. The journal
//! is made of frames, and each of sled's values is one, so damage costs only the frames that it hits.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use crate::server::store::packing::append;

/// No UTF-8 has its first byte, so no player's text can pass for a frame.
const MAGIC: [u8; 4] = *b"\xF5\x00mk";
const HEAD_BYTES: usize = 8;

type Row<'a> = (u64, &'a Bytes, Option<&'a Bytes>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<'a> {
    /// The number of the batch that wrote it. Of two frames for one key, the higher is the newer.
    pub batch: u64,
    pub key: &'a [u8],
    /// `None` removes the key.
    pub value: Option<&'a [u8]>,
    pub checksum: u32,
    /// The magic, the CRC-32 of the rest, the batch, the key, and last the value.
    pub bytes: &'a [u8],
}

impl<'a> Frame<'a> {
    pub fn encode(batch: u64, key: &[u8], value: Option<&[u8]>) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(32 + key.len() + value.map_or(0, <[u8]>::len));
        bytes.extend([MAGIC, [0; 4]].as_flattened());
        let row: Row = (batch, Bytes::new(key), value.map(Bytes::new));
        postcard::to_io(&row, &mut bytes).expect("a vector takes any row");
        let checksum = crc32fast::hash(&bytes[HEAD_BYTES..]);
        bytes[MAGIC.len()..HEAD_BYTES].copy_from_slice(&checksum.to_be_bytes());
        bytes
    }

    /// The frame with which `bytes` begin, if it is whole.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (&checksum, row) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let ((batch, key, value), rest): (Row, _) = postcard::take_from_bytes(row).ok()?;
        let (checksum, bytes) = (u32::from_be_bytes(checksum), &bytes[..bytes.len() - rest.len()]);
        let frame = Self { batch, key, value: value.map(|value| &value[..]), checksum, bytes };
        (checksum == crc32fast::hash(&bytes[HEAD_BYTES..])).then_some(frame)
    }

    /// A small file's contents, which can be told from a torn write.
    pub fn of_row(row: &impl Serialize) -> Vec<u8> {
        Self::encode(0, b"", Some(&append(row, Vec::new())))
    }

    pub fn row_in<T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
        postcard::from_bytes(Self::decode(bytes)?.value?).ok()
    }

    /// Every whole frame in `bytes`, in order.
    pub fn find_all(bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(&MAGIC));
        FINDER.find_iter(bytes).filter_map(|start| Self::decode(&bytes[start..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_byte_costs_its_own_frame_and_no_other() {
        let frames = [Some(&b"value"[..]), None, Some(b"")].map(|value| Frame::encode(300, b"key", value));
        let bytes = frames.concat();
        let owners = frames.iter().enumerate().flat_map(|(index, frame)| vec![index; frame.len()]);
        for (offset, owner) in owners.enumerate() {
            let mut garbled = bytes.clone();
            garbled[offset] ^= 0x11;
            let found: Vec<_> = Frame::find_all(&garbled).map(|frame| frame.bytes).collect();
            assert_eq!(found, [&frames[..owner], &frames[owner + 1..]].concat(), "at {offset}");
        }
    }
}
