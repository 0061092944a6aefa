use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::format::Format;
use crate::json::Mistake;
use crate::testing::{any_rules, seeded};

fn resolve(value: Value) -> Result<Arc<Rules>, Mistake> {
    FromJson::from_json(&value)
}

#[test]
fn the_name_is_derived() {
    assert_eq!(resolve(json!({})).unwrap().name, "obousan");
    assert_eq!(resolve(json!({"base": "classic", "decks": 1, "tengu": null})).unwrap().name, "classic");
    assert_eq!(resolve(json!({"decks": 4})).unwrap().name, "custom");
    let lady =
        json!([{"do": "move", "from": "pot", "to": "self"}, {"do": "draw_again", "if": "pot_empty", "count": 1}]);
    assert_eq!(resolve(json!({"effects": {"lady": lady}})).unwrap().name, "obousan");
}

#[test]
fn a_mistake_has_its_pointer_and_the_values_that_would_do() {
    let cases = [
        (json!("modern"), "", "obousan, classic"),
        (json!({"deks": 3}), "/deks", "decks"),
        (json!({"decks": 11}), "/decks", "from 1 to 10"),
        (json!({"name": "ours", "decks": 3}), "/name", "\"custom\""),
        (json!({"cards": {"010": []}}), "/cards/010", "from 1 to 101"),
        (json!({"base": "classic", "cards": {"101": []}}), "/cards/101", "1 to 100"),
        (json!({"effects": {"monk": []}}), "/effects/monk", "priest"),
        (json!({"effects": {"lady": [{"do": "jump"}]}}), "/effects/lady/0/do", "miss_turn"),
        (
            json!({"effects": {"lady": [{"do": "move", "from": "pot", "to": "others"}]}}),
            "/effects/lady/0/to",
            "self, left",
        ),
        (json!({"effects": {"lady": [{"do": "reverse", "count": 2}]}}), "/effects/lady/0/count", "unknown"),
        (json!({"effects": {"lady": vec![json!({"do": "reverse"}); 9]}}), "/effects/lady", "at most 8"),
        (json!({"base": "modern"}), "/base", "archers-reverse"),
        (json!({"pack": "red"}), "/pack", "blue, pink"),
        (json!({"pack": []}), "/pack", "at least one"),
        (json!({"pack": [1, 2, 3, 2]}), "/pack/3", "card 2 is repeated"),
        (json!({"pack": [1, 0]}), "/pack/1", "from 1 to 100, found 0"),
        (json!({"pack": [1, 101]}), "/pack/1", "Tengu"),
        (json!({"pack": [1, 2, 3]}), "/pack", "fewer cards (4) than decks (5)"),
        (json!({"length": 4}), "/length", "fewer cards (4) than decks (5)"),
        (json!({"base": "classic", "length": 101}), "/length", "at most 100"),
        (json!({"base": "blue", "length": 22}), "/length", "at most 21"),
        (json!({"pack": "blue", "cards": {"1": []}}), "/cards/1", "card 1 is not in play"),
    ];
    for (rules, pointer, hint) in cases {
        let mistake = resolve(rules).unwrap_err();
        assert_eq!(mistake.pointer, pointer);
        assert!(mistake.problem.contains(hint), "{mistake}");
    }
}

#[test]
fn a_pack_resolves_to_an_ascending_list() {
    let pack = |pack| json::tree(&resolve(json!({"pack": pack})).unwrap())["pack"].clone();
    assert_eq!(pack(json!([9, 100, 1, 10])), json!([1, 9, 10, 100]));
    assert_eq!(
        pack(json!("blue")),
        json!([3, 5, 6, 12, 14, 24, 30, 31, 50, 57, 61, 62, 69, 70, 74, 75, 76, 82, 91, 100])
    );
}

