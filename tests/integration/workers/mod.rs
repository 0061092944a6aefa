//! No route does its work on an HTTP worker, where it would hold up other people's draws.
//!
//! This looks at which threads the processor's time went to, and not at how long anything took.

mod costliest;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use self::costliest::{Game, Request, post};
use crate::support::Server;

/// A worker may spend so many ordinary draws' worth on any request. More must be the lesser part of the work.
const DRAWS_WORTH: u64 = 4;
/// A busy machine can make one look too high, but not every one.
const LOOKS: usize = 3;

#[derive(Clone, Copy)]
struct Spent {
    on_workers: u64,
    elsewhere: u64,
}

fn spent_so_far(server: &Server) -> Spent {
    let mut spent = Spent { on_workers: 0, elsewhere: 0 };
    for thread in std::fs::read_dir(format!("/proc/{}/task", server.pid())).unwrap() {
        let path = thread.unwrap().path();
        let read = |file| std::fs::read_to_string(path.join(file)).unwrap_or_default();
        let nanoseconds: u64 = read("schedstat").split(' ').next().unwrap().parse().unwrap_or(0);
        match read("comm").trim() {
            "play" | "heavy" | "simulations" => spent.elsewhere += nanoseconds,
            name if name.starts_with("actix-rt") => spent.on_workers += nanoseconds,
            _ => {}
        }
    }
    spent
}

fn cost_of(server: &Server, request: &Request) -> Spent {
    let (before, bearer) = (spent_so_far(server), format!("Bearer {}", request.token));
    let headers = [("authorization", &*bearer)];
    let headers = if request.token.is_empty() { &[][..] } else { &headers };
    let mut reply = server.open(request.method, &request.path, headers, request.body.as_bytes());
    std::io::copy(&mut reply.body_mut().as_reader(), &mut std::io::sink()).unwrap();
    let is_padded = request.body.starts_with("{\"name\":[");
    assert!(reply.status().is_success() || is_padded, "{:.60} gave {}", request.path, reply.status());
    let after = spent_so_far(server);
    Spent { on_workers: after.on_workers - before.on_workers, elsewhere: after.elsewhere - before.elsewhere }
}

fn create(server: &Server, setup: Value) -> Game {
    let host = server.create(setup);
    Game { path: host.path(""), token: host.bearer.replace("Bearer ", "") }
}

/// The moves that set off a long run of dolls, and the operator's requests.
fn once_only(server: &Server) -> Vec<Request> {
    let among_dolls = |first_seat: Value, more: Value| {
        let players: Vec<_> = std::iter::once(first_seat).chain(vec![json!({"role": "doll"}); 49]).collect();
        let mut setup = json!({"players": players, "rules": costliest::rules(), "keep_seats": false});
        setup.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        create(server, setup)
    };
    let open = json!({"role": "open"});
    let drawn = among_dolls(json!("Aki"), json!({"first": 0}));
    let joined = among_dolls(open.clone(), json!({"first": 1}));
    let started = among_dolls(open, json!({}));
    let erased = create(server, costliest::script());
    let act = |game: &Game, route, body| post(format!("{}/{route}", game.path), &game.token, &body);
    vec![
        act(&drawn, "draws", json!({})),
        // This time the game is in memory.
        act(&drawn, "draws", json!({})),
        act(&joined, "join", json!({"name": "Aki"})),
        act(&joined, "leave", json!({"seat": 0})),
        act(&started, "start", json!({})),
        Request { method: "DELETE", token: "admin".into(), ..costliest::get(erased.path) },
        Request { token: "admin".into(), ..costliest::get("/v1/export") },
    ]
}

/// Sends each request to a server that has nothing in memory, and names those that a worker did too much for.
fn look(server: &mut Server) -> BTreeSet<(usize, String)> {
    let games: Vec<_> = (0..costliest::GAMES_NEEDED).map(|_| create(server, costliest::script())).collect();
    let record = server.get(&format!("{}/record", games[0].path)).ok();
    let requests: Vec<_> = costliest::repeatable(&games, &record).into_iter().chain(once_only(server)).collect();
    server.restart();

    let ordinary = create(server, json!({"players": 3}));
    let draw = post(format!("{}/draws", ordinary.path), &ordinary.token, &json!({}));
    let mut draws: Vec<_> = (0..21).map(|_| cost_of(server, &draw).on_workers).collect();
    draws.sort_unstable();
    let allowed = DRAWS_WORTH * draws[10];
    assert!(allowed > 0, "no thread was taken for an HTTP worker");

    let mut too_costly = BTreeSet::new();
    for (index, request) in requests.iter().enumerate() {
        let Spent { on_workers, elsewhere } = cost_of(server, request);
        let name = format!("{} {:.60}", request.method, request.path);
        println!("{name}: {} µs on workers, {} µs elsewhere", on_workers / 1000, elsewhere / 1000);
        if on_workers > allowed.max(elsewhere / 2) {
            too_costly.insert((index, name));
        }
    }
    too_costly
}

fn routes_in_log(server: &Server, message: &str) -> BTreeSet<String> {
    let lines: Vec<Value> = server.log().lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let lines = lines.iter().filter(|line| line["message"] == message);
    lines.map(|line| format!("{} {}", line["method"], line["route"])).collect()
}

#[test]
fn every_route_has_its_costliest_request_listed_and_no_worker_does_its_work() {
    let mut server = Server::start(&["--admin-token", "admin", "--log", "debug"]);
    let mut suspects = look(&mut server);
    for _ in 1..LOOKS {
        if !suspects.is_empty() {
            let again = look(&mut server);
            suspects.retain(|(index, _)| again.iter().any(|(other, _)| other == index));
        }
    }
    assert!(suspects.is_empty(), "these need `work::run`: {suspects:#?}");

    server.terminate();
    let (served, asked) = (routes_in_log(&server, "serving"), routes_in_log(&server, "request"));
    let unlisted: Vec<_> = served.difference(&asked).collect();
    assert!(!served.is_empty() && unlisted.is_empty(), "add a request for each to costliest.rs: {unlisted:#?}");
}
