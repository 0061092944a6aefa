//! The data folder: who may use it, and replacing its store with another, all or nothing.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;

pub const DB: &str = "db";
pub const JOURNAL: &str = "journal";
pub const CONF: &str = "conf";
/// The checksums of `db`, a segment at a time.
pub const SEGMENTS: &str = "segments";
/// A copy of the end of `db`, which lasts while sled opens.
pub const TAIL: &str = "tail";
/// Where sled puts what is too long for `db`. Only stores of older formats have files in it.
pub const BLOBS: &str = "blobs";
/// The files that an upgrade or a compaction replaced, until the new ones have been checked.
const REPLACED: &str = "replaced";
/// A copy that is being tried, and a store that is being built. Neither outlives its process.
const TRIAL: &str = "trial";
const DRAFT: &str = "draft";
/// A draft that is whole, before and after the old files have made way for it.
const READY: &str = "ready";
const ARRIVING: &str = "arriving";

/// What sled may write while it opens.
pub const WORKING_ROOM: u64 = 16 << 20;

const MOMENT: Duration = Duration::from_millis(50);

/// The right to a data folder.
pub struct Folder {
    pub path: PathBuf,
    _lock: Option<File>,
}

impl Folder {
    /// A server that has just been stopped may hold its locks a moment longer.
    pub fn lock(path: &Path) -> anyhow::Result<Self> {
        let is_taken = |outcome| matches!(outcome, Some(Err(TryLockError::WouldBlock)));
        for _ in 0..20 {
            // sled's lock on `db` is all that tells of an older release, or of another machine on NFS. A shared
            // lock finds it, and is the only kind that NFS gives on a file that is open for reading.
            let [lock, db] = [path, &path.join(DB)].map(|path| File::open(path).ok());
            if !is_taken(lock.as_ref().map(File::try_lock)) && !is_taken(db.as_ref().map(File::try_lock_shared)) {
                let folder = Self { path: path.into(), _lock: lock };
                return Ok(folder.finish_replacing().map(|()| folder)?);
            }
            std::thread::sleep(MOMENT);
        }
        bail!("another mekuri process is using it")
    }

    pub fn has_store(&self) -> bool {
        [DB, JOURNAL, CONF].iter().any(|name| self.path.join(name).exists())
    }

    /// Empty if there is none.
    pub fn read_journal(&self) -> io::Result<Vec<u8>> {
        unless_missing(fs::read(self.path.join(JOURNAL)))
    }

    pub fn has_room_for_a_copy(&self) -> bool {
        store_bytes(&self.path).is_ok_and(|bytes| self.has_room(bytes))
    }

    /// Whether sled could open the store where it is. Even root is held to a write protection.
    pub fn can_be_written(&self) -> bool {
        let is_protected = |path: PathBuf| path.metadata().is_ok_and(|file| file.permissions().readonly());
        ![self.path.clone(), self.path.join(DB)].into_iter().any(is_protected)
            && File::options().write(true).open(self.path.join(DB)).is_ok()
            && self.has_room(0)
    }

    pub fn has_room(&self, bytes: u64) -> bool {
        self.free_bytes().is_ok_and(|free| free >= bytes + WORKING_ROOM)
    }

    pub fn free_bytes(&self) -> io::Result<u64> {
        fs4::available_space(&self.path)
    }

    pub fn has_replaced_files(&self) -> bool {
        self.path.join(REPLACED).exists()
    }

    pub fn remove_replaced_files(&self) -> io::Result<()> {
        self.remove(REPLACED)?;
        sync_folder(&self.path)
    }

    /// Removes the store, and the folder too if that leaves it empty.
    pub fn remove_store(path: &Path) -> io::Result<()> {
        store_files(path)?.iter().try_for_each(|name| fs::remove_file(path.join(name)))?;
        let _ = fs::remove_dir(path.join(BLOBS)).and_then(|()| fs::remove_dir(path));
        Ok(())
    }

    pub fn trial(&self) -> PathBuf {
        self.path.join(TRIAL)
    }

    /// Where to build a store for [`Self::replace_with_draft`].
    pub fn draft(&self) -> io::Result<PathBuf> {
        let draft = self.path.join(DRAFT);
        make_folder(&draft).map(|()| draft)
    }

    /// Removes what a process that was cut short left behind.
    pub fn tidy(&self) -> io::Result<()> {
        [TRIAL, DRAFT].iter().try_for_each(|name| self.remove(name))?;
        names_in(&self.path, is_unfinished_snapshot)?.iter().try_for_each(|name| fs::remove_file(self.path.join(name)))
    }

