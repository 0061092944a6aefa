//! What a client that loops on the costliest legal request of each route does to another table's draws.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use crate::client::{CARDS, Client, percentile};
use crate::costliest::{self, Request};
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
        let (_, [usual, _]) = draws_beside(&mut table, server.address, as_text(&costliest::get("/health"))).await;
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

fn as_text(Request { method, path, token, body }: &Request) -> String {
    let bearer = if token.is_empty() { String::new() } else { format!("authorization: Bearer {token}\r\n") };
    format!("{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n{bearer}content-length: {}\r\n\r\n{body}", body.len())
}

async fn costliest_requests(client: &mut Client) -> Vec<(String, String)> {
    let mut games = Vec::new();
    for _ in 0..5 * costliest::GAMES_NEEDED {
        let game = client.create(&costliest::script().to_string()).await;
        games.push(costliest::Game { path: game.path, token: game.token });
    }
    let record = client.call("GET", &format!("{}/record", games[0].path), "", "").await;
    let record: Value = serde_json::from_slice(record).expect("JSON");
    let name = |request: &Request| {
        let path = request.path.split('?').next().unwrap_or_default();
        let game = games.iter().find(|game| path.starts_with(&game.path));
        format!("`{} {}`", request.method, game.map_or(path.into(), |game| path.replace(&game.path, "/v1/games/{id}")))
    };
    costliest::repeatable(&games, &record).iter().map(|request| (name(request), as_text(request))).collect()
}
