//! What a simulated game costs, and how well two cores share the work.

use std::hint::black_box;
use std::time::Instant;

use obousan_mekuri::{Rules, Seating, Simulation};

const GAMES: u64 = 100_000;
const ROUNDS: usize = 40;

fn nanoseconds_a_game(threads: usize, simulation: &Simulation) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let began = Instant::now();
    black_box(pool.install(|| simulation.run()));
    began.elapsed().as_nanos() as f64 / GAMES as f64
}

fn main() {
    println!("| seats | a whole game | two cores ÷ one |\n|---|---|---|");
    for seats in [3, 5, 50] {
        let seating = Seating::new(vec!["Aki"; seats], Rules::default()).expect("enough seats");
        let simulation = Simulation::new("simulation", &seating, GAMES).expect("a sound seed");
        // The best of many interleaved rounds, since noise only ever adds time.
        let [mut on_one, mut on_two] = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            on_one = on_one.min(nanoseconds_a_game(1, &simulation));
            on_two = on_two.min(nanoseconds_a_game(2, &simulation));
        }
        println!("| {seats} | {on_one:.0} ns | {:.2} |", on_one / on_two);
    }
}
