//! `mekuri serve`.

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use actix_web::http::Uri;
use anyhow::{Context, ensure};
use clap::{Args, Command, FromArgMatches};
use tokio::net::TcpSocket;
use tracing::level_filters::LevelFilter;

use super::files::print;
use super::storage::StoreOptions;
use super::typed;
use super::variables::name_as_given;
use super::{logging, process};
use crate::printable::printable;
use crate::server::http::{self, Settings};
use crate::server::limits::RateLimit;
use crate::server::network;
use crate::server::service::{Capacity, Service, Upkeep, system_clock};
use crate::server::store::Opening;

const BACKLOG: u32 = 2048;
/// Besides those of the watchers.
const OTHER_CONNECTIONS: usize = 2000;
const NO_LIMIT: [&str; 3] = ["never", "none", "off"];
const ANY_ORIGIN: &str = "*";

#[derive(Args)]
pub struct Options {
    /// The address to serve on; port 0 picks a free one
    #[arg(long, env = "MEKURI_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    #[command(flatten)]
    store: StoreOptions,
    /// A token that can list unlisted games, erase games and export the store
    #[arg(long, env = "MEKURI_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    admin_token: Option<String>,
    /// Require this token to create a game; a rematch does not need it
    #[arg(long, env = "MEKURI_CREATE_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    create_token: Option<String>,
    /// Origins whose pages may call the API, separated by commas, or * [default: any]
    #[arg(long, env = "MEKURI_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<String>,
    /// How often a minute one client may create, join, audit or simulate, or off [default: 3000, except for this
    /// machine and the operator's tokens]
    #[arg(long, env = "MEKURI_RATE_LIMIT", value_name = "N", value_parser = rate_limit)]
    rate_limit: Option<RateLimit>,
    /// Tell clients apart by X-Forwarded-For. N is how many proxies add to it, and is 1 if left out
    #[arg(long, env = "MEKURI_BEHIND_PROXY", value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = proxies)]
    behind_proxy: Option<u8>,
    /// Abandon a game in which nothing has happened for this long, such as 12h
    #[arg(long, env = "MEKURI_IDLE_LIMIT", value_name = "TIME", default_value = "never", value_parser = span)]
    idle_limit: Span,
    /// Erase a game this long after its end, such as 90d
    #[arg(long, env = "MEKURI_RETENTION", value_name = "TIME", default_value = "never", value_parser = retention)]
    retention: Span,
    /// How many writes may be in flight before the answer is `overloaded`
    #[arg(long, env = "MEKURI_MAX_WRITES", value_name = "N", default_value = "1024", value_parser = typed::<NonZeroU32>)]
    max_writes: NonZeroU32,
    /// How many streams and long polls may be open
    #[arg(long, env = "MEKURI_MAX_WATCHERS", value_name = "N", default_value = "10000", value_parser = typed::<NonZeroU32>)]
    max_watchers: NonZeroU32,
    /// off, error, warn, info (a line for each request) or debug
    #[arg(long, env = "MEKURI_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

/// `None` is never. The alias keeps clap from taking it for an option that may be left out.
type Span = Option<Duration>;

fn address(text: &str) -> anyhow::Result<SocketAddr> {
    crate::json::narrow(text)
        .to_socket_addrs()
        .ok()
        .and_then(|mut found| found.next())
        .context("expected an address and a port, like 127.0.0.1:8080")
}

/// Not a value parser, since clap would print the secret that it refused.
fn check_token(option: &str, token: Option<&str>) -> anyhow::Result<()> {
    let is_sendable = |token: &str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(token.is_none_or(is_sendable), "{option} must be ASCII with no spaces or line ends, and not empty");
    Ok(())
}

/// The origin as a browser sends it, which is without its scheme's own port.
fn origin(text: &str) -> anyhow::Result<String> {
    if is_one_of(text, &[ANY_ORIGIN, "any"]) {
        return Ok(ANY_ORIGIN.into());
    }
    let origin = text.trim().trim_end_matches('/').to_lowercase();
    ensure!(origin.is_ascii(), "a browser sends this host in its xn-- form, so give that");
    let is_origin = |uri: &Uri| {
        uri.scheme().zip(uri.authority()).is_some_and(|(scheme, host)| origin == format!("{scheme}://{host}"))
    };
    let uri = origin.parse().ok().filter(is_origin).filter(|_| !origin.contains(['*', '@']));
    let uri = uri.context("expected an origin, like https://example.org, or * for any")?;
    Ok(match (uri.scheme_str().unwrap_or_default(), uri.host().unwrap_or_default(), uri.port_u16()) {
        (scheme @ "http", host, Some(80)) | (scheme @ "https", host, Some(443)) => format!("{scheme}://{host}"),
        _ => origin,
    })
}

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| crate::json::narrow(text).trim().eq_ignore_ascii_case(word))
}

