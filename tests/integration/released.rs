//! What released versions stored must open in every later one. The fixtures and these
//! expectations never change; a new format gets a new folder and a new test.

use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Player, Server, data_in, each, repository, run};

fn fixture(file: &str) -> PathBuf {
    repository("tests/fixtures/format-1").join(file)
}

fn folder_with(files: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(data_in(&folder)).unwrap();
    for file in files {
        std::fs::copy(fixture(file), folder.path().join("data").join(file)).unwrap();
    }
    folder
}

/// A reply may gain members in a later version, and must lose none.
#[track_caller]
fn assert_includes(found: &Value, released: &Value) {
    match (found, released) {
        (_, Value::Object(members)) => members.iter().for_each(|(name, value)| assert_includes(&found[name], value)),
        (Value::Array(found), Value::Array(released)) if found.len() == released.len() => {
            found.iter().zip(released).for_each(|(found, released)| assert_includes(found, released));
        }
        _ => assert_eq!(found, released),
    }
}

/// A released export as it is written today. Each of its games must be there as it was.
fn exported_again(release: &str) -> String {
    let (folder, fixtures) = (tempfile::tempdir().unwrap(), repository("tests/fixtures").join(release));
    let released = std::fs::read_to_string(fixtures.join("export.jsonl")).unwrap();
    let store =
        ["--data", &data_in(&folder), "--key-file", fixtures.join("keys.json").to_str().unwrap()].map(String::from);
    let store = store.each_ref().map(String::as_str);
    run(&[&["import", "--resume"][..], &store].concat(), &released);
    let export = run(&[&["export"][..], &store].concat(), "").out;
    let games = |export: &str, series: &str| -> Vec<_> {
        let lines = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let parts =
            |line: Value| ["game", "order", "listed", "private", "record", series].map(|member| line[member].clone());
        lines.filter(|line| line["game"].is_string()).map(parts).collect()
    };
    let series = if released.starts_with("{\"format\":\"mekuri-export/1\"") { "aside" } else { "series" };
    assert_eq!(games(&export, "series"), games(&released, series));
    export
}

fn go_on_playing(server: &Server) {
    let known: Value = serde_json::from_slice(&std::fs::read(fixture("known.json")).unwrap()).unwrap();
    let player = |game: &str, token: &str| Player::new(&known[game]["id"], &known[game][token]);
    let [finished, playing, waiting] = ["finished", "playing", "waiting"].map(|game| player(game, "host"));
    for (game, host) in [("finished", &finished), ("playing", &playing), ("waiting", &waiting)] {
        assert_eq!(server.read(host, "/record"), known[game]["record"]);
    }
    assert_includes(&server.get("/v1/keys").ok(), &known["keys"]);
    assert_eq!(each(&server.get("/v1/games?seed=new-year").ok()["games"], "id"), json!([finished.id]));
    assert_eq!(each(&server.get("/v1/games").ok()["games"], "id"), json!([waiting.id, finished.id]));
    assert!(server.read(&playing, "")["deadline"].is_string());

    assert_includes(
        &server.act_with_key(&playing, "/draws", "first-draw", json!({"deck": 2})).ok(),
        &known["first_draw"],
    );
    assert_eq!(server.play_out(&[&playing, &player("playing", "guest")])["result"], known["playing"]["result"]);
    let guest = server.join(&waiting, json!({"name": "Chie"}));
    assert_eq!(server.play_out(&[&waiting, &guest])["result"], known["waiting"]["result"]);
    for host in [finished, playing, waiting] {
        assert_eq!(server.read(&host, "/audit")["verdict"], "verified");
    }
}

#[test]
fn a_store_of_format_1_opens_and_plays_on() {
    go_on_playing(&Server::start_in(folder_with(&["conf", "db", "keys.json"]), &[]));
}

#[test]
fn a_journal_of_format_1_is_taken_in_and_plays_on() {
    go_on_playing(&Server::start_in(folder_with(&["journal", "keys.json"]), &[]));
}

#[test]
fn an_export_of_format_1_imports_and_plays_on() {
    let folder = folder_with(&["keys.json"]);
    let imported =
        run(&["import", "--resume", fixture("export.jsonl").to_str().unwrap(), "--data", &data_in(&folder)], "");
    assert_eq!(imported.code, 0, "{}", imported.err);
    go_on_playing(&Server::start_in(folder, &[]));
}

