use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn mark(batch: u64) -> Mark {
    Mark { batch, ..Mark::default() }
}

fn write(journal: &mut Journal, batch: u64, bytes: usize) {
    [b"a", b"b"].into_iter().for_each(|key| journal.add(&Frame::encode(batch, key, Some(&vec![7; bytes]))));
    journal.sync(mark(batch)).unwrap();
}

/// The batch of each change in the backlog, or `None` for damage.
fn backlog(bytes: &[u8]) -> Option<Vec<u64>> {
    let (_, changes, _) = Contents::read(bytes).unwrap().backlog().ok()?;
    Some(changes.iter().map(|frame| frame.batch).collect())
}

/// A journal of three batches, and where the last one lies.
fn three_batches() -> (Vec<u8>, Range<usize>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut journal = Journal::begin(file.path(), mark(0), None).unwrap();
    let [_, start, end] = [1, 2, 3].map(|batch| {
        write(&mut journal, batch, 9);
        journal.runs[0].room.end as usize
    });
    (std::fs::read(file.path()).unwrap(), start..end)
}

#[test]
fn damage_to_any_acknowledged_byte_is_seen() {
    let (bytes, last) = three_batches();
    assert_eq!(backlog(&bytes), Some(vec![1, 1, 2, 2, 3, 3]));
    let header = 0..Frame::decode(&bytes).unwrap().bytes.len();
    for offset in header.chain(Header::BYTES as usize..last.end) {
        let mut garbled = bytes.clone();
        garbled[offset] ^= 0x10;
        assert_eq!((backlog(&garbled), backlog(&bytes[..offset])), (None, None), "at {offset}");
    }
}

#[test]
fn a_batch_that_a_crash_tore_anywhere_is_dropped_whole() {
    let (mut bytes, last) = three_batches();
    bytes[last.end..].fill(0);
    assert_eq!(backlog(&bytes), Some(vec![1, 1, 2, 2, 3, 3]));
    for offset in last {
        let mut torn = bytes.clone();
        torn[offset] ^= 0x10;
        assert_eq!(backlog(&torn), Some(vec![1, 1, 2, 2]), "at {offset}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn room_is_used_again_but_never_before_its_release(steps in prop::collection::vec((0..4_u8, 0..3000_usize), 150)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut journal = Journal::begin(file.path(), mark(0), None).unwrap();
        let (mut released, mut lap_end, mut written) = (0, None, 0);
        for (step, bytes) in steps {
            match (step, lap_end) {
                (0, None) => {
                    journal.end_lap();
                    lap_end = Some(written);
                }
                (0, Some(batch)) => {
                    journal.release(mark(batch), None).unwrap();
                    (released, lap_end) = (batch, None);
                }
                _ => {
                    written += 1;
                    write(&mut journal, written, bytes);
                }
            }
            let expected = (released + 1..=written).flat_map(|batch| [batch; 2]).collect();
            prop_assert_eq!(backlog(&std::fs::read(file.path()).unwrap()), Some(expected));
        }
        prop_assert_eq!(journal.header.length, GROWTH_BYTES);
    }
}
