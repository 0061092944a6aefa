//! A fixed amount of something, of which no client can take it all.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A client may hold as much as it leaves free. So one gets half, a second a quarter, and a newcomer finds room.
pub struct Quota {
    total: usize,
    /// So much is anyone's, while there is any left.
    least_share: usize,
    used: Mutex<Used>,
}

#[derive(Default)]
struct Used {
    by_all: usize,
    by_client: HashMap<Option<IpAddr>, usize>,
}

/// Gives its amount back when it is dropped.
pub struct Held {
    quota: Arc<Quota>,
    client: Option<IpAddr>,
    amount: usize,
}

impl Quota {
    pub fn new(total: usize, least_share: usize) -> Arc<Self> {
        Arc::new(Self { total, least_share, used: Mutex::default() })
    }

    /// With no `client`, as for a proxy that carries many, only the total counts.
    pub fn take(self: &Arc<Self>, client: Option<IpAddr>, amount: usize) -> Option<Held> {
        let mut used = self.lock();
        let (free, own) = (self.total - used.by_all, used.by_client.get(&client).unwrap_or(&0) + amount);
        if amount > free || (client.is_some() && own > free.max(self.least_share)) {
            return None;
        }
        used.by_all += amount;
        used.by_client.insert(client, own);
        Some(Held { quota: self.clone(), client, amount })
    }

    pub fn used(&self) -> usize {
        self.lock().by_all
    }

    fn lock(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut used = self.quota.lock();
        used.by_all -= self.amount;
        let own = used.by_client.remove(&self.client).unwrap_or_default() - self.amount;
        if own > 0 {
            used.by_client.insert(self.client, own);
        }
    }
}

#[cfg(test)]
#[test]
fn each_client_gets_half_of_what_the_others_left_and_gives_it_back() {
    let quota = Quota::new(100, 4);
    let take_all = |client: u8| Vec::from_iter(std::iter::from_fn(|| quota.take(Some([192, 0, 2, client].into()), 1)));
    let held = [1, 2, 3, 4, 5, 6, 7].map(take_all);
    assert_eq!(held.each_ref().map(Vec::len), [50, 25, 13, 6, 4, 2, 0]);
    drop(held);
    assert!(quota.lock().by_client.is_empty() && quota.take(None, 100).is_some() && quota.take(None, 101).is_none());
}
