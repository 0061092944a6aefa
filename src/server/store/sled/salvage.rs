//! Getting the games out of a damaged store, by finding the frames in its files without sled's help.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use super::draft::Draft;
use super::frame::Frame;
use super::journal::Contents;
use super::rows::HeadRow;
use super::segment::SEGMENT_BYTES;
use super::tally::{Mark, Tally};
use super::{folder, layout};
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

/// Puts the newest frame of every key in `draft`, and makes the indexes again.
pub fn read_into(draft: &Draft, folder: &Path, journal: &Contents) -> Result<Losses> {
    let mut scan = Scan { draft, newest_traces: BTreeMap::new(), marks: journal.marks().collect() };
    for segment in segments(folder) {
        Frame::find_all(&segment).try_for_each(|frame| scan.take(&frame))?;
    }
    journal.remains().try_for_each(|frame| scan.take(frame))?;
    scan.finish()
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

struct Scan<'a> {
    draft: &'a Draft,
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
            let db = &self.draft.0;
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
            let framed = self.draft.0.get(layout::head(game))?;
            let head = framed.as_deref().and_then(Frame::decode).and_then(|frame| Some((frame.batch, frame.value?)));
            match head {
                Some((batch, layout::DELETED)) if batch >= newest_trace => {}
                None | Some((_, layout::DELETED)) => losses.lost.push(game),
                Some((batch, head)) => {
                    losses.set_back.extend((batch < newest_trace).then_some(game));
                    let summary = HeadRow::of(head).and_then(|row| row.summary.of(game));
                    let entries = layout::index_entries(&summary.ok_or_else(|| damaged("a game's head"))?);
                    self.draft.extend(entries.into_iter().map(|(key, value)| Ok((key.into(), value.into()))))?;
                }
            }
        }
        Ok(losses)
    }
}
