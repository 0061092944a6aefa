//! Telling clients apart, and who is held to the rate limit.

use std::convert::Infallible;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;

use actix_web::HttpRequest;
use quick_cache::sync::Cache;

use super::address;
use super::client::{Account, Client};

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

pub struct Clients {
    accounts: Cache<Option<IpAddr>, Arc<Account>>,
    rate_limit: RateLimit,
    proxies: usize,
}

impl Clients {
    pub fn new(rate_limit: RateLimit, proxies: usize) -> Self {
        Self { accounts: Cache::new(MAX_CLIENTS), rate_limit, proxies }
    }

    pub fn of(&self, request: &HttpRequest, is_operator: bool) -> Client {
        let requests_a_minute = match self.rate_limit {
            RateLimit::Off => None,
            RateLimit::PerMinute(limit) => Some(limit.get()),
            RateLimit::Default if is_operator || address::is_local(request, self.proxies) => None,
            RateLimit::Default => Some(DEFAULT_PER_MINUTE),
        };
        let address = address::of_client(request, self.proxies);
        let Ok(account) = self.accounts.get_or_insert_with(&address, || Ok::<_, Infallible>(Account::new()));
        Client::new(address, requests_a_minute, account)
    }
}
