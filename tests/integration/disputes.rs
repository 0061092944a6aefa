//! Forged records, receipts and what is said of them, through the API and the command line alike.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Player, Ran, Server, assert_golden, each, repository, run};

const KEY: &str = "fec1428673f6afe89264b3807344ae8b269d125a503855202687db5a7128579f";
const EXAMPLE: &str = "tests/vectors/record.json";

fn example() -> Value {
    serde_json::from_slice(&std::fs::read(repository(EXAMPLE)).unwrap()).unwrap()
}

fn edited(pointer: &str, value: Value) -> Value {
    let mut record = example();
    *record.pointer_mut(pointer).unwrap() = value;
    record
}

fn saved(folder: &Path, name: &str, value: &Value) -> String {
    std::fs::write(folder.join(name), value.to_string()).unwrap();
    folder.join(name).to_str().unwrap().into()
}

fn top(text: &str) -> String {
    text.lines().take(8).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_forged_seed_gives_no_other_game_and_is_announced() {
    let (server, forged) = (Server::start(&[]), edited("/events/109/seed", json!("x")));
    let [real, replay] = [example(), forged.clone()].map(|record| server.post("/v1/replays", record).ok());
    assert_eq!((&real["audit"]["verdict"], &replay["audit"]["verdict"]), (&json!("untrusted"), &json!("invalid")));
    assert_eq!((&replay["steps"], &replay["result"]), (&real["steps"], &real["result"]));
    assert_eq!(replay["audit"]["fault"]["expected_card"], Value::Null);

    let ran = run(&["replay", "-", "--finish"], forged.to_string());
    let own_check = "            This is the server's own check, so it is only the server's word.\n";
    assert!(ran.code == 1 && ran.out == server.post("/v1/transcripts", forged).text.replace(own_check, ""));
    assert!(top(&ran.out).contains("Audit invalid:") && top(&ran.out).contains("not the one that was promised"));
    assert!(ran.out.ends_with("is only what it claims.\n") && !ran.out.contains("mekuri replay"));
}

#[test]
fn a_game_s_id_is_never_over_draws_that_were_not_made() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3, "seed": "a"}));
    server.act(&host, "/draws", json!({})).ok();
    let record = server.read(&host, "/record");
    let as_it_is = server.post("/v1/transcripts", record.clone()).text;
    assert!(as_it_is.contains(&host.id) && top(&as_it_is).contains("Audit unfinished:"));
    let played_on = server.post("/v1/transcripts?finish=true", record).text;
    assert!(!played_on.contains(&host.id) && top(&played_on).contains("from draw 2 on"), "{played_on}");
}

#[test]
fn a_fault_names_the_draw_and_the_card_that_belonged_there() {
    let (server, events) = (Server::start(&[]), example()["events"].take());
    let draws = events.as_array().unwrap().iter().enumerate().filter(|(_, event)| event["type"] == "drew");
    let (index, thirtieth) = draws.clone().nth(29).unwrap();
    for (card, code) in [(102, "shape"), (101, "chain")] {
        let record = edited(&format!("/events/{index}/card"), json!(card));
        let replay = server.post("/v1/replays?partial=true&lang=ja", record.clone()).ok();
        let fault = &replay["audit"]["fault"];
        assert_eq!(fault, &server.post("/v1/audits?lang=ja", record).ok()["fault"]);
        assert_eq!(json!([fault["code"], fault["draw"], fault["expected_card"]]), json!([code, 30, thirtieth["card"]]));
        assert!(fault["text"].as_str().unwrap().starts_with("30枚目"));
        assert_eq!(replay["steps"].as_array().unwrap().len(), 29);
    }
}

#[test]
fn a_sealed_record_is_replayed_only_when_a_part_will_do() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let card = server.act(&host, "/draws", json!({})).ok()["events"][0]["card"].take();
    let record = server.read(&host, "/record");
    server.post("/v1/replays", record.clone()).assert_problem(422, "invalid_request", "still sealed");
    let replay = server.post("/v1/replays?partial=true", record).ok();
    assert_eq!((each(&replay["steps"], "card"), &replay["script"]["seed"]), (json!([card]), &Value::Null));
}

