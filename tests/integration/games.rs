//! Creating, playing and finding games.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Player, Server, each, race};

#[test]
fn a_game_survives_a_kill_and_replays_the_same_from_its_log_and_its_seed() {
    let mut server = Server::start(&[]);
    let made = server.post("/v1/games", json!({"players": 3, "seed": "new-year"}));
    let host = Player::of(&made);
    assert_eq!((made.status, made.header("location")), (201, &*host.path("")));
    let drawn = server.act(&host, "/draws", json!({})).ok();
    assert_eq!((each(&drawn["events"], "card"), each(&drawn["cards"], "poet")), (json!([10]), json!(["蝉丸"])));

    server.restart();
    assert_eq!(server.read(&host, ""), drawn["game"]);
    let game = server.play_out(&[&host]);
    assert_eq!(game["result"], json!({"scores": [86, 8, 7], "winners": [0], "pot_size": 0}));

    server.restart();
    assert_eq!(server.read(&host, ""), game);
    let from_log = server.read(&host, "/replay");
    let from_seed = server.post("/v1/replays", from_log["script"].clone()).ok();
    assert_eq!(each(&from_seed["steps"], "transfers"), each(&from_log["steps"], "transfers"));
    assert_eq!([&from_log["table"], &from_seed["table"]], [&game["table"]; 2]);
    assert_eq!(server.read(&host, "/audit")["verdict"], "verified");
}

#[test]
fn sixteen_racing_callers_never_draw_a_card_twice() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 5}));
    let replies = race(16, |_| (0..8).map(|_| server.act(&host, "/draws", json!({}))).collect::<Vec<_>>());
    let (drawn, late): (Vec<_>, Vec<_>) = replies.iter().flatten().partition(|reply| reply.status == 200);
    let cards: BTreeSet<_> = drawn.iter().map(|reply| reply.json["events"][0]["card"].as_u64()).collect();
    assert_eq!((drawn.len(), cards.len()), (101, 101));
    late.iter().for_each(|reply| reply.assert_problem(409, "game_over", "over"));
}

#[test]
fn nothing_gives_a_sealed_game_away_before_it_ends() {
    let mut server = Server::start(&["--log", "debug"]);
    let made = server.post("/v1/games", json!({"players": 3}));
    let host = Player::of(&made);
    let key = "an-idempotency-key-that-is-secret";
    let mut seen = vec![
        made,
        server.act_with_key(&host, "/draws", key, json!({})),
        server.act(&host, "/draws", json!({"deck": 7})),
    ];
    seen.extend(
        ["", "/events", "/replay", "/transcript", "/record", "/audit"].map(|route| server.get(&host.path(route))),
    );
    seen.extend(["/v1/games", "/metrics"].map(|path| server.get(path)));
    let record = server.read(&host, "/record");
    server.post("/v1/replays", record).assert_problem(422, "invalid_request", "still sealed");
    server.get(&host.path("/replay?until=2")).assert_problem(422, "invalid_request", "0 to 1");
    assert_eq!(server.read(&host, "/replay")["steps"].as_array().unwrap().len(), 1);

    let ending = server.act(&host, "/abandon", json!({})).ok()["events"][0].clone();
    #[cfg(unix)]
    server.terminate();
    // Windows lets nobody read the store's file while the server holds its lock.
    server.kill();
    let (seen, log) = (format!("{seen:?}"), server.log());
    let stored = String::from_utf8_lossy(&std::fs::read(server.folder.path().join("data/db")).unwrap()).into_owned();
    for secret in [&ending["seed"], &ending["secret"]].map(|secret| secret.as_str().unwrap()) {
        assert!(!seen.contains(secret) && !log.contains(secret));
    }
    for secret in [&host.bearer["Bearer ".len()..], key] {
        assert!(!log.contains(secret) && !stored.contains(secret));
    }
    assert!(log.contains("/v1/games/{id}/draws") && !log.contains(&host.id));
}

#[test]
fn the_list_hides_unlisted_games_but_an_ended_sealed_one_matches_its_seed() {
    let server = Server::start(&["--admin-token", "admin"]);
    let found = |query: &str| each(&server.get(&format!("/v1/games{query}")).ok()["games"], "id");
    let listed = server.create(json!({"players": 3, "seed": 42}));
    let unlisted = server.create(json!({"players": ["Aki", "Ben", {"role": "open"}], "seed": "42"}));
    let sealed = server.create(json!({"players": 3, "listed": false}));
    let seed = server.act(&sealed, "/abandon", json!({})).ok()["game"]["seed"].clone();
    assert_eq!([found(""), found("?seed=%2042"), found("?status=playing")], [(); 3].map(|()| json!([listed.id])));
    assert_eq!([found("?seed=042"), found("?status=abandoned")], [json!([]), json!([])]);
    assert_eq!(found(&format!("?seed={}", seed.as_str().unwrap())), json!([sealed.id]));
    let everything = server.call("GET", "/v1/games", &[("authorization", "Bearer admin")], "").ok();
    assert_eq!(each(&everything["games"], "id"), json!([sealed.id, unlisted.id, listed.id]));
}

#[test]
fn paging_stays_right_while_games_are_made_and_end() {
    let server = Server::start(&[]);
    let games: Vec<_> = (0..10).map(|_| server.create(json!({"players": 3}))).collect();
    let (mut seen, mut query) = (Vec::new(), String::new());
    for ending in &games {
        let page = server.get(&format!("/v1/games?limit=3{query}")).ok();
        seen.extend(each(&page["games"], "id").as_array().unwrap().clone());
        let Some(next) = page["next"].as_str() else { break };
        query = format!("&cursor={next}");
        server.create(json!({"players": 3}));
        server.act(ending, "/abandon", json!({})).ok();
    }
    assert_eq!(seen, games.iter().rev().map(|game| Value::from(&*game.id)).collect::<Vec<_>>());
}

#[test]
fn an_etag_holds_until_the_game_changes() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let tag = server.get(&host.path("")).header("etag").to_owned();
    let status = |held: &str| server.call("GET", &host.path(""), &[("if-none-match", held)], "").status;
    assert_eq!([status(&tag), status(&format!("\"other\", W/{tag}")), status("\"other\"")], [304, 304, 200]);
    server.act(&host, "/draws", json!({})).ok();
    assert_eq!(status(&tag), 200);
}

#[test]
fn the_reference_routes_answer() {
    let server = Server::start(&[]);
    assert_eq!(each(&server.get("/v1/cards?kind=imperial_lady").ok()["cards"], "number"), json!([2, 89]));
    assert_eq!(server.get("/v1/cards/101").ok()["upper"], Value::Null);
    assert_eq!(server.get("/v1/deals?seed=42").ok()["decks"][4][1], 101);
    assert_eq!(server.get("/v1/deals?seed=42&rules=%7B%22decks%22:7%7D").ok()["decks"].as_array().unwrap().len(), 7);
    let rules = server.get("/v1/rules").ok();
    assert_eq!(rules["rules"][1], server.get("/v1/rules/classic").ok());
    assert_eq!(rules["descriptions"]["classic"]["en"][5], "Priest: put your hand in the pot.");
    let ready = std::fs::read_dir(crate::support::repository("scripts/rules")).unwrap().count();
    assert_eq!(rules["house_rules"].as_array().unwrap().len(), ready);
    assert!(server.get("/v1/qr?text=hello").text.contains("<svg"));
}
