//! Doing with one statement the calls that are waiting together. A lone call never waits for company.

use std::sync::Arc;

use futures_util::future::join_all;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;

use super::pool::{MAX_WAITING, Pool, WAIT_TIMEOUT};
use crate::server::store::{Result, StoreError};

const CALLS_PER_STATEMENT: usize = 128;
/// One can be worked on while the other waits for the disk. More would only make each smaller.
const STATEMENTS_AT_ONCE: usize = 2;

pub trait Call: Send + Sync + Sized + 'static {
    type Answer: Send;

    /// An answer for each. A conflict or damage that fails them all must have changed nothing.
    fn run(pool: &Pool, calls: &[Self]) -> impl Future<Output = Result<Vec<Result<Self::Answer>>>> + Send;
}

struct Waiting<C: Call> {
    call: C,
    since: Instant,
    answer: oneshot::Sender<Result<C::Answer>>,
}

pub struct Batcher<C: Call> {
    queue: mpsc::Sender<Waiting<C>>,
    _task: AbortOnDropHandle<()>,
}

impl<C: Call> Batcher<C> {
    pub fn start(pool: Pool) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING);
        Self { queue, _task: AbortOnDropHandle::new(tokio::spawn(dispatch(pool, waiting))) }
    }

    pub async fn call(&self, call: C) -> Result<C::Answer> {
        let (answer, answered) = oneshot::channel();
        self.queue.try_send(Waiting { call, since: Instant::now(), answer }).map_err(|_| StoreError::Overloaded)?;
        answered.await.unwrap_or_else(|_| Err(StoreError::Unavailable("the store has been closed".into())))
    }
}

async fn dispatch<C: Call>(pool: Pool, mut queue: mpsc::Receiver<Waiting<C>>) {
    let lanes = Arc::new(Semaphore::new(STATEMENTS_AT_ONCE));
    while let Some(first) = queue.recv().await {
        let Ok(lane) = timeout_at(first.since + WAIT_TIMEOUT, lanes.clone().acquire_owned()).await else {
            let _ = first.answer.send(Err(StoreError::Overloaded));
            continue;
        };
        let batch = [first].into_iter().chain(std::iter::from_fn(|| queue.try_recv().ok())).take(CALLS_PER_STATEMENT);
        let (calls, callers): (Vec<_>, Vec<_>) = batch.map(|waiting| (waiting.call, waiting.answer)).unzip();
        let pool = pool.clone();
        tokio::spawn(async move {
            let answers = answers(&pool, &calls).await;
            drop(lane);
            callers.into_iter().zip(answers).for_each(|(caller, answer)| drop(caller.send(answer)));
        });
    }
}

async fn answers<C: Call>(pool: &Pool, calls: &[C]) -> Vec<Result<C::Answer>> {
    let or_for_each = |outcome: Result<_>, count| {
        outcome.unwrap_or_else(|error| std::iter::repeat_n(error, count).map(Err).collect::<Vec<_>>())
    };
    match C::run(pool, calls).await {
        // That is the trouble of one, and must not fail the others.
        Err(StoreError::Conflict | StoreError::Damaged(_)) if calls.len() > 1 => {
            let alone = join_all(calls.chunks(1).map(|call| C::run(pool, call))).await;
            alone.into_iter().flat_map(|outcome| or_for_each(outcome, 1)).collect()
        }
        outcome => or_for_each(outcome, calls.len()),
    }
}
