//! Doors for the benchmarks and the fuzzer. No part of the public API: any release may change them.

use std::hint::black_box;

use serde_json::json;

use crate::audit::{Verdict, audit};
use crate::deal::Deal;
use crate::game::{Entry, Hash, Record, ReplayRequest};
use crate::json::{self, FromJson};
use crate::printable::is_unprintable;
use crate::rules::default_rules;
use crate::simulation::Simulation;
use crate::text::Lang;
use crate::transcript::transcript;

/// The hash and the shuffle of each seed, and nothing else.
pub fn deal(seeds: &[String], seats: usize) {
    let rules = default_rules();
    for seed in seeds {
        black_box(Deal::new(seed, &rules, seats));
    }
}

/// Whole games with their statistics, on the current rayon pool.
pub fn simulate(games: usize, seats: usize) {
    let simulation = Simulation::read(&json!({"players": seats, "games": games}), u64::MAX).expect("a sound request");
    black_box(simulation.run(|_| true));
}

/// Reads bytes as `verify` and `replay` do, and panics if a promise about foreign files is broken.
pub fn read_foreign_file(bytes: &[u8]) {
    let check =
        |text: &str| assert!(!text.contains(|character| character != '\n' && is_unprintable(character)), "{text:?}");
    let value = match json::parse(bytes) {
        Ok(value) => value,
        Err(error) => return check(&error.to_string()),
    };
    match Record::read(value.clone()) {
        Ok(mut record) => {
            // No fuzzer guesses a hash, so mend the chain to reach the checks behind it.
            let mut previous = None;
            for event in &mut record.events {
                let Ok(entry) = Entry::from_json(event) else { break };
                previous = Some(Hash::chained(previous, &entry.body));
                event["hash"] = json::tree(&previous);
            }
            let audit = audit(&record, &[], None);
            assert_ne!(audit.verdict, Verdict::Verified);
            audit.fault.inspect(|fault| check(&fault.detail));
        }
        Err(mistake) => check(&mistake.to_string()),
    }
    match ReplayRequest::read(value).and_then(|request| Ok(request.play()?)) {
        Ok(replay) => [Lang::En, Lang::Ja].into_iter().for_each(|lang| check(&transcript(&replay, lang))),
        Err(error) => check(&error.to_string()),
    }
}
