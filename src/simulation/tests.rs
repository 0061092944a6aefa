use serde_json::{Value, json};

use super::*;
use crate::json;
use crate::testing::{read, replay};

fn simulate(seating: Value, games: u64) -> Report {
    Simulation::new(Simulation::DEFAULT_SEED, &read(seating), games).unwrap().run()
}

/// Within four standard errors of a figure from 500,000 other games, plus that figure's rounding.
fn assert_agrees(found: f64, expected: f64, rounding: f64, games: u64) {
    let error = (expected * (1.0 - expected) * (1.0 / games as f64 + 1.0 / 500_000.0)).sqrt();
    assert!((found - expected).abs() < 4.0 * error + rounding, "expected about {expected}, found {found}");
}

#[test]
fn it_agrees_with_a_separate_simulation() {
    let games = 30_000;
    let three = simulate(json!({"players": 3, "first": 0}), games);
    assert_agrees(three.tie_rate, 0.036, 0.0005, games);
    assert_agrees(three.all_empty_rate, 0.0124, 0.00005, games);
    let five = simulate(json!({"players": 5, "first": 0}), games);
    assert_agrees(five.tie_rate, 0.0105, 0.00005, games);
    for (&found, expected) in five.win_share.iter().zip([0.197, 0.201, 0.203, 0.201, 0.198]) {
        assert_agrees(found, expected, 0.0005, games);
    }
}

#[test]
fn the_result_is_the_same_for_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| json::compact(&simulate(json!({"players": 4}), 7000)))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn every_figure_follows_from_replaying_the_seeds() {
    follow(&json!({"winner": "fewest", "effects": {"semimaru": [{"do": "reverse"}, {"do": "miss_turn"}]}}), 101);
    follow(&json!({"pack": "blue", "length": 15, "effects": {"priest": [{"do": "forfeit"}]}}), 15);
}

fn follow(rules: &Value, length: usize) {
    let report = simulate(json!({"players": 4, "rules": rules}), 12);
    let (mut shares, mut scores, mut changes) = (vec![0.0; 4], vec![0; 102], vec![0; 102]);
    for game in 0..12 {
        let until = |draws: usize| {
            replay(json!({"players": 4, "rules": rules, "seed": format!("simulation/{game}"), "until": draws}))
        };
        let result = until(length).result.unwrap();
        result.winners.iter().for_each(|seat| shares[seat.index()] += 1.0 / result.winners.len() as f64 / 12.0);
        result.scores.iter().for_each(|&score| scores[usize::from(score)] += 1);
        let is_final_lead = |&draws: &usize| {
            let (table, mut forfeited) = (until(draws).table.unwrap(), Seats::NONE);
            table.forfeited.iter().for_each(|&seat| forfeited.insert(seat));
            let sizes: Vec<_> = table.hands.iter().map(|hand| hand.len() as u8).collect();
            leaders(&sizes, report.rules.0.winner, forfeited).ascending().eq(result.winners.iter().copied())
        };
        changes[(1..=length).rev().take_while(is_final_lead).last().unwrap()] += 1;
    }
    assert!(report.win_share.iter().zip(shares).all(|(found, expected)| (found - expected).abs() < 1e-12));
    assert_eq!((report.scores.histogram, report.last_lead_change.histogram), (scores, changes));
    let Extreme { value, seed } = report.extremes.largest_pot;
    assert_eq!(
        usize::from(replay(json!({"players": 4, "rules": rules, "seed": seed})).result.unwrap().pot_size),
        value
    );
}

#[test]
fn a_run_stops_when_nobody_wants_it() {
    assert!(Simulation::new("s", &read(json!({"players": 3})), 1 << 40).unwrap().run_while(|_| false).is_none());
}
