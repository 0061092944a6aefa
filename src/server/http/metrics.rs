//! What `/metrics` shows. Labels come from fixed sets, never from a request's text.

use std::time::Duration;

use actix_web::http::{Method, StatusCode};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use crate::server::service::Usage;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    method: &'static str,
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    durations: Family<Labels, Histogram>,
}

/// A client may make up a method, and a label must not follow it.
pub fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "HEAD", "DELETE", "OPTIONS"].into_iter().find(|&name| name == method).unwrap_or("other")
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("mekuri");
        let durations: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.5, 12)));
        registry.register("http_request_duration_seconds", "Time until a reply begins", durations.clone());
        registry.register("build", "The version that is running", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        Self { registry, durations }
    }

    pub fn observe(&self, method: &'static str, route: String, status: StatusCode, took: Duration) {
        self.durations.get_or_create(&Labels { method, route, status: status.as_u16() }).observe(took.as_secs_f64());
    }

    pub fn render(&self, usage: &Usage, connections: usize, buffered: usize) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        // These are read afresh, and only a folder has a disk.
        let mut now = Registry::with_prefix("mekuri");
        let mut show = |name, help, value: u64| now.register(name, help, ConstGauge::new(value as i64));
        show("cached_games", "Games held in memory", usage.cached_games as u64);
        show("writes_in_flight", "Writes begun and not yet answered", usage.writes as u64);
        show("watchers", "Open streams and long polls", usage.watchers as u64);
        show("connections", "Open connections", connections as u64);
        show("buffered_bytes", "Room taken by large requests and unsent replies", buffered as u64);
        if let Some(disk) = usage.disk {
            show("disk_free_bytes", "Free space on the data folder's disk", disk.free);
            show("disk_size_bytes", "The size of the data folder's disk", disk.total);
        }
        now.register(
            "events_written",
            "Events that this instance has committed",
            ConstCounter::new(usage.events_written),
        );
        encode_registry(&mut text, &self.registry)?;
        encode(&mut text, &now).map(|()| text)
    }
}
