//! Draws a second and their latency: five-seat games, with one draw in flight at each table.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::Value;

use crate::client::{CARDS, Client, percentile};
use crate::process::{Server, compact, new_database, psql, scratch};

const WARM_UP: Duration = Duration::from_secs(2);
pub const SPAN: Duration = Duration::from_secs(10);
pub const HEADING: &str = "| server | tables | draws/s | median | p99 | server CPU a draw |\n|---|---|---|---|---|---|";

/// Draws a second, their median and p99 in milliseconds, and the server's microseconds of CPU for each.
pub type Figures = [f64; 4];

pub fn print_row(name: &str, tables: usize, [rate, median, p99, cpu]: Figures) {
    println!("| {name} | {tables} | {rate:.0} | {median:.2} ms | {p99:.1} ms | {cpu:.0} µs |");
}

pub async fn report(name: &str, servers: &[Server], tables: usize, span: Duration) {
    print_row(name, tables, measure(servers, tables, span).await);
}

/// With several servers each table goes round them, so that no cache is ever up to date.
pub async fn measure(servers: &[Server], tables: usize, span: Duration) -> Figures {
    let begins = Instant::now() + WARM_UP;
    let table = async |_| {
        let mut clients = join_all(servers.iter().map(|server| Client::connect(server.address))).await;
        let mut times = Vec::new();
        loop {
            let mut game = clients[0].create("{\"players\":5}").await;
            while game.drawn < CARDS {
                let took = clients[game.drawn % servers.len()].draw(&mut game).await;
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
    [draws / span.as_secs_f64(), percentile(&mut times, 0.5), percentile(&mut times, 0.99), cpu_micros / draws]
}

pub fn peer(tables: usize, span: Duration, folder: Option<&Path>) -> Figures {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/load.js");
    let run =
        Command::new("node").args([driver, &tables.to_string(), &span.as_secs().to_string()]).args(folder).output();
    let figures: Value = serde_json::from_slice(&run.expect("node").stdout).expect("the peer's figures");
    ["draws_per_second", "median_ms", "p99_ms", "cpu_us_per_draw"].map(|name| figures[name].as_f64().expect("a number"))
}

pub async fn others() {
    println!("{HEADING}");
    print_row("boardgame.io, files, unsynced", 32, peer(32, SPAN, Some(scratch().path())));
    report("bare actix-web route", &[Server::bare("bare")], 32, SPAN).await;
    let (folder, url) = (scratch(), new_database());
    let instance = || Server::mekuri(folder.path(), &["--database-url", &url]);
    report("PostgreSQL, two instances", &[instance(), instance()], 32, SPAN).await;
    let alone = scratch();
    report("sled", &[Server::mekuri(alone.path(), &[])], 1, SPAN).await;
    report("PostgreSQL", &[instance()], 1, SPAN).await;
    print_row("boardgame.io, in memory", 1, peer(1, SPAN, None));

    let kilobytes = "SELECT round(sum(pg_total_relation_size(name)) / (SELECT count(*) FROM mekuri_games) / 1000, 1)
                     FROM unnest('{mekuri_games,mekuri_events,mekuri_filed_memos}'::regclass[]) AS name";
    println!("\nAs the run left PostgreSQL, a game takes {} kB.", psql(&url, kilobytes));
    compact(&["--database-url", &url]);
    println!("Compacted, it takes {} kB.", psql(&url, kilobytes));
}
