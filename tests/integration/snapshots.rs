//! Snapshots, rules files and combined rules, as the author of a suite of scripts uses them.

use std::fs;

use serde_json::{Value, json};

use crate::scripts::{folder_of, new_year, parsed};
use crate::support::{Server, each, repository, run};

/// As the first release with snapshots wrote it. Such files must pass for good.
const RELEASED: &str = "tests/fixtures/snapshot-1";

fn with_snapshot(script: Value) -> Value {
    let (_kept, folder) = folder_of(&[("a.json", script.to_string())]);
    assert_eq!(run(&["replay", "--update", &folder], "").code, 0);
    parsed(&fs::read_to_string(format!("{folder}/a.json")).unwrap())
}

fn differences(script: &Value, options: &[&str]) -> Value {
    let ran = run(&[&["replay", "-", "--json"], options].concat(), script.to_string());
    parsed(&ran.out)["expectation"]["differences"].take()
}

#[test]
fn the_released_snapshots_and_those_of_the_examples_hold() {
    assert!(run(&["replay", RELEASED], "").out.ends_with("1 file: 1 ok\n"));
    assert!(run(&["replay", "scripts/games"], "").out.ends_with("5 files: 5 ok\n"));
    for file in repository("scripts/games").read_dir().unwrap() {
        assert!(parsed(&fs::read_to_string(file.unwrap().path()).unwrap())["snapshot"].is_object());
    }
}

