//! A change's way to the disk: into the journal now, and into sled with the next checkpoint, which
//! has a thread of its own so that no read or write waits for it.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use sled::Db;

use super::changes::Changes;
use super::engine;
use super::fingerprint::Fingerprint;
use super::folder::{Folder, JOURNAL};
use super::frame::Frame;
use super::journal::Journal;
use super::tally::{Mark, Tally};
use super::tree::{Layer, Tree};
use crate::server::store::{Result, StoreError};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);
const LOOK_INTERVAL: Duration = Duration::from_millis(5);
/// A backlog this large gets its checkpoint early. At four times this, writes wait for the one before.
const FULL_BACKLOG_BYTES: usize = 8 << 20;

pub struct Disk {
    journal: Journal,
    /// The last batch that was synced.
    batch: u64,
    tally: Tally,
    backlog_bytes: usize,
    /// `None` while there is no backlog.
    checkpoint_at: Option<Instant>,
    /// `None` during a checkpoint, which has it.
    mover: Option<Mover>,
    checkpoint: Option<JoinHandle<Result<Checkpoint>>>,
    folder: Folder,
}

struct Mover {
    db: Db,
    fingerprint: Fingerprint,
}

struct Checkpoint {
    mover: Mover,
    mark: Mark,
    fingerprint: Option<u64>,
}

impl Mover {
    /// The journal mends a move that is cut short. One of sled's batches is not needed, and would
    /// hold every node that it touches in memory.
    fn run(mut self, changes: &Layer, mark: Mark) -> Result<Checkpoint> {
        engine::write(&self.db, changes.iter().map(|(key, framed)| (key, framed.clone())))?;
        engine::flush(&self.db, mark)?;
        Ok(Checkpoint { fingerprint: self.fingerprint.take_and_save(mark), mover: self, mark })
    }
}

impl Disk {
    /// Moves `backlog`, which leads to `mark`, into sled, and empties the journal that held it.
    pub fn open(folder: Folder, db: Db, backlog: &Layer, mark: Mark) -> Result<Self> {
        let Checkpoint { mover, fingerprint, .. } =
            Mover { db, fingerprint: Fingerprint::new(&folder.path) }.run(backlog, mark)?;
        Ok(Self {
            journal: Journal::begin(&folder.path.join(JOURNAL), mark, fingerprint)?,
            batch: mark.batch,
            tally: mark.tally,
            backlog_bytes: 0,
            checkpoint_at: None,
            mover: Some(mover),
            checkpoint: None,
            folder,
        })
    }

    /// Shows the changes in `tree` at once. They are not on disk until [`Self::sync`].
    pub fn change(&mut self, tree: &mut Tree, changes: Changes) -> Result<()> {
        let replaced = changes.keys().map(|key| tree.tally(key)).sum::<Result<_>>()?;
        let frames = changes.into_frames(self.batch + 1)?;
        self.tally = self.tally - replaced;
        for bytes in frames {
            let frame = Frame::decode(&bytes).expect("it was just encoded");
            self.tally = self.tally + Tally::of(&frame);
            self.journal.add(&bytes);
            tree.apply(&frame);
        }
        Ok(())
    }

    pub fn sync(&mut self) -> Result<()> {
        if self.journal.has_changes() {
            self.batch += 1;
            self.backlog_bytes += self.journal.sync(self.mark())?;
            self.checkpoint_at.get_or_insert_with(|| Instant::now() + CHECKPOINT_INTERVAL);
        }
        Ok(())
    }

    /// How soon to call [`Self::keep_up`] if no write comes. `None` when there is nothing to do.
    pub fn patience(&self) -> Option<Duration> {
        let until_checkpoint = || self.checkpoint_at.map(|at| at.saturating_duration_since(Instant::now()));
        self.checkpoint.as_ref().map(|_| LOOK_INTERVAL).or_else(until_checkpoint)
    }

    pub fn keep_up(&mut self, tree: &mut Tree) -> Result<()> {
        if self.checkpoint.as_ref().is_some_and(JoinHandle::is_finished) || self.backlog_bytes >= 4 * FULL_BACKLOG_BYTES
        {
            self.end_checkpoint(tree)?;
        }
        if self.checkpoint_at.is_some_and(|at| at <= Instant::now()) || self.backlog_bytes >= FULL_BACKLOG_BYTES {
            self.begin_checkpoint(tree)?;
        }
        Ok(())
    }

    /// Waits until sled has every change on disk.
    pub fn settle(&mut self, tree: &mut Tree) -> Result<()> {
        self.end_checkpoint(tree)?;
        if tree.backlog() > 0 {
            self.begin_checkpoint(tree)?;
        }
        self.end_checkpoint(tree)
    }

    /// Leaves an empty journal, and files that the next start can open without a trial.
    pub fn close(mut self, mut tree: Tree) -> Result<()> {
        self.settle(&mut tree)?;
        let mark = self.mark();
        // sled's last handle must go first, since it may still be shortening its file.
        drop(tree);
        let fingerprint = self.mover.map(|mover| mover.fingerprint).and_then(|mut files| files.take(mark));
        Journal::begin(&self.folder.path.join(JOURNAL), mark, fingerprint)?;
        Ok(())
    }

    /// For a store that was just opened, and is about to be replaced.
    pub fn into_folder(self) -> (Mark, Folder) {
        (self.mark(), self.folder)
    }

    fn mark(&self) -> Mark {
        Mark { batch: self.batch, tally: self.tally }
    }

    pub fn begin_checkpoint(&mut self, tree: &mut Tree) -> Result<()> {
        let Some(mover) = self.mover.take() else { return Ok(()) };
        let (changes, mark) = (tree.begin_move(), self.mark());
        self.checkpoint =
            Some(std::thread::Builder::new().name("checkpoint".into()).spawn(move || mover.run(&changes, mark))?);
        (self.backlog_bytes, self.checkpoint_at) = (0, None);
        self.journal.end_lap();
        Ok(())
    }

    pub fn end_checkpoint(&mut self, tree: &mut Tree) -> Result<()> {
        let Some(thread) = self.checkpoint.take() else { return Ok(()) };
        let done = thread.join().unwrap_or_else(|_| Err(StoreError::Unavailable("sled has failed".into())))?;
        self.mover = Some(done.mover);
        tree.end_move();
        Ok(self.journal.release(done.mark, done.fingerprint)?)
    }
}
