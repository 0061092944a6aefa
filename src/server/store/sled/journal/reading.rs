//! What a journal was left holding.

use std::collections::BTreeMap;

use super::Header;
use crate::server::store::sled::frame::Frame;
use crate::server::store::sled::layout;
use crate::server::store::sled::tally::Mark;
use crate::server::store::{Result, StoreError};

pub struct Contents<'a> {
    header: Option<Header>,
    format: Option<u32>,
    length: u64,
    /// All that is left of each batch, but for one that a crash cut short.
    batches: BTreeMap<u64, Batch<'a>>,
}

#[derive(Default)]
struct Batch<'a> {
    changes: Vec<Frame<'a>>,
    mark: Option<(Mark, usize)>,
    is_sealed: bool,
}

impl Batch<'_> {
    fn mark_if_whole(&self) -> Option<Mark> {
        self.mark.filter(|&(_, changes)| changes == self.changes.len()).map(|(mark, _)| mark)
    }
}

impl<'a> Contents<'a> {
    pub fn read(journal: &'a [u8]) -> anyhow::Result<Self> {
        let mut batches = BTreeMap::<_, Batch>::new();
        for frame in Frame::find_all(journal).filter(|frame| frame.key != layout::FORMAT) {
            let batch = batches.entry(frame.batch).or_default();
            match frame.key {
                layout::MARK => batch.mark = Mark::decode(&frame),
                layout::SEAL => batch.is_sealed = true,
                _ => batch.changes.push(frame),
            }
        }
        if let Some(last) =
            batches.last_entry().filter(|last| !last.get().is_sealed && last.get().mark_if_whole().is_none())
        {
            // It was begun, so the one before it was synced.
            let before = last.remove_entry().0.saturating_sub(1);
            batches.entry(before).or_default();
        }
        let (header, format) = Header::decode(journal)?.unzip();
        Ok(Self { header, format, length: journal.len() as u64, batches })
    }

    pub fn format(&self) -> Option<u32> {
        self.format
    }

    /// The header, the changes since its checkpoint, oldest first, and where they lead. An error if any may be missing.
    pub fn backlog(&self) -> Result<(Header, Vec<Frame<'a>>, Mark)> {
        let damaged = |cause: &str| StoreError::Damaged(format!("the file journal {cause}"));
        let header = self.header.ok_or_else(|| damaged("is missing, or its header is broken"))?;
        if self.length < header.length {
            return Err(damaged("has lost its end"));
        }
        let (mut changes, mut mark) = (Vec::new(), header.checkpoint);
        for (_, batch) in self.batches.range(mark.batch + 1..) {
            let next = batch.mark_if_whole().filter(|next| next.batch == mark.batch + 1);
            mark = next.ok_or_else(|| damaged("has lost an acknowledged write"))?;
            changes.extend(&batch.changes);
        }
        Ok((header, changes, mark))
    }

    /// Every change that can still be read, oldest first, whatever is missing round it.
    pub fn remains(&self) -> impl Iterator<Item = &Frame<'a>> {
        self.batches.values().flat_map(|batch| &batch.changes)
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let ends = self.batches.values().filter_map(|batch| Some(batch.mark?.0));
        ends.chain(self.header.map(|header| header.checkpoint))
    }
}
