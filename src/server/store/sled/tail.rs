//! Keeping a copy of the end of sled's log while sled opens.
//!
//! sled then erases the segments that its new snapshot does not need, before the snapshot's name is on disk. After a
//! power cut at that moment, it would take an erased segment near the end of its log for the end itself.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::folder::{DB, TAIL, sync_folder, unless_missing};
use super::frame::Frame;
use super::segment::{self, Head, SEGMENT_BYTES};
use crate::server::store::Result;

pub fn while_opening<T>(folder: &Path, open: impl FnOnce() -> Result<T>) -> Result<T> {
    if !put_back(folder)? && !unless_missing(save(folder))? {
        return open();
    }
    let opened = open()?;
    sync_folder(folder)?;
    fs::remove_file(folder.join(TAIL))?;
    sync_folder(folder)?;
    Ok(opened)
}

/// Says whether there was anything to save. sled needs every segment from the last one that it noted as stable, and it
/// never erases the newest.
fn save(folder: &Path) -> io::Result<bool> {
    let db = File::open(folder.join(DB))?;
    let mut heads = Vec::new();
    for index in 0..segment::count(&db)? {
        heads.extend(Head::of(&segment::read(&db, index, Head::BYTES)?).map(|head| (index, head)));
    }
    heads.sort_by_key(|(_, head)| head.position);
    let stable = heads.iter().map(|(_, head)| head.stable).max().unwrap_or_default();
    heads.pop();
    heads.retain(|(_, head)| head.position + SEGMENT_BYTES as i64 > stable);
    if heads.is_empty() {
        return Ok(false);
    }
    let segments = heads.iter().map(|&(index, _)| Ok((index, segment::read(&db, index, SEGMENT_BYTES)?)));
    let segments: Vec<_> = segments.collect::<io::Result<_>>()?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut copy = options.write(true).create(true).truncate(true).open(folder.join(TAIL))?;
    copy.write_all(&Frame::of_row(&segments))?;
    copy.sync_all()?;
    sync_folder(folder).map(|()| true)
}

/// Says whether there was a whole copy. If there is only part of one, sled had not begun.
pub fn put_back(folder: &Path) -> io::Result<bool> {
    let Some(segments) = Frame::row_in::<Vec<(usize, Vec<u8>)>>(&unless_missing(fs::read(folder.join(TAIL)))?) else {
        return Ok(false);
    };
    let mut db = File::options().write(true).open(folder.join(DB))?;
    for (index, bytes) in segments {
        db.seek(SeekFrom::Start(index as u64 * SEGMENT_BYTES as u64))?;
        db.write_all(&bytes)?;
    }
    db.sync_all().map(|()| true)
}

#[cfg(test)]
#[test]
fn a_power_cut_that_loses_the_new_snapshot_and_keeps_the_erasing_loses_nothing() {
    use super::folder::CONF;

    let [folder, with_copy, without] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let open_plainly = |folder: &Path| Ok(sled::Config::new().path(folder).flush_every_ms(None).open()?);
    let (db, mut last) = (open_plainly(folder.path()).unwrap(), 0_u8);
    while folder.path().join(DB).metadata().unwrap().len() < 2 * SEGMENT_BYTES as u64 + 100_000 {
        last += 1;
        db.insert("key", vec![last; 8000]).and_then(|_| db.flush()).unwrap();
    }
    let stopped = tempfile::tempdir().unwrap();
    let copy = |from: &Path, to: &Path, names: &[&str]| {
        for name in names {
            fs::copy(from.join(name), to.join(name)).unwrap();
        }
    };
    copy(folder.path(), stopped.path(), &[DB, CONF]);

    while_opening(stopped.path(), || {
        let db = open_plainly(stopped.path());
        copy(stopped.path(), with_copy.path(), &[DB, CONF, TAIL]);
        copy(stopped.path(), without.path(), &[DB, CONF]);
        db
    })
    .unwrap();
    let is_whole =
        |folder: &Path| super::engine::open(folder).unwrap().get("key").unwrap().is_some_and(|it| it[0] == last);
    assert_eq!([with_copy.path(), without.path()].map(is_whole), [true, false]);
    assert!(!stopped.path().join(TAIL).exists() && !with_copy.path().join(TAIL).exists());
}
