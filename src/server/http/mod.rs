//! The HTTP API. Handlers read a request, call the service, and shape a reply.

mod address;
mod body;
mod clients;
mod connection;
mod dispatch;
mod extract;
mod forwarded;
mod key;
mod metrics;
mod observe;
mod openapi;
mod origins;
mod prepared;
mod problem;
mod public;
mod query;
mod reply;
mod request_head;
mod routes;
mod sending;
mod server;
mod write;

use std::sync::Arc;

use tokio::sync::Semaphore;

pub use clients::RateLimit;
pub use openapi::document;
pub use server::start;

use crate::server::quota::Quota;
use crate::server::service::Service;
use clients::Clients;
use metrics::Metrics;

/// For large requests while they are read and worked on, and for large replies until they are sent.
const BUFFER_BYTES: usize = 128 << 20;

/// The operator's choices that bear on HTTP.
#[derive(Clone)]
pub struct Settings {
    pub admin_token: Option<String>,
    pub create_token: Option<String>,
    /// Empty for any origin.
    pub origins: Vec<String>,
    pub rate_limit: RateLimit,
    pub max_connections: usize,
    /// How many stand between a client and the server.
    pub proxies: usize,
}

/// What every worker shares.
struct Shared {
    service: Arc<Service>,
    settings: Settings,
    metrics: Metrics,
    clients: Clients,
    connections: Arc<Quota>,
    buffers: Arc<Quota>,
    exports: Arc<Semaphore>,
}

type State = actix_web::web::Data<Shared>;

impl Shared {
    fn new(service: Arc<Service>, settings: Settings) -> Self {
        Self {
            service,
            metrics: Metrics::new(),
            clients: Clients::new(),
            connections: Quota::new(settings.max_connections, 0),
            buffers: Quota::new(BUFFER_BYTES, 0),
            exports: Arc::new(Semaphore::new(2)),
            settings,
        }
    }

    fn of(request: &actix_web::HttpRequest) -> &State {
        request.app_data().expect("every app is built with its state")
    }
}
