//! Letting sled loose on files that may be damaged. It writes over whatever it cannot make sense of,
//! and may panic or never return, so it gets a copy if there is room for one, and a thread of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{io, panic};

use sled::Db;

use super::engine;
use super::folder::{make_folder, sled_files};
use super::tally::{Mark, Tally};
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

/// An empty folder for copies of a store's files, which goes when this is dropped.
pub struct Scratch(pub PathBuf);

/// The trouble is with the place for a copy, not with the store.
pub const NO_SCRATCH: &str = "the store's files are read from a copy, which cannot be made in";

impl Scratch {
    pub fn at(path: PathBuf) -> Result<Self> {
        make_folder(&path).map_err(|error| no_scratch(&path, &error))?;
        Ok(Self(path))
    }

    pub fn temporary() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("mekuri-").tempdir();
        let folder = folder.map_err(|error| no_scratch(&std::env::temp_dir(), &error))?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(Self(folder.keep()))
    }
}

impl Drop for Scratch {
    /// sled goes on with its open file, and no copy of the secrets is left if the process is killed.
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn no_scratch(path: &Path, error: &io::Error) -> StoreError {
    StoreError::Unavailable(format!(
        "{NO_SCRATCH} {} ({}); set TMPDIR to a folder that can be written to and has room for them",
        path.display(),
        error.kind()
    ))
}

/// Copies sled's files from `folder` to `scratch`, and gives `work` the database that they hold.
pub fn on_a_copy<T: Send + 'static>(
    folder: &Path,
    scratch: Scratch,
    work: impl FnOnce(Db, &Pulse) -> Result<T> + Send + 'static,
) -> Result<T> {
    for name in sled_files(folder)? {
        // `fs::copy` would keep the mode of a write-protected file.
        let mut original = File::open(folder.join(&name))?;
        let copied = File::create(scratch.0.join(name)).and_then(|mut copy| io::copy(&mut original, &mut copy));
        copied.map_err(|error| no_scratch(&scratch.0, &error))?;
    }
    let copy = scratch.0.clone();
    watched(move |pulse| work(engine::open_scratch(&copy)?, pulse))
}

/// The same on the files themselves, for a disk that has no room for a copy.
pub fn in_place<T: Send + 'static>(
    folder: &Path,
    work: impl FnOnce(Db, &Pulse) -> Result<T> + Send + 'static,
) -> Result<T> {
    let folder = folder.to_owned();
    watched(move |pulse| work(engine::open(&folder)?, pulse))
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
