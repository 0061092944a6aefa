//! Disk, memory and the cost of a request as the store grows.

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;

use crate::client::{CARDS, Client, percentile};
use crate::process::{Server, bytes_on_disk, compact, scratch};
use crate::speed::{HEADING, SPAN, report};

const TABLES: usize = 32;
const SAMPLES: usize = 400;

pub async fn run() {
    let (small, large) = (scratch(), scratch());
    let small_peak = fill(small.path(), 0..10_000, false).await;
    assert!(
        Command::new("cp").arg("-r").arg(small.path().join("data")).arg(large.path()).status().expect("cp").success()
    );
    // Scripted games leave logs of the same length in a tenth of the time.
    let large_peak = fill(large.path(), 10_000..100_000, true).await;

    let mut stores =
        [Probe::start(small.path(), 10_000, small_peak).await, Probe::start(large.path(), 100_000, large_peak).await];
    // Alternately, so that the machine's changing speed falls on both alike.
    for sample in 0..SAMPLES {
        for store in &mut stores {
            store.sample(sample).await;
        }
    }
    println!("| games | disk a game | peak resident | start-up | a draw | a look-up by seed | a page of 20 |");
    println!("|---|---|---|---|---|---|---|");
    for Probe { server, games, kilobytes, peak, start_up, times, .. } in stores {
        let [draw, look_up, page] = times.map(|mut times| percentile(&mut times, 0.5));
        let peak = peak.max(server.megabytes("VmHWM"));
        println!(
            "| {games} | {kilobytes:.1} kB | {peak:.0} MB | {start_up:.1} s | {draw:.2} ms | {look_up:.2} ms | {page:.1} ms |"
        );
    }
    report_after_expiry(small.path(), 10_000 + SAMPLES).await;
    println!("\n{HEADING}");
    report("sled, from 100,000 games", &[Server::mekuri(large.path(), &[])], TABLES, 2 * SPAN).await;
}

async fn report_after_expiry(folder: &Path, games: usize) {
    let data = folder.join("data");
    let (server, kilobytes) =
        (Server::mekuri_a_day_later(folder), || bytes_on_disk(&data) as f64 / games as f64 / 1000.0);
    // The sweep begins with the server.
    tokio::time::sleep(Duration::from_secs(10)).await;
    drop(server);
    let expired = kilobytes();
    compact(&["--data", &data.to_string_lossy()]);
    println!(
        "\nWith the memos expired, a game of the smaller store takes {expired:.1} kB; compacted, {:.1} kB.",
        kilobytes()
    );
}

/// Plays the games, kills the server, and gives its peak memory.
pub async fn fill(folder: &Path, games: Range<usize>, is_scripted: bool) -> f64 {
    let server = Server::mekuri(folder, &[]);
    let draws = if is_scripted { "01234".repeat(20) + "0" } else { String::new() };
    let table = async |table| {
        let mut client = Client::connect(server.address).await;
        for number in games.clone().skip(table).step_by(TABLES) {
            let mut game = client.create(&format!("{{\"players\":5,\"seed\":{number},\"draws\":\"{draws}\"}}")).await;
            while !is_scripted && game.drawn < CARDS {
                client.draw(&mut game).await;
            }
        }
    };
    join_all((0..TABLES).map(table)).await;
    server.megabytes("VmHWM")
}

/// A server that has just started, so that each look-up and page reads the store.
struct Probe {
    server: Server,
    client: Client,
    games: usize,
    kilobytes: f64,
    peak: f64,
    start_up: f64,
    cursor: String,
    /// Draws, look-ups and pages.
    times: [Vec<Duration>; 3],
}

impl Probe {
    async fn start(folder: &Path, games: usize, peak: f64) -> Self {
        let kilobytes = bytes_on_disk(&folder.join("data")) as f64 / games as f64 / 1000.0;
        let began = Instant::now();
        let server = Server::mekuri(folder, &[]);
        let (start_up, client) = (began.elapsed().as_secs_f64(), Client::connect(server.address).await);
        Self { server, client, games, kilobytes, peak, start_up, cursor: String::new(), times: Default::default() }
    }

    async fn sample(&mut self, number: usize) {
        let [draws, look_ups, pages] = &mut self.times;
        let mut list = async |query: &str, times: &mut Vec<Duration>| {
            let began = Instant::now();
            let body = self.client.call("GET", &format!("/v1/games{query}"), "", "").await;
            times.push(began.elapsed());
            let page: Value = serde_json::from_slice(body).expect("JSON");
            assert!(page["games"][0].is_object());
            page
        };
        list(&format!("?seed={}", number * self.games / SAMPLES), look_ups).await;
        self.cursor = format!("?cursor={}", list(&self.cursor, pages).await["next"].as_str().expect("a cursor"));
        let mut game = self.client.create("{\"players\":5}").await;
        for _ in 0..5 {
            draws.push(self.client.draw(&mut game).await);
        }
    }
}