#[test]
fn a_time_that_a_client_rewrote_is_explained() {
    for at in ["2026-01-02T03:04:05.678000+00:00", "2026-01-02T03:04:05.6Z", "2026-01-02T12:04:05+09:00"] {
        let ran = run(&["verify", "-"], edited("/events/0/at", json!(at)).to_string());
        assert!(ran.code == 1 && ran.out.contains("no sign of cheating"), "{}", ran.out);
    }
    assert!(!run(&["verify", "-"], edited("/events/0/at", json!("soon")).to_string()).out.contains("cheating"));
}

/// The finding, the verdict and the exit code, once the API and the command are seen to agree.
fn held_against(server: &Server, record: &Value, receipt: &Value) -> Value {
    let key = server.get("/v1/keys").ok()["keys"][0]["key"].take();
    let file = saved(server.folder.path(), "receipt.json", receipt);
    let ran = run(&["verify", "-", "--json", "--key", key.as_str().unwrap(), "--receipt", &file], record.to_string());
    let mut both = record.clone();
    both["receipt"] = receipt.clone();
    let reply = server.post("/v1/audits", both);
    assert_eq!(ran.out, reply.text);
    json!([reply.json["receipt"]["finding"], reply.json["verdict"], ran.code])
}

#[test]
fn a_receipt_is_held_against_a_record() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let early = server.read(&host, "/record");
    let receipt = server.act(&host, "/draws", json!({})).ok();
    server.act(&host, "/abandon", json!({})).ok();
    let record = server.read(&host, "/record");

    assert_eq!(held_against(&server, &record, &receipt), json!(["agrees", "verified", 0]));
    assert_eq!(held_against(&server, &record, &server.read(&host, "")), json!(["agrees", "verified", 0]));
    assert_eq!(held_against(&server, &early, &receipt), json!(["stops_short", "unfinished", 3]));
    let another = server.post("/v1/games", json!({"players": 3})).ok();
    assert_eq!(held_against(&server, &record, &another), json!(["other_game", "verified", 3]));

    let (mut forged, mut broken, mut unsigned) = (receipt.clone(), record.clone(), record.clone());
    forged["game"]["head"] = json!("0".repeat(64));
    broken["events"][2]["hash"] = json!("0".repeat(64));
    unsigned["signature"] = Value::Null;
    assert_eq!(held_against(&server, &record, &forged), json!(["forged", "verified", 3]));
    assert_eq!(held_against(&server, &broken, &receipt), json!(["unchecked", "invalid", 1]));
    assert_eq!(held_against(&Server::start(&[]), &unsigned, &receipt), json!(["foreign", "untrusted", 3]));

    run(&["verify", EXAMPLE, "--receipt", "-"], "{}").assert_refused(2, "not a readable receipt: /id");
    run(&["verify", EXAMPLE, EXAMPLE, "--receipt", "-"], "").assert_refused(2, "give one record");
}

#[cfg(unix)]
#[test]
fn a_server_that_signs_two_histories_is_caught() {
    use std::process::Command;

    let mut server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    server.kill();
    let copy = tempfile::tempdir().unwrap();
    assert!(Command::new("cp").arg("-a").arg(server.data()).arg(copy.path()).status().unwrap().success());
    server.restart();
    let draw = |server: &Server, host: &Player, deck: u8| server.act(host, "/draws", json!({"deck": deck})).ok();
    let receipts = [0; 3].map(|deck| draw(&server, &host, deck));

    let restored = Server::start_in(copy, &[]);
    draw(&restored, &host, 1);
    restored.act(&host, "/abandon", json!({})).ok();
    let mut record = restored.read(&host, "/record");
    // The last receipt is for an event after the record's end.
    for receipt in &receipts {
        assert_eq!(held_against(&server, &record, receipt), json!(["two_histories", "invalid", 1]));
    }
    record["signature"] = Value::Null;
    assert_eq!(held_against(&server, &record, &receipts[0]), json!(["disagrees", "invalid", 1]));
}

