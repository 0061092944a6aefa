//! What a client that loops on the costliest legal request of each route does to another table's draws.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use crate::client::{CARDS, Client, percentile};
use crate::neighbours::largest_record;
use crate::process::{Server, scratch};

const CONNECTIONS: usize = 64;
const WARM_UP: Duration = Duration::from_secs(1);
const SPAN: Duration = Duration::from_secs(3);

/// The client is on this machine, where no rate limit holds it back.
pub async fn run() {
    let folder = scratch();
    let server = Server::mekuri(folder.path(), &["--admin-token", "admin"]);
    let mut table = Client::connect(server.address).await;
    println!("| the neighbour asks for | its first reply | median | p99 | median ÷ that beside /health |");
    println!("|---|---|---|---|---|");
    for (name, request) in costliest_requests(&mut table).await {
        // The machine's speed drifts, so each route has a baseline of its own.
        let (_, [usual, _]) = draws_beside(&mut table, server.address, get("/health")).await;
        let (status, [median, p99]) = draws_beside(&mut table, server.address, request).await;
        println!("| {name} | {status} | {median:.2} ms | {p99:.1} ms | {:.1} |", median / usual);
    }
    println!("\nThe server's peak memory was {:.0} MB.", server.megabytes("VmHWM"));
}

/// The status that the neighbour got first, and the draws' median and p99.
async fn draws_beside(table: &mut Client, address: SocketAddr, request: String) -> (String, [f64; 2]) {
    let ends = Instant::now() + WARM_UP + SPAN;
    let neighbour = std::thread::spawn(move || {
        let loops = (0..CONNECTIONS).map(|_| ask_until(address, &request, ends));
        actix_web::rt::System::new().block_on(join_all(loops)).into_iter().flatten().min().unwrap_or_default()
    });
    let mut times = Vec::new();
    while Instant::now() < ends {
        let mut game = table.create("{\"players\":5}").await;
        while game.drawn < CARDS && Instant::now() < ends {
            let took = table.draw(&mut game).await;
            times.extend((Instant::now() + SPAN > ends).then_some(took));
        }
    }
    (neighbour.join().expect("the neighbour"), [0.5, 0.99].map(|share| percentile(&mut times, share)))
}

/// Asks again as soon as it has a whole reply, and connects again if it is cut off.
async fn ask_until(address: SocketAddr, request: &str, ends: Instant) -> Option<String> {
    let (mut status, mut buffer) = (None, vec![0; 64 << 10]);
    let mut on_one_connection = async || -> std::io::Result<()> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::new(127, 0, 0, 2), 0).into())?;
        let mut stream = socket.connect(address).await?;
        loop {
            stream.write_all(request.as_bytes()).await?;
            let mut read = stream.read(&mut buffer).await?;
            let start = String::from_utf8_lossy(&buffer[..read.min(1024)]).into_owned();
            let Some((head, _)) = start.split_once("\r\n\r\n") else { return Ok(()) };
            status.get_or_insert_with(|| head[9..12].to_owned());
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse::<usize>().ok());
            let mut left = length.map(|length| head.len() + 4 + length - read);
            while left.map_or_else(|| !buffer[..read].ends_with(b"0\r\n\r\n"), |left| left > 0) {
                read = stream.read(&mut buffer).await?;
                if read == 0 {
                    return Ok(());
                }
                left = left.map(|left| left - read);
            }
        }
    };
    while Instant::now() < ends {
        let _ = tokio::time::timeout_at(ends.into(), on_one_connection()).await;
    }
    status
}

fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nhost: bench\r\n\r\n")
}

fn post(path: &str, token: &str, body: &Value) -> String {
    let body = body.to_string();
    let head = format!("host: bench\r\nauthorization: Bearer {token}\r\ncontent-length: {}", body.len());
    format!("POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}")
}

fn encoded(text: impl ToString) -> String {
    text.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
}

async fn costliest_requests(client: &mut Client) -> Vec<(String, String)> {
    let pair =
        [json!({"do": "move", "from": "others", "to": "self"}), json!({"do": "move", "from": "self", "to": "left"})];
    let moves: Vec<_> = pair.iter().cycle().take(8).collect();
    let rules = json!({"effects": {"gentleman": moves, "lady": moves, "priest": moves}});
    let names = json!(Vec::from_iter((0..50).map(|seat| format!("{seat:02}{}", "桜".repeat(62)))));
    let script = json!({"players": names, "rules": rules, "seed": "a", "finish": true});
    let mut games = Vec::new();
    for _ in 0..100 {
        games.push(client.create(&script.to_string()).await);
    }
    let (game, token) = (&games[0].path, &games[0].token);
    let record: Value =
        serde_json::from_slice(client.call("GET", &format!("{game}/record"), "", "").await).expect("JSON");
    let query = format!("seed=a&players={}&rules={}", encoded(&names), encoded(&rules));
    let never = json!({"players": 50, "rules": rules, "expect": {"scores": vec![2; 50]}});
    let padded = json!({"name": vec![0; 30_000]});

    let mut requests = Vec::from_iter(
        [
            format!("/v1/cards?q={}", encoded("\u{fdfa}".repeat(200))),
            "/v1/cards".into(),
            "/v1/cards/1".into(),
            format!("/v1/qr?text={}", "a".repeat(512)),
            format!("/v1/replays?{query}"),
            format!("/v1/transcripts?{query}"),
            format!("/v1/deals?seed=a&rules={}", encoded(&rules)),
            "/v1/games?seed=a&limit=100".into(),
        ]
        .into_iter()
        .chain(
            ["", "/events?steps=true", "/stream?steps=true", "/replay", "/transcript", "/record", "/audit", "/rematch"]
                .map(|route| format!("{game}{route}")),
        )
        .chain(
            ["/v1/rules", "/v1/rules/classic", "/v1/keys", "/ready", "/metrics", "/openapi.json", "/"]
                .map(String::from),
        )
        .chain(["/docs/swagger-ui-bundle.js".into()])
        .map(|path| get(&path)),
    );
    requests.extend([
        post("/v1/games", "", &script),
        post(&format!("{game}/rematch"), token, &json!({})),
        post("/v1/audits", "", &largest_record(client).await),
        post("/v1/replays", "", &record),
        post("/v1/transcripts", "", &record),
        post("/v1/simulations", "", &json!({"players": 50})),
        post("/v1/searches", "", &never),
        post(
            "/v1/standings",
            "",
            &json!({"games": Vec::from_iter(games.iter().cycle().take(1000).map(|game| &game.path))}),
        ),
        post("/v1/rules", "", &json!({"rules": rules})),
        post("/v1/qr", "", &json!({"text": "a".repeat(512)})),
    ]);
    // A move can be made only once, so the costliest that a loop can send is a large one that is refused.
    requests.extend(
        ["draws", "join", "leave", "start", "abandon"].map(|route| post(&format!("{game}/{route}"), token, &padded)),
    );
    let name = |request: &str| {
        let line = request.split(" HTTP/").next().and_then(|line| line.split('?').next()).unwrap_or_default();
        format!("`{}`", line.replace(game, "/v1/games/{id}"))
    };
    requests.into_iter().map(|request| (name(&request), request)).collect()
}
