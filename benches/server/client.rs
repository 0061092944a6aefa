//! Just enough HTTP/1.1 to drive a server while taking little of the cores that it runs on.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub const CARDS: usize = 101;

pub struct Client {
    stream: TcpStream,
    buffer: Vec<u8>,
}

pub struct Game {
    pub path: String,
    pub token: String,
    pub drawn: usize,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).await.expect("a connection");
        stream.set_nodelay(true).expect("no delay");
        Self { stream, buffer: Vec::with_capacity(4096) }
    }

    pub async fn send(&mut self, method: &str, path: &str, token: &str, key: Option<String>, body: &str) {
        let (length, key) = (body.len(), key.map_or(String::new(), |key| format!("idempotency-key: {key}\r\n")));
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {token}\r\n{key}\
             content-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}"
        );
        self.stream.write_all(request.as_bytes()).await.expect("a request");
    }

    /// What arrived next.
    pub async fn receive(&mut self) -> &[u8] {
        self.buffer.clear();
        self.fill().await;
        &self.buffer
    }

    async fn fill(&mut self) {
        assert!(self.stream.read_buf(&mut self.buffer).await.expect("a reply") > 0, "the server hung up");
    }

    /// The body of a reply, which must be a success.
    pub async fn call(&mut self, method: &str, path: &str, token: &str, body: &str) -> &[u8] {
        self.send(method, path, token, None, body).await;
        self.reply().await
    }

    async fn reply(&mut self) -> &[u8] {
        self.buffer.clear();
        let start = loop {
            self.fill().await;
            if let Some(end) = self.buffer.windows(4).position(|window| window == b"\r\n\r\n") {
                break end + 4;
            }
        };
        let head = str::from_utf8(&self.buffer[..start]).expect("a head");
        assert!(head.starts_with("HTTP/1.1 2"), "{}", String::from_utf8_lossy(&self.buffer));
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse::<usize>().ok());
        while self.buffer.len() < start + length.expect("a length") {
            self.fill().await;
        }
        &self.buffer[start..]
    }

    pub async fn create(&mut self, body: &str) -> Game {
        self.send("POST", "/v1/games", "", Some(new_key()), body).await;
        let made: Value = serde_json::from_slice(self.reply().await).expect("JSON");
        let text = |value: &Value| value.as_str().expect("text").to_owned();
        Game { path: format!("/v1/games/{}", text(&made["game"]["id"])), token: text(&made["token"]), drawn: 0 }
    }

    /// Goes round the five decks.
    pub async fn draw(&mut self, game: &mut Game) -> Duration {
        let began = Instant::now();
        let body = format!("{{\"deck\":{}}}", game.drawn % 5);
        self.send("POST", &format!("{}/draws", game.path), &game.token, Some(new_key()), &body).await;
        self.reply().await;
        game.drawn += 1;
        began.elapsed()
    }
}

/// As long as a UUID.
fn new_key() -> String {
    let random = || RandomState::new().hash_one(0);
    format!("{:018x}{:018x}", random(), random())
}

/// In milliseconds.
pub fn percentile(times: &mut [Duration], share: f64) -> f64 {
    times.select_nth_unstable((times.len() as f64 * share) as usize).1.as_secs_f64() * 1000.0
}
