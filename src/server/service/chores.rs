//! Folding and writing out whole logs, away from the threads that serve draws.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuildError};
use tokio::sync::oneshot;

use super::Error;
use crate::server::background;

static THREADS: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> = LazyLock::new(|| background::threads("chores"));

/// Each caller waits for its few chores, which bounds the queue.
pub async fn run<T: Send + 'static>(chore: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Result<T, Error> {
    let (done, outcome) = oneshot::channel();
    THREADS
        .as_ref()
        .map_err(|error| Error::Unavailable(error.to_string()))?
        .spawn_fifo(move || drop(done.send(chore())));
    outcome.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string())))
}
