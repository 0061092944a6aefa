//! Draws a second and their latency: five-seat games, with one draw in flight at each table.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;

use crate::client::{CARDS, Client, percentile};
use crate::process::{Server, scratch};

const WARM_UP: Duration = Duration::from_secs(2);
const SPAN: Duration = Duration::from_secs(10);
const HEADING: &str = "| server | tables | draws/s | median | p99 | server CPU a draw |\n|---|---|---|---|---|---|";

fn print_row(name: &str, tables: usize, [rate, median, p99, cpu]: [f64; 4]) {
    println!("| {name} | {tables} | {rate:.0} | {median:.2} ms | {p99:.1} ms | {cpu:.0} µs |");
}

/// With several servers each table goes round them, so that no cache is ever up to date.
async fn measure(name: &str, servers: &[Server], tables: usize) {
    let begins = Instant::now() + WARM_UP;
    let table = async |_| {
        let mut clients = join_all(servers.iter().map(|server| Client::connect(server.address))).await;
        let mut times = Vec::new();
        loop {
            let mut game = clients[0].create("{\"players\":5}").await;
            while game.drawn < CARDS {
                let took = clients[game.drawn % servers.len()].draw(&mut game).await;
                match Instant::now().checked_duration_since(begins) {
                    Some(elapsed) if elapsed >= SPAN => return times,
                    Some(_) => times.push(took),
                    None => {}
                }
            }
        }
    };
    let cpu = || servers.iter().map(Server::cpu_seconds).sum::<f64>();
    let cpu_at_start = async {
        tokio::time::sleep_until(begins.into()).await;
        cpu()
    };
    let (times, cpu_before) = tokio::join!(join_all((0..tables).map(table)), cpu_at_start);
    let (mut times, cpu_micros) = (times.concat(), (cpu() - cpu_before) * 1e6);
    let draws = times.len() as f64;
    print_row(
        name,
        tables,
        [draws / SPAN.as_secs_f64(), percentile(&mut times, 0.5), percentile(&mut times, 0.99), cpu_micros / draws],
    );
}

fn peer(name: &str, tables: usize, folder: Option<&Path>) {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/load.js");
    let run =
        Command::new("node").args([driver, &tables.to_string(), &SPAN.as_secs().to_string()]).args(folder).output();
    let figures: Value = serde_json::from_slice(&run.expect("node").stdout).expect("the peer's figures");
    let names = ["draws_per_second", "median_ms", "p99_ms", "cpu_us_per_draw"];
    print_row(name, tables, names.map(|name| figures[name].as_f64().expect("a number")));
}

pub async fn alternatives() {
    println!("{HEADING}");
    for tables in [32, 1] {
        peer("boardgame.io, in memory", tables, None);
        peer("boardgame.io, files, unsynced", tables, Some(scratch().path()));
        measure("bare actix-web route", &[Server::bare()], tables).await;
    }
}

pub async fn sled() {
    println!("{HEADING}");
    for tables in [32, 1] {
        let folder = scratch();
        measure("mekuri, sled", &[Server::mekuri(folder.path(), &[])], tables).await;
    }
}

pub async fn postgres() {
    let url = std::env::var("MEKURI_BENCH_DATABASE_URL").expect("MEKURI_BENCH_DATABASE_URL names an empty database");
    let folder = scratch();
    let instance = || Server::mekuri(folder.path(), &["--database-url", &url]);
    println!("{HEADING}");
    measure("mekuri, PostgreSQL, one instance", &[instance()], 32).await;
    measure("mekuri, PostgreSQL, two instances", &[instance(), instance()], 32).await;
    measure("mekuri, PostgreSQL, one instance", &[instance()], 1).await;
    let size = "SELECT (pg_total_relation_size('mekuri_events') + pg_total_relation_size('mekuri_games')) * 103 / count(*) FROM mekuri_events";
    let answer = Command::new("psql").args(["-At", "-c", size, &url]).output().expect("psql");
    println!("\nPostgreSQL holds {} bytes a game, indexes included.", String::from_utf8_lossy(&answer.stdout).trim());
}