#[test]
fn many_records_get_a_line_each_and_the_worst_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let forged = saved(folder.path(), "forged.json", &edited("/events/6/deck", json!(1)));
    let verify = |more: &[&str]| run(&[&["verify", "--key", KEY, EXAMPLE], more].concat(), "");
    assert_eq!(verify(&[EXAMPLE]).code, 0);
    let Ran { code, out, .. } = verify(&[&forged]);
    let lines: Vec<_> = out.lines().collect();
    assert!(code == 1 && lines[0].starts_with("verified") && lines[0].contains("Ben wins."), "{out}");
    assert!(lines[1].contains("forged.json: At draw 1 (event 7)") && lines[2] == "1 of 2 records verified", "{out}");

    let Ran { code, out, .. } = verify(&["no-such-file", &forged, "--json"]);
    let audits: Value = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!((code, each(&audits, "file")), (2, json!([EXAMPLE, "no-such-file", forged])));
    assert_eq!(each(&audits, "verdict"), json!(["verified", null, "invalid"]));
}

#[test]
fn reports_and_summaries_are_as_committed() {
    let forged = edited("/events/7/card", json!(11)).to_string();
    for lang in ["en", "ja"] {
        let commands: [&[&str]; 4] = [
            &["verify", EXAMPLE, "--key", KEY],
            &["verify", EXAMPLE],
            &["verify", "-"],
            &["replay", EXAMPLE, "--summary", "--key", KEY],
        ];
        let said = commands.map(|command| run(&[command, &["--lang", lang]].concat(), &forged).out);
        assert_golden(&repository(&format!("tests/golden/disputes.{lang}.txt")), &said.join("\n----\n\n"));
    }
}

/// What each reader says of a game, from its first lines: the API's two transcripts, and three commands.
fn first_words(server: &Server, game: &Player, lang: &str) -> [String; 5] {
    let record = server.read(game, "/record");
    let file = saved(server.folder.path(), "game.json", &record);
    let command = |words: &[&str]| run(&[words, &["--lang", lang]].concat(), "").out;
    let said = [
        server.get(&game.path(&format!("/transcript?lang={lang}"))).text,
        server.post(&format!("/v1/transcripts?lang={lang}"), record).text,
        command(&["verify", &file]),
        command(&["verify", &file, &file]),
        command(&["replay", &file, "--summary"]),
    ];
    said.map(|text| top(&text).replace(' ', ""))
}

#[test]
fn every_reader_says_who_could_have_picked_the_deal() {
    let server = Server::start(&[]);
    let with_guests = json!({"players": ["Aki", {"role": "open"}, {"role": "open"}], "auto_start": false});
    let chosen = server.create(json!({"players": 3, "seed": "2027/25"}));
    let unmixed = server.create(json!({"players": 3}));
    let [by_guest, by_host] = [json!({}), json!({"entropy": "last"})].map(|start| {
        let game = server.create(with_guests.clone());
        server.post(&game.path("/join"), json!({"name": "Ben\u{202e}", "entropy": "plum"})).ok();
        server.post(&game.path("/join"), json!({"name": "Chie"})).ok();
        server.act(&game, "/start", start).ok();
        game
    });
    for (game, deal, english, japanese) in [
        (chosen, "chosen", "Whoever made this game picked the deal", "作った人が札の並びを選びました"),
        (unmixed, "server", "No player could pick the deal. The server's operator", "管理者なら選べました"),
        (by_guest, "players", "if you trust Ben\\u{202e} (2nd seat), who", "Ben\\u{202e}（2番目の席）を信頼"),
        (by_host, "players", "Nobody picked the deal, if you trust the host,", "ホストを信頼できるなら"),
    ] {
        server.act(&game, "/abandon", json!({})).ok();
        for (lang, words) in [("en", english), ("ja", japanese)] {
            let audit = server.read(&game, &format!("/audit?lang={lang}"));
            assert_eq!(json!([audit["verdict"], audit["deal"]]), json!(["verified", deal]));
            assert!(audit["deal_text"].as_str().unwrap().contains(words), "{audit}");
            for said in first_words(&server, &game, lang) {
                assert!(said.contains(&words.replace(' ', "")), "{words}: {said}");
            }
        }
    }
}

