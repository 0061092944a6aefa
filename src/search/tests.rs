use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::rules::Winner;
use crate::testing::{any_rules, replay, seeded};

fn search(request: Value) -> Search {
    Search::read(request, None).unwrap()
}

fn on_threads(threads: usize, search: &Search) -> Findings {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| search.run())
}

#[test]
fn it_finds_the_first_games_that_a_replay_would_pass_on_any_number_of_threads() {
    let expect = json!({"cards": {"2": "priest"}, "after": {"3": {"turn": 1, "pot_size": {"min": 1}}}});
    let search =
        search(json!({"players": 3, "draws": "43", "finish": true, "until": 5, "expect": expect, "count": 60}));
    let findings = on_threads(1, &search);
    assert!(findings.tried > 2 * SEEDS_PER_CHUNK && findings.rarest.is_none());
    assert_eq!(findings, on_threads(3, &search));

    let script = |game| json!({"seed": format!("find/{game}"), "players": 3, "draws": "43001", "expect": expect});
    let passing = (0..findings.tried).map(script).filter(|script| replay(script.clone()).expectation.unwrap().met);
    let with_snapshot = |mut script: Value| {
        script["snapshot"] = json::tree(&Snapshot::of(&replay(script.clone())));
        script
    };
    assert_eq!(findings.scripts, passing.map(with_snapshot).collect::<Vec<_>>());
}

#[test]
fn it_finds_a_leader_who_loses_everything_on_the_last_draw() {
    let expect = json!({"after": {"-1": {"leaders": [2], "turn": 2}}, "cards": {"-1": "priest"}, "scores": [null, null, 0, null]});
    let mut script = search(json!({"players": 4, "expect": expect})).run().scripts.remove(0);
    let whole = replay(script.clone());
    script["until"] = 100.into();
    let hands: Vec<_> = replay(script).table.unwrap().hands.iter().map(Vec::len).collect();
    assert!([0, 1, 3].iter().all(|&seat| hands[seat] < hands[2]), "{hands:?}");
    let last = &whole.steps[100].play;
    assert_eq!((last.seat.get(), last.kind.word(), whole.result.unwrap().scores[2]), (2, "priest", 0));
}

#[test]
fn giving_up_names_the_rarest_condition_and_keeps_what_was_found() {
    let expect = json!({"cards": {"1": "gentleman", "2": "tengu"}, "after": {"0": {"turn": 0}}});
    let search = search(json!({"players": 3, "expect": expect, "count": 100, "tries": 1500, "prefix": "p"}));
    let second_card = |game| replay(json!({"seed": format!("p/{game}"), "players": 3, "until": 2})).steps[1].play.card;
    let met = (0..1500).filter(|&game| second_card(game).get() == 101).count() as u64;
    let findings = on_threads(2, &search);
    assert_eq!((findings.tried, &findings.rarest), (1500, &Some(Rarest { condition: "cards/2".into(), met })));
    assert!((1..met as usize).contains(&findings.seeds().count()));
    assert_eq!(findings, on_threads(1, &search));
    assert_eq!(search.run_while(|_| false), None);
}

