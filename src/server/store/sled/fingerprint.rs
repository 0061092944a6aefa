//! A checksum of sled's files, kept up to date by reading only what sled has written since.
//!
//! Files that still have the fingerprint of their last checkpoint can be opened without a trial.
//! Anything else costs only that trial, so every doubt here ends in having no fingerprint.
//! The checksum of each segment is saved too, for the start after a crash on a disk with no room for a trial's copy.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crc32fast::hash;
use serde::{Deserialize, Serialize};

use super::folder;
use super::frame::Frame;
use super::segment::{self, Head, SEGMENT_BYTES, read};
use super::tally::Mark;
use crate::game::Hash;

pub struct Fingerprint {
    folder: PathBuf,
    /// The settings and the snapshot, which sled writes only as it opens.
    small_files: Option<u32>,
    segments: Vec<Segment>,
    tip: Option<Tip>,
    /// Bytes have changed that sled did not write.
    has_seen_damage: bool,
}

#[derive(Serialize, Deserialize)]
struct Segment {
    head: Vec<u8>,
    checksum: u32,
}

/// The newest segment: the only one that sled adds to, and how much of it must stay as it is.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Tip {
    index: usize,
    used: usize,
    checksum: u32,
}

impl Fingerprint {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            small_files: read_small_files(folder).ok(),
            segments: Vec::new(),
            tip: None,
            has_seen_damage: false,
        }
    }

    /// The fingerprint of the files as the checkpoint at `mark` has left them.
    pub fn take(&mut self, mark: Mark) -> Option<u64> {
        let db = self.read_segments(mark).ok().filter(|_| !self.has_seen_damage)?;
        Some(u64::from(db) << 32 | u64::from(self.small_files?))
    }

    /// A list of segments that is lost or old can only make [`only_sled_wrote`] say no, so it needs no sync.
    pub fn take_and_save(&mut self, mark: Mark) -> Option<u64> {
        let fingerprint = self.take(mark)?;
        let list = Frame::of_row(&(&self.segments, self.tip));
        let file = File::options().write(true).create(true).truncate(false).open(self.folder.join(folder::SEGMENTS));
        let _ = file.and_then(|mut file| file.write_all(&list));
        Some(fingerprint)
    }

    fn read_segments(&mut self, mark: Mark) -> io::Result<u32> {
        let file = File::open(self.folder.join(folder::DB))?;
        let count = segment::count(&file)?;
        self.segments.resize_with(count, || Segment { head: Vec::new(), checksum: 0 });
        for (index, segment) in self.segments.iter_mut().enumerate() {
            let (head, tip) = (read(&file, index, Head::BYTES)?, self.tip.filter(|tip| tip.index == index));
            let is_new = head != segment.head;
            if is_new || tip.is_some() {
                let bytes = read(&file, index, SEGMENT_BYTES)?;
                self.has_seen_damage |= match tip {
                    Some(tip) if !is_new => bytes.get(..tip.used).map(hash) != Some(tip.checksum),
                    _ => !segment.head.is_empty() && age(&head).is_none(),
                };
                *segment = Segment { head, checksum: hash(&bytes) };
            }
        }
        let newest = self.segments.iter().enumerate().max_by_key(|(_, segment)| age(&segment.head));
        if let Some((index, _)) = newest {
            let (bytes, last) = (read(&file, index, SEGMENT_BYTES)?, mark.encode(0));
            let used = memchr::memmem::find(&bytes, &last).map_or(0, |start| start + last.len());
            self.tip = Some(Tip { index, used, checksum: hash(&bytes[..used]) });
        }
        Ok(hash(&self.segments.iter().flat_map(|segment| segment.checksum.to_be_bytes()).collect::<Vec<_>>()))
    }
}

/// Whether each segment is as a checkpoint left it, or is one that sled has gone on to write since.
pub fn only_sled_wrote(folder: &Path) -> bool {
    let compare = || {
        let list = std::fs::read(folder.join(folder::SEGMENTS)).ok()?;
        let (segments, tip): (Vec<Segment>, Option<Tip>) = Frame::row_in(&list)?;
        let (tip, file) = (tip?, File::open(folder.join(folder::DB)).ok()?);
        let newest = age(&segments.get(tip.index)?.head)?;
        for (index, segment) in segments.iter().enumerate() {
            let bytes = read(&file, index, SEGMENT_BYTES).ok()?;
            let is_unchanged = if index == tip.index {
                bytes.get(..tip.used).map(hash) == Some(tip.checksum)
            } else {
                hash(&bytes) == segment.checksum
            };
            // sled uses a free segment again, or cuts it off the end of the file.
            let was_free = bytes.is_empty() || age(&bytes) > Some(newest);
            (is_unchanged || was_free).then_some(())?;
        }
        Some(())
    };
    compare().is_some()
}

fn read_small_files(folder: &Path) -> io::Result<u32> {
    let mut names = folder::sled_files(folder)?.into_iter().filter(|name| name != folder::DB);
    // Each ends in its own CRC-32, which would make another of the whole file a constant.
    names.try_fold(0, |all, name| {
        let [a, b, c, d, ..] = Hash::of(std::fs::read(folder.join(name))?).0;
        Ok(all ^ u32::from_be_bytes([a, b, c, d]))
    })
}

fn age(segment: &[u8]) -> Option<i64> {
    Head::of(segment).map(|head| head.position)
}
