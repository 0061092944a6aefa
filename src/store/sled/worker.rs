//! The one thread that touches the tree. It commits all the writes that are waiting with one sync,
//! and runs reads only between syncs, so that none shows a write before it is on disk.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{io, mem};

use tokio::sync::oneshot;

use super::tree::Tree;
use super::updates::Changes;
use crate::store::{Result, StoreError};

const QUEUE_LENGTH: usize = 4096;
const JOBS_PER_ROUND: usize = 256;
/// After a batch this large, a short pause gathers more writes for the next sync. A lone table never waits.
const CROWD: usize = 4;
const PAUSE_FOR_A_CROWD: Duration = Duration::from_micros(150);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

type Read = Box<dyn FnOnce(Result<&Tree>) + Send>;
type Plan = Box<dyn FnOnce(&Tree) -> Result<Changes> + Send>;

enum Job {
    Read(Read),
    Write(Plan, oneshot::Sender<Result<()>>),
    Stop,
}

pub struct Worker {
    jobs: SyncSender<Job>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Worker {
    pub fn spawn(tree: Tree) -> io::Result<Self> {
        let (jobs, queue) = sync_channel(QUEUE_LENGTH);
        let writer = Writer { tree, failure: None, checkpoint_at: Instant::now() + CHECKPOINT_INTERVAL };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&queue))?;
        Ok(Self { jobs, thread: Mutex::new(Some(thread)) })
    }

    pub async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Tree) -> Result<T> + Send + 'static) -> Result<T> {
        let (done, answer) = oneshot::channel();
        self.submit(Job::Read(Box::new(move |tree| drop(done.send(tree.and_then(query))))), answer).await
    }

    pub async fn write(&self, plan: impl FnOnce(&Tree) -> Result<Changes> + Send + 'static) -> Result<()> {
        let (done, answer) = oneshot::channel();
        self.submit(Job::Write(Box::new(plan), done), answer).await
    }

    /// Finishes what is queued, moves it into sled, and lets go of the folder.
    pub fn stop(&self) {
        let _ = self.jobs.send(Job::Stop);
        let _ = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take().map(JoinHandle::join);
    }

    async fn submit<T>(&self, job: Job, answer: oneshot::Receiver<Result<T>>) -> Result<T> {
        if let Err(TrySendError::Full(_)) = self.jobs.try_send(job) {
            return Err(StoreError::Overloaded);
        }
        answer.await.unwrap_or_else(|_| Err(StoreError::Unavailable("the store's thread has stopped".into())))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Writer {
    tree: Tree,
    /// After one failed write, memory and the disk disagree until the store is opened again.
    failure: Option<StoreError>,
    checkpoint_at: Instant,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>) {
        let (mut is_crowded, mut is_stopping) = (false, false);
        while !is_stopping {
            let (mut reads, mut writes) = (Vec::new(), Vec::new());
            let first = match queue.recv_timeout(self.checkpoint_at.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => Some(Job::Stop),
                job => job.ok(),
            };
            if is_crowded {
                std::thread::sleep(PAUSE_FOR_A_CROWD);
            }
            for job in first.into_iter().chain(queue.try_iter()).take(JOBS_PER_ROUND) {
                match job {
                    Job::Read(read) => reads.push(read),
                    Job::Write(plan, done) => writes.push((self.stage(plan), done)),
                    Job::Stop => is_stopping = true,
                }
            }
            is_crowded = writes.len() >= CROWD;
            self.write(Tree::sync);
            // A conflict waits for the sync too, since it may be with a write of this round.
            for (outcome, done) in writes {
                let _ = done.send(self.tree().and(outcome));
            }
            reads.into_iter().for_each(|read| read(self.tree()));
            if is_stopping || self.tree.is_backlog_full() || self.checkpoint_at <= Instant::now() {
                self.checkpoint();
            }
        }
        if self.failure.is_some() {
            // When sled is dropped it syncs, and panics if that fails.
            mem::forget(self.tree);
        }
    }

    fn tree(&self) -> Result<&Tree> {
        self.failure.clone().map_or(Ok(&self.tree), Err)
    }

    fn stage(&mut self, plan: Plan) -> Result<()> {
        self.tree().and_then(plan).map(|Changes(changes)| self.tree.change(changes))
    }

    fn checkpoint(&mut self) {
        if self.tree.has_backlog() {
            self.write(Tree::checkpoint);
        }
        self.checkpoint_at = Instant::now() + CHECKPOINT_INTERVAL;
    }

    fn write(&mut self, write: fn(&mut Tree) -> sled::Result<()>) {
        if self.failure.is_none()
            && let Err(error) = write(&mut self.tree)
        {
            tracing::error!(%error, "a write to the store failed; mend the cause and restart the server");
            self.failure =
                Some(StoreError::Unavailable(format!("a write failed ({error}), so the server needs a restart")));
        }
    }
}
