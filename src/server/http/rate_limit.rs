//! The operator's optional limit on each client's costly requests.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use actix_web::HttpRequest;
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;

use super::problem::{Code, Problem};

const MAX_CLIENTS: usize = 50_000;

pub struct RateLimit {
    per_minute: NonZeroU32,
    clients: Cache<Option<IpAddr>, Arc<DefaultDirectRateLimiter>>,
}

impl RateLimit {
    pub fn new(per_minute: NonZeroU32) -> Self {
        Self { per_minute, clients: Cache::new(MAX_CLIENTS) }
    }

    pub fn check(&self, request: &HttpRequest, is_behind_proxy: bool) -> Result<(), Problem> {
        let forwarded = is_behind_proxy.then(|| forwarded_for(request)).flatten();
        let client = forwarded.or(request.peer_addr().map(|peer| peer.ip())).map(subscriber);
        let new_limiter = || Ok::<_, Infallible>(Arc::new(RateLimiter::direct(Quota::per_minute(self.per_minute))));
        let Ok(limiter) = self.clients.get_or_insert_with(&client, new_limiter);
        limiter.check().map_err(|refused| {
            let (limit, seconds) = (self.per_minute, refused.wait_time_from(limiter.clock().now()).as_secs() + 1);
            let detail =
                format!("a client may create, join, audit or simulate {limit} times a minute; wait {seconds} s");
            let mut problem = Problem::new(Code::RateLimited, detail);
            problem.extra.retry_after_seconds = Some(seconds);
            problem
        })
    }
}

/// The last address is the one that our proxy added. The client wrote any before it.
fn forwarded_for(request: &HttpRequest) -> Option<IpAddr> {
    let header = request.headers().get_all("x-forwarded-for").last()?;
    let last = str::from_utf8(header.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().ok().or_else(|| last.parse().ok().map(|address: SocketAddr| address.ip()))
}

/// One IPv6 subscriber has a whole /64.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
