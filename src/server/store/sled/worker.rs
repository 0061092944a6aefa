//! The one thread that changes the tree. It commits all the writes that are waiting with one sync,
//! and runs reads only between syncs, so that none shows a write before it is on disk.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, mem};

use tokio::sync::oneshot;

use super::changes::Changes;
use super::disk::Disk;
use super::tree::Tree;
use crate::server::store::{Result, StoreError};

const QUEUE_LENGTH: usize = 4096;
const JOBS_PER_ROUND: usize = 256;

type Read = Box<dyn FnOnce(Result<&Tree>) + Send>;
type Plan = Box<dyn FnOnce(&Tree) -> Result<Changes> + Send>;
type Done = oneshot::Sender<Result<()>>;

enum Job {
    Read(Read),
    Write(Plan, Done),
    Settle(Done),
    Stop,
}

pub struct Worker {
    jobs: SyncSender<Job>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Worker {
    /// With no `disk` the tree is a copy, which can only be read.
    pub fn spawn(tree: Tree, disk: Option<Disk>) -> io::Result<Self> {
        let (jobs, queue) = sync_channel(QUEUE_LENGTH);
        let writer = Writer { tree, disk, failure: None };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&queue))?;
        Ok(Self { jobs, thread: Mutex::new(Some(thread)) })
    }

    pub async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Tree) -> Result<T> + Send + 'static) -> Result<T> {
        self.submit(|done| Job::Read(Box::new(move |tree| drop(done.send(tree.and_then(query)))))).await
    }

    pub async fn write(&self, plan: impl FnOnce(&Tree) -> Result<Changes> + Send + 'static) -> Result<()> {
        self.submit(|done| Job::Write(Box::new(plan), done)).await
    }

    pub async fn settle(&self) -> Result<()> {
        self.submit(Job::Settle).await
    }

    /// Finishes what is queued, moves it into sled, and lets go of the folder.
    pub fn stop(&self) {
        let _ = self.jobs.send(Job::Stop);
        if let Some(thread) = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let _ = thread.join();
        }
    }

    async fn submit<T>(&self, job: impl FnOnce(oneshot::Sender<Result<T>>) -> Job) -> Result<T> {
        let (done, answer) = oneshot::channel();
        if let Err(TrySendError::Full(_)) = self.jobs.try_send(job(done)) {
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
    disk: Option<Disk>,
    /// After one failed write, memory and the disk disagree until the store is opened again.
    failure: Option<StoreError>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>) {
        let mut is_stopping = false;
        while !is_stopping {
            let (mut reads, mut writes, mut settles) = (Vec::new(), Vec::new(), Vec::new());
            let patience = self.disk.as_ref().filter(|_| self.failure.is_none()).and_then(Disk::patience);
            let first = match queue.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Err(RecvTimeoutError::Disconnected) => Some(Job::Stop),
                job => job.ok(),
            };
            for job in first.into_iter().chain(queue.try_iter()).take(JOBS_PER_ROUND) {
                match job {
                    Job::Read(read) => reads.push(read),
                    Job::Write(plan, done) => writes.push((self.stage(plan), done)),
                    Job::Settle(done) => settles.push(done),
                    Job::Stop => is_stopping = true,
                }
            }
            self.write(|disk, _| disk.sync());
            // A conflict waits for the sync too, since it may be with a write of this round.
            for (outcome, done) in writes {
                let _ = done.send(self.tree().and(outcome));
            }
            for read in reads {
                read(self.tree());
            }
            self.write(if is_stopping || !settles.is_empty() { Disk::settle } else { Disk::keep_up });
            for done in settles {
                let _ = done.send(self.tree().map(drop));
            }
        }
        if self.failure.is_some() {
            // When sled is dropped it syncs, and panics if that fails.
            mem::forget(self);
        } else if let Some(Err(error)) = self.disk.map(|disk| disk.close(self.tree)) {
            tracing::error!(%error, "the store has every write, but could not be closed");
        }
    }

    fn tree(&self) -> Result<&Tree> {
        self.failure.clone().map_or(Ok(&self.tree), Err)
    }

    fn stage(&mut self, plan: Plan) -> Result<()> {
        let changes = self.tree().and_then(plan)?;
        let disk = self.disk.as_mut().ok_or_else(|| StoreError::Unavailable("the store is open for reading".into()))?;
        disk.change(&mut self.tree, changes)
    }

    fn write(&mut self, write: fn(&mut Disk, &mut Tree) -> Result<()>) {
        if self.failure.is_none()
            && let Some(Err(error)) = self.disk.as_mut().map(|disk| write(disk, &mut self.tree))
        {
            tracing::error!(%error, "a write to the store failed; mend the cause and restart the server");
            self.failure = Some(StoreError::Unavailable(format!("a write failed, so it needs a restart: {error}")));
        }
    }
}
