//! What one client may take of the server. `tests/system/test_bounds.py` measures its memory.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Server, costly_rules};

#[test]
fn one_client_gets_half_of_the_streams() {
    let server = Server::start(&["--max-watchers", "40", "--behind-proxy"]);
    let stream = server.create(json!({"players": 3})).path("/stream");
    let open = |client| server.open("GET", &stream, &[("x-forwarded-for", client)], b"");
    let streams: Vec<_> = (0..40).map(|_| open("192.0.2.1")).collect();
    assert_eq!(streams.iter().filter(|stream| stream.status() == 200).count(), 20);
    assert_eq!(open("192.0.2.2").status(), 200);
}

#[test]
fn by_default_a_stranger_is_held_to_what_their_games_will_cost_and_the_operator_is_not() {
    let server = Server::start(&["--behind-proxy", "--admin-token", "admin"]);
    let large = json!({"players": 50, "rules": costly_rules()});
    let create = |headers: &[_]| server.call("POST", "/v1/games", headers, large.to_string());
    let stranger = ("x-forwarded-for", "192.0.2.1");
    let (made, refusal) =
        (0..2000).map(|_| create(&[stranger])).enumerate().find(|(_, reply)| reply.status != 201).unwrap();
    refusal.assert_problem(429, "rate_limited", "10 MB of the store a minute");
    assert!((20..100).contains(&made), "{made}");
    for welcome in [&[stranger, ("authorization", "Bearer admin")][..], &[("x-forwarded-for", "192.0.2.2")]] {
        assert_eq!(create(welcome).status, 201);
    }
}

#[test]
fn a_pupil_who_loops_on_simulations_is_refused_before_the_class_is() {
    let server = Server::start(&["--rate-limit", "20"]);
    let simulate = || server.post("/v1/simulations", json!({"players": 3, "games": 1}));
    let refusal = (0..30).map(|_| simulate()).find(|reply| reply.status != 200).unwrap();
    refusal.assert_problem(429, "rate_limited", "only in the first half");
    for _ in 0..4 {
        simulate();
        server.read(&server.create(json!({"players": 3})), "/audit");
    }
}

#[test]
fn a_watcher_with_a_long_query_is_served() {
    let server = Server::start(&[]);
    let (host, padding) = (server.create(json!({"players": 3})), "a".repeat(3000));
    assert_eq!(server.get(&host.path(&format!("/events?after=2&wait=1&fbclid={padding}"))).ok()["events"], json!([]));
    assert_eq!(server.open("GET", &host.path(&format!("/stream?fbclid={padding}")), &[], b"").status(), 200);
}

#[test]
fn every_audit_counts_towards_the_rate_limit_and_a_request_only_once() {
    let server = Server::start(&["--rate-limit", "2"]);
    let host = server.create(json!({"players": 3, "seed": "a", "finish": true}));
    let record = server.read(&host, "/record");
    server.post("/v1/replays", record.clone()).ok();
    for audited in [
        server.post("/v1/replays", record.clone()),
        server.post("/v1/transcripts", record),
        server.get(&host.path("/transcript?summary=true")),
    ] {
        audited.assert_problem(429, "rate_limited", "2 times a minute");
    }
    server.get(&host.path("/transcript")).ok();
}

#[test]
fn too_much_play_is_refused_before_it_begins() {
    let server = Server::start(&[]);
    let table = |more: Value| {
        let mut request = json!({"players": 50, "rules": costly_rules()});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        request
    };
    server.post("/v1/simulations", table(json!({"games": 100_000}))).assert_problem(
        422,
        "invalid_request",
        "/games: expected at most",
    );
    let search = |tries: Option<u32>| {
        server.post("/v1/searches", table(json!({"expect": {"cards": {"1": "lady"}}, "tries": tries})))
    };
    search(Some(100_000)).assert_problem(422, "invalid_request", "/tries: expected at most");
    assert_eq!(search(None).ok()["scripts"].as_array().unwrap().len(), 1);
}

#[test]
fn a_write_that_sets_off_a_long_run_of_dolls_lands_once() {
    let server = Server::start(&[]);
    let players: Vec<_> = std::iter::once(json!("Aki")).chain(vec![json!({"role": "doll"}); 49]).collect();
    let host = server.create(json!({"players": players, "first": 0, "rules": costly_rules(), "seed": "dolls"}));
    let drawn = server.act(&host, "/draws", json!({})).ok();
    assert_eq!((&drawn["events"][0]["seq"], &drawn["game"]), (&json!(3), &server.read(&host, "")));
    assert!(drawn["steps"].as_array().unwrap().len() > 40);
}

#[test]
fn a_body_that_looks_like_a_request_is_left_alone_behind_a_pipelined_one() {
    let server = Server::start(&[]);
    let (mut connection, body) = (TcpStream::connect(&server.address).unwrap(), "GET /桜桜 HTTP/1.1\r\n");
    let post = format!("POST /v1/games HTTP/1.1\r\nhost: a\r\ncontent-length: {}\r\n\r\n", body.len());
    connection.write_all(format!("GET /health HTTP/1.1\r\nhost: a\r\n\r\n{post}").as_bytes()).unwrap();
    assert!(connection.read(&mut [0; 4096]).unwrap() > 0);
    connection
        .write_all(format!("{body}GET /v1/deals?seed=桜 HTTP/1.1\r\nhost: a\r\nconnection: close\r\n\r\n").as_bytes())
        .unwrap();
    let mut replies = String::new();
    connection.read_to_string(&mut replies).unwrap();
    assert!(replies.contains("malformed_json") && replies.contains("\"decks\""), "{replies}");
}
