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
use super::folder::{BLOBS, make_folder, sled_files, store_bytes};
use super::tally::{Mark, Tally};
use crate::server::store::{Result, StoreError};

const THREAD: &str = "trial";
/// A read that takes this long is going round in circles.
const PATIENCE: Duration = Duration::from_secs(10);
/// sled gives no sign of life as it opens, when it may read all of its file and wait for a busy disk.
const PATIENCE_AT_OPENING: Duration = Duration::from_secs(30);
const SLOWEST_BYTES_PER_SECOND: u64 = 1 << 20;

/// Counts the signs of progress.
#[derive(Default)]
pub struct Pulse(AtomicU64);

impl Pulse {
    pub fn beat(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn over<T>(&self, reads: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        reads.inspect(|_| self.beat())
    }

    fn beats(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// An empty folder for copies of a store's files, which goes when this is dropped. A database outlives it only if it
/// has no long values: for those sled opens blob files by name, and hangs if their folder is gone.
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

pub fn no_scratch(path: &Path, error: &io::Error) -> StoreError {
    StoreError::Unavailable(format!(
        "{NO_SCRATCH} {} ({}); set TMPDIR to a folder that can be written to and has room for them",
        path.display(),
        error.kind()
    ))
}

/// Copies sled's files from `folder` to `scratch`, and gives `work` the database that they hold.
pub fn on_a_copy<T: Send + 'static>(
    folder: &Path,
    scratch: &Scratch,
    work: impl FnOnce(Db, &Pulse) -> Result<T> + Send + 'static,
) -> Result<T> {
    fs::create_dir(scratch.0.join(BLOBS)).map_err(|error| no_scratch(&scratch.0, &error))?;
    for name in sled_files(folder)? {
        // `fs::copy` would keep the mode of a write-protected file.
        let mut original = File::open(folder.join(&name))?;
        let copied = File::create(scratch.0.join(name)).and_then(|mut copy| io::copy(&mut original, &mut copy));
        copied.map_err(|error| no_scratch(&scratch.0, &error))?;
    }
    let copy = scratch.0.clone();
    watched(store_bytes(folder)?, move |pulse| work(engine::open_scratch(&copy)?, pulse))
}

/// The same on the files themselves, for a disk that has no room for a copy.
pub fn in_place<T: Send + 'static>(
    folder: &Path,
    work: impl FnOnce(Db, &Pulse) -> Result<T> + Send + 'static,
) -> Result<T> {
    let folder = folder.to_owned();
    watched(store_bytes(&folder)?, move |pulse| work(engine::open(&folder)?, pulse))
}

/// Gives up on `work`, which opens a store of so many `bytes`, once its pulse has stopped.
fn watched<T: Send + 'static>(bytes: u64, work: impl FnOnce(&Pulse) -> Result<T> + Send + 'static) -> Result<T> {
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
    let at_opening = PATIENCE_AT_OPENING + Duration::from_secs(bytes / SLOWEST_BYTES_PER_SECOND);
    loop {
        let before = pulse.beats();
        match outcome.recv_timeout(if before == 0 { at_opening } else { PATIENCE }) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) if pulse.beats() != before => {}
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
