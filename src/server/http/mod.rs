//! The HTTP API. Handlers read a request, call the service, and shape a reply.

mod address;
mod body;
mod connection;
mod extract;
mod metrics;
mod observe;
mod openapi;
mod origins;
mod pool;
mod problem;
mod query;
mod rate_limit;
mod reply;
mod request_head;
mod routes;
mod server;
mod write;

use std::num::NonZeroU32;
use std::sync::Arc;

use tokio::sync::Semaphore;

pub use openapi::document;
pub use server::start;

use crate::server::service::Service;
use metrics::Metrics;
use pool::Pool;
use rate_limit::RateLimit;

/// The operator's choices that bear on HTTP.
#[derive(Clone)]
pub struct Settings {
    pub admin_token: Option<String>,
    pub create_token: Option<String>,
    /// Empty for any origin.
    pub origins: Vec<String>,
    pub requests_per_minute: Option<NonZeroU32>,
    pub is_behind_proxy: bool,
}

/// What every worker shares.
struct Shared {
    service: Arc<Service>,
    settings: Settings,
    metrics: Metrics,
    rate_limit: Option<RateLimit>,
    /// For audits and replays of posted files.
    readers: Pool,
    simulators: Pool,
    large_bodies: Arc<Semaphore>,
    exports: Arc<Semaphore>,
}

type State = actix_web::web::Data<Shared>;

impl Shared {
    fn new(service: Arc<Service>, settings: Settings) -> std::io::Result<Self> {
        Ok(Self {
            service,
            metrics: Metrics::new(),
            rate_limit: settings.requests_per_minute.map(RateLimit::new),
            settings,
            readers: Pool::new("reader", 64)?,
            simulators: Pool::new("simulator", 4)?,
            large_bodies: Arc::new(Semaphore::new(16)),
            exports: Arc::new(Semaphore::new(2)),
        })
    }

    fn of(request: &actix_web::HttpRequest) -> &State {
        request.app_data().expect("every app is built with its state")
    }
}
