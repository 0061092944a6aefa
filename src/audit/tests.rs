use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::audit;
use crate::json;
use crate::replay::ReplayRequest;
use crate::testing::{assert_includes, read, seeded, vectors};
use crate::text::Lang;

fn example() -> Value {
    json::parse(include_bytes!("../../tests/vectors/record.json")).unwrap()
}

fn judge(record: Value) -> Option<Audit> {
    let key = read(json!("fec1428673f6afe89264b3807344ae8b269d125a503855202687db5a7128579f"));
    Record::read(record).ok().map(|record| audit(&record, &[key], None))
}

fn hash_again(record: &mut Value) {
    let mut previous = None;
    for event in record["events"].as_array_mut().unwrap().iter_mut().filter_map(Value::as_object_mut) {
        event.remove("hash");
        previous = Some(Hash::chained(previous, &json::canonical(&*event)));
        event.insert("hash".into(), json::tree(&previous));
    }
}

#[test]
fn the_audit_vectors_pass() {
    for case in vectors("audits") {
        let record = Record::read(case["record"].clone()).unwrap();
        let mut found = json::tree(&audit(&record, &[read(case["key"].clone())], read(case["head"].clone())));
        if let Some(fault) = found["fault"].as_object_mut() {
            let detail = fault.remove("detail").unwrap();
            assert!(detail.as_str().unwrap().len() > 20, "{detail}");
        }
        for (member, expected) in case["audit"].as_object().unwrap() {
            assert_includes(&found[member], expected, &format!("{member} of {}", case["about"]));
        }
    }
}

#[test]
fn the_example_is_verified_only_for_those_who_trust_its_key() {
    assert_eq!(judge(example()).unwrap().verdict, Verdict::Verified);
    assert_eq!(audit(&Record::read(example()).unwrap(), &[], None).verdict, Verdict::Untrusted);
}

#[test]
fn a_forgery_that_is_hashed_again_is_caught_where_it_stands() {
    let cases = [
        ("/events/0/first", json!(4), 1, "shape: /first: expected one of the 4 seats, found 4"),
        ("/events/0/rules/decks", json!(11), 1, "shape: /rules/decks: expected a whole number from 1 to 10, found 11"),
        ("/events/0/seats/0/name", json!(" Aki"), 1, "shape: /seats/0/name: expected text that is trimmed and in NFC"),
        ("/events/0/rules/decks", json!(4), 1, "rules: name once resolved: expected \"custom\", found \"obousan\""),
        ("/events/0/first", json!(1), 6, "sequence: the first player: expected 1, found 0"),
        ("/events/0/turn_seconds", json!(31), 51, "sequence: expected no time-out before 2026-01-02T03:05:54.678Z"),
        ("/events/1/seat", json!(0), 2, "sequence: the role of seat 0: expected open, found player"),
        ("/events/6/deck", json!(7), 7, "sequence: expected a deck with cards, but there is no deck 7"),
        ("/events/6/defaulted", json!(true), 7, "sequence: the default deck: expected 0, found 2"),
        ("/events/7/by", json!("host"), 8, "sequence: who made this draw: expected guest, found host"),
        ("/events/68/entropy", json!("late"), 69, "sequence: expected no entropy"),
        ("/events/1/entropy", json!("pear"), 110, "commitment: the seed that the secret and the entropies give"),
        ("/events/5/first", json!(1), 6, "deal: the seed's lot for the first player: expected 0, found 1"),
        ("/events/6/next", json!(2), 7, "outcome: next by the rules: expected 1, found 2"),
        ("/events/109/winners", json!([0]), 110, "outcome: winners by the rules: expected [3], found [0]"),
        ("/signature/key", json!("ab"), 110, "signature: /signature/key: expected 64 lower-case hex digits"),
    ];
    for (pointer, value, seq, expected) in cases {
        let mut record = example();
        *record.pointer_mut(pointer).unwrap() = value;
        hash_again(&mut record);
        let fault = judge(record).unwrap().fault.unwrap();
        let found = format!("{}: {}", fault.code, fault.detail);
        assert!(fault.seq == seq && found.starts_with(expected), "{pointer}: event {}: {found}", fault.seq);
    }
}

#[test]
fn with_no_seed_yet_a_card_drawn_twice_is_caught() {
    let mut record = example();
    record["events"].as_array_mut().unwrap().truncate(9);
    record["events"][8]["card"] = json!(32);
    hash_again(&mut record);
    let fault = judge(record).unwrap().fault.unwrap();
    assert_eq!((fault.seq, fault.code), (9, FaultCode::Deal));
}

#[test]
fn what_cannot_be_judged_gets_no_verdict() {
    let mut newer = example();
    newer["events"][0]["format"] = json!("mekuri/99");
    for record in [json!([]), json!({}), json!({"events": []}), json!({"events": {"0": 1}}), newer] {
        assert!(judge(record).is_none());
    }
}

fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(name, inner)| pointers(inner, format!("{at}/{name}"), found))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, inner)| pointers(inner, format!("{at}/{index}"), found))
        }
        _ => {}
    }
    found.push(at);
}

fn nearby(value: &Value) -> Value {
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::Number(number) => json!(number.as_u64().unwrap() ^ 1),
        Value::String(text) => {
            json!(format!("{}{}", &text[..text.floor_char_boundary(text.len() - 1)], u8::from(text.ends_with('0'))))
        }
        Value::Array(items) if !items.is_empty() => json!(items[1..]),
        _ => json!(0),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_changed_value_is_ever_verified(
        target: prop::sample::Index,
        replacement in prop::option::of(prop::sample::select(vec![json!(null), json!(3), json!("host"), json!("\u{1b}[2J"), json!([])])),
        is_hashed_again: bool,
    ) {
        let (original, mut targets) = (example(), Vec::new());
        pointers(&original, String::new(), &mut targets);
        targets.retain(|pointer| pointer.starts_with("/events/") || pointer.starts_with("/signature"));
        let mut record = original.clone();
        let value = record.pointer_mut(&targets[target.index(targets.len())]).unwrap();
        *value = replacement.unwrap_or_else(|| nearby(value));
        if is_hashed_again {
            hash_again(&mut record);
        }
        prop_assume!(record != original);

        if let Some(audit) = judge(record.clone()) {
            prop_assert_ne!(audit.verdict, Verdict::Verified);
            prop_assert!(!audit.fault.is_some_and(|fault| fault.detail.contains(char::is_control)));
        }
        if let Some(replay) = ReplayRequest::read_with(record.clone(), true).ok().and_then(|request| request.play().ok()) {
            let logged = record["events"].as_array().unwrap().iter().filter(|event| event["type"] == "drew");
            prop_assert!(replay.steps.len() <= logged.clone().count());
            replay.steps.iter().zip(logged).for_each(|(step, event)| assert_includes(event, &json::tree(&step.play), "a draw"));
            let (record, audit) = (&Record::read(record).unwrap(), replay.audit().unwrap());
            let report = audit.report(record, Lang::Ja);
            for text in [replay.transcript(Lang::En), replay.summary(Lang::En), report] {
                prop_assert!(!text.contains('\x1b'), "an escape reached the terminal");
            }
        }
    }
}
