//! A restored server never signs a second history.

use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Player, Server, data_in, run};

/// An export, and what it takes to restore it.
struct Backup {
    file: String,
    key_file: String,
}

impl Backup {
    fn of(server: &Server, keys_of: &Server) -> Self {
        let file = server.call("GET", "/v1/export", &[("authorization", "Bearer admin")], "").text;
        Self { file, key_file: format!("{}/keys.json", keys_of.data()) }
    }

    fn import(&self, folder: &TempDir, options: &[&str]) -> String {
        let command = ["import", "--data", &data_in(folder), "--key-file", &self.key_file];
        let ran = run(&[&command[..], options].concat(), &self.file);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
    }

    fn serve(&self, folder: TempDir, options: &[&str]) -> Server {
        Server::start_in(folder, &[&["--admin-token", "admin", "--key-file", &self.key_file], options].concat())
    }

    fn restore(&self, options: &[&str]) -> Server {
        let folder = tempfile::tempdir().unwrap();
        self.import(&folder, options);
        self.serve(folder, &[])
    }
}

fn table(server: &Server) -> (Player, Player) {
    let host = server.create(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0}));
    let guest = server.join(&host, json!({"name": "Chie"}));
    (host, guest)
}

#[test]
fn an_unfinished_game_comes_back_as_it_stood_and_takes_no_write() {
    let source = Server::start(&["--admin-token", "admin"]);
    let (host, guest) = table(&source);
    let lobby = source.create(json!({"players": ["Aki", "Ben", {"role": "open"}]}));
    let ended = source.create(json!({"players": 3, "seed": "s", "finish": true}));
    let drawn = source.act_with_key(&host, "/draws", "k", json!({})).ok();
    let (backup, record) = (Backup::of(&source, &source), source.read(&host, "/record"));
    source.play_out(&[&host, &guest]);

    let folder = tempfile::tempdir().unwrap();
    assert!(backup.import(&folder, &[]).starts_with("games imported: 3; already there: 0\ngames interrupted: 2;"));
    let server = backup.serve(folder, &[]);
    let state = |player| ["status", "interrupted"].map(|member| server.read(player, "")[member].take());
    assert_eq!(
        json!([&host, &lobby, &ended].map(state)),
        json!([["playing", true], ["waiting", true], ["finished", false]])
    );
    for (player, action, body) in [
        (&host, "/draws", json!({})),
        (&host, "/abandon", json!({})),
        (&host, "/leave", json!({"seat": 2})),
        (&guest, "/leave", json!({})),
        (&lobby, "/start", json!({})),
        (&lobby, "/join", json!({"name": "Dan"})),
    ] {
        server.act(player, action, body).assert_problem(409, "game_interrupted", "restored from a backup");
    }
    server.act(&host, "/draws?lang=ja", json!({})).assert_problem(409, "game_interrupted", "復元");
    assert_eq!(server.act_with_key(&host, "/draws", "k", json!({})).ok()["events"], drawn["events"]);
    assert_eq!(
        (server.read(&host, "/record"), server.read(&host, "/audit")["verdict"].take()),
        (record, json!("unfinished"))
    );
}

#[test]
fn no_clock_runs_in_an_interrupted_game_and_retention_erases_it() {
    let source = Server::start(&["--admin-token", "admin"]);
    let host = source.create(json!({"players": 3, "turn_seconds": 1}));
    let (backup, folder) = (Backup::of(&source, &source), tempfile::tempdir().unwrap());
    backup.import(&folder, &[]);
    let mut server = backup.serve(folder, &["--idle-limit", "2s"]);
    let before = server.read(&host, "");
    // Once a newer game has been abandoned as idle, both clocks have had their chance.
    let newer = server.create(json!({"players": 3}));
    server.read(&newer, "/events?after=2&wait=60");
    assert_eq!((&server.read(&host, ""), &before["deadline"]), (&before, &Value::Null));

    let unfinished = server.create(json!({"players": 3}));
    server.kill();
    let folder = std::mem::replace(&mut server.folder, tempfile::tempdir().unwrap());
    std::thread::sleep(Duration::from_secs(1));
    let server = backup.serve(folder, &["--retention", "1s"]);
    let is_erased = |_| {
        std::thread::sleep(Duration::from_millis(100));
        server.get(&host.path("")).status == 404
    };
    assert!((0..300).any(is_erased));
    assert_eq!(server.read(&unfinished, "")["status"], "playing");
}

