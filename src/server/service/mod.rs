//! Games as a service: tokens, keys, retries and deadlines, over any store.

pub mod backup;
mod cache;
mod clock;
mod deadlines;
mod erase;
mod error;
mod idempotency;
mod key_file;
mod keys;
mod list;
mod read;
mod rematch;
mod series;
mod snapshot;
#[cfg(test)]
mod tests;
mod upkeep;
mod watch;
mod write;
mod written;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use clock::{Clock, system_clock};
pub use error::Error;
pub use idempotency::Attempt;
pub use key_file::{KeyFile, KeyInfo};
pub use keys::Keys;
pub use list::{Cursor, ListQuery};
pub use series::Series;
pub use snapshot::Snapshot;
pub use upkeep::Upkeep;
pub use watch::{News, Watcher};
pub use write::Request;
pub use written::Written;

use crate::server::quota::Quota;
use crate::server::store::{DiskSpace, Store};
use crate::time::Timestamp;
use cache::Cache;
use deadlines::Uptime;

/// What any client may have, however few `--max-watchers` allows.
const LEAST_WATCHERS: usize = 16;

/// How much the service takes on before it answers `overloaded`.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub writes: usize,
    pub watchers: usize,
}

pub struct Service {
    store: Arc<dyn Store>,
    /// Whether other instances write to the store too, so that the cache may be behind it.
    is_shared: bool,
    keys: Arc<Keys>,
    clock: Clock,
    uptime: Uptime,
    cache: Cache,
    capacity: Capacity,
    writes: Arc<Semaphore>,
    watchers: Arc<Quota>,
    last_order: AtomicU64,
    events_written: AtomicU64,
    /// Cancelled to end the watchers and the upkeep.
    pub shutdown: CancellationToken,
}

/// How busy the service is.
pub struct Load {
    pub cached_games: usize,
    pub writes: usize,
    pub watchers: usize,
    pub events_written: u64,
    pub disk: Option<DiskSpace>,
}

impl Service {
    pub fn new(store: Arc<dyn Store>, keys: Keys, clock: Clock, capacity: Capacity) -> Arc<Self> {
        Arc::new(Self {
            is_shared: store.changes().is_some(),
            store,
            keys: Arc::new(keys),
            uptime: Uptime::since(clock()),
            clock,
            cache: Cache::new(),
            capacity,
            writes: Arc::new(Semaphore::new(capacity.writes)),
            watchers: Quota::new(capacity.watchers, LEAST_WATCHERS),
            last_order: AtomicU64::new(0),
            events_written: AtomicU64::new(0),
            shutdown: CancellationToken::new(),
        })
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn load(&self) -> Load {
        Load {
            cached_games: self.cache.len(),
            writes: self.capacity.writes - self.writes.available_permits(),
            watchers: self.watchers.used(),
            events_written: self.events_written.load(Ordering::Relaxed),
            disk: self.store.disk_space(),
        }
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        Ok(self.store.check_writable().await?)
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
