//! What must hold for any file at all, whichever fuzzer made it.

use obousan_mekuri::{Lang, Record, Replay, Rules, Search, Verdict, audit};
use serde_json::{Value, json};
use serde_json_canonicalizer::to_vec as canonical;
use sha2::{Digest, Sha256};

pub const GENUINE: &str = include_str!("../vectors/record.json");

/// Panics if a reader does, if it says something unsafe to print, or if a forgery is verified.
pub fn hold_for(file: &[u8]) {
    read(file);
    // No fuzzer guesses a hash, so mend the chain to reach the checks behind it.
    if let Some(mended) = hashed_again(file) {
        read(&mended);
    }
}

fn read(file: &[u8]) {
    match Record::parse(file) {
        Ok(record) => judge(&record, file),
        Err(error) => assert_printable(&error.to_string()),
    }
    match Replay::parse(file) {
        Ok(replay) => Lang::all().for_each(|lang| assert_printable(&replay.transcript(lang))),
        Err(error) => assert_printable(&error.to_string()),
    }
    if let Err(error) = Search::parse(file) {
        assert_printable(&error.to_string());
    }
    match Rules::parse(file) {
        Ok(rules) => Lang::all().for_each(|lang| assert_printable(&rules.describe(lang).concat())),
        Err(error) => assert_printable(&error.to_string()),
    }
}

fn judge(record: &Record, file: &[u8]) {
    let genuine: Value = serde_json::from_str(GENUINE).unwrap();
    let audit = audit(record, &[genuine["signature"]["key"].as_str().unwrap().parse().unwrap()], None);
    if let Some(fault) = audit.fault {
        assert_printable(&fault.detail);
    }
    if let Ok(Value::Object(mut given)) = serde_json::from_slice(file) {
        given.remove("receipt");
        let is_genuine = canonical(&given).unwrap() == canonical(&genuine).unwrap();
        assert_eq!(audit.verdict == Verdict::Verified, is_genuine, "the verdict was {}", audit.verdict);
    }
}

fn hashed_again(file: &[u8]) -> Option<Vec<u8>> {
    let mut record: Value = serde_json::from_slice(file).ok()?;
    let mut previous = Value::Null;
    for event in record.get_mut("events")?.as_array_mut()?.iter_mut().filter_map(Value::as_object_mut) {
        event.remove("hash");
        previous = const_hex::encode(Sha256::digest(canonical(&json!([previous, event])).ok()?)).into();
        event.insert("hash".into(), previous.clone());
    }
    serde_json::to_vec(&record).ok()
}

fn assert_printable(text: &str) {
    let is_unsafe = |character: char| {
        character != '\n' && character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    assert!(!text.contains(is_unsafe), "{text:?}");
}
