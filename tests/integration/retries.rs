//! Idempotency keys.

use serde_json::json;

use crate::support::{Player, Server, race};

const KEY: &str = "0123456789abcdef";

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