#[test]
fn watchers_get_the_events_that_they_lack_and_are_then_told_to_stop() {
    let source = Server::start(&["--admin-token", "admin"]);
    let host = source.create(json!({"players": 3}));
    let server = Backup::of(&source, &source).restore(&[]);
    assert_eq!(server.read(&host, "/events?after=1&wait=60")["events"][0]["seq"], 2);
    assert_eq!(server.read(&host, "/events?after=2")["events"], json!([]));
    assert_eq!(server.get(&host.path("/stream")).text.matches("data: ").count(), 2);
    for route in ["/events?after=2&wait=60", "/events?after=50&wait=60", "/stream?after=2"] {
        server.get(&host.path(route)).assert_problem(409, "game_interrupted", "backup");
    }
}

#[test]
fn the_host_can_play_again_and_a_cancelled_token_gets_nothing() {
    let source = Server::start(&["--admin-token", "admin"]);
    let (host, guest) = table(&source);
    let backup = Backup::of(&source, &source);
    source.act(&host, "/leave", json!({"seat": 2})).ok();

    let server = backup.restore(&[]);
    let next = Player::of(&server.act(&host, "/rematch", json!({})));
    assert_eq!(
        (server.read(&host, "")["rematch"].take(), server.read(&next, "")["reserved"].take()),
        (json!(next.id), json!([]))
    );
    assert_eq!(server.read(&guest, "")["rematch"], Value::Null);
    assert_eq!(server.act(&Player { id: next.id.clone(), ..guest }, "/join", json!({})).status, 401);
    server.play_out(&[&next, &server.join(&next, json!({"name": "Dan"}))]);
}

#[test]
fn a_rematch_after_a_restore_is_not_a_second_history_of_the_lost_one() {
    let source = Server::start(&["--admin-token", "admin"]);
    let host = source.create(json!({"players": 3, "seed": "s", "finish": true}));
    let backup = Backup::of(&source, &source);
    let [lost, new] =
        [&source, &backup.restore(&[])].map(|server| Player::of(&server.act(&host, "/rematch", json!({}))));
    assert_ne!(lost.id, new.id);
}

#[test]
fn resume_lets_games_go_on_also_after_an_import_without_it() {
    let source = Server::start(&["--admin-token", "admin"]);
    let [host, replaced] = [(); 2].map(|()| source.create(json!({"players": 3, "turn_seconds": 900})));
    let backup = Backup::of(&source, &source);
    backup.restore(&["--resume"]).play_out(&[&host]);

    let mut server = backup.restore(&[]);
    server.act(&replaced, "/rematch", json!({})).ok();
    let of_interrupted = Backup::of(&server, &source);
    server.kill();
    assert_eq!(backup.import(&server.folder, &["--resume"]), "games imported: 1; already there: 1\n");
    assert_eq!(backup.import(&server.folder, &[]), "games imported: 0; already there: 2\n");
    server.restart();
    assert!(server.read(&host, "")["deadline"].is_string());
    server.play_out(&[&host]);
    assert_eq!(server.read(&replaced, "")["interrupted"], true);

    // A move does not revive what an earlier restore interrupted.
    assert_eq!(of_interrupted.restore(&["--resume"]).read(&host, "")["interrupted"], true);
}

#[test]
fn a_rematch_that_was_only_planned_in_the_backup_gets_another_id() {
    use sha2::{Digest, Sha256};
    let source = Server::start(&["--admin-token", "admin"]);
    let host = source.create(json!({"players": 3, "seed": "s", "finish": true}));
    let (mut backup, planned) = (Backup::of(&source, &source), "7g2kq9xw4m1ahc8tvn5e");
    let mut lines: Vec<_> = backup.file.lines().take(2).map(String::from).collect();
    let series = json!({"revision": 1, "reservations": [], "planned": planned}).to_string();
    lines[1] = lines[1].replacen('{', &format!("{{\"series\":{},", json!(series)), 1);
    lines.push(json!({"lines": 1, "sha256": const_hex::encode(Sha256::digest(lines.concat()))}).to_string());
    backup.file = lines.join("\n");
    let rematch_after = |options| Player::of(&backup.restore(options).act(&host, "/rematch", json!({}))).id;
    assert!(rematch_after(&["--resume"]) == planned && rematch_after(&[]) != planned);
}