#[test]
fn what_cannot_happen_is_refused_with_its_place() {
    let any = json!({"min": 0});
    let cases = [
        (
            json!({"cards": {"1": "tengu", "9": "tengu"}}),
            "/cards/9",
            "takes 2 cards of the kind tengu, and these rules have 1",
        ),
        (json!({"cards": {"1": 2, "2": 89, "3": "imperial_lady"}}), "/cards/3", "takes 3 cards"),
        (json!({"cards": {"1": 3, "2": 3}}), "/cards/2", "card 3 is turned only once"),
        (json!({"cards": {"101": "lady", "-1": "priest"}}), "/cards/-1", "cards/101 is the same draw"),
        (json!({"after": {"0": {"leaders": [1]}}}), "/after/0/leaders", "other winners"),
        (json!({"after": {"-1": {"leaders": [1], "scores": [51, 9, null]}}}), "/after/-1/leaders", "other winners"),
        (json!({"after": {"-1": {"leaders": [3]}}}), "/after/-1/leaders", "no seat 3"),
        (json!({"scores": [50, 51]}), "/scores", "2 scores for 3 seats"),
        (json!({"scores": [50, 50, {"min": 2}]}), "/scores", "102 cards or more"),
        (json!({"scores": [9, 9, 9], "largest_pot": {"max": 30}}), "/scores", "57 cards at most"),
        (json!({"after": {"4": {"pot_size": 5}}}), "/after/4/pot_size", "4 have been drawn"),
        (json!({"pot_size": 9, "largest_pot": 8}), "/pot_size", "largest_pot"),
        (json!({"after": {"101": {"turn": 0}}}), "/after/101/turn", "after the last card"),
        (json!({"after": {"0": {"turn": 0}}}), "/after/0/turn", "seat 1 is named to go first"),
        (json!({"winners": [3]}), "/winners", "no seat 3"),
        (json!({"winners": []}), "/winners", "has a winner"),
        (json!({"winners": [1, 1]}), "/winners", "twice"),
        (json!({"winners": [0], "scores": [{"max": 5}, {"min": 5}, any]}), "/winners", "other winners"),
        (json!({"winners": [0], "tie": true}), "/tie", "winners says otherwise"),
        (json!({"scores": [5, 5, 9], "tie": true}), "/tie", "scores says otherwise"),
        (json!({"scores": [9, 9, {"max": 9}], "tie": false}), "/tie", "scores says otherwise"),
    ];
    let refusal = |request| Search::read(request, Some(100_000)).unwrap_err().to_string();
    for (expect, place, cause) in cases {
        let said = refusal(json!({"players": 3, "first": 1, "expect": expect}));
        assert!(said.starts_with(&format!("/expect{place}: this cannot happen")) && said.contains(cause), "{said}");
    }
    for (request, cause) in [
        (json!({"players": 3, "rules": "classic", "expect": {"cards": {"1": 101}}}), "play without card 101"),
        (
            json!({"players": 3, "rules": {"pack": [1, 2, 3, 4, 5]}, "expect": {"cards": {"1": "priest"}}}),
            "without priest",
        ),
        (json!({"players": 3, "rules": "quick", "expect": {"cards": {"31": 1}}}), "by these rules has 30"),
        (json!({"players": 3, "rules": "quick", "expect": {"cards": {"-31": 1}}}), "by these rules has 30"),
        (json!({"players": 3, "draws": "04", "expect": {"tie": true}}), "stops after 2 draws; set finish"),
        (json!({"players": 3, "seed": 1, "expect": {"tie": true}}), "/seed: a search finds the seed"),
        (json!({"players": 3, "tries": 100_001, "expect": {"tie": true}}), "/tries: expected a whole number from 1 to"),
        (json!({"players": 3}), "/expect: this is required"),
    ] {
        assert!(refusal(request.clone()).contains(cause), "{}", refusal(request));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn all_that_is_true_of_a_game_is_possible_and_finds_it(rules in any_rules(), prefix in 0..1000u32, part in 0..100usize) {
        let script = json!({"seed": format!("{prefix}/0"), "players": 3, "rules": json::tree(&rules)});
        let table_after = |draws: usize| {
            let mut script = script.clone();
            script["until"] = draws.into();
            replay(script).table.unwrap()
        };
        let (whole, draws) = (replay(script.clone()), part % rules.card_count());
        let (result, table) = (whole.result.unwrap(), table_after(draws));
        let (end, mut cards) = (rules.card_count(), json!({}));
        for (index, step) in whole.steps.iter().enumerate() {
            cards[format!("{}", index + 1)] = json::tree(&step.play.kind);
            cards[format!("-{}", end - index)] = json::tree(&step.play.card);
        }
        let pots = whole.steps.iter().scan(0, |pot, step| {
            for moved in &step.play.transfers {
                *pot = *pot + moved.cards.len() * usize::from(moved.to.is_none())
                    - moved.cards.len() * usize::from(moved.from.is_none());
            }
            Some(*pot)
        });
        let hands: Vec<_> = table.hands.iter().map(Vec::len).collect();
        let contenders: Vec<_> = (0..3).filter(|&seat| table.forfeited.len() == 3 || table.forfeited.iter().all(|out| out.index() != seat)).collect();
        let sizes = contenders.iter().map(|&seat| hands[seat]);
        let best = if rules.winner == Winner::Most { sizes.max() } else { sizes.min() };
        let leaders: Vec<_> = contenders.iter().filter(|&&seat| Some(hands[seat]) == best).collect();
        let expect = json!({
            "scores": result.scores, "winners": result.winners, "tie": result.winners.len() > 1,
            "pot_size": result.pot_size, "largest_pot": pots.max(), "cards": cards,
            "after": {
                draws.to_string(): {"scores": hands, "pot_size": table.pot.len(), "turn": table.turn},
                format!("-{}", end - draws): {"scores": [null, hands[1], null], "leaders": leaders},
            },
        });
        let request = json!({"players": 3, "rules": script["rules"], "expect": expect, "prefix": prefix.to_string(), "tries": 1});
        let findings = search(request).run();
        prop_assert_eq!(findings.rarest, None);
        prop_assert!(replay(findings.scripts[0].clone()).expectation.unwrap().met);
    }
}
