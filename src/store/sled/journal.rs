//! Where a write becomes durable. One write and one sync of this file cost a fraction of a flush
//! of sled, which takes the same changes later, many at a time.
//!
//! The file is written over in laps, so a sync seldom has a new length to record. It begins with
//! the lap's random mark. Each record is its length, a CRC-32 of the mark, the length and the
//! changes, and then the changes. The lap ends at the first record that does not check.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use serde_bytes::Bytes;

use super::layout::Change;

type Mark = [u8; 8];
type ChangeRow<'a> = (&'a Bytes, Option<&'a Bytes>);

const RECORD_HEAD_BYTES: usize = 8;

pub struct Journal {
    file: File,
    mark: Mark,
    written: usize,
    /// The next record, with room for its head.
    record: Vec<u8>,
}

impl Journal {
    /// Also gives the changes of the last lap, oldest first. Once they are safe, call [`Self::begin_lap`].
    pub fn open(path: &Path) -> io::Result<(Self, Vec<Change>)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // A kill can leave a last record that is not on disk yet, and sled must never be ahead of the journal.
        file.sync_data()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let journal = Self { file, mark: Mark::default(), written: 0, record: vec![0; RECORD_HEAD_BYTES] };
        Ok((journal, changes_of_lap(&bytes).map_err(io::Error::other)?))
    }

    /// Voids every record. The mark has a sync of its own: a power cut could otherwise leave the
    /// old mark with only its first records, which would undo the later ones.
    pub fn begin_lap(&mut self) -> io::Result<()> {
        getrandom::fill(&mut self.mark).map_err(io::Error::other)?;
        self.written = 0;
        self.file.rewind()?;
        self.file.write_all(&self.mark)?;
        self.file.sync_data()
    }

    pub fn bytes_in_lap(&self) -> usize {
        self.written
    }

    pub fn add(&mut self, (key, value): &Change) {
        let row: ChangeRow = (Bytes::new(key), value.as_deref().map(Bytes::new));
        postcard::to_io(&row, &mut self.record).expect("a vector takes any row");
    }

    /// Puts what was added on disk, as one record: all of it counts, or none.
    pub fn sync(&mut self) -> io::Result<()> {
        let (head, changes) = self.record.split_at_mut(RECORD_HEAD_BYTES);
        if changes.is_empty() {
            return Ok(());
        }
        let length = u32::try_from(changes.len()).map_err(io::Error::other)?.to_be_bytes();
        head.copy_from_slice([length, checksum(self.mark, length, changes)].as_flattened());
        self.file.write_all(&self.record)?;
        self.written += self.record.len();
        self.record.truncate(RECORD_HEAD_BYTES);
        self.file.sync_data()
    }
}

fn checksum(mark: Mark, length: [u8; 4], changes: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    [&mark[..], &length, changes].into_iter().for_each(|part| crc.update(part));
    crc.finalize().to_be_bytes()
}

fn changes_of_lap(bytes: &[u8]) -> postcard::Result<Vec<Change>> {
    let mut changes = Vec::new();
    let Some((&mark, mut bytes)) = bytes.split_first_chunk() else { return Ok(changes) };
    while let Some(mut rows) = take_record(mark, &mut bytes) {
        while !rows.is_empty() {
            let ((key, value), rest): (ChangeRow, _) = postcard::take_from_bytes(rows)?;
            changes.push((key.to_vec(), value.map(|value| value[..].into())));
            rows = rest;
        }
    }
    Ok(changes)
}

fn take_record<'a>(mark: Mark, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let (&sum, rest) = rest.split_first_chunk()?;
    let (changes, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
    *bytes = rest;
    (sum == checksum(mark, length, changes)).then_some(changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(number: u8) -> Change {
        (vec![number], number.is_multiple_of(2).then(|| vec![number; 9].into()))
    }

    /// Writes two changes to a record, and gives the file as it then stands.
    fn lap(path: &Path, records: &[u8]) -> Vec<u8> {
        let (mut journal, _) = Journal::open(path).unwrap();
        journal.begin_lap().unwrap();
        for &number in records {
            [number, number + 1].into_iter().for_each(|number| journal.add(&change(number)));
            journal.sync().unwrap();
        }
        std::fs::read(path).unwrap()
    }

    #[test]
    fn a_record_that_is_cut_or_garbled_anywhere_ends_the_lap_before_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let bytes = lap(file.path(), &[0, 2, 4]);
        let record_bytes = (bytes.len() - size_of::<Mark>()) / 3;
        assert_eq!(changes_of_lap(&bytes), Ok((0..6).map(change).collect()));
        for place in 0..bytes.len() {
            let whole_records = place.saturating_sub(size_of::<Mark>()) / record_bytes;
            let before = Ok((0..2 * whole_records as u8).map(change).collect());
            let mut garbled = bytes.clone();
            garbled[place] ^= 0x10;
            assert_eq!(changes_of_lap(&bytes[..place]), before, "cut at {place}");
            assert_eq!(changes_of_lap(&garbled), before, "garbled at {place}");
        }
    }

    #[test]
    fn what_an_earlier_lap_left_does_not_count() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let long = lap(file.path(), &[0, 2, 4]);
        let short = lap(file.path(), &[6]);
        assert_eq!((short.len(), changes_of_lap(&short)), (long.len(), Ok(vec![change(6), change(7)])));
        assert_eq!(changes_of_lap(&lap(file.path(), &[])), Ok(Vec::new()));
    }
}
