//! Every bad request gets its problem, and changes nothing.

use std::io::{Read, Write};

use serde_json::json;

use crate::support::{Player, Server};

#[test]
fn a_bad_new_game_is_refused_at_its_place() {
    let server = Server::start(&[]);
    let cases = [
        (json!({}), "/players", "required"),
        (json!({"players": 3, "sed": "x"}), "/sed", "seed, rules, players"),
        (json!({"players": 2}), "/players", "3 to 50 players"),
        (json!({"players": vec!["N"; 51]}), "/players", "a list of 51"),
        (json!({"players": ["Aki", " ", "Chie"]}), "/players/1", "1 to 64"),
        (json!({"players": ["Aki", "B\u{1b}n", "Chie"]}), "/players/1", "U+001B"),
        (json!({"players": ["Aki", "Ben", {"role": "guest"}]}), "/players/2/role", "player, doll, open"),
        (json!({"players": ["Aki", "Ben", {"role": "open", "name": "N"}]}), "/players/2/name", "takes no name"),
        (json!({"players": 3, "seed": 1.5}), "/seed", "whole number"),
        (json!({"players": 3, "seed": 1_u64 << 53}), "/seed", "9007199254740991"),
        (json!({"players": 3, "first": 3}), "/first", "0 to 2"),
        (json!({"players": 3, "draws": "0"}), "/draws", "chosen seed"),
        (json!({"players": 3, "turn_seconds": 0}), "/turn_seconds", "1 to 604800"),
        (json!({"players": 3, "listed": "no"}), "/listed", "true or false"),
        (
            json!({"players": 3, "rules": {"effects": {"lady": [{"do": "fly"}]}}}),
            "/rules/effects/lady/0/do",
            "draw_again",
        ),
    ];
    for (body, pointer, hint) in cases {
        let reply = server.post("/v1/games", body);
        reply.assert_problem(422, "invalid_request", hint);
        assert_eq!(reply.json["pointer"], pointer);
    }
    server.post("/v1/games", json!([3])).assert_problem(422, "invalid_request", "expected an object");
    server.post("/v1/games?seed=1", json!({"players": 3})).assert_problem(
        422,
        "invalid_request",
        "in the query, \"seed\"",
    );
    let bodies = [
        ("{\"players\": 3", "stops short"),
        ("players=3", "line 1 column 1"),
        ("{\"seed\":1,\"seed\":2}", "twice"),
        (&"[".repeat(9999), "deeper"),
    ];
    for (body, hint) in bodies {
        server.call("POST", "/v1/games", &[], body).assert_problem(400, "malformed_json", hint);
    }
    assert_eq!(server.get("/v1/games").ok()["games"], json!([]));
}

#[test]
fn a_draw_is_checked_in_order() {
    let server = Server::start(&[]);
    let host = server
        .create(json!({"players": ["Aki", "Ben", {"role": "open"}], "seed": 1, "first": 0, "draws": "1".repeat(20)}));
    let all_wrong = || json!({"expected_version": 99, "seat": 9, "deck": 9});
    let stranger = Player { bearer: server.create(json!({"players": 3})).bearer, ..host.clone() };
    server.post(&host.path("/draws"), all_wrong()).assert_problem(401, "unauthorized", "Authorization: Bearer");
    server.act(&stranger, "/draws", all_wrong()).assert_problem(401, "unauthorized", "not one of this game's");
    server.act(&host, "/draws", all_wrong()).assert_problem(409, "not_started", "open seats");

    let guest = server.join(&host, json!({"name": "Chie"}));
    let game = server.read(&host, "");
    let turn = game["table"]["turn"].as_u64().unwrap();
    let (drawer, other) = if turn == 2 { (&guest, &host) } else { (&host, &guest) };
    server.act(other, "/draws", all_wrong()).assert_problem(409, "version_conflict", "version 23");
    server.act(other, "/draws", json!({"deck": 9})).assert_problem(
        409,
        "not_your_turn",
        &format!("it is {}'s turn", game["seats"][turn as usize]["name"].as_str().unwrap()),
    );
    server.act(drawer, "/draws", json!({"seat": (turn + 1) % 3, "deck": 9})).assert_problem(
        409,
        "not_your_turn",
        "turn",
    );
    server.act(drawer, "/draws", json!({"deck": 9})).assert_problem(422, "invalid_request", "decks 0 to 4");
    let empty = server.act(drawer, "/draws", json!({"deck": 1}));
    empty.assert_problem(409, "deck_empty", "the 2nd deck [index 1]");
    assert_eq!(
        [&empty.json["version"], &empty.json["turn"], &empty.json["decks"]],
        [&json!(23), &json!(turn), &json!([21, 0, 20, 20, 20])]
    );
    assert_eq!(server.read(&host, ""), game);

    server.act(&host, "/abandon", json!({})).ok();
    for (action, body) in
        [("/draws", all_wrong()), ("/start", json!({})), ("/abandon", json!({})), ("/join", json!({"name": "N"}))]
    {
        server.act(&host, action, body).assert_problem(409, "game_over", "over");
    }
}

