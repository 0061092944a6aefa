//! libpq's connection parameters and their `PG*` variables: each is taken, or refused by name.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, bail};

use super::url::{self, Values};
use Treatment::*;

#[derive(Clone, Copy)]
enum Treatment {
    Taken,
    /// Says where the games are, so its variable counts only with a URL that names no host.
    Locating,
    /// Taken, and changes nothing for this program.
    Moot,
    /// Refused with this way round, unless it has one of these values.
    Only(&'static [&'static str], &'static str),
}

const NO_CLIENT_CERTIFICATE: &str = "log in with a password, or through a PgBouncer that holds the certificate";
const NO_REVOCATION: Treatment = Only(&[], "trust only the authorities in a file that sslrootcert names");
const NO_SERVICE: Treatment = Only(&[], "put the service's parameters in the URL");
const PASSWORD_ONLY: Treatment = Only(&[], "log in with a password");

/// Those of PostgreSQL 18, each with its variable if it has one.
const PARAMETERS: &[(&str, &str, Treatment)] = &[
    ("host", "PGHOST", Locating),
    ("hostaddr", "PGHOSTADDR", Locating),
    ("port", "PGPORT", Locating),
    ("dbname", "PGDATABASE", Locating),
    ("user", "PGUSER", Locating),
    ("options", "PGOPTIONS", Locating),
    ("target_session_attrs", "PGTARGETSESSIONATTRS", Locating),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS", Locating),
    ("password", "PGPASSWORD", Taken),
    ("passfile", "PGPASSFILE", Taken),
    ("channel_binding", "PGCHANNELBINDING", Taken),
    ("connect_timeout", "PGCONNECT_TIMEOUT", Taken),
    ("application_name", "PGAPPNAME", Taken),
    ("fallback_application_name", "", Taken),
    ("keepalives", "", Taken),
    ("keepalives_idle", "", Taken),
    ("keepalives_interval", "", Taken),
    ("keepalives_count", "", Taken),
    ("tcp_user_timeout", "", Taken),
    ("sslmode", "PGSSLMODE", Taken),
    ("sslnegotiation", "PGSSLNEGOTIATION", Taken),
    ("sslrootcert", "PGSSLROOTCERT", Taken),
    ("sslsni", "PGSSLSNI", Taken),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", Taken),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", Taken),
    ("client_encoding", "PGCLIENTENCODING", Moot),
    ("sslcompression", "PGSSLCOMPRESSION", Moot),
    ("max_protocol_version", "PGMAXPROTOCOLVERSION", Moot),
    ("krbsrvname", "PGKRBSRVNAME", Moot),
    ("gsslib", "PGGSSLIB", Moot),
    ("gssdelegation", "PGGSSDELEGATION", Moot),
    ("gssencmode", "PGGSSENCMODE", Only(&["disable", "prefer"], "encrypt with sslmode=verify-full")),
    ("min_protocol_version", "PGMINPROTOCOLVERSION", Only(&["3.0"], "leave it out, since every server speaks 3.0")),
    ("replication", "", Only(&["0", "false", "no", "off"], "leave it out, since games need an ordinary session")),
    ("sslcertmode", "PGSSLCERTMODE", Only(&["disable", "allow"], NO_CLIENT_CERTIFICATE)),
    ("sslcert", "PGSSLCERT", Only(&[], NO_CLIENT_CERTIFICATE)),
    ("sslkey", "PGSSLKEY", Only(&[], NO_CLIENT_CERTIFICATE)),
    ("sslpassword", "", Only(&[], NO_CLIENT_CERTIFICATE)),
    ("sslcrl", "PGSSLCRL", NO_REVOCATION),
    ("sslcrldir", "PGSSLCRLDIR", NO_REVOCATION),
    ("sslkeylogfile", "", Only(&[], "debug the connection with psql")),
    ("require_auth", "PGREQUIREAUTH", Only(&[], "insist on SCRAM with channel_binding=require")),
    ("requirepeer", "PGREQUIREPEER", Only(&[], "keep the socket in a folder that only PostgreSQL can write to")),
    ("service", "PGSERVICE", NO_SERVICE),
    ("servicefile", "PGSERVICEFILE", NO_SERVICE),
    ("scram_client_key", "", PASSWORD_ONLY),
    ("scram_server_key", "", PASSWORD_ONLY),
    ("oauth_issuer", "", PASSWORD_ONLY),
    ("oauth_client_id", "", PASSWORD_ONLY),
    ("oauth_client_secret", "", PASSWORD_ONLY),
    ("oauth_scope", "", PASSWORD_ONLY),
];

