//! Finding scripts, running a folder of them, recording and comparing them, and playing them live.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Server, each, repository, run};

pub fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

pub fn folder_of(files: &[(&str, String)]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let path = folder.path().to_str().unwrap().to_owned();
    (folder, path)
}

pub fn new_year(more: Value) -> Value {
    let mut script = json!({"seed": "new-year", "players": ["Aki", "Ben", "Chie"]});
    script.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    script
}

#[test]
fn a_script_that_was_found_replays_and_plays_live_as_expected() {
    let server = Server::start(&[]);
    let wanted = json!({
        "name": "Semimaru, then a tie", "players": ["Aki", "Ben", {"role": "doll"}], "count": 2,
        "rules": {"base": "semimaru-comes-last", "pack": [1, 2, 8, 9, 10, 11, 12], "length": 6},
        "expect": {"cards": {"1": "semimaru"}, "tie": true},
    });
    let findings = server.post("/v1/searches", wanted.clone());
    assert_eq!(run(&["find", "-", "--json", "--threads", "3"], wanted.to_string()).out, findings.text);
    let found = run(&["find", "-"], wanted.to_string());
    assert_eq!((found.code, found.out.lines().map(parsed).collect()), (0, findings.ok()["scripts"].take()));
    assert_eq!(found.out.lines().count(), 2);
    for script in found.out.lines() {
        let replay = parsed(&run(&["replay", "-", "--json"], script).out);
        assert_eq!((&replay["expectation"]["met"], &replay["script"]["name"]), (&json!(true), &wanted["name"]));
        assert_eq!(replay["result"]["winners"].as_array().unwrap().len(), 2);
        assert_eq!(server.post("/v1/games", parsed(script)).ok()["game"]["result"], replay["result"]);
    }
}

#[test]
fn a_search_gives_up_with_its_reason_and_refuses_what_cannot_happen() {
    let server = Server::start(&[]);
    let rare = json!({"players": 3, "tries": 40, "expect": {"cards": {"1": "gentleman"}, "scores": [34, 34, 33]}});
    let gave_up = json!({"scripts": [], "tried": 40, "rarest": {"condition": "scores", "met": 0}});
    assert_eq!(server.post("/v1/searches", rare.clone()).ok(), gave_up);
    run(&["find", "-", "--tries", "３０"], rare.to_string())
        .assert_refused(1, "after 30 seeds, with 0 of 1 found. The rarest condition was scores, which held in 0");
    run(&["find", "-", "--count", "101"], rare.to_string()).assert_refused(2, "--count: expected a whole number");

    let two_tengu = json!({"players": 3, "expect": {"cards": {"1": "tengu", "2": 101}}});
    run(&["find", "-"], two_tengu.to_string()).assert_refused(2, "/expect/cards/2: this cannot happen");
    server.post("/v1/searches", two_tengu).assert_problem(422, "invalid_request", "cannot happen");
}

#[test]
fn a_live_game_takes_every_example_script_and_stops_where_it_is_told() {
    let server = Server::start(&[]);
    for file in repository("scripts/games").read_dir().unwrap() {
        server.call("POST", "/v1/games", &[], fs::read(file.unwrap().path()).unwrap()).ok();
    }
    let drawn = |more| server.post("/v1/games", new_year(more)).ok()["game"]["table"]["drawn"].take();
    assert_eq!(drawn(json!({"name": "n", "lang": "ja", "expect": {"tie": true}})), 0);
    assert_eq!(drawn(json!({"until": 99})), 99);
    assert_eq!(drawn(json!({"draws": "0413", "until": 2})), 2);
    assert_eq!(drawn(json!({"draws": "0413", "finish": true})), 101);
    server.post("/v1/games", new_year(json!({"draws": "04", "until": 3}))).assert_problem(
        422,
        "invalid_request",
        "0 to 2",
    );
    for sealed in [json!({"players": 3, "until": 1}), json!({"players": 3, "expect": {"tie": true}})] {
        server.post("/v1/games", sealed).assert_problem(422, "invalid_request", "needs a chosen seed");
    }
}