#[test]
fn a_store_of_format_1_is_checked_and_exported_as_it_is_and_its_upgrade_is_logged_and_leaves_no_old_file() {
    let folder = folder_with(&["conf", "db", "keys.json"]);
    let (data, read) = (folder.path().join("data"), |path: PathBuf| std::fs::read(path).unwrap());
    assert!(run(&["check", "--data", &data_in(&folder)], "").out.starts_with("the store is sound"));
    assert_eq!(run(&["export", "--data", &data_in(&folder)], "").out, exported_again("format-1"));
    assert!(read(data.join("db")) == read(fixture("db")));
    let server = Server::start_in(folder, &[]);
    server.wait_for_log("removed the old files");
    assert!(server.log().contains(r#""message":"upgrading the store","from":1"#) && !data.join("replaced").exists());
}

#[test]
fn an_export_and_a_record_of_mekuri_2_open_and_a_kept_seat_still_waits() {
    let (folder, fixtures) = (folder_with(&[]), repository("tests/fixtures/mekuri-2"));
    let read = |file| serde_json::from_slice::<Value>(&std::fs::read(fixtures.join(file)).unwrap()).unwrap();
    std::fs::copy(fixtures.join("keys.json"), folder.path().join("data/keys.json")).unwrap();
    let imported =
        run(&["import", "--resume", fixtures.join("export.jsonl").to_str().unwrap(), "--data", &data_in(&folder)], "");
    assert_eq!(imported.code, 0, "{}", imported.err);

    let (server, known, record) = (Server::start_in(folder, &[]), read("known.json"), read("record.json"));
    let [finished, kept] = ["finished", "kept"].map(|game| Player::new(&known[game]["id"], &known[game]["host"]));
    assert_eq!(server.read(&finished, "/record"), record);
    assert_eq!(server.post("/v1/audits", record).ok()["verdict"], "verified");
    assert_eq!(server.read(&kept, "/record"), known["kept"]["record"]);
    let guest = server.join(&kept, json!({"name": "Chie"}));
    assert_eq!(server.play_out(&[&guest])["result"], known["kept"]["result"]);
    assert_eq!(server.read(&kept, "/audit")["verdict"], "verified");
}

/// Serves a fixture's store as a stop and as a kill left it. Gives each one's export, once every retry has had its reply.
fn exports_however_it_was_left(release: &str) -> [String; 2] {
    let fixtures = repository("tests/fixtures").join(release);
    let known: Value = serde_json::from_slice(&std::fs::read(fixtures.join("known.json")).unwrap()).unwrap();
    ["stopped", "killed"].map(|state| {
        let folder = folder_with(&[]);
        let files = fixtures.join(state).read_dir().unwrap().map(|file| file.unwrap().path());
        for file in files.chain([fixtures.join("keys.json")]) {
            std::fs::copy(&file, folder.path().join("data").join(file.file_name().unwrap())).unwrap();
        }
        let server = Server::start_in(folder, &["--admin-token", "admin"]);
        for asked in known["retries"].as_array().unwrap() {
            let [path, key] = ["path", "key"].map(|member| asked[member].as_str().unwrap());
            let bearer = asked["token"].as_str().map(|token| format!("Bearer {token}"));
            let mut headers = vec![("idempotency-key", key)];
            headers.extend(bearer.as_deref().map(|bearer| ("authorization", bearer)));
            let reply = server.call("POST", path, &headers, asked["body"].to_string()).ok();
            assert_eq!(reply["game"]["signature"], asked["signature"], "{key}");
        }
        server.call("GET", "/v1/export", &[("authorization", "Bearer admin")], "").text
    })
}

#[test]
fn a_store_of_format_2_opens_whole_however_it_was_left() {
    for export in exports_however_it_was_left("format-2") {
        // The released export left out the store's one deletion, which is the line before the last.
        let [games @ .., deletion, _] = &export.lines().collect::<Vec<_>>()[..] else { panic!("{export}") };
        assert!(exported_again("format-2").starts_with(&games.join("\n")) && deletion.starts_with("{\"deleted\""));
    }
}

#[test]
fn a_store_of_format_3_opens_whole_however_it_was_left() {
    for export in exports_however_it_was_left("format-3") {
        assert_eq!(export, exported_again("format-3"));
    }
}

#[test]
fn a_store_of_format_4_opens_whole_however_it_was_left() {
    let released = std::fs::read_to_string(repository("tests/fixtures/format-4/export.jsonl")).unwrap();
    assert!(["is_interrupted", "departures"].iter().all(|member| released.contains(member)));
    for export in exports_however_it_was_left("format-4") {
        assert_eq!(export, exported_again("format-4"));
    }
}
