use proptest::prelude::*;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::table::Table;
use crate::testing::{any_rules, replay, seeded};

#[test]
fn a_forfeit_is_told_beside_the_result() {
    let game = replay(json!({"seed": "new-year", "players": 3, "rules": "semimaru-comes-last"}));
    let out = game.table().unwrap().forfeited[0].get() + 1;
    assert!(game.summary(Lang::En).ends_with(&format!("wins. Player {out} had forfeited.\n")));
}

#[test]
fn namesakes_are_told_apart_wherever_they_are_named() {
    let game = replay(json!({"seed": "new-year", "players": ["Aki", "Ben", "Aki"]}));
    let steps: String = game.steps.iter().map(|step| step.text.as_str()).collect();
    let transcript = game.transcript(Lang::En);
    for text in [&steps, transcript.split("To replay").next().unwrap(), &game.summary(Lang::En)] {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let [first, third, all] = ["Aki (1st seat)", "Aki (3rd seat)", "Aki "].map(|name| text.matches(name).count());
        assert!(first > 0 && third > 0 && first + third == all && !text.contains("Ben (2nd"), "{text}");
    }
}

#[test]
fn a_deck_is_given_both_ways() {
    let game = replay(json!({"seed": 1, "players": 3, "first": 0, "draws": "3"}));
    assert!(game.transcript(Lang::En).contains("1. Player 1 draws from the 4th deck [index 3]"));
    assert!(game.transcript(Lang::Ja).contains("4番目の山［インデックス3］"));
}

#[test]
fn a_full_width_seed_is_pointed_out() {
    let game = |seed| replay(json!({"seed": seed, "players": 3, "draws": "0"}));
    assert_eq!(game("４２").notes, ["The seed has full-width characters. It is not \"42\", which gives another deal."]);
    assert!(game("４２").transcript(Lang::Ja).contains("全角"));
    assert!(game("42").notes.is_empty() && game("さくら").notes.is_empty());
}

#[test]
fn a_seed_in_capitals_is_pointed_out() {
    let notes = |seed: &str| replay(json!({"seed": seed, "players": 3, "draws": "0"})).notes;
    let note =
        |plain| [format!("Capitals and spaces count in a seed. It is not \"{plain}\", which gives another deal.")];
    let sealed = "e25bbcd6".repeat(8);
    assert_eq!(notes("NEW-YEAR"), note("new-year"));
    assert_eq!(notes(&sealed.replacen('e', "E", 1)), note(&sealed));
    assert_eq!(notes(&sealed.replace("d6", "d6 ")), note(&sealed));
    assert!(notes(&sealed).is_empty() && notes("New Year").is_empty());
}

#[test]
fn a_draw_that_moved_no_card_does_not_decide_a_tie() {
    let game = replay(json!({"seed": 12, "players": 3, "rules": {"length": 10}}));
    assert_eq!(game.outcome().unwrap().scores, [4, 0, 4]);
    assert!(!game.summary(Lang::En).contains("turns a lady"), "{}", game.summary(Lang::En));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_summary_fits_a_screen(seed: u32, players in 3..=50, lang in prop::sample::select(&[Lang::En, Lang::Ja][..])) {
        let summary = replay(json!({"seed": seed, "players": players})).summary(lang);
        prop_assert!(summary.lines().count() <= 24 && summary.lines().all(|line| line.width() <= 80), "{summary}");
    }

    #[test]
    fn the_lead_is_taken_for_good_where_a_summary_says(seed: u32, rules in any_rules()) {
        let script = json!({"seed": seed, "players": 3, "rules": rules.as_changes()});
        let game = replay(script.clone());
        let leaders_after = |draws: usize| {
            let mut table = Table::start(&rules, 3, game.steps[0].play.seat);
            game.steps[..draws].iter().for_each(|step| drop(table.play(&rules, step.play.deck, step.play.card)));
            crate::table::leaders(&table.scores(), rules.winner, table.forfeited).ascending().collect::<Vec<_>>()
        };
        let winners = &game.outcome().unwrap().winners;
        prop_assume!(winners.len() == 1);
        let lead = turning_points::of(&game).into_iter().find(|point| point.takes_the_lead.is_some()).unwrap().index;
        prop_assert_ne!(&leaders_after(lead), winners);
        prop_assert!((lead + 1..=game.steps.len()).all(|draws| leaders_after(draws) == *winners));
    }
}
