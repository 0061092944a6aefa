//! What a simulated game costs beside its deal, and how well two cores share the work.

use std::time::{Duration, Instant};

use obousan_mekuri::internals::{deal, simulate};

const GAMES: usize = 500_000;
const ROUNDS: usize = 9;

/// The best of several rounds, since noise only ever adds time.
fn nanoseconds_a_game(threads: usize, work: impl Fn() + Sync) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let round = |_| {
        let began = Instant::now();
        pool.install(&work);
        began.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap_or(Duration::MAX).as_nanos() as f64 / GAMES as f64
}

fn main() {
    let seeds: Vec<_> = (0..GAMES).map(|game| format!("simulation/{game}")).collect();
    println!("| seats | the deal alone | a whole game | game ÷ deal | two cores ÷ one |\n|---|---|---|---|---|");
    for seats in [3, 5, 50] {
        let dealt = nanoseconds_a_game(1, || deal(&seeds, seats));
        let [on_one, on_two] = [1, 2].map(|threads| nanoseconds_a_game(threads, || simulate(GAMES, seats)));
        println!("| {seats} | {dealt:.0} ns | {on_one:.0} ns | {:.2} | {:.2} |", on_one / dealt, on_one / on_two);
    }
}
