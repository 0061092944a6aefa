//! The same people, again.

use serde_json::{Value, json};

use crate::support::{Player, Reply, Server, data_in, each, race, run};

const ADMIN: (&str, &str) = ("authorization", "Bearer admin");

/// The host and two guests of a game that has ended.
fn ended(server: &Server) -> [Player; 3] {
    let host = server.create(json!({"players": ["Aki", {"role": "open"}, {"role": "doll"}, {"role": "open"}]}));
    let [ben, chie] = ["Ben", "Chie"].map(|name| server.join(&host, json!({"name": name})));
    server.act(&host, "/abandon", json!({})).ok();
    [host, ben, chie]
}

fn rematch(server: &Server, host: &Player) -> Player {
    Player::of(&server.act(host, "/rematch", json!({})))
}

/// Joins with a token of an earlier game, and no body.
fn claim(server: &Server, game: &Player, guest: &Player) -> Reply {
    server.call("POST", &game.path("/join"), &[("authorization", &guest.bearer)], "")
}

#[test]
fn a_rematch_has_the_same_setup_and_a_new_sealed_deal() {
    let server = Server::start(&[]);
    let host = server.create(json!({
        "players": ["Aki", {"role": "open"}, {"role": "doll", "name": "Daruma"}], "seed": "a", "draws": "01", "first": 2,
        "rules": {"winner": "fewest"}, "turn_seconds": 900, "auto_dolls": false, "auto_start": false, "keep_seats": true,
        "listed": true,
    }));
    let guest = server.join(&host, json!({"name": "Ben"}));
    server.act(&host, "/rematch", json!({})).assert_problem(409, "not_ended", "abandon");
    server.act(&host, "/start", json!({})).ok();
    server.play_out(&[&host, &guest]);
    server.act(&guest, "/rematch", json!({})).assert_problem(403, "forbidden", "rematch");
    let (record, tag) = (server.read(&host, "/record"), server.get(&host.path("")).header("etag").to_owned());

    let replies = race(4, |_| server.act(&host, "/rematch", json!({})));
    assert!(replies.iter().all(|reply| reply.status == 201 && reply.json == replies[0].json));
    let next = Player::of(&replies[0]);
    assert_eq!(replies[0].header("location"), next.path(""));
    assert_eq!(server.call("GET", &host.path(""), &[("if-none-match", &tag)], "").json["rematch"], next.id);
    assert_eq!(server.read(&host, "/record"), record);
    assert_eq!(each(&server.get("/v1/games").ok()["games"], "rematch_of"), json!([host.id, null]));

    let (old, new) = (&record["events"][0], &server.read(&next, "/record")["events"][0]);
    for member in ["seats", "rules", "first", "turn_seconds", "auto_dolls", "keep_seats"] {
        assert_eq!(new[member], old[member], "{member}");
    }
    assert!(new["seed"].is_null() && new["commitment"].is_string() && new["draws"] == json!([]));
    let guest = Player::of(&claim(&server, &next, &guest));
    server.act(&next, "/start", json!({})).ok();
    server.play_out(&[&next, &guest]);
    assert_eq!(server.read(&next, "/audit")["verdict"], "verified");
}

#[test]
fn a_table_can_go_on_with_other_players() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", "Ben", "Chie", "Dai"], "first": 3, "rules": "quick"}));
    server.act(&host, "/abandon", json!({})).ok();
    server.act(&host, "/rematch", json!({"players": 2})).assert_problem(422, "invalid_request", "/players");

    let others = json!({"players": ["Emi", {"role": "doll"}, {"role": "open"}]});
    let made = server.act(&host, "/rematch", others.clone()).ok();
    assert_eq!(each(&made["game"]["seats"], "name"), json!(["Emi", "Player 2", null]));
    assert_eq!((&made["game"]["rematch_of"], &made["game"]["listed"]), (&json!(host.id), &json!(false)));
    let created = server.read(&rematch(&server, &host), "/record")["events"][0].take();
    assert_eq!(created["rules"], server.read(&host, "/record")["events"][0]["rules"]);
    assert_eq!((&created["first"], &created["keep_seats"]), (&Value::Null, &json!(true)));
    assert_eq!(server.act(&host, "/rematch", others).ok(), made);
    assert_eq!(server.act(&host, "/rematch", json!({})).ok(), made);
    server.act(&host, "/rematch", json!({"players": 3})).assert_problem(409, "rematch_exists", "other players");
}

#[test]
fn other_players_inherit_no_reservation_and_are_never_made_public() {
    let server = Server::start(&[]);
    let [host, ben, _] = ended(&server);
    let next = Player::of(&server.act(&host, "/rematch", json!({"players": ["Dai", {"role": "open"}, "Emi"]})));
    assert_eq!(server.read(&next, "")["reserved"], json!([]));
    claim(&server, &next, &ben).assert_problem(401, "unauthorized", "join with a name");

    let listed = server.create(json!({"players": 3}));
    server.act(&listed, "/abandon", json!({})).ok();
    let named = server.act(&listed, "/rematch", json!({"players": ["Aki", "Ben", "Chie"]}));
    named.assert_problem(422, "invalid_request", "listed");
}

