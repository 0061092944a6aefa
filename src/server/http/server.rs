//! Putting the app together and serving it.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use actix_http::HttpService;
use actix_http::error::DispatchError;
use actix_server::Server;
use actix_service::{ServiceFactoryExt, fn_service, map_config};
use actix_web::App;
use actix_web::dev::AppConfig;
use actix_web::middleware::{Condition, NormalizePath, from_fn};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::connection::Connection;
use super::endpoint::{self, Endpoint};
use super::observe::observe;
use super::origins::{cors, refuse_foreign_posts};
use super::problem::{MEDIA_TYPE, Problem};
use super::sending::SLICE_BYTES;
use super::{Settings, Shared, State, docs, pages, routes};
use crate::json;
use crate::server::limits::address;
use crate::server::service::Service;

const KEEP_ALIVE: Duration = Duration::from_secs(65);
const FIRST_HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const SHUTDOWN_SECONDS: u64 = 3;

/// This is `HttpServer` spelled out, because that cannot wrap a connection in [`Connection`].
pub fn start(listener: TcpListener, service: Arc<Service>, settings: Settings) -> io::Result<Server> {
    let state = State::new(Shared::new(service, settings, listener.local_addr()?));
    for Endpoint { method, path, .. } in endpoints() {
        tracing::debug!(%method, route = path, "serving");
    }
    let builder = Server::build().disable_signals().shutdown_timeout(SHUTDOWN_SECONDS);
    let stopping = builder.graceful_shutdown_signal();
    let worker = move || {
        let origins = &state.settings.origins;
        let app = App::new()
            .app_data(state.clone())
            .configure(|app| endpoint::configure(app, endpoints()))
            .wrap(Condition::new(!origins.is_empty(), from_fn(refuse_foreign_posts)))
            .wrap(cors(origins))
            .wrap(NormalizePath::trim())
            .wrap(from_fn(observe));
        let stopping = stopping.clone();
        let http = HttpService::build()
            .keep_alive(KEEP_ALIVE)
            .h1_write_buffer_size(SLICE_BYTES / 2)
            // A client that hangs up gives back its place as a watcher or in a queue at once.
            .h1_allow_half_closed(false)
            .client_request_timeout(FIRST_HEAD_TIMEOUT)
            .client_disconnect_timeout(Duration::from_secs(1))
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .h1(map_config(app, |()| AppConfig::default()));
        let state = state.clone();
        let accept = fn_service(move |stream| accept(stream, state.clone()));
        accept.and_then(http)
    };
    Ok(builder.listen("mekuri", listener, worker)?.run())
}

fn endpoints() -> Vec<Endpoint> {
    [routes::endpoints(), docs::endpoints(), pages::endpoints()].into_iter().flatten().collect()
}

async fn accept(stream: TcpStream, state: State) -> Result<(Connection<TcpStream>, Option<SocketAddr>), DispatchError> {
    let peer = stream.peer_addr().ok();
    if peer.is_some_and(|peer| stream.local_addr().is_ok_and(|own| own.ip() != peer.ip())) {
        state.has_had_visitors.store(true, Ordering::Relaxed);
    }
    let client = peer.filter(|_| state.settings.proxies == 0).map(|peer| address::subscriber(peer.ip()));
    let Some(place) = state.connections.take(client, 1) else {
        let _ = tokio::time::timeout(Duration::from_secs(1), turn_away(stream)).await;
        return Err(io::Error::from(io::ErrorKind::ConnectionRefused).into());
    };
    stream.set_nodelay(true)?;
    // What a client does not read then stays with us, where it is counted, and does not pile up in the kernel.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(&stream).set_tcp_notsent_lowat(2 * SLICE_BYTES as u32)?;
    Ok((Connection::new(stream, place, state.buffers.take_nothing(client)), peer))
}

/// The request is read and dropped, since closing a socket that has unread bytes would destroy the reply.
async fn turn_away(mut stream: TcpStream) -> io::Result<()> {
    let body = json::compact(&Problem::overloaded());
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {MEDIA_TYPE}\r\ncontent-length: {}\r\nretry-after: 1\r\n\
         cache-control: no-store\r\nconnection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(reply.as_bytes()).await?;
    stream.shutdown().await?;
    while stream.readable().await.is_ok() && !matches!(stream.try_read(&mut [0; 1024]), Ok(0)) {
        tokio::task::yield_now().await;
    }
    Ok(())
}
