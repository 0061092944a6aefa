//! Disk, memory and the cost of a request as the store grows.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;

use crate::client::{CARDS, Client, percentile};
use crate::process::{Server, bytes_on_disk, scratch};

const TABLES: usize = 32;
const SAMPLES: usize = 400;

pub async fn run() {
    let folder = scratch();
    println!("| games | disk a game | peak resident | start-up | a draw | a look-up by seed | a page of 20 |");
    println!("|---|---|---|---|---|---|---|");
    let server = grow(Server::mekuri(folder.path(), &[]), folder.path(), 0..10_000, false).await;
    // Scripted games leave the same logs in a tenth of the time.
    grow(server, folder.path(), 10_000..100_000, true).await;
}

async fn grow(server: Server, folder: &Path, games: Range<usize>, is_scripted: bool) -> Server {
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
    let (disk, peak) =
        (bytes_on_disk(&folder.join("data")) as f64 / games.end as f64 / 1000.0, server.megabytes("VmHWM"));

    // The restart also empties the caches, so each look-up and page below reads the store.
    drop(server);
    let began = Instant::now();
    let server = Server::mekuri(folder, &[]);
    let start_up = began.elapsed().as_secs_f64();
    let [draw, look_up, page] = sample(&server, games.end).await.map(|mut times| percentile(&mut times, 0.5));
    let peak = peak.max(server.megabytes("VmHWM"));
    println!(
        "| {} | {disk:.1} kB | {peak:.0} MB | {start_up:.1} s | {draw:.2} ms | {look_up:.2} ms | {page:.1} ms |",
        games.end
    );
    server
}

async fn sample(server: &Server, games: usize) -> [Vec<Duration>; 3] {
    let mut client = Client::connect(server.address).await;
    let [mut draws, mut look_ups, mut pages] = [const { Vec::new() }; 3];
    let mut get = async |path: String, times: &mut Vec<Duration>| {
        let began = Instant::now();
        let body = client.call("GET", &path, "", "").await;
        times.push(began.elapsed());
        let page: Value = serde_json::from_slice(body).expect("JSON");
        assert!(page["games"][0].is_object());
        page
    };
    let mut cursor = String::new();
    for sample in 0..SAMPLES {
        get(format!("/v1/games?seed={}", sample * games / SAMPLES), &mut look_ups).await;
        cursor = format!(
            "?cursor={}",
            get(format!("/v1/games{cursor}"), &mut pages).await["next"].as_str().expect("a cursor")
        );
    }
    for _ in 0..20 {
        let mut game = client.create("{\"players\":5}").await;
        while game.drawn < CARDS {
            draws.push(client.draw(&mut game).await);
        }
    }
    [draws, look_ups, pages]
}