#[test]
fn a_folder_is_a_suite_in_text_json_and_junit() {
    let record = fs::read_to_string(repository("tests/vectors/record.json")).unwrap();
    let (_kept, folder) = folder_of(&[
        ("a.json", new_year(json!({"name": "<Aki> & \"co\"", "expect": {"winners": [0]}})).to_string()),
        (
            "b.JSON",
            new_year(json!({"draws": "0", "finish": true, "until": 1, "expect": {"cards": {"1": 1}}})).to_string(),
        ),
        ("c/broken.json", "// soon".into()),
        ("c/forged.json", record.replace("Aki", "Eve")),
        ("d.json", new_year(json!({"until": 2})).to_string()),
        ("._a.json", "\0".into()),
        ("README.md", "Not a script".into()),
    ]);
    let report = format!("{folder}/reports/junit.xml");
    let ran = run(&["replay", &folder, "--junit", &report], "");
    let lines: Vec<_> = ran.out.lines().map(|line| line.replace(&folder, "")).collect();
    assert_eq!(lines[0], "ok     /a.json (<Aki> & \"co\"): scores [86, 8, 7], won by Aki");
    assert_eq!(lines[2].trim(), "cards/1: expected card 1, found card 10 (semimaru)");
    assert_eq!(lines[3], "INVALID /c/forged.json: it fails its audit");
    assert_eq!(lines.last().unwrap(), "5 files: 1 ok, 1 played, 1 MISSED, 1 INVALID, 1 UNREADABLE");
    ran.assert_refused(2, "broken.json: not valid JSON at line 1 column 1: JSON has no comments");

    let report = fs::read_to_string(report).unwrap().replace(&folder, "");
    let times: Vec<_> = report.split(" time=").skip(1).map(|rest| rest.split('"').nth(1).unwrap()).collect();
    assert!(times.len() == 7 && times.iter().all(|seconds| seconds.parse::<f64>().is_ok()), "{report}");
    let report = times.iter().fold(report.clone(), |report, time| report.replace(&format!("time=\"{time}\""), "time="));
    for part in [
        r#"<testsuite name="mekuri replay" tests="5" failures="2" errors="1" time="#,
        r#"<testcase name="&lt;Aki&gt; &amp; &quot;co&quot;" classname="/a.json" file="/a.json" time=></testcase>"#,
        r#"file="/b.JSON" time=><failure message="cards/1: expected card 1, found card 10 (semimaru)">"#,
        r#"file="/c/broken.json" time=><error message="not valid JSON"#,
    ] {
        assert!(report.contains(part), "{report}");
    }

    let lines: Value = run(&["replay", &folder, "--json"], "").out.replace(&folder, "").lines().map(parsed).collect();
    assert_eq!(each(&lines, "file"), json!(["/a.json", "/b.JSON", "/c/broken.json", "/c/forged.json", "/d.json"]));
    assert!(lines[2]["error"].is_string() && lines[0]["expectation"]["met"] == true && lines[0].get("error").is_none());

    assert_eq!(run(&["replay", &format!("{folder}/c/forged.json")], "").code, 1);
    run(&["replay", &format!("{folder}/reports")], "").assert_refused(2, "no .json file");
    let script = format!("{folder}/a.json");
    assert_eq!(run(&["replay", "--junit", &script, &format!("{folder}/d.json")], "").code, 2);
    assert_eq!(run(&["replay", &script], "").code, 0);
}

#[test]
fn replay_takes_all_that_find_prints() {
    let wish = json!({"players": 3, "expect": {"cards": {"-1": "priest"}}}).to_string();
    let found = run(&["find", "-", "--count", "3"], &wish).out;
    let indented: String = found.lines().map(|script| format!("{:#}\r\n", parsed(script))).collect();
    for scripts in [&found, &indented, &run(&["find", "-", "--count", "3", "--json"], &wish).out] {
        let ran = run(&["replay", "-"], scripts);
        let labels: Vec<_> = ran.out.lines().map(|line| line.split(':').next().unwrap()).collect();
        assert_eq!(labels, ["ok     standard input #1", "ok     standard input #2", "ok     standard input #3"]);
        assert_eq!(ran.code, 0);
    }
    let lines: Value = run(&["replay", "-", "--json"], &found).out.lines().map(parsed).collect();
    assert_eq!(each(&lines, "number"), json!([1, 2, 3]));
    run(&["replay", "-", "--record"], &found).assert_refused(2, "one game");

    let (_kept, folder) = folder_of(&[("found.jsonl", format!("{{}}\n{found}"))]);
    let ran = run(&["replay", &folder], "");
    ran.assert_refused(2, "found.jsonl #1: /players");
    assert!(ran.out.ends_with("4 games: 3 ok, 1 UNREADABLE\n"), "{}", ran.out);
}

#[test]
fn a_recorded_script_is_a_sound_record_of_the_same_game_on_every_run() {
    let players = json!(["Aki", {"role": "doll"}, {"role": "open"}]);
    for (more, ending) in [
        (json!({"players": players, "draws": "0413", "finish": true}), json!("finished")),
        (json!({"rules": {"base": "semimaru-comes-last", "pack": "blue"}, "until": 5}), Value::Null),
    ] {
        let script = new_year(more).to_string();
        let record = run(&["replay", "-", "--record"], &script).out;
        assert_eq!(run(&["replay", "-", "--record"], &script).out, record);
        assert_eq!(parsed(&record)["events"][2]["at"], "2026-01-01T00:00:02.000Z");
        let audit = parsed(&run(&["verify", "-", "--json"], &record).out);
        assert_eq!(
            (&audit["verdict"], &audit["fault"], &audit["ending"]),
            (&json!("untrusted"), &Value::Null, &ending)
        );

        let (_kept, folder) = folder_of(&[("script.json", script)]);
        assert_eq!(run(&["diff", "-", &format!("{folder}/script.json")], &record).code, 0);
        run(&["replay", "-", "--record"], &record).assert_refused(2, "a record already");
    }
}

