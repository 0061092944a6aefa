//! From a database URL to a session on the right one of its hosts.

mod hosts;
mod parameters;
mod passfile;
mod pooler;
#[cfg(test)]
mod tests;
mod tls;
mod url;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::time::timeout;
use tokio_postgres::Config;
use tokio_postgres::config::Host;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::session::{Notifications, Session};
use crate::server::store::{Opening, Result, StoreError};
use parameters::{Environment, Parameters};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// What `target_session_attrs` can ask of a host.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Any,
    ReadWrite,
    ReadOnly,
    Primary,
    Standby,
}

pub struct Connector {
    hosts: Vec<Config>,
    tls: MakeRustlsConnect,
    /// For each address of each host.
    patience: Duration,
    /// All hosts are tried for one of these before any is for the next.
    roles: &'static [Role],
    is_order_random: bool,
    /// Tried first, so that a silent host is waited for once, and a former primary is not gone back to.
    last_good_host: AtomicUsize,
    /// Set once the first host that answers has been found to keep its sessions apart.
    has_own_sessions: AtomicBool,
    pub warnings: Vec<String>,
}

impl Connector {
    pub fn new(url: &str, environment: Environment, opening: Opening) -> anyhow::Result<Self> {
        let mut parameters = Parameters::gather(url, environment)?;
        let hosts = hosts::settings(&mut parameters, environment)?;
        // A server that read from a standby would show games going backwards.
        let any: &[Role] = match opening {
            _ if hosts.len() == 1 => &[Role::Any],
            Opening::Prepare | Opening::Fill => &[Role::ReadWrite],
            Opening::AsFound => &[Role::ReadWrite, Role::Any],
        };
        let roles = [
            ("any", any),
            ("read-write", &[Role::ReadWrite]),
            ("read-only", &[Role::ReadOnly]),
            ("primary", &[Role::Primary]),
            ("standby", &[Role::Standby]),
            ("prefer-standby", &[Role::Standby, Role::Any]),
        ];
        Ok(Self {
            hosts,
            tls: tls::connector(&parameters)?,
            patience: hosts::positive(&parameters, "connect_timeout")?.map_or(CONNECT_TIMEOUT, Duration::from_secs),
            roles: parameters.choice("target_session_attrs", &roles)?,
            is_order_random: parameters.choice("load_balance_hosts", &[("disable", false), ("random", true)])?,
            last_good_host: AtomicUsize::new(0),
            has_own_sessions: AtomicBool::new(false),
            warnings: parameters.warnings,
        })
    }

    pub async fn connect(&self) -> Result<(Session, Notifications)> {
        let count = self.hosts.len();
        let random = self.is_order_random.then(getrandom::u32).and_then(|random| random.ok());
        let first = random.map_or(self.last_good_host.load(Ordering::Relaxed), |random| random as usize % count);
        let mut failures = vec![String::new(); count];
        for &role in self.roles {
            for index in (first..count).chain(0..first) {
                match self.try_host(&self.hosts[index], role).await {
                    Ok(connected) => {
                        self.last_good_host.store(index, Ordering::Relaxed);
                        return Ok(connected);
                    }
                    Err(error) if count == 1 => failures[index] = format!("{error:#}"),
                    // By number, since a password that was not escaped can end up in a host's name.
                    Err(error) => failures[index] = format!("host {}: {error:#}", index + 1),
                }
            }
        }
        Err(StoreError::Unavailable(failures.join("; ")))
    }

    async fn try_host(&self, host: &Config, role: Role) -> anyhow::Result<(Session, Notifications)> {
        let mut failure = anyhow::anyhow!("its name has no address");
        for config in timeout(self.patience, resolve(host)).await.context("its name was not resolved in time")?? {
            match timeout(self.patience, self.try_address(&config, role)).await {
                Ok(Ok(connected)) => return Ok(connected),
                Ok(Err(error)) => failure = tls::explain(error),
                Err(_) => failure = anyhow::anyhow!("no answer within the connect_timeout"),
            }
        }
        Err(failure)
    }

    async fn try_address(&self, config: &Config, role: Role) -> anyhow::Result<(Session, Notifications)> {
        if !self.has_own_sessions.load(Ordering::Relaxed) {
            pooler::refuse_shared_sessions(config, &self.tls).await?;
        }
        let (mut session, notifications) = Session::open(config, self.tls.clone()).await?;
        match role {
            Role::Any => {}
            Role::ReadWrite => ensure!(!session.is_read_only().await?, "it is read-only"),
            Role::ReadOnly => ensure!(session.is_read_only().await?, "it is not read-only"),
            Role::Primary => ensure!(!session.is_on_standby().await?, "it is a standby"),
            Role::Standby => ensure!(session.is_on_standby().await?, "it is not a standby"),
        }
        self.has_own_sessions.store(true, Ordering::Relaxed);
        Ok((session, notifications))
    }
}

/// The settings for each of a host's addresses.
async fn resolve(host: &Config) -> anyhow::Result<Vec<Config>> {
    let ([Host::Tcp(name)], []) = (host.get_hosts(), host.get_hostaddrs()) else { return Ok(vec![host.clone()]) };
    let addresses = tokio::net::lookup_host((name.as_str(), 0)).await?;
    Ok(addresses.map(|address| host.clone().hostaddr(address.ip()).clone()).collect())
}
