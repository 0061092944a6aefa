//! sled, set up so that what it calls stable is on disk.

use std::io::ErrorKind;
use std::path::Path;

use sled::{Db, IVec};

use super::FORMAT_VERSION;
use super::tally::Mark;
use super::{layout, tail};
use crate::server::store::{Result, StoreError};

/// sled's resident memory reaches three to five times this.
const CACHE_BYTES: u64 = 8 << 20;
/// Fewer save little more room.
const BYTES_PER_TRIGGER: usize = 256;

pub const DISK_FULL: &str = "the disk is full. Free some space on it, but delete nothing in the data folder; or move the \
    whole folder to a larger disk. `mekuri export` still works, if its file and TMPDIR are on another disk";

/// With no flusher of its own, sled writes only during a checkpoint.
fn config(folder: &Path) -> sled::Config {
    sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).flush_every_ms(None)
}

pub fn open(folder: &Path) -> Result<Db> {
    #[cfg(target_os = "linux")]
    super::real_sync::turn_on();
    tail::while_opening(folder, || Ok(config(folder).open()?))
}

/// A database that is never synced, and goes with its last handle.
pub fn open_scratch(folder: &Path) -> Result<Db> {
    tail::put_back(folder)?;
    Ok(config(folder).temporary(true).open()?)
}

/// Sets keys, or with `None` removes them, and has sled free the room that this wastes.
pub fn write(db: &Db, changes: impl Iterator<Item = (impl AsRef<[u8]>, Option<IVec>)>) -> Result<()> {
    let (trigger, mut bytes) = (gc_trigger(db)?, 0);
    for (key, new) in changes {
        let old = match new.clone() {
            Some(new) => db.insert(key, new),
            None => db.remove(key),
        }?;
        let done = bytes / BYTES_PER_TRIGGER;
        bytes += old.iter().chain(&new).map(|value| value.len()).sum::<usize>();
        for count in done..bytes / BYTES_PER_TRIGGER {
            trigger.insert([], &count.to_be_bytes())?;
        }
    }
    Ok(())
}

/// A tree whose only use is to make sled collect its garbage.
///
/// With no flusher, sled moves a page out of a half-dead segment only when it rewrites another, which is too
/// seldom. It rewrites a page at its tenth change, and one that holds a single small value costs next to nothing.
pub fn gc_trigger(db: &Db) -> Result<sled::Tree> {
    let trigger = db.open_tree("gc trigger")?;
    // So that damage to it shows here.
    trigger.get([])?;
    Ok(trigger)
}

/// Notes that `db` holds all that `mark` counts, and waits for the disk.
pub fn flush(db: &Db, mark: Mark) -> Result<()> {
    // The one value that is no frame, so that the release before frames can refuse the store by name.
    db.insert(layout::FORMAT, FORMAT_VERSION.to_string().as_str())?;
    db.insert(layout::MARK, mark.encode(0))?;
    db.flush()?;
    Ok(())
}

impl From<sled::Error> for StoreError {
    fn from(error: sled::Error) -> Self {
        match error {
            sled::Error::Io(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
            _ => Self::Damaged(format!("sled cannot read its files ({error})")),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => DISK_FULL.into(),
            // sled hands an error from thread to thread as its debugging form, of which only the kind is fit to show.
            kind if error.to_string().contains("Os {") => kind.to_string(),
            _ => error.to_string(),
        })
    }
}
