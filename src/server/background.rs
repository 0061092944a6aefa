//! Keeping long work away from the threads that serve draws.
//!
//! An HTTP worker does only a little for any one request. Whatever takes more runs here, at a low priority.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Weak};
use std::time::Duration;

use tokio::runtime::{Builder, Handle, Runtime};

/// How much JSON an HTTP worker reads or makes for one request. An ordinary draw's event has about 200 bytes.
pub const QUICK_BYTES: usize = 2048;
/// More than there are cores, because a job may wait for the store, and a short one should not wait for a long one.
const LEAST_THREADS: usize = 16;
const NEVER: Duration = Duration::from_secs(u32::MAX as u64);

#[derive(Clone, Copy, PartialEq)]
enum Thread {
    HttpWorker,
    Background,
    Other,
}

thread_local! {
    static THREAD: Cell<Thread> = const { Cell::new(Thread::Other) };
    static CALLER: RefCell<Weak<()>> = const { RefCell::new(Weak::new()) };
}

static POOL: LazyLock<Runtime> = LazyLock::new(|| {
    let mut pool = Builder::new_current_thread();
    pool.max_blocking_threads(cores().max(LEAST_THREADS)).thread_keep_alive(NEVER).thread_name("background");
    pool.on_thread_start(prepare_thread).build().expect("it has no drivers that could fail")
});

/// The work is too long for this thread. Nothing has changed, and it can be done again in the background.
#[derive(Debug, thiserror::Error)]
#[error("this work belongs in the background")]
pub struct TooLong;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

pub fn become_http_worker() {
    THREAD.set(Thread::HttpWorker);
}

pub fn is_this_thread() -> bool {
    THREAD.get() == Thread::Background
}

/// Whether this thread may work through so much JSON.
pub fn allow(bytes: usize) -> Result<(), TooLong> {
    if bytes > QUICK_BYTES && THREAD.get() == Thread::HttpWorker { Err(TooLong) } else { Ok(()) }
}

/// For a job: whether its caller is still waiting.
pub fn is_wanted() -> bool {
    CALLER.with_borrow(|caller| caller.strong_count() > 0)
}

/// Once it has begun, a job runs to its end. Its timers and sockets are those of the caller's runtime.
pub async fn run<F: Future<Output: Send + 'static>>(job: impl FnOnce() -> F + Send + 'static) -> F::Output {
    let (runtime, waiting) = (Handle::current(), Arc::new(()));
    let caller = Arc::downgrade(&waiting);
    let done = POOL.spawn_blocking(move || {
        CALLER.set(caller);
        runtime.block_on(async { job().await })
    });
    done.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

fn prepare_thread() {
    THREAD.set(Thread::Background);
    // Only Linux sets a priority for each thread.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    // Simulations and searches then stay on this thread, and off rayon's own.
    std::mem::forget(rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
}
