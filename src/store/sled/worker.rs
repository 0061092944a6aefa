//! The one thread that touches sled. It commits all the writes that are waiting with one sync, and
//! runs reads only between syncs, because sled would show a write before it is on disk.

use std::collections::HashSet;
use std::fs::File;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, mem};

use sled::{Batch, Db, Tree};
use tokio::sync::oneshot;

use super::layout::Key;
use super::updates::Changes;
use crate::store::{Result, StoreError};

const QUEUE_LENGTH: usize = 4096;
const JOBS_PER_ROUND: usize = 256;
/// After a batch this large, a short pause gathers more writes for the next sync. A lone table never waits.
const CROWD: usize = 4;
const PAUSE_FOR_A_CROWD: Duration = Duration::from_micros(150);

type Read = Box<dyn FnOnce(Result<&Tree>) + Send>;
type Plan = Box<dyn FnOnce(&Tree) -> Result<Changes> + Send>;

enum Job {
    Read(Read),
    /// `claims` name what the plan looks at, so that it never shares a batch with a write to the same.
    Write {
        claims: Vec<Key>,
        plan: Plan,
        done: oneshot::Sender<Result<()>>,
    },
    Stop,
}

pub struct Worker {
    jobs: SyncSender<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn spawn(db: Db, file: File) -> io::Result<Self> {
        let (jobs, queue) = sync_channel(QUEUE_LENGTH);
        let writer =
            Writer { db, file, failure: None, batch: Batch::default(), claims: HashSet::new(), waiting: Vec::new() };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || writer.run(&queue))?;
        Ok(Self { jobs, thread: Some(thread) })
    }

    pub async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Tree) -> Result<T> + Send + 'static) -> Result<T> {
        let (done, answer) = oneshot::channel();
        self.submit(Job::Read(Box::new(move |tree| drop(done.send(tree.and_then(query))))), answer).await
    }

    pub async fn write(
        &self,
        claims: Vec<Key>,
        plan: impl FnOnce(&Tree) -> Result<Changes> + Send + 'static,
    ) -> Result<()> {
        let (done, answer) = oneshot::channel();
        self.submit(Job::Write { claims, plan: Box::new(plan), done }, answer).await
    }

    async fn submit<T>(&self, job: Job, answer: oneshot::Receiver<Result<T>>) -> Result<T> {
        if let Err(TrySendError::Full(_)) = self.jobs.try_send(job) {
            return Err(StoreError::Overloaded);
        }
        answer.await.unwrap_or_else(|_| Err(StoreError::Unavailable("the store's thread has stopped".into())))
    }
}

/// Finishes what is queued, and lets go of the folder.
impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Writer {
    db: Db,
    /// Our own handle on sled's file: its flush calls `sync_file_range`, which a power cut can undo.
    file: File,
    /// After one failed write, sled's memory is ahead of the disk until it is opened again.
    failure: Option<StoreError>,
    batch: Batch,
    claims: HashSet<Key>,
    waiting: Vec<oneshot::Sender<Result<()>>>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>) {
        let (mut reads, mut is_stopping) = (Vec::new(), false);
        let mut is_crowded = false;
        while !is_stopping && let Ok(first) = queue.recv() {
            if is_crowded {
                std::thread::sleep(PAUSE_FOR_A_CROWD);
            }
            for job in std::iter::once(first).chain(queue.try_iter()).take(JOBS_PER_ROUND) {
                match job {
                    Job::Read(read) => reads.push(read),
                    Job::Write { claims, plan, done } => self.stage(claims, plan, done),
                    Job::Stop => is_stopping = true,
                }
            }
            is_crowded = self.waiting.len() >= CROWD;
            self.flush();
            reads.drain(..).for_each(|read| read(self.tree()));
        }
        if self.failure.is_some() {
            // Dropping it would try again to write what was refused.
            mem::forget(self.db);
        }
    }

    fn tree(&self) -> Result<&Tree> {
        self.failure.clone().map_or(Ok(&self.db), Err)
    }

    fn stage(&mut self, claims: Vec<Key>, plan: Plan, done: oneshot::Sender<Result<()>>) {
        if claims.iter().any(|claim| self.claims.contains(claim)) {
            self.flush();
        }
        match self.tree().and_then(plan) {
            Ok(Changes(changes)) if !changes.is_empty() => {
                for (key, value) in changes {
                    match value {
                        Some(value) => self.batch.insert(key, value),
                        None => self.batch.remove(key),
                    }
                }
                self.claims.extend(claims);
                self.waiting.push(done);
            }
            nothing_to_write => drop(done.send(nothing_to_write.map(drop))),
        }
    }

    fn flush(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        if let Err(error) = self.write_batch() {
            tracing::error!(%error, "a write to the store failed; mend the cause and restart the server");
            self.failure =
                Some(StoreError::Unavailable(format!("a write failed ({error}), so the server needs a restart")));
        }
        self.claims.clear();
        for done in self.waiting.drain(..) {
            let _ = done.send(self.failure.clone().map_or(Ok(()), Err));
        }
    }

    fn write_batch(&mut self) -> sled::Result<()> {
        self.db.apply_batch(mem::take(&mut self.batch))?;
        self.db.flush()?;
        Ok(self.file.sync_data()?)
    }
}