#[test]
fn a_seat_is_reserved_until_the_host_releases_it() {
    let server = Server::start(&[]);
    let [host, ben, chie] = ended(&server);
    let next = rematch(&server, &host);
    assert_eq!(server.read(&next, "")["reserved"], json!([{"seat": 1, "name": "Ben"}, {"seat": 3, "name": "Chie"}]));
    server.post(&next.path("/join"), json!({"name": "Eve"})).assert_problem(409, "table_full", "reserved");
    server.post(&next.path("/join"), json!({"name": "Ben", "seat": 1})).assert_problem(
        409,
        "seat_taken",
        "reserved for Ben",
    );
    server.post(&next.path("/join"), json!({})).assert_problem(422, "invalid_request", "/name");
    claim(&server, &next, &host).assert_problem(401, "unauthorized", "join with a name");

    let seated = claim(&server, &next, &chie).ok();
    assert_eq!((&seated["seat"], &seated["game"]["seats"][3]), (&json!(3), &json!({"name": "Chie", "role": "guest"})));
    assert_eq!(claim(&server, &next, &chie).ok(), seated);
    assert_eq!(
        server.act(&Player { id: next.id.clone(), ..chie.clone() }, "/join", json!({"name": "Chie"})).ok(),
        seated
    );
    let new_chie = Player::new(&seated["game"]["id"], &seated["token"]);
    server.act(&new_chie, "/leave", json!({"seat": 1})).assert_problem(403, "forbidden", "host");

    let released = server.act_with_key(&next, "/leave", "k", json!({"seat": 1})).ok();
    assert_eq!((&released["events"], &released["game"]["reserved"]), (&json!([]), &json!([])));
    claim(&server, &next, &ben).assert_problem(401, "unauthorized", "no seat is reserved");
    assert_eq!(server.post(&next.path("/join"), json!({"name": "Eve"})).ok()["seat"], 1);
    assert_eq!(server.act_with_key(&next, "/leave", "k", json!({"seat": 1})).ok(), released);

    // Freeing a seat is the cure for a stolen token, so the old one must not get it back.
    server.act(&next, "/leave", json!({"seat": 3})).ok();
    claim(&server, &next, &chie).assert_problem(401, "unauthorized", "no seat is reserved");
}

#[test]
fn a_guest_who_sits_a_game_out_keeps_their_seat_and_a_retry_its_first_reply() {
    let server = Server::start(&[]);
    let [host, ben, chie] = ended(&server);
    let second = rematch(&server, &host);
    let ben = Player::of(&claim(&server, &second, &ben));
    let end = server.act_with_key(&second, "/abandon", "k", json!({})).ok();
    let made = server.act_with_key(&second, "/rematch", "k", json!({}));
    let third = Player::of(&made);
    assert_eq!([&chie, &ben].map(|guest| claim(&server, &third, guest).ok()["seat"].clone()), [3, 1]);
    assert_eq!(server.act_with_key(&second, "/abandon", "k", json!({})).ok(), end);
    assert_eq!(server.act_with_key(&second, "/rematch", "k", json!({})).ok(), made.json);
}

#[test]
fn a_waiting_guest_is_told_of_the_rematch() {
    let server = Server::start(&["--max-watchers", "1"]);
    let [host, ..] = ended(&server);
    assert_eq!(server.read(&host, "/rematch"), json!({"rematch": null}));
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| server.read(&host, "/rematch?wait=60"));
        while !server.get("/metrics").text.contains("mekuri_watchers 1") {}
        let next = rematch(&server, &host);
        assert_eq!(waiting.join().unwrap(), json!({"rematch": next.id}));
    });
}

#[test]
fn a_rematch_outlives_a_kill_an_export_and_the_erasure_of_either_game() {
    let mut server = Server::start(&["--admin-token", "admin"]);
    let [host, ben, chie] = ended(&server);
    let next = rematch(&server, &host);
    server.restart();
    let games = |server: &Server| [&host, &next].map(|game| server.read(game, ""));

    let export = || server.call("GET", "/v1/export", &[ADMIN], "").text;
    let (earlier, folder) = (export(), tempfile::tempdir().unwrap());
    let release = |server: &Server| server.act_with_key(&next, "/leave", "release", json!({"seat": 1})).ok();
    release(&server);
    std::fs::create_dir(data_in(&folder)).unwrap();
    std::fs::copy(format!("{}/keys.json", server.data()), format!("{}/keys.json", data_in(&folder))).unwrap();
    for export in [&earlier, &export(), &earlier] {
        assert_eq!(run(&["import", "--resume", "-", "--data", &data_in(&folder)], export).code, 0);
    }
    let copy = Server::start_in(folder, &["--admin-token", "admin"]);
    assert_eq!(games(&copy), games(&server));
    assert_eq!(rematch(&copy, &host).bearer, next.bearer);
    copy.join(&next, json!({"name": "Dai", "seat": 1}));
    assert_eq!(release(&copy)["events"], json!([]), "the retry must not unseat Dai");

    copy.call("DELETE", &host.path(""), &[ADMIN], "").ok();
    claim(&copy, &next, &chie).assert_problem(401, "unauthorized", "no seat is reserved");

    server.call("DELETE", &next.path(""), &[ADMIN], "").ok();
    assert_eq!(server.read(&host, "")["rematch"], Value::Null);
    let another = rematch(&server, &host);
    assert_ne!(another.id, next.id);
    claim(&server, &another, &ben).assert_problem(401, "unauthorized", "no seat is reserved");
    assert_eq!(claim(&server, &another, &chie).ok()["seat"], 3);
}

