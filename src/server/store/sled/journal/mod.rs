//! Where a write becomes durable. One write and one sync of this file cost a fraction of a flush
//! of sled, which takes the same changes later, many at a time.
//!
//! After its header the file holds batches: the frames of the changes, then a mark. Once a batch is
//! synced a seal follows it, until the next batch takes that room. So a broken batch with anything
//! newer in the file was acknowledged, and is damage; without, it is a write that a crash cut short.
//!
//! Room is used again as soon as sled has what it held, so a sync seldom has a new length to record.

mod header;
mod reading;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use super::frame::Frame;
use super::layout;
use super::tally::Mark;
pub use header::Header;
pub use reading::Contents;

const GROWTH_BYTES: u64 = 256 << 10;

pub struct Journal {
    file: File,
    header: Header,
    /// Where the batches lie that sled does not have yet, oldest first.
    runs: Vec<Run>,
    /// The next batch goes to the front of the file, if that is free.
    is_new_lap: bool,
    batch: Vec<u8>,
    changes: usize,
}

struct Run {
    room: Range<u64>,
    last_batch: u64,
}

impl Journal {
    /// Empties the file, or makes it. sled must have on disk all that `checkpoint` counts.
    pub fn begin(path: &Path, checkpoint: Mark, fingerprint: Option<u64>) -> io::Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let header = Header { length: Header::BYTES, checkpoint, fingerprint };
        let mut journal = Self { file, header, runs: Vec::new(), is_new_lap: true, batch: Vec::new(), changes: 0 };
        // The header goes first, since a file that is shorter than it says has been cut.
        journal.release(checkpoint, fingerprint)?;
        journal.file.set_len(Header::BYTES)?;
        journal.file.sync_all().map(|()| journal)
    }

    pub fn add(&mut self, frame: &[u8]) {
        self.batch.extend_from_slice(frame);
        self.changes += 1;
    }

    pub fn has_changes(&self) -> bool {
        self.changes > 0
    }

    /// Puts what was added on disk as one batch, of which all counts or none, and gives its size.
    pub fn sync(&mut self, mark: Mark) -> io::Result<usize> {
        let mut batch = std::mem::take(&mut self.batch);
        batch.extend(mark.encode(std::mem::take(&mut self.changes)));
        let seal = Frame::encode(mark.batch, layout::SEAL, None);
        let start = self.find_room((batch.len() + seal.len()) as u64)?;
        let end = start + batch.len() as u64;
        self.write_at(start, &batch)?;
        self.file.sync_data()?;
        self.write_at(end, &seal)?;

        let is_new_lap = std::mem::take(&mut self.is_new_lap);
        let run = self.runs.pop_if(|run| !is_new_lap && run.room.end == start);
        self.runs.push(Run { room: run.map_or(start, |run| run.room.start)..end, last_batch: mark.batch });
        Ok(batch.len())
    }

    /// The batches so far are on their way into sled, and later ones will outlast them.
    pub fn end_lap(&mut self) {
        self.is_new_lap = true;
    }

    /// Lets go of the batches that sled now has on disk.
    pub fn release(&mut self, checkpoint: Mark, fingerprint: Option<u64>) -> io::Result<()> {
        self.header = Header { checkpoint, fingerprint, ..self.header };
        self.write_at(0, &self.header.encode())?;
        self.file.sync_data()?;
        self.runs.retain(|run| run.last_batch > checkpoint.batch);
        Ok(())
    }

    fn find_room(&mut self, bytes: u64) -> io::Result<u64> {
        let ends = || self.runs.iter().map(|run| run.room.end);
        let is_free =
            |&start: &u64| self.runs.iter().all(|run| run.room.end <= start || start + bytes <= run.room.start);
        let wishes = self.is_new_lap.then_some(Header::BYTES).into_iter().chain(ends().next_back());
        let start = wishes.chain(ends().max()).find(is_free).unwrap_or(Header::BYTES);
        if start + bytes > self.header.length {
            self.grow((start + bytes).next_multiple_of(GROWTH_BYTES))?;
        }
        Ok(start)
    }

    /// The header that tells of the new length goes to disk with the next batch.
    fn grow(&mut self, length: u64) -> io::Result<()> {
        self.write_at(self.header.length, &vec![0; (length - self.header.length) as usize])?;
        self.file.sync_data()?;
        self.header.length = length;
        self.write_at(0, &self.header.encode())
    }

    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        (&self.file).write_all(bytes)
    }
}
