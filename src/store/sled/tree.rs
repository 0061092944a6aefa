//! The keys and values: sled's, under the newer changes that so far only the journal has on disk.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use itertools::{EitherOrBoth, Itertools};
use sled::{Db, IVec, Result};

use super::journal::Journal;
use super::layout::{Change, Key};

/// Reads and writes wait during a checkpoint, so it should be rare, and yet short.
const MAX_BACKLOG_KEYS: usize = 4096;
const MAX_BACKLOG_BYTES: usize = 8 << 20;

pub struct Tree {
    db: Db,
    /// Our own handle on sled's file: its flush calls `sync_file_range`, which a power cut can undo.
    db_file: File,
    journal: Journal,
    newer: BTreeMap<Key, Option<IVec>>,
}

impl Tree {
    /// Takes in what the journal was left holding. Doing that twice does no harm.
    pub fn open(db: Db, folder: &Path) -> Result<Self> {
        let db_file = File::options().write(true).open(folder.join("db"))?;
        let (journal, changes) = Journal::open(&folder.join("journal"))?;
        let mut tree = Self { db, db_file, journal, newer: BTreeMap::new() };
        tree.newer.extend(changes);
        tree.checkpoint()?;
        Ok(tree)
    }

    pub fn get(&self, key: impl AsRef<[u8]>) -> Result<Option<IVec>> {
        self.newer.get(key.as_ref()).map_or_else(|| self.db.get(key), |value| Ok(value.clone()))
    }

    pub fn ascending(&self, keys: Range<Key>) -> impl Iterator<Item = Result<(IVec, IVec)>> {
        let (stored, newer) = self.both(keys);
        merged(stored, newer, Ord::cmp)
    }

    pub fn descending(&self, keys: Range<Key>) -> impl Iterator<Item = Result<(IVec, IVec)>> {
        let (stored, newer) = self.both(keys);
        merged(stored.rev(), newer.rev(), |one, other| other.cmp(one))
    }

    fn both(&self, keys: Range<Key>) -> (sled::Iter, impl DoubleEndedIterator<Item = (&Key, &Option<IVec>)>) {
        // A map panics at a range that runs backwards.
        let keys = keys.start.clone()..keys.end.max(keys.start);
        (self.db.range(keys.clone()), self.newer.range(keys))
    }

    /// Shows the changes at once. They are not on disk until [`Self::sync`].
    pub fn change(&mut self, changes: Vec<Change>) {
        changes.iter().for_each(|change| self.journal.add(change));
        self.newer.extend(changes);
    }

    pub fn sync(&mut self) -> Result<()> {
        Ok(self.journal.sync()?)
    }

    pub fn has_backlog(&self) -> bool {
        !self.newer.is_empty()
    }

    pub fn is_backlog_full(&self) -> bool {
        self.newer.len() >= MAX_BACKLOG_KEYS || self.journal.bytes_in_lap() >= MAX_BACKLOG_BYTES
    }

    /// Moves the synced changes into sled, and lets go of them only when sled has them on disk.
    /// The journal mends a checkpoint that is cut short. A batch is not needed, and would hold
    /// every node that it touches in memory.
    pub fn checkpoint(&mut self) -> Result<()> {
        for (key, value) in std::mem::take(&mut self.newer) {
            match value {
                Some(value) => self.db.insert(key, value),
                None => self.db.remove(key),
            }?;
        }
        self.db.flush()?;
        self.db_file.sync_data()?;
        Ok(self.journal.begin_lap()?)
    }
}

/// Two runs that are sorted by `compare`, as one in which the newer wins.
fn merged<'a>(
    stored: impl Iterator<Item = Result<(IVec, IVec)>>,
    newer: impl Iterator<Item = (&'a Key, &'a Option<IVec>)>,
    compare: fn(&[u8], &[u8]) -> Ordering,
) -> impl Iterator<Item = Result<(IVec, IVec)>> {
    let pairs = stored.merge_join_by(newer, move |stored, (newer, _)| {
        stored.as_ref().map_or(Ordering::Less, |(stored, _)| compare(stored, newer))
    });
    pairs.filter_map(|pair| match pair {
        EitherOrBoth::Left(stored) => Some(stored),
        EitherOrBoth::Right((key, value)) | EitherOrBoth::Both(_, (key, value)) => {
            value.clone().map(|value| Ok((key[..].into(), value)))
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[derive(Clone, Debug)]
    enum Step {
        Change(u8, Option<u8>),
        Sync,
        Checkpoint,
        Crash,
    }

    fn any_step() -> impl Strategy<Value = Step> {
        prop_oneof![
            6 => (0..8_u8, any::<Option<u8>>()).prop_map(|(key, value)| Step::Change(key, value)),
            2 => Just(Step::Sync),
            1 => Just(Step::Checkpoint),
            1 => Just(Step::Crash),
        ]
    }

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn it_reads_as_a_plain_map_and_a_crash_keeps_exactly_what_was_synced(
            steps in prop::collection::vec((any_step(), 0..9_u8, 0..9_u8), 80),
        ) {
            let folder = tempfile::tempdir().unwrap();
            let db = sled::open(folder.path()).unwrap();
            let mut tree = Tree::open(db.clone(), folder.path()).unwrap();
            let (mut map, mut synced) = ([None; 8], [None; 8]);
            for (step, start, end) in steps {
                match step {
                    Step::Change(key, value) => {
                        map[usize::from(key)] = value.map(|value| [value]);
                        tree.change(vec![(vec![key], value.map(|value| (&[value]).into()))]);
                    }
                    Step::Sync => synced = tree.sync().map(|()| map).unwrap(),
                    Step::Checkpoint => synced = tree.sync().and(tree.checkpoint()).map(|()| map).unwrap(),
                    Step::Crash => (tree, map) = (Tree::open(db.clone(), folder.path()).unwrap(), synced),
                }
                let value = |key: u8| map[usize::from(key)].as_ref().map(IVec::from);
                prop_assert!((0..8).all(|key| tree.get([key]) == Ok(value(key))));
                let mut pairs: Vec<_> = (start..end).filter_map(|key| Some(Ok(((&[key]).into(), value(key)?)))).collect();
                prop_assert_eq!(&tree.ascending(vec![start]..vec![end]).collect_vec(), &pairs);
                pairs.reverse();
                prop_assert_eq!(tree.descending(vec![start]..vec![end]).collect_vec(), pairs);
            }
        }
    }
}
