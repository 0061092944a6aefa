//! Idempotency keys.

use serde_json::json;

use crate::support::{Player, Server, data_in, race, run};

const KEY: &str = "4f9d27c1b08e63a5";

#[test]
fn every_write_gives_its_first_reply_again_after_the_game_and_the_server_have_moved_on() {
    let mut server = Server::start(&[]);
    let create = |server: &Server, body: &str| server.call("POST", "/v1/games", &[("idempotency-key", KEY)], body);
    let made = create(&server, r#"{"players": ["Aki", "Ben", {"role": "open"}], "first": 0, "auto_start": false}"#);
    let host = Player::of(&made);
    let joined = server.act_with_key(&host, "/join", KEY, json!({"name": "Chie"}));
    let guest = Player::of(&joined);
    let writes = [(&host, "/start"), (&host, "/draws"), (&guest, "/leave"), (&host, "/abandon")];
    let replies = writes.map(|(player, action)| server.act_with_key(player, action, KEY, json!({})).ok());
    let record = server.read(&host, "/record");

    server.restart();
    let again = create(&server, r#"{"auto_start":false,"first":0.0,"players":["Aki","Ben",{"role":"open"}]}"#);
    assert_eq!((again.status, &again.text, again.header("location")), (201, &made.text, made.header("location")));
    assert_eq!(server.act_with_key(&host, "/join", KEY, json!({"name": "Chie"})).text, joined.text);
    let quoted = format!("\"{KEY}\"");
    assert_eq!(writes.map(|(player, action)| server.act_with_key(player, action, &quoted, json!({})).ok()), replies);
    assert_eq!(server.read(&host, "/record"), record);
    assert_eq!([&made, &again].map(|reply| reply.header("idempotent-replayed")), ["", "true"]);
}

#[test]
fn a_placeholder_key_fetches_no_token_and_a_repeated_draw_says_that_it_is_one() {
    let (server, key) = (Server::start(&[]), "stringstringstring");
    let host = server.create(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0}));
    for refused in [
        server.call("POST", "/v1/games", &[("idempotency-key", key)], r#"{"players": 3}"#),
        server.act_with_key(&host, "/join", key, json!({"name": "Chie"})),
    ] {
        refused.assert_problem(422, "invalid_request", "must be random");
    }
    server.join(&host, json!({"name": "Chie"}));
    let draws = [(); 3].map(|()| server.act_with_key(&host, "/draws", key, json!({})));
    assert_eq!(draws.each_ref().map(|draw| draw.header("idempotent-replayed")), ["", "true", "true"]);
}

#[test]
fn after_a_rotation_a_repeated_reply_is_signed_by_the_new_key() {
    let mut server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let mut first = server.act_with_key(&host, "/draws", "k", json!({})).ok();
    run(&["rotate-key", "--data", &server.data()], "");
    server.restart();
    let again = server.act_with_key(&host, "/draws", "k", json!({})).ok();
    let mut evidence = server.read(&host, "/record");
    evidence["receipt"] = again.clone();
    let receipt = server.post("/v1/audits", evidence).ok()["receipt"].take();
    assert_eq!(
        (&receipt["finding"], &receipt["signed_by"]),
        (&json!("agrees"), &server.get("/v1/keys").ok()["keys"][0]["key"])
    );
    first["game"]["signature"] = again["game"]["signature"].clone();
    assert_eq!(again, first);
}

#[test]
fn a_keyed_deletion_is_repeated_after_an_export_and_an_import() {
    let server = Server::start(&["--admin-token", "admin"]);
    let (host, admin) = (server.create(json!({"players": 3})), ("authorization", "Bearer admin"));
    let delete = |server: &Server| server.call("DELETE", &host.path(""), &[admin, ("idempotency-key", "k")], "");
    assert_eq!(delete(&server).header("idempotent-replayed"), "");
    let (folder, key_file) = (tempfile::tempdir().unwrap(), format!("{}/keys.json", server.data()));
    let export = server.call("GET", "/v1/export", &[admin], "").text;
    assert_eq!(run(&["import", "--data", &data_in(&folder), "--key-file", &key_file], export).code, 0);
    let again = delete(&Server::start_in(folder, &["--admin-token", "admin", "--key-file", &key_file]));
    assert_eq!((again.status, again.header("idempotent-replayed")), (204, "true"));
}

#[test]
fn racing_retries_land_once() {
    let server = Server::start(&[]);
    let made = race(8, |_| server.call("POST", "/v1/games", &[("idempotency-key", KEY)], r#"{"players": 3}"#));
    let host = Player::of(&made[0]);
    let drawn = race(8, |_| server.act_with_key(&host, "/draws", "k", json!({})).ok());
    assert!(made.iter().all(|reply| reply.text == made[0].text) && drawn.iter().all(|reply| *reply == drawn[0]));
    assert_eq!(server.get("/v1/games").ok()["games"], json!([drawn[0]["game"]]));
}

#[test]
fn a_key_is_scoped_to_its_token_checked_first_and_not_used_up_by_a_refusal() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    server.act_with_key(&host, "/draws", "k", json!({"deck": 9})).assert_problem(422, "invalid_request", "no deck 9");
    server.act_with_key(&host, "/draws", "k", json!({"deck": 1})).ok();
    server.act_with_key(&host, "/draws", "k", json!({"deck": 2})).assert_problem(
        422,
        "idempotency_key_reused",
        "another body",
    );
    server.act_with_key(&host, "/draws", "k", json!({"deck": 9})).assert_problem(
        422,
        "idempotency_key_reused",
        "another body",
    );
    let stranger = Player { bearer: "Bearer other".into(), ..host.clone() };
    server.act_with_key(&stranger, "/draws", "k", json!({"deck": 1})).assert_problem(401, "unauthorized", "not one of");
    server.act_with_key(&host, "/draws", &"k".repeat(256), json!({})).assert_problem(
        422,
        "invalid_request",
        "1 to 255",
    );
    server.act_with_key(&host, "/join", "short", json!({"name": "N"})).assert_problem(
        422,
        "invalid_request",
        "16 to 255",
    );
    assert_eq!(server.read(&host, "")["version"], 3);
}
