//! What `/metrics` shows. Labels come from fixed sets, never from a request's text.

use std::sync::atomic::Ordering;
use std::time::Duration;

use actix_web::http::{Method, StatusCode};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::server::service::Load;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    method: &'static str,
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    durations: Family<Labels, Histogram>,
    events: Counter,
    cached_games: Gauge,
    writes: Gauge,
    watchers: Gauge,
}

/// A client may make up a method, and a label must not follow it.
pub fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "HEAD", "DELETE", "OPTIONS"].into_iter().find(|&name| name == method).unwrap_or("other")
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("mekuri"),
            durations: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.5, 12))),
            events: Counter::default(),
            cached_games: Gauge::default(),
            writes: Gauge::default(),
            watchers: Gauge::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("http_request_duration_seconds", "Time until a reply begins", metrics.durations.clone());
        registry.register("events_written", "Events that this instance has committed", metrics.events.clone());
        registry.register("cached_games", "Games held in memory", metrics.cached_games.clone());
        registry.register("writes_in_flight", "Writes begun and not yet answered", metrics.writes.clone());
        registry.register("watchers", "Open streams and long polls", metrics.watchers.clone());
        metrics
    }

    pub fn observe(&self, method: &'static str, route: String, status: StatusCode, took: Duration) {
        self.durations.get_or_create(&Labels { method, route, status: status.as_u16() }).observe(took.as_secs_f64());
    }

    pub fn render(&self, load: &Load) -> Result<String, std::fmt::Error> {
        self.events.inner().fetch_max(load.events_written, Ordering::Relaxed);
        self.cached_games.set(load.cached_games as i64);
        self.writes.set(load.writes as i64);
        self.watchers.set(load.watchers as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map(|()| text)
    }
}
