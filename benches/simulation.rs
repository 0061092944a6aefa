//! What a simulated game costs beside its deal, and how well two cores share the work.

use std::time::Instant;

use obousan_mekuri::internals::{deal, simulate};

const GAMES: usize = 100_000;
const ROUNDS: usize = 40;

fn nanoseconds_a_game(threads: usize, work: impl Fn() + Sync) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let began = Instant::now();
    pool.install(&work);
    began.elapsed().as_nanos() as f64 / GAMES as f64
}

fn main() {
    let seeds: Vec<_> = (0..GAMES).map(|game| format!("simulation/{game}")).collect();
    println!("| seats | the deal alone | a whole game | game ÷ deal | two cores ÷ one |\n|---|---|---|---|---|");
    for seats in [3, 5, 50] {
        // The best of many rounds taken in turns, since noise only ever adds time.
        let [mut dealt, mut on_one, mut on_two] = [f64::MAX; 3];
        for _ in 0..ROUNDS {
            dealt = dealt.min(nanoseconds_a_game(1, || deal(&seeds, seats)));
            on_one = on_one.min(nanoseconds_a_game(1, || simulate(GAMES, seats)));
            on_two = on_two.min(nanoseconds_a_game(2, || simulate(GAMES, seats)));
        }
        println!("| {seats} | {dealt:.0} ns | {on_one:.0} ns | {:.2} | {:.2} |", on_one / dealt, on_one / on_two);
    }
}