pub type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

pub struct Parameters {
    values: Values,
    /// What was passed over, for the operator.
    pub warnings: Vec<String>,
}

impl Parameters {
    /// Variables are often there for other programs. So beside a URL that names a host, they can neither stop the
    /// server for want of a feature nor move it to other games.
    pub fn gather(url: &str, environment: Environment) -> anyhow::Result<Self> {
        let mut values = url::parse(url, |name| PARAMETERS.iter().any(|&(known, ..)| known == name))?;
        let names_host = values.contains_key("host") || values.contains_key("hostaddr");
        let mut warnings = Vec::new();
        for &(name, variable, treatment) in PARAMETERS {
            if let Some(value) = values.get(name) {
                treatment.check(name, value)?;
            } else if let Some(value) = environment(variable).filter(|value| !value.is_empty()) {
                match (treatment.check(variable, value.as_encoded_bytes()), treatment) {
                    (Err(refusal), _) if names_host => warnings.push(refusal.to_string()),
                    (Err(refusal), _) => return Err(refusal),
                    (Ok(()), Locating) if names_host => warnings
                        .push(format!("{variable} is not used with a URL that names a host; put {name}= in the URL")),
                    (Ok(()), _) => {
                        values.insert(name.into(), value.into_encoded_bytes());
                    }
                }
            }
        }
        if environment("PGREQUIRESSL").is_some_and(|value| value == "1") {
            values.entry("sslmode".into()).or_insert("require".into());
        }
        let own_roots = environment("HOME").map(|home| Path::new(&home).join(".postgresql/root.crt"));
        if let Some(file) = own_roots.filter(|file| file.exists()) {
            values.entry("sslrootcert".into()).or_insert(file.into_os_string().into_encoded_bytes());
        }
        if values.get("sslrootcert").is_some_and(|roots| roots == b"system") {
            values.entry("sslmode".into()).or_insert("verify-full".into());
        }
        Ok(Self { values, warnings })
    }

    pub fn password(&self) -> Option<&[u8]> {
        self.values.get("password").map(Vec::as_slice)
    }

    pub fn text(&self, name: &str) -> anyhow::Result<Option<&str>> {
        let text = self.values.get(name).map(|value| str::from_utf8(value));
        text.transpose().ok().with_context(|| format!("{name} is not UTF-8"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let number = self.text(name)?.map(|text| text.trim().parse());
        number.transpose().ok().with_context(|| format!("{name} must be a whole number"))
    }

    /// What `choices` has for the value. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> anyhow::Result<T> {
        let given = self.text(name)?;
        let chosen = choices.iter().find(|(word, _)| given.is_none_or(|given| given.eq_ignore_ascii_case(word)));
        chosen.map(|&(_, meaning)| meaning).with_context(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            format!("{name} must be one of {}", words.join(", "))
        })
    }

    /// One item for each host, where an empty one means the default.
    pub fn list(&self, name: &str) -> anyhow::Result<Vec<&str>> {
        Ok(self.text(name)?.map_or_else(Vec::new, |text| text.split(',').collect()))
    }
}

impl Treatment {
    fn check(self, name: &str, value: &[u8]) -> anyhow::Result<()> {
        match self {
            Only([], way_round) => bail!("{name} is not supported; {way_round}"),
            Only(allowed, way_round) if !allowed.iter().any(|word| word.as_bytes() == value) => {
                bail!("{name} is supported only as {}; {way_round}", allowed.join(" or "))
            }
            _ => Ok(()),
        }
    }
}