#[test]
fn a_table_refuses_what_cannot_happen_at_it() {
    let server = Server::start(&[]);
    let seats = json!(["Aki", {"role": "open"}, {"role": "open"}]);
    let chosen = server.create(json!({"players": seats, "seed": 1}));
    server.act(&chosen, "/join", json!({"name": "N", "entropy": "e"})).assert_problem(
        422,
        "invalid_request",
        "seed was chosen",
    );
    server.act(&chosen, "/start", json!({"entropy": "e"})).assert_problem(422, "invalid_request", "seed was chosen");

    let host = server.create(json!({"players": seats, "first": 1}));
    let guest = server.join(&host, json!({"name": "Ben"}));
    let started = server.act(&host, "/start", json!({})).ok();
    let cases = [
        (&host, "/draws", json!({}), 409, "not_your_turn", "Ben's turn, and nobody else"),
        (&host, "/start", json!({}), 409, "already_started", "already started"),
        (&host, "/join", json!({"name": "N", "entropy": "e"}), 409, "already_started", "leave out the entropy"),
        (&host, "/join", json!({"name": "N", "seat": 1}), 409, "seat_taken", "that seat is Ben's"),
        (&host, "/join", json!({"name": "N", "seat": 3}), 422, "invalid_request", "0 to 2"),
        (&host, "/leave", json!({}), 422, "invalid_request", "which seat"),
        (&host, "/leave", json!({"seat": 2}), 422, "invalid_request", "no guest"),
        (&host, "/abandon", json!({"why": 1}), 422, "invalid_request", "\"why\" is unknown"),
        (&guest, "/leave", json!({"seat": 0}), 403, "forbidden", "only the host"),
        (&guest, "/start", json!({}), 403, "forbidden", "only the host"),
        (&guest, "/abandon", json!({}), 403, "forbidden", "only the host"),
    ];
    for (player, action, body, status, code, hint) in cases {
        server.act(player, action, body).assert_problem(status, code, hint);
    }
    assert_eq!(server.read(&host, ""), started["game"]);
}

#[test]
fn paths_methods_and_queries_have_problems_too() {
    let server = Server::start(&[]);
    for path in [
        "/games",
        "/v1/games/nope",
        "/v1/games/00000000000000000000",
        "/v1/cards/102",
        "/v1/rules/x",
        "/docs/x",
        "/assets/%2e%2e/mod.rs",
    ] {
        server.get(path).assert_problem(404, "not_found", " ");
    }
    let wrong_method = server.call("PUT", "/v1/games", &[], "{}");
    wrong_method.assert_problem(405, "method_not_allowed", "POST");
    assert_eq!(wrong_method.header("allow"), "GET, HEAD, POST");
    assert!(server.get(wrong_method.json["type"].as_str().unwrap()).text.contains("Allow header"));
    let queries = [
        ("limit=0", "1 to 100"),
        ("status=over", "finished"),
        ("cursor=x", "earlier page"),
        ("seed=1&seed=2", "twice"),
        ("seed=%ff", "UTF-8"),
    ];
    for (query, hint) in queries {
        server.get(&format!("/v1/games?{query}")).assert_problem(422, "invalid_request", hint);
    }
    server.post("/v1/simulations", json!({"players": 3, "games": 100_001})).assert_problem(
        422,
        "invalid_request",
        "1 to 100000",
    );
}

#[test]
fn an_oversized_body_is_refused_before_it_is_sent() {
    let server = Server::start(&[]);
    for (path, length) in [("/v1/games", 64 * 1024 + 1), ("/v1/audits", 4 * 1024 * 1024 + 1)] {
        let mut connection = std::net::TcpStream::connect(&server.address).unwrap();
        write!(connection, "POST {path} HTTP/1.1\r\nhost: test\r\ncontent-length: {length}\r\n\r\n").unwrap();
        let mut reply = String::new();
        connection.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("too_large"), "{reply}");
    }
    let padded = format!("{{\"seed\": 1, \"players\": 3}}{}", " ".repeat(64 * 1024));
    server.call("POST", "/v1/replays", &[], padded).assert_problem(413, "too_large", "64 KiB");
}

#[test]
fn a_refusal_names_the_players_in_the_language_asked_for() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0}));
    let guest = server.join(&host, json!({"name": "Ben"}));
    server.act(&host, "/draws", json!({"seat": 1})).assert_problem(
        409,
        "not_your_turn",
        "it is Aki's turn, not Ben (2nd seat)'s",
    );
    for (player, action, body, code, detail) in [
        (&guest, "/draws", json!({}), "not_your_turn", "今はAkiの番です。Ben（3番目の席）の番ではありません。"),
        (&host, "/join", json!({"name": "Eve", "seat": 0}), "seat_taken", "その席にはAkiが座っています。"),
        (&host, "/start", json!({}), "already_started", "もう始まっています"),
        (&host, "/leave", json!({"seat": 2, "expected_version": 1}), "version_conflict", "先に進みました"),
        (&host, "/rematch", json!({}), "not_ended", "まだ終わっていません"),
    ] {
        server.act(player, &format!("{action}?lang=ja"), body).assert_problem(409, code, detail);
    }
    server.act(&host, "/abandon", json!({})).ok();
    server.act(&host, "/abandon?lang=ja", json!({})).assert_problem(409, "game_over", "終わりました");
}