    fn remove(&self, subfolder: &str) -> io::Result<()> {
        let remove = || unless_missing(fs::remove_dir_all(self.path.join(subfolder)));
        // On Windows a deleted file may stay in its folder while it is open, and sled's threads are slow to close theirs.
        for _ in 0..100 {
            match remove() {
                Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => std::thread::sleep(MOMENT),
                outcome => return outcome,
            }
        }
        remove()
    }

    /// Puts the store's files on disk with their names, and keeps other users from their secrets.
    pub fn secure(&self) -> io::Result<()> {
        secure(&self.path, &self.path)
    }

    pub fn replace_with_draft(&self) -> io::Result<()> {
        secure(&self.path.join(DRAFT), &self.path)?;
        self.remove(REPLACED)?;
        self.rename(DRAFT, READY)?;
        self.finish_replacing()
    }

    /// Each step can be done again after a crash.
    fn finish_replacing(&self) -> io::Result<()> {
        let [ready, arriving, replaced] = [READY, ARRIVING, REPLACED].map(|name| self.path.join(name));
        if ready.exists() {
            if !store_files(&self.path)?.is_empty() {
                move_store(&self.path, &replaced)?;
            }
            self.rename(READY, ARRIVING)?;
        }
        if arriving.exists() {
            move_store(&arriving, &self.path)?;
            self.remove(ARRIVING)?;
        }
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path.join(from), self.path.join(to))?;
        sync_folder(&self.path)
    }
}

/// sled would take one of these for a whole snapshot, and refuse to start.
fn is_unfinished_snapshot(name: &str) -> bool {
    name.starts_with("snap.") && name.ends_with(".generating")
}

fn is_sleds(name: &str) -> bool {
    [DB, CONF, TAIL].contains(&name) || (name.starts_with("snap.") && !is_unfinished_snapshot(name))
}

/// As paths within `folder`.
pub fn sled_files(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = names_in(folder, is_sleds)?;
    let blobs = unless_missing(names_in(&folder.join(BLOBS), |name| name.parse::<u64>().is_ok()))?;
    files.extend(blobs.iter().map(|name| format!("{BLOBS}/{name}")));
    Ok(files)
}

pub fn store_files(folder: &Path) -> io::Result<Vec<String>> {
    Ok([sled_files(folder)?, names_in(folder, |name| [JOURNAL, SEGMENTS].contains(&name))?].concat())
}

pub fn store_bytes(folder: &Path) -> io::Result<u64> {
    store_files(folder)?.iter().map(|name| Ok(folder.join(name).metadata()?.len())).sum()
}

fn names_in(folder: &Path, is_wanted: fn(&str) -> bool) -> io::Result<Vec<String>> {
    let names: io::Result<Vec<_>> = folder.read_dir()?.map(|entry| Ok(entry?.file_name())).collect();
    Ok(names?.into_iter().filter_map(|name| name.into_string().ok()).filter(|name| is_wanted(name)).collect())
}

fn move_store(from: &Path, to: &Path) -> io::Result<()> {
    make_folder(&to.join(BLOBS))?;
    for name in store_files(from)? {
        fs::rename(from.join(&name), to.join(&name))?;
    }
    for folder in [to, from] {
        unless_missing(sync_folder(&folder.join(BLOBS)))?;
        sync_folder(folder)?;
    }
    Ok(())
}

/// The files go to the owner of `home`, so that a command run as root does not lock the server out.
#[cfg_attr(not(unix), expect(unused_variables))]
fn secure(folder: &Path, home: &Path) -> io::Result<()> {
    for name in store_files(folder)? {
        let file = File::options().write(true).open(folder.join(name))?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
            // Only root may give a file away, and only its owner may change its mode.
            let owner = home.join(DB).metadata().or_else(|_| home.metadata())?.uid();
            let _ = fchown(&file, Some(owner), None);
            let _ = file.set_permissions(fs::Permissions::from_mode(0o600));
        }
        file.sync_all()?;
    }
    sync_folder(folder)
}

/// Makes a folder that only its owner can enter, and that a power cut will not take away.
pub fn make_folder(path: &Path) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&path)?;
    path.ancestors().skip(1).take(missing).try_for_each(sync_folder)
}

/// Puts the names in a folder on disk. One that may be entered but not read cannot be synced.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
        folder => folder?.sync_all(),
    }
}

pub fn unless_missing<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(error) })
}
