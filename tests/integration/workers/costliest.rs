//! The costliest request of each route. The test beside this file and the benchmark `hostile` both send them.

use serde_json::{Value, json};

pub struct Request {
    pub method: &'static str,
    pub path: String,
    pub token: String,
    pub body: String,
}

/// A game that the caller has made for one request.
pub struct Game {
    pub path: String,
    pub token: String,
}

pub fn rules() -> Value {
    let pair =
        [json!({"do": "move", "from": "others", "to": "self"}), json!({"do": "move", "from": "self", "to": "left"})];
    let moves: Vec<_> = pair.iter().cycle().take(8).collect();
    json!({"effects": {"gentleman": moves, "lady": moves, "priest": moves}})
}

fn names() -> Value {
    (0..50).map(|seat| format!("{seat:02}{}", "桜".repeat(62))).collect()
}

/// It gives the longest log that one request can.
pub fn script() -> Value {
    json!({"players": names(), "rules": rules(), "seed": "a", "finish": true})
}

pub fn get(path: impl Into<String>) -> Request {
    Request { method: "GET", path: path.into(), token: String::new(), body: String::new() }
}

pub fn post(path: impl Into<String>, token: &str, body: &Value) -> Request {
    Request { method: "POST", path: path.into(), token: token.into(), body: body.to_string() }
}

fn encoded(text: impl ToString) -> String {
    text.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
}

/// A real record, with its first draw repeated up to the limit.
pub fn largest_record(record: &Value) -> Value {
    let mut events = record["events"].as_array().expect("events")[..3].to_vec();
    events[2]["transfers"] = json!([]);
    events.resize(4_000_000 / events[2].to_string().len(), events[2].clone());
    json!({"events": events})
}

pub const GAMES_NEEDED: usize = 21;

/// Those that can be sent again and again. `games` were made from [`script`], and `record` is one of theirs.
pub fn repeatable(games: &[Game], record: &Value) -> Vec<Request> {
    let mut unused = games.iter();
    let mut game = || unused.next().expect("a game for each request");
    let script_as_query = format!("seed=a&players={}&rules={}", encoded(names()), encoded(rules()));
    let never = json!({"players": 50, "rules": rules(), "tries": 2000, "expect": {"scores": vec![2; 50]}});
    let paths: Vec<_> = games[GAMES_NEEDED - 4..].iter().cycle().take(1000).map(|game| &game.path).collect();
    let rematched = game();
    let mut requests = vec![
        get(format!("/v1/cards?q={}", encoded("\u{fdfa}".repeat(200)))),
        get(format!("/v1/qr?text={}", "a".repeat(512))),
        get(format!("/v1/replays?{script_as_query}")),
        get(format!("/v1/transcripts?{script_as_query}")),
        get(format!("/v1/deals?seed=a&rules={}", encoded(rules()))),
        get(format!("/health?utm_source={}", encoded("a".repeat(20_000)))),
        post("/v1/games", "", &script()),
        post(format!("{}/rematch", rematched.path), &rematched.token, &json!({})),
        post("/v1/audits", "", &largest_record(record)),
        post("/v1/replays", "", record),
        post("/v1/transcripts", "", record),
        post("/v1/simulations", "", &json!({"players": 50})),
        post("/v1/searches", "", &never),
        post("/v1/standings", "", &json!({"games": paths})),
        post("/v1/rules", "", &json!({"rules": rules()})),
        post("/v1/qr", "", &json!({"text": "a".repeat(512)})),
    ];
    for route in [
        "",
        "/events?steps=true",
        "/stream?steps=true",
        "/replay",
        "/transcript",
        "/record",
        "/audit",
        "/rematch",
        "/me",
    ] {
        let game = game();
        requests.push(Request { token: game.token.clone(), ..get(format!("{}{route}", game.path)) });
    }
    // A move can be made only once, so the costliest that can be repeated is a large one that is refused.
    let padded = json!({"name": vec![0; 30_000]});
    for route in ["draws", "join", "leave", "start", "abandon"] {
        let game = game();
        requests.push(post(format!("{}/{route}", game.path), &game.token, &padded));
    }
    requests.push(get(format!("/v1/games?seed=a&limit=100&player={}", encoded(names()[0].as_str().expect("a name")))));
    let fixed = "/v1/cards /v1/cards/1 /v1/cards/1/face.svg /v1/cards/1/torifuda.svg /v1/cards/1/thumbnail.svg \
        /v1/cards/1/portrait.png /v1/cards/back.svg /v1/rules /v1/rules/classic /v1/keys /v1/network /ready /metrics /openapi.json \
        /docs/ /docs/swagger-ui-bundle.js /problems/internal /assets/main.js /preview.png / /games/x /replay /poems /evening";
    requests.extend(fixed.split_whitespace().map(get));
    requests
}
