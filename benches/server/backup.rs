//! The time and memory of an export and an import, beside the time that it took to make their games.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::process::{binary, peak_megabytes, scratch};
use crate::size::fill;

const HEADING: &str = "| games | made by script | export | import |\n|---|---|---|---|";

pub async fn run() {
    println!("{HEADING}");
    for games in [1000, 10_000, 100_000] {
        let (source, target) = (scratch(), scratch());
        let began = Instant::now();
        fill(source.path(), 0..games, true).await;
        let made = began.elapsed().as_secs_f64();
        let [export, import] =
            [("export", &source), ("import", &target)].map(|(verb, store)| cost(verb, store.path(), source.path()));
        println!("| {games} | {made:.1} s | {export} | {import} |");
    }
}

fn cost(verb: &str, store: &Path, source: &Path) -> String {
    let mut command = Command::new(binary());
    command.arg(verb).arg(source.join("export")).arg("--data").arg(store.join("data"));
    command.arg("--key-file").arg(source.join("data/keys.json")).stdout(Stdio::null());
    let began = Instant::now();
    let peak = peak_megabytes(command.spawn().expect("mekuri"));
    format!("{:.1} s, {peak:.0} MB", began.elapsed().as_secs_f64())
}
