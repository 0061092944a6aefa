//! Games as a service: tokens, keys, retries and deadlines, over any store.

pub mod backup;
mod cache;
mod clock;
mod commit;
mod create;
mod deadlines;
mod erase;
mod error;
mod idempotency;
mod key_file;
mod keys;
mod list;
mod part;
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

use tokio_util::sync::CancellationToken;

pub use clock::{Clock, system_clock};
pub use error::Error;
pub use idempotency::Attempt;
pub use key_file::{KeyFile, KeyInfo};
pub use keys::Keys;
pub use list::{Cursor, ListQuery};
pub use part::{Place, Reason};
pub use series::Series;
pub use snapshot::Snapshot;
pub use upkeep::Upkeep;
pub use watch::{News, Watcher};
pub use write::Request;
pub use written::Written;

use crate::server::limits::{Client, Quota};
use crate::server::store::{DiskSpace, Store};
use crate::time::Timestamp;
use cache::Cache;
use deadlines::Uptime;

/// What any client may have, however few `--max-writes` and `--max-watchers` allow.
const LEAST_SHARE: usize = 16;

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
    cache: Arc<Cache>,
    /// The server itself, as the sender of time-outs and the like.
    own: Client,
    writes: Arc<Quota>,
    watchers: Arc<Quota>,
    last_order: AtomicU64,
    events_written: AtomicU64,
    /// Cancelled to end the watchers and the upkeep.
    pub shutdown: CancellationToken,
}

/// How busy the service is.
pub struct Usage {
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
            own: Client::the_server(),
            writes: Quota::new(capacity.writes, LEAST_SHARE),
            watchers: Quota::new(capacity.watchers, LEAST_SHARE),
            last_order: AtomicU64::new(0),
            events_written: AtomicU64::new(0),
            shutdown: CancellationToken::new(),
        })
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn usage(&self) -> Usage {
        Usage {
            cached_games: self.cache.len(),
            writes: self.writes.used(),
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
