//! sled's unit of space. Its file is a row of these, and no value lies across two.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

pub const SEGMENT_BYTES: usize = 512 << 10;

/// What a segment begins with. It gets a new one whenever it is used again.
pub struct Head {
    /// Where in sled's log the segment stands.
    pub position: i64,
    /// How much of the log was on disk when the segment was begun.
    pub stable: i64,
}

impl Head {
    pub const BYTES: usize = 20;

    /// `None` unless its CRC-32 fits. sled stores all three numbers with their bits flipped.
    pub fn of(segment: &[u8]) -> Option<Self> {
        let (&checksum, numbers) = segment.get(..Self::BYTES)?.split_first_chunk()?;
        let [position, stable] =
            [numbers.first_chunk()?, numbers.last_chunk()?].map(|it| i64::from_le_bytes(*it) ^ i64::MAX);
        (u32::from_le_bytes(checksum) == !crc32fast::hash(numbers)).then_some(Self { position, stable })
    }
}

pub fn count(db: &File) -> io::Result<usize> {
    Ok(db.metadata()?.len().div_ceil(SEGMENT_BYTES as u64) as usize)
}

pub fn read(mut db: &File, index: usize, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most);
    db.seek(SeekFrom::Start(index as u64 * SEGMENT_BYTES as u64))?;
    db.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
}
