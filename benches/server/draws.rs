//! Draws at 32 tables, beside the peer and an earlier build. They take turns, since the machine's speed drifts.

use crate::process::{Server, binary, new_database, scratch};
use crate::speed::{Figures, HEADING, SPAN, measure, peer, print_row};

const TABLES: usize = 32;
const ROUNDS: usize = 5;

pub async fn run() {
    let mut builds = vec![("mekuri", binary())];
    builds.extend(std::env::var("MEKURI_BASELINE_BIN").map(|binary| ("the baseline", binary)));
    let stores = ["sled", "PostgreSQL"];
    let mut rows =
        Vec::from_iter(stores.iter().flat_map(|store| builds.iter().map(move |build| (store, build, vec![]))));
    let mut peers = Vec::new();
    for _ in 0..ROUNDS {
        peers.push(peer(TABLES, SPAN, None));
        for (store, (_, binary), rounds) in &mut rows {
            let (folder, url) = (scratch(), (**store == "PostgreSQL").then(new_database));
            let options = Vec::from_iter(url.iter().flat_map(|url| ["--database-url", url]));
            rounds.push(measure(&[Server::of(binary, folder.path(), &options)], TABLES, SPAN).await);
        }
    }

    println!("{HEADING}");
    for (store, (name, _), rounds) in &rows {
        print_row(&format!("{name}, {store}"), TABLES, medians(rounds));
    }
    print_row("boardgame.io, in memory", TABLES, medians(&peers));
    println!("\n| server | draws/s ÷ the peer's, in the same round | p99 ÷ the peer's |\n|---|---|---|");
    for (store, (name, _), rounds) in &rows {
        let [rate, p99] = [0, 2].map(|figure| {
            let ratios = sorted(rounds.iter().zip(&peers).map(|(ours, peer)| ours[figure] / peer[figure]));
            format!("{:.2} ({:.2} to {:.2})", ratios[ROUNDS / 2], ratios[0], ratios[ROUNDS - 1])
        });
        println!("| {name}, {store} | {rate} | {p99} |");
    }
}

fn medians(rounds: &[Figures]) -> Figures {
    std::array::from_fn(|figure| sorted(rounds.iter().map(|round| round[figure]))[ROUNDS / 2])
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values
}
