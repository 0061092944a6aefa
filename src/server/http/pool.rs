//! Small, bounded pools for work that would hold up an HTTP worker.

use std::io;
use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

use super::problem::Problem;
use crate::server::background;

pub struct Pool {
    threads: rayon::ThreadPool,
    permits: Arc<Semaphore>,
}

impl Pool {
    /// For `jobs` running or waiting.
    pub fn new(name: &'static str, jobs: usize) -> io::Result<Self> {
        Ok(Self {
            threads: background::threads(name).map_err(io::Error::other)?,
            permits: Arc::new(Semaphore::new(jobs)),
        })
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
