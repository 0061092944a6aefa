//! The service's time, which goes on when the machine's clock is set back.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use crate::game::Status;
use crate::json::{self, FromJson};
use crate::server::store::{Filter, Store};
use crate::time::Timestamp;

pub type Clock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

/// While it is ahead of the machine's clock it runs this slow, so that the two meet again.
const CATCH_UP_PERCENT: u128 = 99;

/// A game that is further ahead was played by a wrong clock, which the other games must not inherit.
const MOST_AHEAD: Duration = Duration::from_secs(25 * 3600);
const GAMES_CONSULTED: usize = 8;

/// It begins no earlier than the newest live games' last events, in case it was set back while the server was down.
pub async fn system_clock(store: &dyn Store) -> Clock {
    let (steady, began) = (Steady::default(), Instant::now());
    let limit = Timestamp::from(SystemTime::now()).plus(MOST_AHEAD);
    for time in last_event_times(store).await.into_iter().filter(|&time| time < limit) {
        steady.at(time, Duration::ZERO);
    }
    Arc::new(move || steady.at(SystemTime::now().into(), began.elapsed()))
}

/// What cannot be read is left for whoever asks for it to report.
async fn last_event_times(store: &dyn Store) -> Vec<Timestamp> {
    let mut times = Vec::new();
    for status in [Status::Waiting, Status::Playing] {
        let newest = Filter { status: Some(status), with_unlisted: true, limit: GAMES_CONSULTED, ..Filter::default() };
        for position in store.list(newest).await.unwrap_or_default() {
            let last = store.read(position.game, 0).await.ok().flatten().and_then(|mut log| log.entries.pop());
            let event = last.and_then(|entry| json::parse(entry.body.as_bytes()).ok()).unwrap_or_default();
            times.extend(Timestamp::from_json(&event["at"]));
        }
    }
    times
}

/// A log's times may not go back, so a clock that did would stop every time-out until it had caught up.
#[derive(Default)]
struct Steady {
    /// The latest time, in milliseconds, that any reading has given for the moment of no uptime.
    origin: AtomicI64,
}

impl Steady {
    fn at(&self, wall: Timestamp, uptime: Duration) -> Timestamp {
        let elapsed = (uptime.as_millis() * CATCH_UP_PERCENT / 100) as i64;
        let origin = wall.millis() as i64 - elapsed;
        let latest = self.origin.fetch_max(origin, Ordering::Relaxed).max(origin);
        Timestamp::from_millis((latest + elapsed) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_machine_forwards_and_goes_on_when_that_is_set_back() {
        let steady = Steady::default();
        let at =
            |wall: u64, uptime| steady.at(Timestamp::from_millis(wall * 1000), Duration::from_secs(uptime)).millis();
        assert_eq!([at(5000, 0), at(5100, 100), at(9000, 200)], [5_000_000, 5_100_000, 9_000_000]);
        assert_eq!([at(5401, 201), at(5500, 300)], [9_000_990, 9_099_000]);
        assert_eq!(at(405_400, 400_200), 405_400_000);
    }
}
