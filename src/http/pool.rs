//! Small, bounded pools for work that would hold up an HTTP worker.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

use super::problem::Problem;

pub struct Pool {
    threads: rayon::ThreadPool,
    permits: Arc<Semaphore>,
}

impl Pool {
    /// Half the cores, for `jobs` running or waiting.
    pub fn new(name: &'static str, jobs: usize) -> io::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(cores.div_ceil(2))
            .thread_name(move |_| name.into())
            .start_handler(|_| yield_to_live_games())
            .panic_handler(|_| tracing::error!("a job panicked"))
            .build();
        Ok(Self { threads: threads.map_err(io::Error::other)?, permits: Arc::new(Semaphore::new(jobs)) })
    }

    /// The job can ask whether its caller is still waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let permit = self.permits.clone().try_acquire_owned().map_err(|_| Problem::overloaded())?;
        let (done, outcome) = oneshot::channel();
        self.threads.spawn_fifo(move || {
            let result = job(&|| !done.is_closed());
            drop(permit);
            let _ = done.send(result);
        });
        outcome.await.map_err(Problem::internal)?
    }
}

/// Only Linux sets a priority for each thread.
fn yield_to_live_games() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
