//! Something that a client uses up, and that comes back as time passes.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// It is measured in the time that it takes to come back: one of 3,000 requests a minute costs 20 ms.
pub struct Allowance {
    size: Duration,
    full_at: Mutex<Instant>,
}

impl Allowance {
    pub fn new(size: Duration) -> Self {
        Self { size, full_at: Mutex::new(Instant::now()) }
    }

    /// Takes `cost` if that much is left, and otherwise says how long until it is.
    pub fn try_take(&self, cost: Duration) -> Result<(), Duration> {
        let (mut full_at, now) = (self.full_at(), Instant::now());
        let used = full_at.saturating_duration_since(now) + cost;
        if used > self.size {
            return Err(used - self.size);
        }
        *full_at = now + used;
        Ok(())
    }

    /// For a cost that is known only afterwards. The debt is never more than the allowance's size.
    pub fn take(&self, cost: Duration) {
        let (mut full_at, now) = (self.full_at(), Instant::now());
        let used = full_at.saturating_duration_since(now) + cost;
        *full_at = now + used.min(2 * self.size);
    }

    pub fn used(&self) -> Duration {
        self.full_at().saturating_duration_since(Instant::now())
    }

    fn full_at(&self) -> MutexGuard<'_, Instant> {
        self.full_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
#[test]
fn a_debt_is_refused_and_is_paid_off_within_the_allowance_s_size() {
    let minute = Duration::from_secs(60);
    let allowance = Allowance::new(minute);
    allowance.take(Duration::from_secs(58));
    assert_eq!(allowance.try_take(Duration::ZERO), Ok(()));
    allowance.take(Duration::from_secs(3600));
    assert!(allowance.try_take(Duration::ZERO).is_err_and(|wait| wait <= minute));
}
