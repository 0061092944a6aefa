//! The folder under crashes and damage. What both stores promise is tested in `store/tests.rs`.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use proptest::prelude::*;
use sled::IVec;
use tempfile::TempDir;

use super::fingerprint::Fingerprint;
use super::frame::Frame;
use super::journal::Header;
use super::*;
use crate::testing::seeded;

fn open(path: &Path) -> (tree::Tree, disk::Disk) {
    opening::open(Folder::lock(path).unwrap()).unwrap()
}

fn change(key: u8, value: Option<u8>) -> Changes {
    let mut changes = Changes::default();
    match value {
        Some(value) => changes.put(vec![b'z', key], [value; 3000]),
        None => changes.remove([[b'z', key]]),
    }
    changes
}

#[derive(Clone, Debug)]
enum Step {
    Change(u8, Option<u8>),
    Sync,
    Checkpoint,
    Crash,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        12 => (0..8_u8, any::<Option<u8>>()).prop_map(|(key, value)| Step::Change(key, value)),
        4 => Just(Step::Sync),
        2 => Just(Step::Checkpoint),
        1 => Just(Step::Crash),
    ]
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn it_reads_as_a_plain_map_and_a_crash_keeps_exactly_what_was_synced(
        steps in prop::collection::vec((any_step(), 0..9_u8, 0..9_u8), 80),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (mut tree, mut disk) = open(folder.path());
        let (mut map, mut synced) = ([None; 8], [None; 8]);
        for (step, start, end) in steps {
            match step {
                Step::Change(key, value) => {
                    map[usize::from(key)] = value;
                    disk.change(&mut tree, change(key, value)).unwrap();
                }
                Step::Sync => synced = disk.sync().map(|()| map).unwrap(),
                Step::Checkpoint => {
                    synced = disk.sync().map(|()| map).unwrap();
                    disk.end_checkpoint(&mut tree).and_then(|()| disk.begin_checkpoint(&mut tree)).unwrap();
                }
                Step::Crash => {
                    drop((tree, disk));
                    ((tree, disk), map) = (open(folder.path()), synced);
                }
            }
            let value = |key: u8| map[usize::from(key)].map(|value| IVec::from(vec![value; 3000]));
            prop_assert!((0..8).all(|key| tree.get([b'z', key]) == Ok(value(key))));
            let mut pairs = (start..end).filter_map(|key| Some(Ok(((&[b'z', key]).into(), value(key)?)))).collect_vec();
            prop_assert_eq!(&tree.ascending(vec![b'z', start]..vec![b'z', end]).collect_vec(), &pairs);
            pairs.reverse();
            prop_assert_eq!(tree.descending(vec![b'z', start]..vec![b'z', end]).collect_vec(), pairs);
        }
    }
}

/// A store of several segments, some of them used twice. `meddle` gets its folder before the last checkpoint.
fn closed_store(meddle: impl Fn(&Path)) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let (mut tree, mut disk) = open(folder.path());
    for round in 0..12 {
        (0..40).for_each(|key| disk.change(&mut tree, change(key, Some(round))).unwrap());
        if round == 11 {
            meddle(folder.path());
        }
        disk.sync().and_then(|()| disk.settle(&mut tree)).unwrap();
    }
    disk.close(tree).unwrap();
    folder
}

fn fits_its_fingerprint(folder: &Path) -> bool {
    let (header, _) = Header::decode(&fs::read(folder.join("journal")).unwrap()).unwrap().unwrap();
    header.fingerprint.is_some() && header.fingerprint == Fingerprint::new(folder).take(header.checkpoint)
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    folder::store_files(folder)
        .unwrap()
        .into_iter()
        .map(|name| (name.clone(), fs::read(folder.join(name)).unwrap()))
        .collect()
}

