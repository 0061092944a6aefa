//! Telling clients apart, and holding each to the rate limit.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use actix_web::{HttpMessage, HttpRequest};
use quick_cache::sync::Cache;

use super::extract::bears;
use super::problem::{Code, Problem};
use super::{Shared, forwarded};
use crate::server::client::{Client, MINUTE};

const MAX_CLIENTS: usize = 50_000;
/// Three times what a school of 300 behind one address needs, if all join and end a game in the same minute.
const DEFAULT_PER_MINUTE: u32 = 3000;

#[derive(Clone, Copy)]
pub enum RateLimit {
    /// It leaves out this machine and the bearers of the operator's tokens.
    Default,
    PerMinute(NonZeroU32),
    Off,
}

pub struct Clients(Cache<Option<IpAddr>, Arc<Client>>);

impl Clients {
    pub fn new() -> Self {
        Self(Cache::new(MAX_CLIENTS))
    }
}

/// Marks a request that has been counted, which it is only once.
#[derive(Clone, Copy)]
pub struct Counted;

pub fn of(request: &HttpRequest) -> Arc<Client> {
    let address = address_of(request);
    let Ok(client) =
        Shared::of(request).clients.0.get_or_insert_with(&address, || Ok::<_, Infallible>(Client::new(address)));
    client
}

pub fn address_of(request: &HttpRequest) -> Option<IpAddr> {
    forwarded::address(request, Shared::of(request).settings.proxies).map(subscriber)
}

/// Counts a creation, a join, an audit or the like.
pub fn count(request: &HttpRequest) -> Result<(), Problem> {
    let Some(limit) = limit_for(request).filter(|_| !request.extensions().contains::<Counted>()) else { return Ok(()) };
    request.extensions_mut().insert(Counted);
    let too_many =
        |wait| refusal(&format!("a client may create, join, audit or simulate {limit} times a minute"), wait);
    of(request).requests.try_take(MINUTE / limit).map_err(too_many)
}

/// Refuses a client whose requests have taken too much of the processor's time lately.
pub fn check_work(request: &HttpRequest) -> Result<(), Problem> {
    let too_much = |wait| refusal("a client's requests may take 30 s of the server's time a minute", wait);
    limit_for(request).map_or(Ok(()), |_| of(request).work.try_take(Duration::ZERO).map_err(too_much))
}

fn limit_for(request: &HttpRequest) -> Option<u32> {
    let settings = &Shared::of(request).settings;
    match settings.rate_limit {
        RateLimit::Off => None,
        RateLimit::PerMinute(limit) => Some(limit.get()),
        RateLimit::Default => {
            let is_local = forwarded::is_local(request, settings.proxies);
            let is_operator =
                || [&settings.admin_token, &settings.create_token].iter().any(|token| bears(request, token.as_ref()));
            (!is_local && !is_operator()).then_some(DEFAULT_PER_MINUTE)
        }
    }
}

fn refusal(rule: &str, wait: Duration) -> Problem {
    let seconds = wait.as_secs() + 1;
    let mut problem = Problem::new(Code::RateLimited, format!("{rule}; wait {seconds} s"));
    problem.extra.retry_after_seconds = Some(seconds);
    problem
}

/// One IPv6 subscriber has a whole /64.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