#[test]
fn a_ready_rule_as_a_base_passes_on_all_that_still_applies() {
    let archers = resolve(json!({"base": "archers-reverse", "pack": [1, 2, 11, 17, 20], "cards": {"17": []}})).unwrap();
    assert_eq!(json::tree(&archers.cards), json!({"11": [{"do": "reverse"}], "17": []}));
    assert_eq!(resolve(json!({"base": "quick", "decks": 2})).unwrap().card_count(), 30);
    assert_eq!(resolve(json!({"base": "quick", "pack": "blue"})), resolve(json!("blue")));
    assert_eq!(resolve(json!({"base": "quick", "length": 101})).unwrap().name, "obousan");
    assert_eq!(resolve(json!({"pack": (1..=100).rev().collect::<Vec<_>>(), "length": 101})), Ok(default_rules()));
    for name in Rules::names() {
        assert_eq!(resolve(json!({"base": name})), resolve(json!(name)));
    }
}

#[test]
fn several_names_give_all_their_changes_however_they_are_typed() {
    let archers = json::tree(&HouseRule::ArchersReverse.rules().cards);
    let written_out = resolve(json!({"base": "semimaru-takes-all", "cards": archers, "length": 30})).unwrap();
    for names in [
        "semimaru-takes-all,archers-reverse,quick",
        " Ｑｕｉｃｋ、archers-reverse ，obousan,quick, semimaru-takes-all,",
    ] {
        assert_eq!(resolve(json!(names)).unwrap(), written_out);
        assert_eq!(resolve(json!({"base": names})).unwrap(), written_out);
    }
    assert_eq!(resolve(json!("fewest-wins,classic")), resolve(json!({"base": "classic", "winner": "fewest"})));
}

#[test]
fn two_names_that_change_the_same_thing_are_both_named() {
    for (names, said) in [
        ("semimaru-misses-turn,blue,semimaru-takes-all", "semimaru-takes-all and semimaru-misses-turn both change"),
        ("imperial-tax,lady-draws-again", "lady-draws-again and imperial-tax both change the effects of imperial_lady"),
        ("pink,blue", "blue and pink both change the poems in play"),
        ("classic,obousan", "obousan and classic both change"),
        ("emperor-draws-again,classic", "classic and emperor-draws-again both change"),
        ("blue,archer", "found \"archer\""),
        (" , ", "expected obousan"),
        ("rules/ours.json", "send the object that is in the file"),
    ] {
        let mistake = resolve(json!(names)).unwrap_err();
        assert!(mistake.problem.contains(said), "{mistake}");
    }
}

#[test]
fn rules_know_the_ready_rules_that_make_them_up() {
    for (rules, names) in [
        (json!("obousan"), json!([])),
        (json!("classic"), json!([])),
        (json!({"length": 30}), json!(["quick"])),
        (json!("blue,archers-reverse,semimaru-takes-all"), json!(["semimaru-takes-all", "archers-reverse", "blue"])),
        (json!("archers-reverse,pink,quick"), json!(["pink"])),
        (json!("semimaru-takes-all,classic"), json!(["classic", "semimaru-takes-all"])),
        (json!({"base": "quick", "decks": 4}), json!(null)),
        (json!({"cards": {"11": [{"do": "reverse"}]}}), json!(null)),
    ] {
        assert_eq!(json!(resolve(rules.clone()).unwrap().house_rules()), names, "{rules}");
    }
}

#[test]
fn any_two_names_are_found_again_in_the_rules_of_a_log() {
    for (one, other) in Rules::names().flat_map(|one| Rules::names().map(move |other| (one, other))) {
        let Some(rules) = Rules::named(&format!("{one},{other}")).filter(|rules| rules.preset().is_none()) else {
            continue;
        };
        let logged = Format::NEWEST.read_rules(&json::tree(&rules)).unwrap();
        assert_eq!(Rules::named(&logged.house_rules().unwrap().join(",")), Some(rules));
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn resolved_rules_and_their_short_form_resolve_to_themselves(rules in any_rules()) {
        prop_assert_eq!(&resolve(json::tree(&rules)).unwrap(), &rules);
        prop_assert_eq!(&resolve(json::tree(&rules.as_changes())).unwrap(), &rules);
        prop_assert_eq!(&Format::NEWEST.read_rules(&json::tree(&rules)).unwrap(), &rules);
    }
}
