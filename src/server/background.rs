//! Threads for work that must not hold up live games.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Half the cores, at a low priority.
pub fn threads(name: &'static str) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(cores().div_ceil(2))
        .thread_name(move |_| name.into())
        .start_handler(|_| yield_to_live_games())
        .panic_handler(|_| tracing::error!("a job panicked"))
        .build()
}

/// Only Linux sets a priority for each thread.
fn yield_to_live_games() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
