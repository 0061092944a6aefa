//! How a handler says that its work is too long for an HTTP worker.

use std::time::Duration;

use actix_web::HttpResponse;
use tokio_util::sync::CancellationToken;

use super::problem::{Code, Problem};
use super::reply::{Content, Reply};
use crate::server::limits::{Client, Queue};

/// Shorter than a connection may stall, so that the client gets a reply and the log a line.
const LONGEST_WORK: Duration = Duration::from_secs(60);

/// Runs `job` on the queue for heavy work, and replies with what it makes.
pub async fn run<F>(client: &Client, job: impl FnOnce() -> F + Send + 'static) -> Reply
where
    F: Future<Output = Result<Content, Problem>>,
{
    Ok(run_on(Queue::Heavy, client, job).await?.reply(&mut HttpResponse::Ok()))
}

/// Runs a simulation or a search. `job` is given a token that is cancelled if the caller hangs up or the server stops.
pub async fn simulate(
    client: &Client,
    shutdown: &CancellationToken,
    job: impl FnOnce(CancellationToken) -> Result<Content, Problem> + Send + 'static,
) -> Reply {
    client.count_simulation()?;
    let stop = shutdown.child_token();
    let _stops_when_dropped = stop.clone().drop_guard();
    Ok(run_on(Queue::Simulations, client, async move || job(stop)).await?.reply(&mut HttpResponse::Ok()))
}

/// For a handler that makes its own reply of the result.
pub async fn run_on<T: Send + 'static, F>(
    queue: Queue,
    client: &Client,
    job: impl FnOnce() -> F + Send + 'static,
) -> Result<T, Problem>
where
    F: Future<Output = Result<T, Problem>>,
{
    match tokio::time::timeout(LONGEST_WORK, client.run(queue, job)).await {
        Ok(outcome) => outcome?,
        Err(_) => Err(Problem::new(Code::StoreUnavailable, "this took too long; try again")),
    }
}
