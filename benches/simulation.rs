//! What a simulated game and a searched seed cost, and how well two cores share the work.

use std::hint::black_box;
use std::time::Instant;

use obousan_mekuri::{Rules, Search, Seating, Simulation};
use serde_json::json;

const GAMES: u64 = 100_000;
const ROUNDS: usize = 40;

fn nanoseconds_a_game<T: Send>(threads: usize, play: impl FnOnce() -> T + Send) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let began = Instant::now();
    black_box(pool.install(play));
    began.elapsed().as_nanos() as f64 / GAMES as f64
}

/// A search that plays every game to its end, and asks too much to stop early.
fn search(seats: usize) -> Search {
    let expect = json!({
        "cards": {"1": "semimaru", "2": "tengu", "3": 1}, "after": {"50": {"pot_size": 4}},
        "tie": true, "largest_pot": {"min": 30},
    });
    let request = json!({"players": seats, "expect": expect, "tries": GAMES, "count": 100});
    let search = Search::parse(request.to_string()).expect("a sound search");
    assert_eq!(search.run().tried, GAMES);
    search
}

fn main() {
    println!(
        "| seats | a simulated game | two cores ÷ one | a searched seed | two cores ÷ one | search ÷ simulator, a second |"
    );
    println!("|---|---|---|---|---|---|");
    for seats in [3, 5, 50] {
        let seating = Seating::new(vec!["Aki"; seats], Rules::default()).expect("enough seats");
        let simulation = Simulation::new("simulation", &seating, GAMES).expect("a sound seed");
        let search = search(seats);
        // On one core and on two: the best of many interleaved rounds, since noise only ever adds time.
        let (mut game, mut seed) = ([f64::MAX; 2], [f64::MAX; 2]);
        for _ in 0..ROUNDS {
            for (index, threads) in [1, 2].into_iter().enumerate() {
                game[index] = game[index].min(nanoseconds_a_game(threads, || simulation.run()));
                seed[index] = seed[index].min(nanoseconds_a_game(threads, || search.run()));
            }
        }
        let cells = |[on_one, on_two]: [f64; 2]| format!("{on_one:.0} ns | {:.2}", on_one / on_two);
        println!("| {seats} | {} | {} | {:.2} |", cells(game), cells(seed), game[1] / seed[1]);
    }
}
