//! Letting sled loose on files that may be damaged. It writes over whatever it cannot make sense of,
//! and may panic or never return, so it gets a copy and a thread of its own.

use std::panic;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::time::Duration;

use sled::Db;

use super::engine;
use super::folder::{make_folder, sled_files};
use super::tally::{Mark, Tally};
use super::tree::{Layer, Tree};
use crate::server::store::{Result, StoreError};

const THREAD: &str = "trial";
/// A read that takes this long is going round in circles.
const PATIENCE: Duration = Duration::from_secs(10);

/// Counts the starts and the ends of reads, so it is odd during one.
#[derive(Default)]
pub struct Pulse(AtomicU64);

impl Pulse {
    pub fn during<T>(&self, read: impl FnOnce() -> T) -> T {
        self.0.fetch_add(1, Ordering::Relaxed);
        let found = read();
        self.0.fetch_add(1, Ordering::Relaxed);
        found
    }

    pub fn over<T>(&self, mut reads: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || self.during(|| reads.next()))
    }
}

/// Copies sled's files from `folder` to `scratch`, and gives `work` the database that they hold.
pub fn on_a_copy<T: Send + 'static>(
    folder: &Path,
    scratch: &Path,
    work: impl FnOnce(Db, &Pulse) -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = copy(folder, scratch).and_then(|()| {
        let scratch = scratch.to_owned();
        watched(move |pulse| work(engine::open_scratch(&scratch)?, pulse))
    });
    // sled goes on with its open file, and no copy of the secrets is left if the process is killed.
    let _ = std::fs::remove_dir_all(scratch);
    outcome
}

fn copy(folder: &Path, scratch: &Path) -> Result<()> {
    let copy_one = |name: &String| std::fs::copy(folder.join(name), scratch.join(name)).map(drop);
    make_folder(scratch).and_then(|()| sled_files(folder)?.iter().try_for_each(copy_one)).map_err(|error| {
        StoreError::Unavailable(format!(
            "its files are tried on a copy, which cannot be made in {}: {error}",
            scratch.display()
        ))
    })
}

fn watched<T: Send + 'static>(work: impl FnOnce(&Pulse) -> Result<T> + Send + 'static) -> Result<T> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() != Some(THREAD) {
                report(panic);
            }
        }));
    });
    let (pulse, (done, outcome)) = (Arc::new(Pulse::default()), mpsc::channel());
    let beating = pulse.clone();
    std::thread::Builder::new().name(THREAD.into()).spawn(move || drop(done.send(work(&beating))))?;
    loop {
        let before = pulse.0.load(Ordering::Relaxed);
        match outcome.recv_timeout(PATIENCE) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) if before.is_multiple_of(2) || before != pulse.0.load(Ordering::Relaxed) => {
            }
            Err(_) => return Err(StoreError::Damaged("sled cannot find its way through the file db".into())),
        }
    }
}

/// The tree of a copy, if with the journal's `backlog` it holds all that was acknowledged and nothing else.
pub fn whole_copy(folder: &Path, scratch: &Path, checkpoint: Mark, backlog: Layer, latest: Mark) -> Result<Tree> {
    on_a_copy(folder, scratch, move |db, pulse| {
        pulse.during(|| engine::broom(&db))?;
        let tree = Tree::new(db, backlog);
        check_age(pulse.during(|| tree.checkpoint())?, checkpoint, latest)?;
        check_tally(pulse.over(tree.tallies()), latest)?;
        Ok(tree)
    })
}

pub fn check_tally(found: impl Iterator<Item = Result<Tally>>, latest: Mark) -> Result<()> {
    if found.sum::<Result<Tally>>()? == latest.tally {
        Ok(())
    } else {
        Err(StoreError::Damaged("the file db does not hold what the file journal has counted".into()))
    }
}

/// sled must be no older than the journal's `checkpoint`, and no newer than its `latest` batch.
pub fn check_age(found: Option<Mark>, checkpoint: Mark, latest: Mark) -> Result<()> {
    let cause = match found {
        Some(found) if found.batch > latest.batch => "the file journal is older than the file db",
        Some(found) if found.batch >= checkpoint.batch => return Ok(()),
        _ => "the file db has lost writes, or is older than the file journal",
    };
    Err(StoreError::Damaged(cause.into()))
}
