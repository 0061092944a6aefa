//! The keys and values: sled's, under the newer changes that so far only the journal has on disk.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use sled::{Db, IVec};

use super::frame::Frame;
use super::layout::{self, Key};
use super::tally::{Mark, Tally};
use crate::server::store::Result;
use crate::server::store::packing::damaged;

/// Each changed key with its frame, or with `None` if it was removed.
pub type Layer = BTreeMap<Key, Option<IVec>>;

pub struct Tree {
    db: Db,
    /// The changes that a checkpoint is moving into sled.
    moving: Arc<Layer>,
    newer: Layer,
}

impl Tree {
    pub fn new(db: Db, backlog: Layer) -> Self {
        Self { db, moving: Arc::default(), newer: backlog }
    }

    pub fn get(&self, key: impl AsRef<[u8]>) -> Result<Option<IVec>> {
        let key = key.as_ref();
        self.framed(key)?.map(|framed| value_in(key, &framed)).transpose()
    }

    pub fn ascending(&self, keys: Range<Key>) -> impl Iterator<Item = Result<(IVec, IVec)>> {
        self.frames(keys).map(unframed)
    }

    pub fn descending(&self, keys: Range<Key>) -> impl Iterator<Item = Result<(IVec, IVec)>> {
        let (keys, backwards) = (forwards(keys), |one: &[u8], other: &[u8]| other.cmp(one));
        let stored = self.db.range(keys.clone()).rev().map(|pair| Ok(pair?));
        let older = merged(stored, self.moving.range(keys.clone()).rev(), backwards);
        merged(older, self.newer.range(keys).rev(), backwards).map(unframed)
    }

    /// What each key adds to the store's tally.
    pub fn tallies(&self) -> impl Iterator<Item = Result<Tally>> {
        self.frames(layout::all_data()).map(|pair| pair.and_then(|(key, framed)| tally_of(&key, &framed)))
    }

    /// What `key` adds to the store's tally.
    pub fn tally(&self, key: &[u8]) -> Result<Tally> {
        self.framed(key)?.map_or(Ok(Tally::default()), |framed| tally_of(key, &framed))
    }

    /// How far sled itself has come.
    pub fn checkpoint(&self) -> Result<Option<Mark>> {
        let framed = self.db.get(layout::MARK)?;
        Ok(framed.and_then(|framed| Mark::decode(&Frame::decode(&framed)?)).map(|(mark, _)| mark))
    }

    pub fn apply(&mut self, frame: &Frame) {
        self.newer.extend([entry(frame)]);
    }

    /// How many keys have changed since the last checkpoint began.
    pub fn backlog(&self) -> usize {
        self.newer.len()
    }

    /// Gives the backlog to a checkpoint. Reads go on seeing it until [`Self::end_move`].
    pub fn begin_move(&mut self) -> Arc<Layer> {
        self.moving = Arc::new(std::mem::take(&mut self.newer));
        self.moving.clone()
    }

    pub fn end_move(&mut self) {
        self.moving = Arc::default();
    }

    fn framed(&self, key: &[u8]) -> Result<Option<IVec>> {
        match self.newer.get(key).or_else(|| self.moving.get(key)) {
            Some(framed) => Ok(framed.clone()),
            None => Ok(self.db.get(key)?),
        }
    }

    fn frames(&self, keys: Range<Key>) -> impl Iterator<Item = Result<(IVec, IVec)>> {
        let keys = forwards(keys);
        let stored = self.db.range(keys.clone()).map(|pair| Ok(pair?));
        merged(merged(stored, self.moving.range(keys.clone()), Ord::cmp), self.newer.range(keys), Ord::cmp)
    }
}

/// A frame as a [`Layer`] holds it.
pub fn entry(frame: &Frame) -> (Key, Option<IVec>) {
    (frame.key.into(), frame.value.map(|_| frame.bytes.into()))
}

/// A map panics at a range that runs backwards.
fn forwards(keys: Range<Key>) -> Range<Key> {
    keys.start.clone()..keys.end.max(keys.start)
}

fn frame_of<'a>(key: &[u8], framed: &'a [u8]) -> Result<Frame<'a>> {
    Frame::decode(framed).filter(|frame| frame.key == key).ok_or_else(|| damaged("a value in the file db"))
}

fn tally_of(key: &[u8], framed: &[u8]) -> Result<Tally> {
    frame_of(key, framed).map(|frame| Tally::of(&frame))
}

fn value_in(key: &[u8], framed: &IVec) -> Result<IVec> {
    let length = frame_of(key, framed)?.value.unwrap_or_default().len();
    Ok(framed.subslice(framed.len() - length, length))
}

fn unframed(pair: Result<(IVec, IVec)>) -> Result<(IVec, IVec)> {
    let (key, framed) = pair?;
    value_in(&key, &framed).map(|value| (key, value))
}

/// Two runs that are sorted by `compare`, as one in which the newer wins.
fn merged<'a>(
    older: impl Iterator<Item = Result<(IVec, IVec)>>,
    newer: impl Iterator<Item = (&'a Key, &'a Option<IVec>)>,
    compare: fn(&[u8], &[u8]) -> Ordering,
) -> impl Iterator<Item = Result<(IVec, IVec)>> {
    let pairs = older.merge_join_by(newer, move |older, (newer, _)| {
        older.as_ref().map_or(Ordering::Less, |(older, _)| compare(older, newer))
    });
    pairs.filter_map(|pair| match pair {
        EitherOrBoth::Left(older) => Some(older),
        EitherOrBoth::Right((key, value)) | EitherOrBoth::Both(_, (key, value)) => {
            value.clone().map(|value| Ok((key[..].into(), value)))
        }
    })
}
