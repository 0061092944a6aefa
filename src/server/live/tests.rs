use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::format::Format;
use crate::game::{DrawnBy, Game, Record, Secret, Signature, Status};
use crate::json::{self, FromJson};
use crate::replay::Replay;
use crate::testing::{any_rules, read, replay, seat, seeded};
use crate::text::{Lang, Name};
use crate::time::Timestamp;

const NOW: Timestamp = Timestamp::from_millis(1_800_000_000_000);

fn created(setup: Value) -> Decision {
    create(GameId::from_random([7; 20]), &read(setup), Secret([9; 32]), NOW)
}

#[test]
fn a_game_takes_500_joins_and_then_only_claims_of_reserved_seats() {
    let mut now = created(json!({"players": ["Aki", "Ben", {"role": "open"}], "auto_start": false}));
    let join = Command::Join(read(json!({"name": "Chie"})));
    for _ in 0..500 {
        now = decide(&now.game, now.private, &join, NOW).unwrap();
        now = decide(&now.game, now.private, &Command::Leave(Caller::Guest(seat(2)), None), NOW).unwrap();
    }
    assert_eq!(decide(&now.game, now.private, &join, NOW).unwrap_err(), Refusal::TooManyJoins(500));
    assert!(decide(&now.game, now.private, &Command::Claim(read(json!({"name": "Chie"}))), NOW).is_ok());
}

#[test]
fn time_in_a_log_never_runs_backwards() {
    let start = created(json!({"players": 3}));
    let drawn = decide(
        &start.game,
        start.private,
        &Command::Draw(Caller::Host, DrawRequest::default()),
        Timestamp::from_millis(5),
    );
    assert_eq!(drawn.unwrap().events[0].at, NOW);
}

#[test]
fn a_name_with_nothing_visible_is_refused_at_the_door_and_kept_in_a_log() {
    let refusals = |name: &str| {
        let seats = [json!(name), json!({"name": name}), json!({"name": name, "role": "doll"})];
        let seated = seats.map(|seat| Setup::from_json(&json!({"players": ["A", "B", seat]})).is_err());
        (seated, JoinRequest::from_json(&json!({"name": name})).is_err())
    };
    let unseen = ["\u{200b}", "\u{200d} \u{2060}", "\u{3164}", "\u{115f}\u{1160}", "\u{2800}", "\u{fe0f}", "\u{ad}"];
    for name in unseen.into_iter().chain(["\u{feff}", "\u{202e}", "\u{ffa0}", "\u{180e}", "\u{e0041}"]) {
        assert_eq!(refusals(name), ([true; 3], true), "{name:?}");
        assert!(Name::already_clean(&json!(name)).is_ok());
    }
    for name in ["👩\u{200d}👧", "❤\u{fe0f}", "葛\u{e0100}", "a\u{200b}", "🇯🇵", ".", "ー"] {
        assert_eq!(refusals(name), ([false; 3], false), "{name:?}");
        assert_eq!(Name::given(&json!(name)).unwrap().as_str(), name);
    }
}

fn act(before: &Decision, command: &Command) -> Decision {
    decide(&before.game, before.private, command, NOW).unwrap()
}

fn join() -> Command {
    Command::Join(read(json!({"name": "Chie"})))
}

const FREE_SEAT_0: Command = Command::Leave(Caller::Host, Some(0));

#[test]
fn a_kept_seat_waits_for_its_guest_where_another_plays_on_as_a_doll() {
    let freed = |keep_seats| {
        let players = json!([{"role": "open"}, {"role": "doll"}, {"role": "doll"}]);
        let setup = json!({"players": players, "seed": "a", "first": 0, "turn_seconds": 9, "keep_seats": keep_seats});
        act(&act(&created(setup), &join()), &FREE_SEAT_0)
    };
    assert_eq!(freed(false).game.status, Status::Finished);
    let kept = freed(true);
    assert_eq!((kept.events.len(), act(&kept, &join()).game.table), (1, kept.game.table.clone()));

    let maker = |decision: Decision| decision.events[0].fact.drew().map(|drew| (drew.play.seat, drew.by));
    assert_eq!(maker(act(&kept, &Command::Draw(Caller::Host, DrawRequest::default()))), Some((seat(0), DrawnBy::Host)));
    let late = decide(&kept.game, kept.private, &Command::TimeOut, kept.game.deadline().unwrap());
    assert_eq!(maker(late.unwrap()), Some((seat(0), DrawnBy::Timeout)));
}

#[test]
fn only_a_seat_that_had_a_guest_is_kept() {
    let lobby = created(json!({"players": vec![json!({"role": "open"}); 3], "seed": "a", "keep_seats": true}));
    let start = Command::Start(Caller::Host, None);
    assert_eq!(act(&lobby, &start).game.status, Status::Finished);
    let left = act(&act(&lobby, &join()), &FREE_SEAT_0);
    assert_eq!(act(&left, &start).game.in_play().and_then(|table| table.turn()), Some(seat(0)));
}

