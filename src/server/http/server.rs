//! Putting the app together and serving it.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_http::HttpService;
use actix_http::error::DispatchError;
use actix_server::Server;
use actix_service::{ServiceFactoryExt, fn_service, map_config};
use actix_web::App;
use actix_web::dev::AppConfig;
use actix_web::middleware::{Condition, from_fn};
use tokio::net::TcpStream;

use super::connection::Watched;
use super::observe::observe;
use super::origins::{cors, refuse_foreign_posts};
use super::{Settings, Shared, State, document, routes};
use crate::server::service::Service;

const KEEP_ALIVE: Duration = Duration::from_secs(65);
const FIRST_HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const SHUTDOWN_SECONDS: u64 = 3;

/// This is `HttpServer` spelled out, because that cannot wrap a connection in [`Watched`].
pub fn start(listener: TcpListener, service: Arc<Service>, settings: Settings) -> io::Result<Server> {
    let state = State::new(Shared::new(service, settings)?);
    let builder = Server::build().disable_signals().shutdown_timeout(SHUTDOWN_SECONDS);
    let stopping = builder.graceful_shutdown_signal();
    let worker = move || {
        let origins = &state.settings.origins;
        let app = App::new()
            .app_data(state.clone())
            .configure(|app| routes::configure(app, document))
            .wrap(Condition::new(!origins.is_empty(), from_fn(refuse_foreign_posts)))
            .wrap(cors(origins))
            .wrap(from_fn(observe));
        let stopping = stopping.clone();
        let http = HttpService::build()
            .keep_alive(KEEP_ALIVE)
            // A client that hangs up gives back its permit as a watcher or in a pool at once.
            .h1_allow_half_closed(false)
            .client_request_timeout(FIRST_HEAD_TIMEOUT)
            .client_disconnect_timeout(Duration::from_secs(1))
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .h1(map_config(app, |()| AppConfig::default()));
        let accept = fn_service(async |stream: TcpStream| {
            stream.set_nodelay(true)?;
            let peer = stream.peer_addr().ok();
            Ok::<_, DispatchError>((Watched::new(stream), peer))
        });
        accept.and_then(http)
    };
    Ok(builder.listen("mekuri", listener, worker)?.run())
}