#[test]
fn a_chosen_deal_is_counted_apart_and_a_forged_record_vouches_for_no_deal() {
    let server = Server::start(&[]);
    let game = server.create(json!({"players": 3, "seed": "a"}));
    server.act(&game, "/abandon", json!({})).ok();
    let record = server.read(&game, "/record");
    let key = record["signature"]["key"].as_str().unwrap();
    let ran = run(&["verify", "-", EXAMPLE, "--key", KEY, "--key", key], record.to_string());
    assert!(
        ran.code == 0 && ran.out.ends_with("2 of 2 records verified, 1 of them with a chosen deal\n"),
        "{}",
        ran.out
    );

    let forged = edited("/events/7/card", json!(11));
    let audit = server.post("/v1/audits", forged.clone()).ok();
    assert_eq!(json!([audit["deal"], audit["deal_text"]]), json!(["players", null]));
    assert!(!server.post("/v1/transcripts", forged).text.contains("picked the deal"));
}

#[test]
fn a_key_may_be_given_as_the_page_shows_it() {
    let with_key = |command, key| run(&[command, EXAMPLE, "--key", key], "");
    for key in ["fec1 4286 73f6 afe8 9264", "「ＦＥＣ１－4286　73f6-AFE8-9264-b」"] {
        assert_eq!(with_key("verify", key).code, 0);
        assert!(top(&with_key("replay", key).out).contains("Audit verified"));
        assert!(with_key("standings", key).out.contains("Ben"));
    }
    assert_eq!(with_key("verify", "fec1 4286 73f6 afe8 9265").code, 3);
    let too_short = with_key("verify", &KEY[..19]);
    assert!(too_short.code == 2 && too_short.err.contains("or its first 20"), "{}", too_short.err);
}

#[test]
fn a_hash_that_the_record_lacks_may_have_been_mistyped() {
    let ran = run(&["verify", EXAMPLE, "--head", &"0".repeat(64)], "");
    assert!(ran.code == 1 && ran.out.contains("Check each character") && !ran.out.contains("cannot be believed"));
}

#[test]
fn a_three_way_tie_is_a_list() {
    let script = json!({"seed": 1, "players": ["A", "B", "C"], "rules": {"length": 6}});
    let ran = run(&["replay", "-"], format!("{script}\n{script}\n"));
    assert!(ran.out.contains("won by A, B and C"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_stored_game_is_summed_up_with_its_verdict_and_replayed_from_any_draw() {
    let server = Server::start(&[]);
    let host = server.create(json!({"seed": "new-year", "players": vec![json!({"role": "doll"}); 3]}));
    let summary = server.get(&host.path("/transcript?summary=true")).text;
    assert!(top(&summary).contains("Audit verified:") && summary.ends_with("Player 1 wins.\n"), "{summary}");
    let from_seed = server.get("/v1/transcripts?seed=new-year&players=3&summary=true").text;
    assert_eq!(summary.split_once("Players").unwrap().1, from_seed.split_once("Players").unwrap().1);

    let [all, rest] = ["", "&after=99"].map(|after| server.read(&host, &format!("/replay?lang=ja{after}")));
    assert_eq!(rest["steps"].as_array().unwrap(), &all["steps"].as_array().unwrap()[99..]);
    assert!(rest["steps"][0]["text"].as_str().unwrap().contains("がめくったのは"));
    server.get(&host.path("/replay?after=5&until=4")).assert_problem(422, "invalid_request", "0 to 4");
}
