//! Draws a second and their latency: five-seat games, with one draw in flight at each table.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;

use crate::client::{CARDS, Client, percentile};
use crate::process::{Server, compact, scratch};

const WARM_UP: Duration = Duration::from_secs(2);
/// For the rows that are compared by their p99.
pub const MINUTE: Duration = Duration::from_secs(60);
const SPAN: Duration = Duration::from_secs(10);
pub const HEADING: &str = "| server | tables | draws/s | median | p99 | server CPU a draw |\n|---|---|---|---|---|---|";

fn print_row(name: &str, tables: usize, [rate, median, p99, cpu]: [f64; 4]) {
    println!("| {name} | {tables} | {rate:.0} | {median:.2} ms | {p99:.1} ms | {cpu:.0} µs |");
}

/// With several servers each table goes round them, so that no cache is ever up to date.
pub async fn measure(name: &str, servers: &[Server], tables: usize, span: Duration, is_keyed: bool) {
    let begins = Instant::now() + WARM_UP;
    let table = async |_| {
        let mut clients = join_all(servers.iter().map(|server| Client::connect(server.address))).await;
        let mut times = Vec::new();
        loop {
            let mut game = clients[0].create("{\"players\":5}").await;
            while game.drawn < CARDS {
                let took = clients[game.drawn % servers.len()].draw(&mut game, is_keyed).await;
                match Instant::now().checked_duration_since(begins) {
                    Some(elapsed) if elapsed >= span => return times,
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
        [draws / span.as_secs_f64(), percentile(&mut times, 0.5), percentile(&mut times, 0.99), cpu_micros / draws],
    );
}

fn peer(name: &str, tables: usize, span: Duration, folder: Option<&Path>) {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/load.js");
    let run =
        Command::new("node").args([driver, &tables.to_string(), &span.as_secs().to_string()]).args(folder).output();
    let figures: Value = serde_json::from_slice(&run.expect("node").stdout).expect("the peer's figures");
    let names = ["draws_per_second", "median_ms", "p99_ms", "cpu_us_per_draw"];
    print_row(name, tables, names.map(|name| figures[name].as_f64().expect("a number")));
}

pub async fn alternatives() {
    println!("{HEADING}");
    peer("boardgame.io, in memory", 32, MINUTE, None);
    peer("boardgame.io, files, unsynced", 32, SPAN, Some(scratch().path()));
    peer("boardgame.io, in memory", 1, SPAN, None);
    measure("bare actix-web route", &[Server::bare("bare")], 32, SPAN, true).await;
}

pub async fn sled() {
    println!("{HEADING}");
    for (name, tables, span, is_keyed) in
        [("sled", 32, MINUTE, true), ("sled, no keys", 32, SPAN, false), ("sled", 1, SPAN, true)]
    {
        let folder = scratch();
        measure(name, &[Server::mekuri(folder.path(), &[])], tables, span, is_keyed).await;
    }
}

pub async fn postgres() {
    let url = std::env::var("MEKURI_BENCH_DATABASE_URL").expect("MEKURI_BENCH_DATABASE_URL names an empty database");
    let folder = scratch();
    let instance = || Server::mekuri(folder.path(), &["--database-url", &url]);
    println!("{HEADING}");
    measure("PostgreSQL", &[instance()], 32, 2 * SPAN, true).await;
    measure("PostgreSQL, two instances", &[instance(), instance()], 32, 2 * SPAN, true).await;
    measure("PostgreSQL", &[instance()], 1, SPAN, true).await;
    let kilobytes = |tables: &str| {
        let size = format!(
            "SELECT round(sum(pg_total_relation_size(name)) / (SELECT count(*) FROM mekuri_games) / 1000, 1)
             FROM unnest('{{{tables}}}'::regclass[]) AS name"
        );
        let answer = Command::new("psql").args(["-At", "-c", &size, &url]).output().expect("psql");
        String::from_utf8_lossy(&answer.stdout).trim().to_owned()
    };
    let report = |when| {
        println!("{when}, a game takes {} kB.", kilobytes("mekuri_games,mekuri_events,mekuri_filed_memos"));
    };
    report("\nAs the run left it");
    compact(&["--database-url", &url]);
    report("Compacted");
}
