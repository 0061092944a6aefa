//! Where a request comes from: which address, and whether that is the operator at the server's own machine.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use actix_web::HttpRequest;
use actix_web::http::Version;
use actix_web::http::uri::Authority;

const FORWARDING_HEADERS: [&str; 3] = ["x-forwarded-for", "forwarded", "x-real-ip"];

/// Each of our `proxies` adds one address to `X-Forwarded-For`. The client wrote any before those.
pub fn of_client(request: &HttpRequest, proxies: usize) -> Option<IpAddr> {
    let lines = request.headers().get_all("x-forwarded-for");
    let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let outermost = entries.rev().take(proxies).last();
    outermost.and_then(parse_address).or(request.peer_addr().map(|peer| peer.ip())).map(subscriber)
}

/// One IPv6 subscriber has a whole /64.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

fn parse_address(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().ok().or_else(|| entry.parse().ok().map(|address: SocketAddr| address.ip()))
}

/// A proxy on this machine brings strangers, and so does another site's page in the operator's browser.
pub fn is_local(request: &HttpRequest, proxies: usize) -> bool {
    let is_from_loopback = request.peer_addr().is_some_and(|peer| peer.ip().to_canonical().is_loopback());
    // Unless it is told otherwise, nginx adds no header, and speaks HTTP/1.0.
    let may_be_from_proxy = proxies > 0 || is_forwarded(request) || request.version() == Version::HTTP_10;
    is_from_loopback && !may_be_from_proxy && !is_from_another_site(request)
}

/// Says once that a proxy seems to be there, for an operator who has not told the server of it.
pub fn warn_of_unknown_proxy(request: &HttpRequest) {
    static WARNED: Once = Once::new();
    if !WARNED.is_completed() && is_forwarded(request) {
        WARNED.call_once(|| {
            tracing::warn!(
                "a request has a proxy's headers; if there is a proxy, set --behind-proxy, or all visitors share one \
                 rate limit"
            )
        });
    }
}

fn is_forwarded(request: &HttpRequest) -> bool {
    FORWARDING_HEADERS.iter().any(|name| request.headers().contains_key(*name))
}

/// A site can point its own name at this machine, and its page is then of the same origin. So `Host` counts too.
fn is_from_another_site(request: &HttpRequest) -> bool {
    let text_of = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text_of("host");
    host.is_some_and(|host| !names_this_machine(host))
        || text_of("origin").is_some_and(|origin| origin.strip_prefix("http://") != host)
        || text_of("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"))
}

fn names_this_machine(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost")
        || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}
