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
        let mut held = self.take_nothing(client);
        held.grow_to(amount).then_some(held)
    }

    /// For a holder that finds out later how much it needs.
    pub fn take_nothing(self: &Arc<Self>, client: Option<IpAddr>) -> Held {
        Held { quota: self.clone(), client, amount: 0 }
    }

    pub fn used(&self) -> usize {
        self.lock().by_all
    }

    fn lock(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Held {
    /// Says whether the client's share allows that much. If not, it keeps what it had.
    #[must_use]
    pub fn grow_to(&mut self, amount: usize) -> bool {
        if amount <= self.amount {
            return true;
        }
        let (quota, more) = (&self.quota, amount - self.amount);
        let mut used = quota.lock();
        let Some(left_free) = (quota.total - used.by_all).checked_sub(more) else { return false };
        let own = used.by_client.get(&self.client).unwrap_or(&0) + more;
        if self.client.is_some() && own > left_free.max(quota.least_share) {
            return false;
        }
        used.by_all += more;
        used.by_client.insert(self.client, own);
        self.amount = amount;
        true
    }

    pub fn give_back(&mut self) {
        if self.amount == 0 {
            return;
        }
        let mut used = self.quota.lock();
        used.by_all -= self.amount;
        let own = used.by_client.remove(&self.client).unwrap_or_default() - self.amount;
        if own > 0 {
            used.by_client.insert(self.client, own);
        }
        self.amount = 0;
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.give_back();
    }
}

#[cfg(test)]
#[test]
fn each_client_gets_half_of_what_the_others_left_and_gives_it_back() {
    let quota = Quota::new(100, 4);
    let take_all = |client: u8| Vec::from_iter(std::iter::from_fn(|| quota.take(Some([192, 0, 2, client].into()), 1)));
    let held = [1, 2, 3, 4, 5, 6, 7].map(take_all);
    assert_eq!(held.each_ref().map(Vec::len), [50, 25, 12, 6, 4, 3, 0]);
    drop(held);
    assert!(quota.take(Some([192, 0, 2, 1].into()), 51).is_none());
    assert!(quota.lock().by_client.is_empty() && quota.take(None, 100).is_some() && quota.take(None, 101).is_none());
}