fn span(text: &str) -> anyhow::Result<Span> {
    if is_one_of(text, &NO_LIMIT) {
        return Ok(None);
    }
    let span = typed::<humantime::Duration>(text).ok().map(Duration::from).filter(|span| span.as_secs() > 0);
    span.map(Some).context("expected a second or more, with its unit, like 90s, 12h or 30d; or never")
}

/// A slip here erases games, and `6m` is six minutes.
fn retention(text: &str) -> anyhow::Result<Span> {
    let has_bare_m =
        crate::json::narrow(text).split(|character: char| !character.is_alphabetic()).any(|unit| unit == "m");
    ensure!(!has_bare_m, "m could be minutes or months; write min or months");
    span(text)
}

fn rate_limit(text: &str) -> anyhow::Result<RateLimit> {
    if is_one_of(text, &NO_LIMIT) {
        return Ok(RateLimit::Off);
    }
    typed(text).ok().map(RateLimit::PerMinute).context("expected a whole number from 1, or off")
}

fn proxies(text: &str) -> anyhow::Result<u8> {
    if is_one_of(text, &["true", "t", "yes", "y", "on"]) {
        return Ok(1);
    }
    if is_one_of(text, &["false", "f", "no", "n", "off"]) {
        return Ok(0);
    }
    typed(text).ok().context("expected the number of proxies, or true for one")
}

impl Options {
    pub async fn run(self) -> anyhow::Result<()> {
        check_token(name_as_given("--admin-token", "MEKURI_ADMIN_TOKEN"), self.admin_token.as_deref())?;
        check_token(name_as_given("--create-token", "MEKURI_CREATE_TOKEN"), self.create_token.as_deref())?;
        let listener = listen(self.listen).with_context(|| format!("cannot listen on {}", self.listen))?;
        let address = listener.local_addr()?;
        let _log = logging::start(self.log, io::stderr());
        self.serve(listener, || print(&greeting(address))).await
    }

    /// The defaults, whatever the environment says.
    pub fn for_folder(data: &Path) -> Self {
        let command = Self::augment_args(Command::new("serve")).mut_args(|option| option.env(None));
        let matches = command.get_matches_from(["serve".as_ref(), "--data".as_ref(), data.as_os_str()]);
        Self::from_arg_matches(&matches).expect("every other option has a default")
    }

    /// Runs until it is told to stop.
    pub async fn serve(self, listener: TcpListener, on_start: impl FnOnce() -> io::Result<()>) -> anyhow::Result<()> {
        let mut stop_requested = Box::pin(process::prepare()?);
        let store = tokio::select! {
            store = self.store.open(Opening::Prepare) => store?,
            () = &mut stop_requested => return Ok(()),
        };
        let keys = self.store.open_keys(&*store).await?;
        process::warn_if_others_can_read(&self.store.keys.path());

        let capacity = Capacity { writes: self.max_writes.get() as usize, watchers: self.max_watchers.get() as usize };
        let service = Service::new(store.clone(), keys, system_clock(&*store).await, capacity);
        let settings = Settings {
            admin_token: self.admin_token,
            create_token: self.create_token,
            origins: if self.allow_origin.iter().any(|origin| origin == ANY_ORIGIN) {
                Vec::new()
            } else {
                self.allow_origin
            },
            rate_limit: self.rate_limit.unwrap_or(RateLimit::Default),
            max_connections: (self.max_watchers.get() as usize + OTHER_CONNECTIONS).min(process::spare_files()),
            proxies: self.behind_proxy.unwrap_or(0).into(),
        };
        let address = listener.local_addr()?;
        let server = http::start(listener, service.clone(), settings)?;
        let handle = server.handle();
        tokio::spawn(service.clone().keep_up(Upkeep { idle_limit: self.idle_limit, retention: self.retention }));
        tokio::spawn(async move {
            stop_requested.await;
            tracing::info!("shutting down");
            service.stop().await;
            handle.stop(true).await;
        });
        // First, for a script that reads standard output and the log from one pipe.
        on_start()?;
        tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, "started");
        server.await?;
        store.close();
        Ok(())
    }
}

/// Scripts read the first line.
fn greeting(address: SocketAddr) -> String {
    let mut text = format!("listening on {}\n", network::own_url(address));
    if address.ip().is_unspecified() {
        for other in network::addresses(address) {
            text += &format!("other devices can use {} ({})\n", other.url, printable(&other.adapter));
        }
    }
    text
}

/// The standard library's backlog of 128 would drop connections when a crowd arrives at once.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}