#[test]
fn a_diff_says_where_two_games_part_and_how() {
    let (_kept, folder) = folder_of(&[("a.json", new_year(json!({"draws": "0001", "first": 0})).to_string())]);
    let diff =
        |b: Value, more: &[&str]| run(&[&["diff", &format!("{folder}/a.json"), "-"], more].concat(), b.to_string());
    let no_effect = json!({"effects": {"semimaru": []}});
    for (b, draw, how) in [
        (json!({"draws": "0002", "first": 0}), 4, "deck"),
        (json!({"draws": "000", "first": 0}), 4, "length"),
        (json!({"draws": "0001", "first": 1}), 1, "seat"),
        (json!({"draws": "0001", "first": 0, "seed": "other"}), 1, "card"),
        (json!({"draws": "0001", "first": 0, "rules": no_effect}), 1, "effect"),
    ] {
        let ran = diff(new_year(b), &["--json"]);
        assert_eq!((ran.code, &parsed(&ran.out)["draw"], &parsed(&ran.out)["how"]), (1, &json!(draw), &json!(how)));
    }
    let said = diff(new_year(json!({"draws": "0001", "first": 0, "rules": no_effect})), &[]).out;
    assert!(
        said.contains("part at draw 1: the same card does") && said.contains("in rules/effects/semimaru:"),
        "{said}"
    );
    let renamed = diff(new_year(json!({"draws": [0, 0, 0, 1], "first": 0, "players": 3})), &[]);
    assert!(renamed.code == 0 && renamed.out.contains("the same 4 draws") && renamed.out.contains("differ in players"));

    let record = fs::read_to_string(repository("tests/vectors/record.json")).unwrap();
    let forged = run(&["diff", "tests/vectors/record.json", "-"], record.replace("Aki", "Eve"));
    assert!(forged.code == 1 && forged.out.contains("B fails its audit: At event 1"), "{}", forged.out);
}

#[test]
fn what_a_japanese_keyboard_types_is_what_was_meant() {
    let server = Server::start(&[]);
    let clean = json!({"seed": "a", "players": ["あき", "べん", "ちえ", "ジョン・ドウ"], "first": 1, "draws": "0413", "until": 3});
    let replay = server.post("/v1/replays", clean).text;
    let typed = [
        ("players", "あき,べん、　ちえ，ジョン・ドウ"),
        ("first", "１"),
        ("draws", "０４、１　３"),
        ("until", "３"),
        ("lang", "ｅｎ"),
    ];
    let encoded = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let query: String = typed.iter().map(|(name, text)| format!("&{name}={}", encoded(text))).collect();
    assert_eq!(server.get(&format!("/v1/replays?seed=a{query}")).text, replay);
    let options = typed.map(|(name, text)| format!("--{name}={text}"));
    assert_eq!(
        run(&[&["replay", "--json", "--seed=a"], &options.each_ref().map(String::as_str)[..]].concat(), "").out,
        replay
    );

    let simulate =
        |players, games, threads| run(&["simulate", "--players", players, "--games", games, "--threads", threads], "");
    assert_eq!((simulate("４", "１０", "２").out, 0), (simulate("4", "10", "2").out, simulate("４", "1", "1").code));
    let with_a_comma =
        run(&["replay", "-"], json!({"seed": 1, "players": ["あ、き", "b", "c"], "until": 1}).to_string());
    assert!(with_a_comma.out.contains(r#"--players '["あ、き","b","c"]'"#), "{}", with_a_comma.out);
}

#[test]
fn ids_are_taken_as_they_are_pasted() {
    let record = parsed(&fs::read_to_string(repository("tests/vectors/record.json")).unwrap());
    let key = record["signature"]["key"].as_str().unwrap();
    for pasted in
        [format!("\"{key}\",\r"), format!("`{}\n  {}`.", &key[..40], key[40..].to_uppercase()), key.replace('1', "１")]
    {
        assert_eq!(run(&["verify", "tests/vectors/record.json", "--key", &pasted], "").code, 0, "{pasted}");
    }
    for (pasted, server) in [
        ("7G2KQ9XW4M1AHC8TVN5E", "SERVER"),
        ("https://club.example/games/7g2kq9xw4m1ahc8tvn5e/", "https://club.example"),
    ] {
        run(&["replay", pasted], "").assert_refused(2, &format!("from {server}/v1/games/7g2kq9xw4m1ahc8tvn5e/record"));
    }
}
