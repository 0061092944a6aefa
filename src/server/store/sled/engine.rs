//! sled, set up so that what it calls stable is on disk.

use std::io::ErrorKind;
use std::path::Path;

use sled::{Db, IVec};

use super::FORMAT_VERSION;
use super::layout;
use super::tally::Mark;
use crate::server::store::{Result, StoreError};

/// sled's unit of space. Its file is a row of these, and no value lies across two.
pub const SEGMENT_BYTES: usize = 512 << 10;
/// sled's resident memory reaches three to five times this.
const CACHE_BYTES: u64 = 8 << 20;
/// Fewer save little more room.
const BYTES_PER_STROKE: usize = 256;

/// With no flusher of its own, sled writes only during a checkpoint.
fn config(folder: &Path) -> sled::Config {
    sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).flush_every_ms(None)
}

pub fn open(folder: &Path) -> Result<Db> {
    #[cfg(target_os = "linux")]
    super::real_sync::turn_on();
    Ok(config(folder).open()?)
}

/// A database that is never synced, and goes with its last handle.
pub fn open_scratch(folder: &Path) -> Result<Db> {
    Ok(config(folder).temporary(true).open()?)
}

/// Sets keys, or with `None` removes them, and has sled free the room that this wastes.
pub fn write(db: &Db, changes: impl Iterator<Item = Result<(impl AsRef<[u8]>, Option<IVec>)>>) -> Result<()> {
    let (broom, mut bytes) = (broom(db)?, 0);
    for change in changes {
        let (key, new) = change?;
        let old = match new.clone() {
            Some(new) => db.insert(key, new),
            None => db.remove(key),
        }?;
        let swept = bytes / BYTES_PER_STROKE;
        bytes += old.iter().chain(&new).map(|value| value.len()).sum::<usize>();
        for stroke in swept..bytes / BYTES_PER_STROKE {
            broom.insert([], &stroke.to_be_bytes())?;
        }
    }
    Ok(())
}

/// With no flusher, sled moves a page out of a half-dead segment only when it rewrites another, which is too
/// seldom. It rewrites a page at its tenth change, and one that holds a single small value costs next to nothing.
pub fn broom(db: &Db) -> Result<sled::Tree> {
    let broom = db.open_tree("broom")?;
    // So that damage to it shows here.
    broom.get([])?;
    Ok(broom)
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
        Self::Unavailable(error.to_string())
    }
}
