//! Open seats, guests and dolls.

use serde_json::json;

use crate::support::{Server, each, race};

#[test]
fn guests_and_a_doll_play_a_whole_game_with_entropy() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", {"role": "open"}, {"name": "くま", "role": "doll"}, {"role": "open"}], "auto_start": false}));
    assert_eq!(server.read(&host, "/replay")["table"], json!(null));
    let last = server.join(&host, json!({"name": " Rene\u{301}e ", "seat": 3, "entropy": "plum"}));
    let second = server.join(&host, json!({"name": "Ben"}));
    assert_eq!(server.read(&host, "")["status"], "waiting");
    server.act(&host, "/start", json!({"entropy": "pine"})).ok();
    let game = server.play_out(&[&host, &second, &last]);
    assert_eq!(each(&game["seats"], "name"), json!(["Aki", "Ben", "くま", "Renée"]));
    for step in server.read(&host, "/replay")["steps"].as_array().unwrap() {
        assert_eq!(step["by"], ["host", "guest", "doll", "guest"][step["seat"].as_u64().unwrap() as usize]);
    }
    assert!(server.get(&host.path("/transcript")).text.contains("Entropy     plum\nEntropy     pine\n"));
    assert_eq!(server.read(&host, "/audit")["verdict"], "verified");
}

#[test]
fn twelve_callers_race_for_two_seats() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", {"role": "open"}, {"role": "open"}]}));
    let replies = race(12, |number| server.post(&host.path("/join"), json!({"name": format!("Guest {number}")})));
    let (seated, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 200);
    assert_eq!(seated.iter().map(|reply| reply.json["seat"].as_u64().unwrap()).sum::<u64>(), 1 + 2);
    assert_eq!((seated.len(), &server.read(&host, "")["status"]), (2, &json!("playing")));
    refused.iter().for_each(|reply| reply.assert_problem(409, "table_full", "no seat is open"));
}

#[test]
fn a_freed_seat_keeps_its_hand_plays_as_a_doll_and_can_be_taken_again() {
    let server = Server::start(&[]);
    let players = json!(["Aki", {"role": "open"}, "Chie"]);
    let host = server.create(json!({"players": players, "seed": "42", "first": 1, "keep_seats": false}));
    let lost = server.join(&host, json!({"name": "Ben"}));
    let freed = server.act(&host, "/leave", json!({"seat": 1})).ok();
    assert_eq!(each(&freed["events"], "by"), json!(["host", "doll"]));
    assert_eq!(freed["game"]["seats"][1], json!({"name": "Ben", "role": "open"}));

    let back = server.join(&host, json!({"name": "Ben"}));
    assert_eq!(server.read(&back, "")["table"]["hands"][1], json!([63]));
    server.act(&lost, "/leave", json!({})).assert_problem(401, "unauthorized", "given up");
    assert_eq!(server.play_out(&[&host, &back])["status"], "finished");
}

#[test]
fn scripted_draws_and_dolls_are_part_of_the_commit_that_makes_them_due() {
    let server = Server::start(&[]);
    let dolls = vec![json!({"role": "doll"}); 3];
    let alone = server.create(json!({"players": dolls, "seed": "42", "draws": "44"}));
    let steps = server.read(&alone, "/replay")["steps"].clone();
    assert_eq!(each(&steps, "by"), json!([vec!["script"; 2], vec!["doll"; 99]].concat()));

    let by_hand = server.create(json!({"players": dolls, "auto_dolls": false}));
    assert_eq!(each(&server.act(&by_hand, "/draws", json!({})).ok()["events"], "by"), json!(["host"]));
}

#[test]
fn the_server_draws_when_a_turn_runs_out_and_abandons_past_the_idle_limit() {
    let server = Server::start(&["--idle-limit", "3s"]);
    let timed = server.create(json!({"players": 3, "turn_seconds": 1}));
    let idle = server.create(json!({"players": 3}));
    assert_eq!(server.read(&timed, "/events?after=2&limit=1&wait=60")["events"][0]["by"], "timeout");
    assert_eq!(server.read(&idle, "/events?after=2&wait=60")["events"][0]["by"], "server");
}