#[test]
fn only_those_who_sat_at_an_unlisted_game_are_told_of_its_rematch() {
    let server = Server::start(&[]);
    let [first, ben, chie] = ended(&server);
    let second = rematch(&server, &first);
    let ejected = Player::of(&claim(&server, &second, &ben));
    server.act(&second, "/leave", json!({"seat": 1})).ok();
    let seed = server.act(&second, "/abandon", json!({})).ok()["game"]["seed"].take();
    let third = rematch(&server, &second);

    let told = |bearer: &str| {
        let get = |path: &str| server.call("GET", path, &[("authorization", bearer)], "");
        let by_seed = get(&format!("/v1/games?seed={}", seed.as_str().unwrap()));
        let (game, events, link) =
            (get(&second.path("")), get(&second.path("/events?steps=true")), get(&second.path("/rematch")));
        assert!(
            [&by_seed, &game, &events]
                .iter()
                .all(|reply| reply.status == 200 && reply.header("vary").contains("authorization"))
        );
        assert_eq!(link.status, if link.text.contains(&third.id) { 200 } else { 401 });
        [by_seed, game, events, link].map(|reply| reply.text.contains(&third.id))
    };
    for outsider in ["", &ejected.bearer, &ben.bearer, &first.bearer] {
        assert_eq!(told(outsider), [false; 4]);
    }
    for player in [&second, &chie] {
        assert_eq!(told(&player.bearer), [true; 4]);
    }
    let tag = server.get(&second.path("")).header("etag").to_owned();
    assert_eq!(
        server.call("GET", &second.path(""), &[("authorization", &second.bearer), ("if-none-match", &tag)], "").status,
        200
    );
}

#[test]
fn erasing_a_game_takes_its_guests_out_of_every_later_rematch() {
    let mut server = Server::start(&["--admin-token", "admin"]);
    let [first, ben, _] = ended(&server);
    let second = rematch(&server, &first);
    let ben = Player::of(&server.act(&Player { id: second.id.clone(), ..ben }, "/join", json!({"name": "Benjamin"})));
    server.act(&second, "/abandon", json!({})).ok();
    let third = rematch(&server, &second);
    server.call("DELETE", &first.path(""), &[ADMIN], "").ok();
    assert_eq!(server.read(&second, "")["reserved"], json!([]));
    assert_eq!(server.read(&third, "")["reserved"], json!([{"seat": 1, "name": "Benjamin"}]));
    assert_eq!(claim(&server, &third, &ben).ok()["seat"], 1);

    server.kill();
    assert_eq!(run(&["compact", "--data", &server.data()], "").code, 0);
    let db = String::from_utf8_lossy(&std::fs::read(format!("{}/db", server.data())).unwrap()).into_owned();
    assert!(db.contains("Benjamin") && !db.contains("\"Chie\"") && !db.contains("\"Ben\""));
}

#[test]
fn a_keyed_request_that_changes_nothing_still_uses_its_key_up() {
    let (server, key) = (Server::start(&[]), "4f9d27c1b08e63a5");
    let [host, ben, _] = ended(&server);
    let next = rematch(&server, &host);
    let asked_again = server.act_with_key(&host, "/rematch", key, json!({}));
    server.act(&next, "/leave", json!({"seat": 3})).ok();
    let (seated, ben) = (claim(&server, &next, &ben).ok(), Player { id: next.id.clone(), ..ben });
    assert_eq!(server.act_with_key(&ben, "/join", key, json!({})).ok(), seated);
    server.act_with_key(&ben, "/join", key, json!({"name": "Zed"})).assert_problem(422, "idempotency_key_reused", "");
    assert_eq!(server.act_with_key(&ben, "/join", key, json!({})).ok(), seated);

    let repeated = server.act_with_key(&host, "/rematch", key, json!({}));
    assert_eq!([&asked_again, &repeated].map(|reply| reply.header("idempotent-replayed")), ["", "true"]);
    assert_eq!(repeated.ok()["game"]["head"], asked_again.ok()["game"]["head"]);
}

#[test]
fn a_seat_is_freed_only_at_the_version_that_the_host_saw() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", {"role": "open"}, {"role": "open"}]}));
    server.join(&host, json!({"name": "Chie"}));
    let free = |version| server.act(&host, "/leave", json!({"seat": 1, "expected_version": version}));
    free(1).assert_problem(409, "version_conflict", "version 2");
    assert_eq!(free(2).ok()["game"]["seats"][1]["role"], "open");
}
