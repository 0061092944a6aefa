//! The HTTP API. Handlers read a request, call the service, and shape a reply. One that has much to do hands that to
//! [`work`], so that it holds up no other connection.

mod address;
mod body;
mod connection;
mod docs;
mod endpoint;
mod extract;
mod idempotency_key;
mod metrics;
mod observe;
mod openapi;
mod origins;
mod pages;
mod prepared;
mod problem;
mod public;
mod query;
mod reply;
mod request_head;
mod routes;
mod sample;
mod sending;
mod server;
mod work;
mod write;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::sync::Semaphore;

pub use openapi::document;
pub use server::start;

use crate::server::limits::{self, Clients, Held, Quota, RateLimit};
use crate::server::service::Service;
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
    listening_on: SocketAddr,
    /// Whether another device has connected.
    has_had_visitors: AtomicBool,
    metrics: Metrics,
    clients: Clients,
    connections: Arc<Quota>,
    buffers: Arc<Quota>,
    exports: Arc<Semaphore>,
}

type State = actix_web::web::Data<Shared>;

impl Shared {
    fn new(service: Arc<Service>, settings: Settings, listening_on: SocketAddr) -> Self {
        Self {
            service,
            listening_on,
            has_had_visitors: AtomicBool::new(false),
            metrics: Metrics::new(),
            clients: Clients::new(settings.rate_limit, settings.proxies),
            connections: Quota::new(settings.max_connections, 0),
            buffers: Quota::new(BUFFER_BYTES, 0),
            exports: Arc::new(Semaphore::new(2)),
            settings,
        }
    }

    /// The sender's part of the memory for large requests and replies. It is empty so far.
    fn room_for(request: &actix_web::HttpRequest) -> Held {
        let shared = Self::of(request);
        shared.buffers.take_nothing(limits::address::of_client(request, shared.settings.proxies))
    }

    fn of(request: &actix_web::HttpRequest) -> &State {
        request.app_data().expect("every app is built with its state")
    }
}