#[test]
fn files_as_they_were_left_need_no_trial_and_any_others_do() {
    let folder = closed_store(|_| ());
    assert!(fits_its_fingerprint(folder.path()));
    drop(SledStore::open(folder.path(), Opening::Prepare).unwrap());
    assert!(fits_its_fingerprint(folder.path()));
    for (name, bytes) in
        files(folder.path()).into_iter().filter(|(name, _)| !["journal", "segments"].contains(&&**name))
    {
        let mut garbled = bytes.clone();
        garbled[bytes.len() / 2] ^= 1;
        fs::write(folder.path().join(&name), garbled).unwrap();
        assert!(!fits_its_fingerprint(folder.path()), "{name}");
        fs::write(folder.path().join(&name), bytes).unwrap();
    }
}

#[test]
fn damage_while_the_store_is_open_does_not_get_into_its_fingerprint() {
    let folder = closed_store(|folder| {
        use std::io::{Seek, SeekFrom, Write};
        let bytes = fs::read(folder.join("db")).unwrap();
        let newest = Frame::find_all(&bytes).filter(|frame| frame.key == layout::MARK).max_by_key(|frame| frame.batch);
        let offset = memchr::memmem::find(&bytes, newest.unwrap().bytes).unwrap();
        let mut db = fs::File::options().write(true).open(folder.join("db")).unwrap();
        db.seek(SeekFrom::Start(offset as u64)).and_then(|_| db.write_all(b"?")).unwrap();
    });
    assert!(!fits_its_fingerprint(folder.path()));
}

#[test]
fn a_checkpoint_that_was_cut_short_is_told_from_damage() {
    let folder = closed_store(|_| ());
    let (db, list) = (folder.path().join("db"), folder.path().join(folder::SEGMENTS));
    let (older_list, (mut tree, mut disk)) = (fs::read(&list).unwrap(), open(folder.path()));
    for key in 0..=255 {
        disk.change(&mut tree, change(key, Some(key))).unwrap();
    }
    disk.sync().and_then(|()| disk.close(tree)).unwrap();
    let newer_list = fs::read(&list).unwrap();
    fs::write(&list, older_list).unwrap();
    assert!(fingerprint::only_sled_wrote(folder.path()));

    fs::write(&list, newer_list).unwrap();
    let bytes = fs::read(&db).unwrap();
    for offset in (30..bytes.len()).step_by(segment::SEGMENT_BYTES) {
        let mut garbled = bytes.clone();
        garbled[offset] ^= 1;
        fs::write(&db, garbled).unwrap();
        assert!(!fingerprint::only_sled_wrote(folder.path()), "at {offset}");
    }
}

#[test]
fn a_value_over_the_limit_reaches_neither_the_journal_nor_a_draft() {
    let with_value_of = |bytes: usize| {
        let mut changes = change(1, Some(1));
        changes.put(b"z".into(), vec![0; bytes]);
        changes
    };
    let folder = tempfile::tempdir().unwrap();
    let ((mut tree, mut disk), draft) = (open(folder.path()), draft::Draft::temporary().unwrap());
    assert!(disk.change(&mut tree, with_value_of(4001)).is_err() && draft.put(with_value_of(4001)).is_err());
    assert_eq!(tree.backlog(), 0);
    assert!(disk.change(&mut tree, with_value_of(4000)).is_ok() && draft.put(with_value_of(4000)).is_ok());
}

#[test]
fn a_newer_store_is_refused_by_name_and_left_as_it_is() {
    let folder = closed_store(|_| ());
    fs::write(folder.path().join("journal"), Frame::encode(0, layout::FORMAT, Some(&[5]))).unwrap();
    let before = files(folder.path());
    let refusal = format!("{:#}", SledStore::open(folder.path(), Opening::Prepare).err().unwrap());
    assert!(refusal.contains("format version 5") && refusal.contains("newer mekuri"), "{refusal}");
    assert!(files(folder.path()) == before);
}

#[test]
fn a_new_store_opens_although_a_thread_of_sled_is_slow_to_let_go_of_it() {
    let folder = tempfile::tempdir().unwrap();
    draft::install(&Folder::lock(folder.path()).unwrap(), |draft| {
        let held = draft.clone();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            drop(held);
        });
        Ok(())
    })
    .unwrap();
    assert_eq!(engine::open(folder.path()).err().map(|error| error.to_string()), None);
}
