//! The server says who you are.

use serde_json::{Value, json};

use crate::support::{Player, Server, race};

/// A game of a host and two guests, Ben in seat 1 and Chie in seat 2.
fn table(server: &Server) -> [Player; 3] {
    let host = server.create(json!({"players": ["Aki", {"role": "open"}, {"role": "open"}]}));
    let [ben, chie] = ["Ben", "Chie"].map(|name| server.join(&host, json!({"name": name})));
    [host, ben, chie]
}

fn rematch(server: &Server, host: &Player) -> Player {
    server.act(host, "/abandon", json!({})).ok();
    Player::of(&server.act(host, "/rematch", json!({})))
}

fn at(game: &Player, person: &Player) -> Player {
    Player { id: game.id.clone(), bearer: person.bearer.clone() }
}

fn claim(server: &Server, game: &Player, person: &Player) -> Player {
    Player::of(&server.act(&at(game, person), "/join", json!({})))
}

/// The game's id, the role, the seat and the reason.
fn part(server: &Server, person: &Player) -> Value {
    let me = server.read(person, "/me");
    json!([me["game"]["id"], me["role"], me["seat"], me["reason"]])
}

fn bearer_of(server: &Server, person: &Player) -> String {
    format!("Bearer {}", server.read(person, "/me")["token"].as_str().unwrap())
}

#[test]
fn it_follows_the_person_through_games_that_they_played_elsewhere_or_sat_out() {
    let mut server = Server::start(&[]);
    let [host, ben, chie] = table(&server);
    assert_eq!(part(&server, &ben), json!([host.id, "guest", 1, null]));
    let second = rematch(&server, &host);
    let ben_elsewhere = claim(&server, &second, &ben);
    assert_eq!(bearer_of(&server, &ben), ben_elsewhere.bearer);
    let third = rematch(&server, &second);
    server.restart();

    assert_eq!(part(&server, &host), json!([third.id, "host", null, null]));
    assert_eq!(bearer_of(&server, &host), third.bearer);
    for (person, seat) in [(&ben, 1), (&ben_elsewhere, 1), (&at(&third, &ben), 1), (&chie, 2)] {
        assert_eq!(part(&server, person), json!([third.id, "reserved", seat, null]));
    }
    let seated = claim(&server, &third, &ben);
    assert_eq!(claim(&server, &third, &ben_elsewhere).bearer, seated.bearer);
    assert_eq!((part(&server, &ben), bearer_of(&server, &ben)), (json!([third.id, "guest", 1, null]), seated.bearer));
}

#[test]
fn whoever_has_lost_their_seat_is_told_why_and_of_no_later_game_or_token() {
    let server = Server::start(&[]);
    let [host, ben, chie] = table(&server);
    server.act(&host, "/leave", json!({"seat": 2})).ok();
    let dan = server.join(&host, json!({"name": "Chie"}));
    let second = rematch(&server, &host);
    let ben_again = claim(&server, &second, &ben);
    server.act(&ben_again, "/leave", json!({})).ok();
    server.join(&second, json!({"name": "Ben", "seat": 1}));
    server.act(&second, "/leave", json!({"seat": 2})).ok();
    let third = rematch(&server, &second);

    for (person, last, reason) in
        [(&chie, &host, "freed"), (&dan, &host, "freed"), (&ben, &second, "left"), (&ben_again, &second, "left")]
    {
        for asking in [person, &at(last, person)] {
            assert_eq!(part(&server, asking), json!([last.id, "none", null, reason]));
            let me = server.read(asking, "/me");
            assert_eq!([&me["token"], &me["game"]["rematch"]], [&Value::Null; 2]);
        }
        assert_eq!(server.act(&at(&third, person), "/join", json!({})).status, 401);
    }
    assert_eq!(part(&server, &at(&third, &ben)), json!([second.id, "none", null, "left"]));
    let stranger = server.create(json!({"players": 3}));
    assert_eq!(server.call("GET", &third.path("/me"), &[("authorization", &stranger.bearer)], "").status, 401);
    assert_eq!(server.get(&third.path("/me")).status, 401);
}

#[test]
fn a_table_that_goes_on_with_other_players_has_replaced_its_guests() {
    let server = Server::start(&[]);
    let [host, ben, _] = table(&server);
    server.act(&host, "/abandon", json!({})).ok();
    server.act(&host, "/rematch", json!({"players": ["Dan", "Emi", "Fumi"]})).ok();
    assert_eq!(part(&server, &ben), json!([host.id, "none", null, "replaced"]));
}

#[test]
fn waiting_ends_with_a_change_of_part_and_not_with_a_draw() {
    let server = Server::start(&[]);
    let [host, ben, chie] = table(&server);
    let wait_during = |act: &(dyn Fn() + Sync)| {
        let tag = server.read(&ben, "/me")["tag"].take();
        let waits = |caller| match caller {
            0 => server.read(&ben, &format!("/me?wait=60&tag={}", tag.as_str().unwrap())),
            _ => {
                act();
                Value::Null
            }
        };
        race(2, waits).swap_remove(0)
    };
    assert_eq!(wait_during(&|| drop(server.play_out(&[&host, &ben, &chie])))["game"]["status"], "finished");
    assert_eq!(wait_during(&|| drop(server.act(&host, "/rematch", json!({}))))["role"], "reserved");
    let second = Player::of(&server.act(&host, "/rematch", json!({})));
    assert_eq!(wait_during(&|| drop(server.act(&second, "/leave", json!({"seat": 1}))))["reason"], "freed");
    assert_eq!(server.read(&chie, "/me?wait=1")["role"], "reserved");
}

#[test]
fn one_request_follows_a_bounded_part_of_a_long_series() {
    let server = Server::start(&[]);
    let first = server.create(json!({"players": 3}));
    let last = (0..260).fold(first.clone(), |host, _| rematch(&server, &host));
    let partway = server.read(&first, "/me");
    assert!(partway["game"]["rematch"].is_string());
    assert_eq!(bearer_of(&server, &Player::new(&partway["game"]["id"], &partway["token"])), last.bearer);
}

#[test]
fn a_stream_with_steps_carries_the_signed_game_on_its_newest_event() {
    let server = Server::start(&[]);
    let events_of = |host: &Player, count| -> Vec<Value> {
        let stream = server.open("GET", &host.path("/stream?steps=true"), &[], b"").into_body().into_reader();
        let lines = std::io::BufRead::lines(std::io::BufReader::new(stream)).map(Result::unwrap);
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok()).take(count).collect()
    };
    let host = server.create(json!({"players": 3, "auto_start": false}));
    let created = events_of(&host, 1).remove(0);
    assert_eq!((&created["game"], &created["game_now"]), (&json!(host.id), &server.read(&host, "")));

    server.act(&host, "/start", json!({})).ok();
    let drawn = server.act(&host, "/draws", json!({})).ok();
    let events = events_of(&host, 3);
    assert_eq!(
        [&events[0]["game_now"], &events[1]["game"], &events[2]["game"]],
        [&Value::Null, &Value::Null, &drawn["game"]]
    );
}
