//! Taking a `postgres://` URL apart. No error repeats a piece of it that could be part of a password.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;

const ESCAPING: &str = "in a password, write @ as %40, ? as %3F and & as %26";

/// Values by libpq's names for them. They are bytes, because a password need not be text.
pub type Values = BTreeMap<String, Vec<u8>>;

pub fn parse(url: &str, is_known: impl Fn(&str) -> bool) -> anyhow::Result<Values> {
    let rest = ["postgres://", "postgresql://"].iter().find_map(|scheme| url.strip_prefix(scheme));
    let rest = rest.context("expected a URL like postgres://user:password@host/database")?;
    let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (credentials, address) = address.split_once('@').unwrap_or(("", address));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (authority, database) = address.split_once('/').unwrap_or((address, ""));
    ensure!(!authority.contains('@'), "it has a second @; {ESCAPING}");

    let mut values = Values::new();
    let mut set = |name: &str, value: &str| {
        values.insert(name.into(), percent_decode_str(value).collect());
    };
    set("user", user);
    set("password", password);
    set("dbname", database);
    let (hosts, ports) = hosts_and_ports(authority)?;
    set("host", &hosts.join(","));
    set("port", &ports.join(","));
    let mut may_be_password = query.contains('@');
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (name, value) = parameter.split_once('=').with_context(|| format!("a parameter has no =; {ESCAPING}"))?;
        let name = percent_decode_str(name).decode_utf8_lossy();
        match (&*name, value) {
            ("ssl", "true") | ("requiressl", "1") => set("sslmode", "require"),
            ("requiressl", "0") => set("sslmode", "prefer"),
            (name, _) if is_known(name) => set(name, value),
            _ if may_be_password => bail!("a parameter is not one of libpq's; {ESCAPING}"),
            (name, _) => bail!("{} is not one of libpq's parameters", crate::printable::shortened(name)),
        }
        may_be_password |= name == "password";
    }
    values.retain(|_, value| !value.is_empty());
    Ok(values)
}

/// `one:5433,[::1]` gives `one`, `::1` and `5433`, nothing.
fn hosts_and_ports(authority: &str) -> anyhow::Result<(Vec<&str>, Vec<&str>)> {
    let pairs = authority.split(',').filter(|_| !authority.is_empty()).map(|pair| match pair.strip_prefix('[') {
        Some(pair) => pair.split_once("]:").or(pair.strip_suffix(']').map(|host| (host, ""))),
        None => pair.split_once(':').or(Some((pair, ""))),
    });
    pairs.collect::<Option<_>>().context("expected an IPv6 host like [::1] or [::1]:5432")
}