#[test]
fn a_found_script_follows_its_rules_file_and_fails_when_that_changes() {
    let wish = json!({"players": 3, "rules": "ours.json", "expect": {"cards": {"2": "semimaru"}}});
    let (_kept, folder) =
        folder_of(&[("wish.txt", wish.to_string()), ("ours.json", json!({"base": "semimaru-takes-all"}).to_string())]);
    let found = run(&["find", &format!("{folder}/wish.txt")], "").out;
    assert_eq!(parsed(&found)["rules"], "ours.json");
    let script = format!("{folder}/found.json");
    fs::write(&script, &found).unwrap();
    assert!(run(&["replay", &folder], "").out.ends_with("1 file: 1 ok\n"));
    assert_eq!(run(&["diff", &script, &script], "").code, 0);

    fs::write(format!("{folder}/ours.json"), r#"{"base": "obousan"}"#).unwrap();
    for path in [&folder, &script] {
        let ran = run(&["replay", path], "");
        assert!(ran.code == 1 && ran.out.contains("snapshot: draw 2 differs"), "{}", ran.out);
    }
    assert!(run(&["replay", "--update", &folder], "").out.starts_with(&format!("updated {script}\nok ")));
    assert!(run(&["replay", "--update", &folder], "").out.starts_with("ok "));

    let server = Server::start(&[]);
    let absolute = new_year(json!({"rules": format!("{folder}/ours.json")}));
    for route in ["/v1/replays", "/v1/games"] {
        server.post(route, absolute.clone()).assert_problem(422, "invalid_request", "send the object that is in");
    }
    fs::write(format!("{folder}/ours.json"), r#"{"base": "archers-revers"}"#).unwrap();
    assert!(run(&["replay", &folder], "").out.ends_with("1 file: 1 UNREADABLE\n"));
    assert!(run(&["replay", "--update", "--seed", "1", "--players", "3"], "").err.contains("cannot be used with"));
    fs::remove_file(format!("{folder}/ours.json")).unwrap();
    run(&["replay", &script], "").assert_refused(2, &format!("its rules file {folder}/ours.json"));
    run(&["replay", "scripts/rules"], "").assert_refused(2, "only rules");
}

#[test]
fn each_kind_of_change_is_named_at_its_own_draw() {
    let script = with_snapshot(new_year(json!({"rules": {"effects": {"semimaru": []}}})));
    assert_eq!(differences(&script, &[]), json!([]));
    for (effect, found) in [
        (json!({"do": "move", "from": "self", "to": "left"}), "2:10(2>0:1)"),
        (json!({"do": "draw_again"}), "2:10(again)"),
        (json!({"do": "reverse"}), "2:10(reverse)"),
        (json!({"do": "miss_turn"}), "2:10(miss)"),
        (json!({"do": "forfeit"}), "2:10(forfeit)"),
    ] {
        let mut changed = script.clone();
        changed["rules"]["effects"]["semimaru"] = json!([effect]);
        let said = differences(&changed, &[])[0].to_string();
        assert!(said.contains(&format!("draw 1 differs: expected 2:10, found {found}. Chie turns")), "{said}");
    }
    let first_difference = |member: &str, value| {
        let mut changed = script.clone();
        changed[member] = value;
        differences(&changed, &[])[0].to_string()
    };
    assert!(first_difference("rules", json!({"effects": {"semimaru": []}, "winner": "fewest"})).contains("the result"));
    assert!(first_difference("until", json!(100)).contains("draw 101 differs"));
    assert_eq!(differences(&script, &["--until", "7"]), json!([]));
}

#[test]
fn a_server_checks_a_snapshot_in_a_replay_and_takes_it_in_a_game() {
    let server = Server::start(&[]);
    let mut script = with_snapshot(new_year(json!({"draws": "0413"})));
    assert_eq!(server.post("/v1/replays", script.clone()).ok()["expectation"]["met"], true);
    script["first"] = 0.into();
    assert_eq!(server.post("/v1/replays", script.clone()).ok()["expectation"]["met"], false);
    assert_eq!(server.post("/v1/games", script).ok()["game"]["table"]["drawn"], 4);
}

#[test]
fn an_update_changes_only_the_snapshot_however_the_file_was_saved() {
    let head = "\u{feff}{\r\n\t\"players\" : [\"あき\",\"\\u0042en\", \"snapshot\"],\r\n\t\"seed\":\"new-year\", \"until\": 1.0";
    let snapshot = "{\r\n\t\t\"draws\": [\r\n\t\t\t\"1| 2:10(2>pot:1)\"\r\n\t\t]\r\n\t}";
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (_kept, folder) = folder_of(&[]);
    let file = format!("{folder}/a.json");
    for encode in encodings {
        for (before, after) in [
            (format!("{head} \r\n}}"), format!("{head},\r\n\t\"snapshot\": {snapshot} \r\n}}")),
            (format!("{head},\"snapshot\":7,\"first\":2}}"), format!("{head},\"snapshot\":{snapshot},\"first\":2}}")),
        ] {
            fs::write(&file, encode(&before)).unwrap();
            assert_eq!(run(&["replay", "--update", &file], "").code, 0);
            assert_eq!(fs::read(&file).unwrap(), encode(&after));
        }
    }
}

#[test]
fn an_update_leaves_alone_what_misses_its_expect_and_what_is_no_script() {
    let sound = new_year(json!({"until": 1})).to_string();
    let missed = new_year(json!({"expect": {"winners": [1]}})).to_string();
    let record = fs::read_to_string(repository("tests/vectors/record.json")).unwrap();
    let untouched = [("missed.json", missed.clone()), ("record.json", record), ("broken.json", "{".into())];
    let several =
        [("a.jsonl", format!("{sound}\n{missed}\n{sound}\n")), ("b.json", format!("{{\"scripts\":[{sound}]}}"))];
    let (_kept, folder) = folder_of(&[&untouched[..], &several].concat());
    let ran = run(&["replay", "--update", &folder], "");
    assert!(ran.out.ends_with("7 games: 3 ok, 1 played, 2 MISSED, 1 UNREADABLE\n"), "{}", ran.out);
    let read = |name| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    for (name, text) in untouched {
        assert_eq!(read(name), text);
    }
    let renewed = sound.replace('}', r#","snapshot":{"draws":["1| 2:10(2>pot:1)"]}}"#);
    assert_eq!(read("a.jsonl"), format!("{renewed}\n{missed}\n{renewed}\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
    run(&["replay", "--update", "-"], sound).assert_refused(2, "save the script");
}

#[cfg(unix)]
#[test]
fn an_update_never_writes_into_the_old_file_and_keeps_links_and_modes() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let script = new_year(json!({})).to_string();
    let (kept, _) = folder_of(&[("a.json", script.clone()), ("locked.json", script.clone())]);
    let [file, link, old, locked] = ["a.json", "link", "old", "locked.json"].map(|name| kept.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
    fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
    symlink(&file, &link).unwrap();
    fs::hard_link(&file, &old).unwrap();
    run(&["replay", "--update", locked.to_str().unwrap(), link.to_str().unwrap()], "").assert_refused(2, "read-only");
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("snapshot"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!([old, locked].map(|path| fs::read_to_string(path).unwrap()), [script.clone(), script]);
}

#[test]
fn several_names_are_taken_everywhere_and_a_game_names_them() {
    let mut server = Server::start(&[]);
    let names = "blue,semimaru-takes-all,archers-reverse";
    let replay = server.post("/v1/replays", new_year(json!({"rules": names})));
    assert_eq!(server.get(&format!("/v1/replays?seed=new-year&players=Aki,Ben,Chie&rules={names}")).text, replay.text);
    assert_eq!(
        run(&["replay", "--json", "--seed=new-year", "--players=Aki,Ben,Chie", "--rules", names], "").out,
        replay.text
    );
    assert_eq!(server.get(&format!("/v1/rules/{names}")).ok(), replay.ok()["script"]["rules"]);
    run(&["simulate", "--players=3", "--rules=blue,pink"], "").assert_refused(2, "blue and pink both change");

    let rules = [json!(names), json!("quick"), json!("classic"), json!({"decks": 2})];
    let hosts = rules.map(|rules| server.create(json!({"players": 3, "rules": rules})));
    server.restart();
    let games: Value = hosts.iter().map(|host| server.get(&host.path("")).ok()).collect();
    assert_eq!(
        each(&games, "house_rules"),
        json!([["semimaru-takes-all", "archers-reverse", "blue"], ["quick"], [], null])
    );
}
