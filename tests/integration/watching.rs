//! Event streams and long polls.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Player, Server, each, race};

/// The events of a stream, each checked against its `id`.
fn stream(
    server: &Server,
    game: &Player,
    query: &str,
    headers: &[(&str, &str)],
) -> impl Iterator<Item = Value> + use<> {
    let response = server.open("GET", &game.path(&format!("/stream{query}")), headers, b"");
    assert_eq!(response.headers()["x-accel-buffering"], "no");
    assert!(!response.headers().contains_key("content-encoding"));
    let lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
    let mut fields = lines.filter(|line| !line.is_empty() && !line.starts_with(':'));
    std::iter::from_fn(move || {
        let id = fields.next()?;
        let event: Value = serde_json::from_str(fields.next()?.strip_prefix("data: ").unwrap()).unwrap();
        assert_eq!(id, format!("id: {}", event["seq"]));
        Some(event)
    })
}

#[test]
fn watchers_that_come_and_go_miss_nothing_and_see_nothing_twice() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", {"role": "doll"}, {"role": "doll"}]}));
    let _never_read = server.open("GET", &host.path("/stream"), &[], b"");
    let seen = race(5, |caller| {
        let mut events: Vec<Value> = Vec::new();
        if caller == 0 {
            server.play_out(&[&host]);
        }
        while events.last().is_none_or(|event| event["type"] != "finished") {
            let after = events.len().to_string();
            match caller {
                0 | 1 => events.extend(stream(&server, &host, "", &[("accept-encoding", "gzip")])),
                2 => events.extend(stream(&server, &host, "?after=1", &[("last-event-id", &after)]).take(7)),
                3 => events.extend(stream(&server, &host, &format!("?after={after}"), &[]).take(2)),
                _ => events.extend(
                    server.read(&host, &format!("/events?after={after}&limit=5&wait=60"))["events"]
                        .as_array()
                        .unwrap()
                        .clone(),
                ),
            }
        }
        Value::from(events)
    });
    assert!(seen.iter().all(|events| *events == server.read(&host, "/record")["events"]));
    assert_eq!(server.call("GET", &host.path("/stream"), &[("last-event-id", "104")], "").status, 204);
    assert_eq!(
        server.read(&host, "/events?after=104&wait=60"),
        json!({"events": [], "version": 104, "status": "finished"})
    );
}

#[test]
fn a_long_poll_with_no_news_ends_empty() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    assert_eq!(each(&server.read(&host, "/events?wait=1")["events"], "type"), json!(["created", "started"]));
    assert_eq!(server.read(&host, "/events?after=2&wait=1")["events"], json!([]));
    server.get(&host.path("/events?wait=61")).assert_problem(422, "invalid_request", "0 to 60");
    server.call("GET", &host.path("/stream"), &[("last-event-id", "x")], "").assert_problem(
        422,
        "invalid_request",
        "Last-Event-ID",
    );
}

#[test]
fn watchers_are_bounded_and_a_deleted_game_closes_its_streams() {
    let server = Server::start(&["--max-watchers", "1", "--admin-token", "admin"]);
    let host = server.create(json!({"players": 3}));
    let events = stream(&server, &host, "", &[]);
    let refused = server.get(&host.path("/stream"));
    refused.assert_problem(503, "overloaded", "try again");
    assert_eq!(refused.header("retry-after"), "1");
    assert_eq!(server.read(&host, "/events")["version"], 2);
    server.call("DELETE", &host.path(""), &[("authorization", "Bearer admin")], "").ok();
    assert_eq!(events.count(), 2);
}

#[cfg(unix)]
#[test]
fn a_shutdown_ends_streams_cleanly() {
    let mut server = Server::start(&[]);
    let events = stream(&server, &server.create(json!({"players": 3})), "", &[]);
    assert!(server.terminate().success());
    assert_eq!(events.count(), 2);
}
