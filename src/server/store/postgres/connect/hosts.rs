//! From parameters to the driver's settings for each host.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslMode};

use super::parameters::{Environment, Parameters};
use super::{passfile, tls};

/// Linux refuses a longer time between keepalives.
const LONGEST_KEEPALIVE: Duration = Duration::from_secs(32_767);

pub fn settings(parameters: &mut Parameters, environment: Environment) -> anyhow::Result<Vec<Config>> {
    let home = environment("HOME").map(|home| Path::new(&home).join(".pgpass"));
    let path = parameters.text("passfile")?.map(PathBuf::from).or(home).filter(|_| parameters.password().is_none());
    let passwords = path.map_or(Ok(String::new()), |path| passfile::read(&path)).unwrap_or_else(|error| {
        parameters.warnings.push(format!("{error:#}"));
        String::new()
    });
    let common = common_settings(parameters)?;
    let login = environment("USER").unwrap_or_default();
    let user = common.get_user().or(login.to_str()).unwrap_or_default();

    let (names, addresses, ports) = (parameters.list("host")?, parameters.list("hostaddr")?, parameters.list("port")?);
    let count = names.len().max(addresses.len()).max(1);
    ensure!([names.len(), addresses.len()].iter().all(|&n| n == 0 || n == count), "give one hostaddr for each host");
    ensure!(ports.len() <= 1 || ports.len() == count, "give one port, or one for each host");
    let host = |index: usize| {
        let [name, address, port] =
            [&names, &addresses, &ports].map(|list| list.get(index).or(list.first()).filter(|item| !item.is_empty()));
        let mut config = common.clone();
        let port = port.map_or(Ok(5432), |port| port.parse()).ok().context("port must be a number up to 65535")?;
        if let Some(address) = address {
            config.hostaddr(address.parse().ok().context("hostaddr must be an IP address")?);
        }
        // TLS needs a name, and an address will do for one.
        let name = name.or(address).copied();
        ensure!(!name.is_some_and(|name| name.starts_with('@')), "abstract sockets are not supported; name a folder");
        let place = name.unwrap_or_else(|| default_host());
        if place.starts_with('/') && address.is_none() {
            config.ssl_mode(SslMode::Disable);
        }
        let name = if place == default_host() { "localhost" } else { place };
        let database = common.get_dbname().unwrap_or(user);
        if let Some(password) = passfile::find(&passwords, [name, &port.to_string(), database, user]) {
            config.password(password);
        }
        config.host(place).port(port);
        Ok(config)
    };
    (0..count).map(host).collect()
}

/// Where the packages of Linux distributions put the socket, or else PostgreSQL's own build.
fn default_host() -> &'static str {
    ["/var/run/postgresql", "/tmp"].into_iter().find(|folder| Path::new(folder).is_dir()).unwrap_or("localhost")
}

fn common_settings(parameters: &Parameters) -> anyhow::Result<Config> {
    let mut config = Config::new();
    if let Some(user) = parameters.text("user")? {
        config.user(user);
    }
    if let Some(password) = parameters.password() {
        config.password(password);
    }
    if let Some(name) = parameters.text("dbname")? {
        config.dbname(name);
    }
    if let Some(options) = parameters.text("options")? {
        config.options(options);
    }
    let name = parameters.text("application_name")?.or(parameters.text("fallback_application_name")?);
    config.application_name(name.unwrap_or("mekuri"));

    let keepalive = |seconds| Duration::from_secs(seconds).min(LONGEST_KEEPALIVE);
    config.keepalives(parameters.number::<u64>("keepalives")? != Some(0));
    config.keepalives_idle(keepalive(positive(parameters, "keepalives_idle")?.unwrap_or(30)));
    if let Some(seconds) = positive(parameters, "keepalives_interval")? {
        config.keepalives_interval(keepalive(seconds));
    }
    if let Some(count) = parameters.number("keepalives_count")?.filter(|&count| count > 0) {
        config.keepalives_retries(count);
    }
    if let Some(millis) = positive(parameters, "tcp_user_timeout")? {
        config.tcp_user_timeout(Duration::from_millis(millis));
    }

    let bindings = [
        ("prefer", ChannelBinding::Prefer),
        ("disable", ChannelBinding::Disable),
        ("require", ChannelBinding::Require),
    ];
    config.channel_binding(parameters.choice("channel_binding", &bindings)?);
    config.ssl_mode(tls::mode(parameters)?.0).ssl_negotiation(tls::negotiation(parameters)?);
    Ok(config)
}

/// Zero or less asks for the default.
pub fn positive(parameters: &Parameters, name: &str) -> anyhow::Result<Option<u64>> {
    Ok(parameters.number::<i64>(name)?.filter(|&number| number > 0).map(i64::unsigned_abs))
}
