//! A short, seeded run of the fuzzer: sound files, damaged at random. `scripts/fuzz.sh` does a long one.

mod promises;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// A whole record, its opening (where most kinds of event are), a script and some rules.
fn sound_files() -> Vec<Value> {
    let record: Value = serde_json::from_str(promises::GENUINE).unwrap();
    let events = record["events"].as_array().unwrap();
    let opening = json!({"events": ([&events[..9], &events[events.len() - 1..]].concat())});
    let mut script: Value = serde_json::from_str(include_str!("../../scripts/games/house-rules.json")).unwrap();
    script["until"] = 9.into();
    vec![opening.clone(), opening.clone(), opening, script["rules"].clone(), script, record]
}

/// The format's own words, and the edges of its ranges.
fn edges() -> Vec<Value> {
    let words = json!(["", "open", "guest", "left", "started", "drew", "pot", "leader", "\u{1b}[2J", "\u{202e}"]);
    let others = json!([null, true, 0, 1, 3, 4, 9, 10, 49, 50, 101, 102, 256, -1, 0.5, 4_294_967_295_u32, [], {}]);
    [words, others].iter().filter_map(Value::as_array).flatten().cloned().collect()
}

#[derive(Clone, Debug)]
enum Damage {
    Replace(Value),
    Remove,
    Repeat,
}

/// Follows `path` as far as it goes, and damages what it finds there.
fn damage(value: &mut Value, path: &[Index], how: &Damage) {
    match (path, how, value) {
        ([last], Damage::Remove, Value::Array(items)) if !items.is_empty() => {
            drop(items.remove(last.index(items.len())))
        }
        ([last], Damage::Repeat, Value::Array(items)) if !items.is_empty() => {
            let index = last.index(items.len());
            items.insert(index, items[index].clone());
        }
        ([next, rest @ ..], _, Value::Array(items)) if !items.is_empty() => damage(next.get_mut(items), rest, how),
        ([next, rest @ ..], _, Value::Object(members)) if !members.is_empty() => {
            let name = members.keys().nth(next.index(members.len())).unwrap().clone();
            match (rest, how) {
                ([], Damage::Remove) => drop(members.remove(&name)),
                _ => damage(&mut members[&name], rest, how),
            }
        }
        (_, Damage::Replace(edge), value) => *value = edge.clone(),
        (_, Damage::Remove | Damage::Repeat, _) => {}
    }
}

fn any_damage() -> impl Strategy<Value = (Vec<Index>, Damage)> {
    let how = prop_oneof![
        4 => select(edges()).prop_map(Damage::Replace),
        1 => Just(Damage::Remove),
        1 => Just(Damage::Repeat),
    ];
    (prop::collection::vec(any::<Index>(), 2..7), how)
}

#[test]
fn sound_files_keep_the_promises() {
    sound_files().iter().for_each(|file| promises::hold_for(file.to_string().as_bytes()));
}

/// Any one number may name a seat or a deck that the game lacks.
#[test]
fn so_does_a_log_with_any_one_number_changed() {
    let opening = sound_files().remove(0);
    for (index, event) in opening["events"].as_array().unwrap().iter().enumerate() {
        for (name, _) in event.as_object().unwrap().iter().filter(|(_, value)| value.is_number()) {
            let mut file = opening.clone();
            file["events"][index][name] = 9.into();
            promises::hold_for(file.to_string().as_bytes());
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 250, rng_seed: RngSeed::Fixed(101), failure_persistence: None, ..Config::default() })]

    #[test]
    fn so_do_files_with_damaged_values(mut file in select(sound_files()), damages in prop::collection::vec(any_damage(), 1..3)) {
        damages.iter().for_each(|(path, how)| damage(&mut file, path, how));
        promises::hold_for(file.to_string().as_bytes());
    }

    #[test]
    fn so_do_files_with_a_damaged_byte(file in select(sound_files()), position: Index, byte: u8, is_cut_there: bool) {
        let mut bytes = file.to_string().into_bytes();
        let position = position.index(bytes.len());
        bytes[position] = byte;
        promises::hold_for(if is_cut_there { &bytes[..=position] } else { &bytes });
    }
}
