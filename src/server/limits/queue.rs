//! Threads for work that is too long for an HTTP worker. They run at a low priority, so draws come first.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use tokio::runtime::{Builder, Handle, Runtime};

/// How much JSON an HTTP worker reads or makes for one request. An ordinary draw's event has about 200 bytes.
pub const SMALL_BYTES: usize = 2048;
/// More than there are cores, because a job may wait for the store, and a short one should not wait for a long one.
const LEAST_THREADS: usize = 16;
const NEVER: Duration = Duration::from_secs(u32::MAX as u64);

/// Each has threads of its own, so one that is full holds up no other.
#[derive(Clone, Copy, PartialEq)]
pub enum Queue {
    /// What a table is waiting for, such as its game from the store or a long run of dolls.
    Play,
    /// Audits, replays, lists and the like.
    Heavy,
    /// Simulations and searches.
    Simulations,
}

impl Queue {
    /// Once it has begun, a job runs to its end. Its timers and sockets are those of the caller's runtime.
    pub async fn run<F: Future<Output: Send + 'static>>(self, job: impl FnOnce() -> F + Send + 'static) -> F::Output {
        let runtime = Handle::current();
        let done = self.threads().spawn_blocking(move || runtime.block_on(async { job().await }));
        done.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
    }

    fn threads(self) -> &'static Runtime {
        static PLAY: LazyLock<Runtime> = LazyLock::new(|| start_threads("play", 10));
        static HEAVY: LazyLock<Runtime> = LazyLock::new(|| start_threads("heavy", 10));
        static SIMULATIONS: LazyLock<Runtime> = LazyLock::new(|| start_threads("simulations", 19));
        match self {
            Self::Play => &PLAY,
            Self::Heavy => &HEAVY,
            Self::Simulations => &SIMULATIONS,
        }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn start_threads(name: &str, niceness: i32) -> Runtime {
    Builder::new_current_thread()
        .max_blocking_threads(cores().max(LEAST_THREADS))
        .thread_keep_alive(NEVER)
        .thread_name(name)
        .on_thread_start(move || prepare_thread(niceness))
        .build()
        .expect("it has no drivers that could fail")
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Linux has a priority for each thread"))]
fn prepare_thread(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
    // Simulations and searches then stay on this thread, and off rayon's own.
    std::mem::forget(rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
}

/// A clock for the processor time of a job.
#[cfg(unix)]
pub fn time_on_this_thread() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Here the time that a job waits counts too.
#[cfg(not(unix))]
pub fn time_on_this_thread() -> Duration {
    static START: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
