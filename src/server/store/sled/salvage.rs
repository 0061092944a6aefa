//! Getting the games out of a damaged store, by finding the frames in its files without sled's help.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use sled::Db;

use super::frame::Frame;
use super::journal::Contents;
use super::rows::HeadRow;
use super::segment::SEGMENT_BYTES;
use super::tally::{Mark, Tally};
use super::tree::{Layer, Tree};
use super::trial::Scratch;
use super::{engine, folder, layout};
use crate::server::live::GameId;
use crate::server::store::Result;
use crate::server::store::packing::damaged;

/// A disk fails to read a block at a time.
const BLOCK_BYTES: usize = 4096;

#[derive(Default)]
pub struct Losses {
    /// What the store had counted, as late as can be read.
    pub counted: Option<Tally>,
    /// Games of which only traces are left.
    pub lost: Vec<GameId>,
    /// Games that were found as they stood before their newest writes.
    pub set_back: BTreeSet<GameId>,
}

/// The newest frame of every key, with the indexes made again, in a database in `scratch`.
pub fn read(folder: &Path, journal: &Contents, scratch: &Scratch) -> Result<(Tree, Losses)> {
    let db = engine::open_scratch(&scratch.0)?;
    let mut scan = Scan { db: &db, newest_traces: BTreeMap::new(), marks: journal.marks().collect() };
    for bytes in segments(folder).chain(blobs(folder)) {
        Frame::find_all(&bytes).try_for_each(|frame| scan.take(&frame))?;
    }
    journal.remains().try_for_each(|frame| scan.take(frame))?;
    let losses = scan.finish()?;
    Ok((Tree::new(db, Layer::new()), losses))
}

/// Whether the file db has any frame, which tells it from one of format 1.
pub fn has_frames(folder: &Path) -> bool {
    segments(folder).any(|segment| Frame::find_all(&segment).next().is_some())
}

/// The bytes of the file db, with zeros for those that cannot be read.
fn segments(folder: &Path) -> impl Iterator<Item = Vec<u8>> {
    File::open(folder.join(folder::DB)).into_iter().flat_map(|mut file| {
        let length = file.metadata().map_or(0, |file| file.len());
        (0..length).step_by(SEGMENT_BYTES).map(move |start| {
            let mut bytes = vec![0; SEGMENT_BYTES.min((length - start) as usize)];
            for (block, offset) in bytes.chunks_mut(BLOCK_BYTES).zip((start..).step_by(BLOCK_BYTES)) {
                let _ = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(block));
            }
            bytes
        })
    })
}

/// The bytes of each blob file that can be read.
fn blobs(folder: &Path) -> impl Iterator<Item = Vec<u8>> {
    let files = folder.join(folder::BLOBS).read_dir().into_iter().flatten().flatten();
    files.filter_map(|file| std::fs::read(file.path()).ok())
}

struct Scan<'a> {
    db: &'a Db,
    /// The last batch known to have written each game.
    newest_traces: BTreeMap<GameId, u64>,
    marks: Vec<Mark>,
}

impl Scan<'_> {
    fn take(&mut self, frame: &Frame) -> Result<()> {
        if let Some(game) = layout::game_written(frame.key).filter(|_| frame.value.is_some()) {
            let newest = self.newest_traces.entry(game).or_default();
            *newest = frame.batch.max(*newest);
        }
        self.marks.extend(Mark::decode(frame).map(|(mark, _)| mark));
        // Removals need no heed: a head says which parts count, and memos expire again.
        if frame.value.is_some() && layout::is_original(frame.key) {
            let db = self.db;
            if db.get(frame.key)?.as_deref().and_then(Frame::decode).is_none_or(|old| old.batch <= frame.batch) {
                db.insert(frame.key, frame.bytes)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Losses> {
        let counted = self.marks.iter().max_by_key(|mark| mark.batch).map(|mark| mark.tally);
        let mut losses = Losses { counted, ..Losses::default() };
        for (game, newest_trace) in self.newest_traces {
            let framed = self.db.get(layout::head(game))?;
            let head = framed.as_deref().and_then(Frame::decode).and_then(|frame| Some((frame.batch, frame.value?)));
            match head {
                Some((batch, layout::DELETED)) if batch >= newest_trace => {}
                None | Some((_, layout::DELETED)) => losses.lost.push(game),
                Some((batch, head)) => {
                    losses.set_back.extend((batch < newest_trace).then_some(game));
                    let summary = HeadRow::of(head).and_then(|row| row.summary.of(game));
                    let entries = layout::index_entries(&summary.ok_or_else(|| damaged("a game's head"))?);
                    for (key, value) in entries {
                        self.db.insert(&key, Frame::encode(0, &key, Some(&value)))?;
                    }
                }
            }
        }
        Ok(losses)
    }
}