/// A log in which seat 2 is open, and goes first.
fn log_of(commands: &[Command]) -> Vec<Entry> {
    let setup = json!({"seed": "a", "players": ["Aki", "Ben", {"role": "open"}], "first": 2, "auto_start": false, "auto_dolls": false});
    let mut now = create(GameId::from_random([7; 20]), &read(setup), Secret([9; 32]), Timestamp::EPOCH);
    let mut entries = now.entries.clone();
    for command in commands {
        now = decide(&now.game, now.private, command, Timestamp::EPOCH).unwrap();
        entries.extend(now.entries.clone());
    }
    entries
}

fn stored(log: &[Entry], until: Option<u32>) -> Replay {
    Replay::of_log(Entry::events(log, None).unwrap(), log, until).unwrap()
}

fn join_as(name: &str) -> Command {
    Command::Join(read(json!({"name": name})))
}

#[test]
fn a_draw_belongs_to_whoever_sat_there_then() {
    let guest = Caller::Guest(seat(2));
    let draw = |caller| Command::Draw(caller, DrawRequest::default());
    let (start, leave) = (Command::Start(Caller::Host, None), Command::Leave(guest, None));
    let log = log_of(&[join_as("Chie"), start, draw(guest), leave, draw(Caller::Host), join_as("Dai")]);

    for replay in [stored(&log, None), replay(json!({"events": log}))] {
        assert_eq!(replay.draws().next().unwrap().0, "Chie");
        let (written, transcript) = (json::tree(&replay), replay.transcript(Lang::En));
        assert_eq!(written["script"]["players"], json!(["Aki", "Ben", "Dai"]));
        assert_eq!((&written["steps"][0]["name"], written["steps"][1].get("name")), (&json!("Chie"), None));
        assert!(transcript.contains("1. Chie draws") && transcript.contains("Chie (named)"), "{transcript}");
        assert!(transcript.contains("Dai takes over the seat of Chie."), "{transcript}");
    }
    assert_eq!(json::tree(&stored(&log, Some(1)).script.players), json!(["Aki", "Ben", "Chie"]));
}

#[test]
fn a_guest_who_left_before_the_start_is_not_named() {
    let log = log_of(&[join_as("Chie"), Command::Leave(Caller::Host, Some(2)), Command::Start(Caller::Host, None)]);
    assert_eq!(json::tree(&stored(&log, None).script.players), json!(["Aki", "Ben", "Player 3"]));
}

#[test]
fn only_what_is_new_needs_the_second_format() {
    let format = |rules, keep_seats| {
        created(json!({"players": 3, "rules": rules, "keep_seats": keep_seats})).game.created.format
    };
    let everything = json!({"pack": (1..=100).rev().collect::<Vec<_>>(), "length": 101});
    for old in [everything, json!({"base": "classic", "length": 100}), json!("emperor-draws-again")] {
        assert_eq!((format(old.clone(), false), format(old, true)), (Format::V1, Format::V2));
    }
    for new in ["blue", "quick", "semimaru-comes-last"] {
        assert_eq!(format(json!(new), false), Format::V2);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_log_folds_to_the_live_state_replays_from_its_seed_and_audits(
        rules in any_rules(),
        roles in prop::collection::vec(prop::sample::select(&["player", "player", "doll"]), 3..12),
        seed in prop::option::of("[a-z]{1,8}"),
        choices in prop::collection::vec(0..12_u32, 101),
    ) {
        let players: Vec<_> = roles.iter().map(|role| json!({"name": "N", "role": role})).collect();
        let mut live = created(json!({"players": players, "rules": rules, "seed": seed}));
        let mut entries = live.entries.clone();
        for choice in choices {
            let Some(table) = live.game.in_play() else { break };
            let request = DrawRequest { deck: table.decks.drawable(choice).ok().map(|_| choice), ..DrawRequest::default() };
            live = decide(&live.game, live.private, &Command::Draw(Caller::Host, request), NOW).unwrap();
            entries.extend(live.entries.clone());
        }
        prop_assert_eq!((live.game.status, entries.len()), (Status::Finished, rules.card_count() + 3));

        let events = Entry::events(&entries, None).unwrap();
        prop_assert!(events.iter().zip(&entries).all(|(event, entry)| serde_json_canonicalizer::to_string(event).unwrap() == *entry.body));
        let mut folded = Game::new(live.game.created.clone(), events[0].at, entries[0].hash);
        events.iter().zip(&entries).skip(1).for_each(|(event, entry)| folded.apply(event, entry.hash));
        prop_assert_eq!(&folded, &live.game);

        let from_log = Replay::of_log(events.clone(), &entries, None).unwrap();
        let from_seed = replay(json::tree(&from_log.script));
        let logged = events.iter().filter_map(|event| event.fact.drew()).map(|drew| &drew.play);
        prop_assert!(from_seed.steps.iter().map(|step| &step.play).eq(logged));
        prop_assert_eq!((&from_seed.result, &from_log.result), (&live.game.outcome(), &live.game.outcome()));

        let signature = Signer::new(Secret([1; 32])).sign(&folded.created.game, folded.version, folded.head);
        prop_assert_eq!(Signature::from_json(&json::tree(&signature)), Ok(signature));
        let audit = crate::words::audit(&Record::from_log(&entries, signature).unwrap(), &[signature.key], None);
        prop_assert_eq!(audit.verdict, crate::audit::Verdict::Verified, "{:?}", audit.fault);
    }
}
