use std::ffi::OsString;

use proptest::prelude::*;

use super::*;

fn connector(url: &str, variables: &[(&str, &str)]) -> anyhow::Result<Connector> {
    let environment = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| OsString::from(pair.1));
    Connector::new(url, &environment, Opening::Prepare)
}

/// Each host as `user:password@host(address):port/database`.
fn places(url: &str, variables: &[(&str, &str)]) -> String {
    let place = |config: &Config| {
        let host = match &config.get_hosts()[0] {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        let address = config.get_hostaddrs().first().map(|address| format!("({address})")).unwrap_or_default();
        let (user, database) = (config.get_user().unwrap_or_default(), config.get_dbname().unwrap_or_default());
        let password = config.get_password().unwrap_or_default().escape_ascii();
        format!("{user}:{password}@{host}{address}:{}/{database}", config.get_ports()[0])
    };
    connector(url, variables).unwrap().hosts.iter().map(place).collect::<Vec<_>>().join(" ")
}

fn refusal(url: &str, variables: &[(&str, &str)]) -> String {
    format!("{:#}", connector(url, variables).err().expect(url))
}

#[test]
fn a_url_names_its_hosts() {
    for (url, expected) in [
        ("postgres://u:p%40%ff@h/d", r"u:p@\xff@h:5432/d"),
        ("postgres://u:a/b:c@h/d", "u:a/b:c@h:5432/d"),
        ("postgresql://a:1,[::1]:2,[::2]", ":@a:1/ :@::1:2/ :@::2:5432/"),
        ("postgres://u@h/d?port=7&user=v@w&dbname=e&password=p", "v@w:p@h:7/e"),
        ("postgres://a:1,b:2?port=7", ":@a:7/ :@b:7/"),
        ("postgres://?host=a,b&port=1,2", ":@a:1/ :@b:2/"),
        ("postgres://a:1?host=b", ":@b:1/"),
        ("postgres://:7/d?host=/run/pg", ":@/run/pg:7/d"),
        ("postgres://%2Frun%2Fpg/d", ":@/run/pg:5432/d"),
        ("postgres://?hostaddr=127.0.0.1", ":@127.0.0.1(127.0.0.1):5432/"),
        ("postgres://a,b?hostaddr=::1,", ":@a(::1):5432/ :@b:5432/"),
    ] {
        assert_eq!(places(url, &[]), expected, "{url}");
    }
}

#[test]
fn variables_cannot_move_or_stop_a_url_that_names_a_host() {
    let variables = [("PGHOST", "e"), ("PGPORT", "7"), ("PGUSER", "v"), ("PGDATABASE", "f"), ("PGPASSWORD", "p")];
    assert_eq!(places("postgres://", &variables), "v:p@e:7/f");
    assert_eq!(places("postgres://u:q@/d", &variables), "u:q@e:7/d");
    assert_eq!(places("postgres://u@h/d", &variables), "u:p@h:5432/d");
    let warnings = connector("postgres://u@h/d", &[("PGPORT", "7"), ("PGSERVICE", "s")]).unwrap().warnings;
    assert!(matches!(&warnings[..], [port, service] if port.contains("PGPORT") && service.contains("PGSERVICE")));
    assert!(refusal("postgres://", &[("PGSERVICE", "s")]).starts_with("PGSERVICE is not supported; put"));
}

#[test]
fn the_network_settings_reach_the_driver() {
    let url = "postgres://h?keepalives_idle=1&keepalives_interval=2&keepalives_count=3&tcp_user_timeout=4&ssl=true";
    let connector = connector(url, &[("PGCONNECT_TIMEOUT", "6")]).unwrap();
    let mut expected = Config::new();
    expected.host("h").port(5432).application_name("mekuri").ssl_mode(tokio_postgres::config::SslMode::Require);
    expected.keepalives_idle(Duration::from_secs(1)).keepalives_interval(Duration::from_secs(2)).keepalives_retries(3);
    expected.tcp_user_timeout(Duration::from_millis(4));
    assert_eq!((connector.hosts, connector.patience), (vec![expected], Duration::from_secs(6)));
}

#[test]
fn a_refusal_names_the_parameter() {
    for (query, expected) in [
        ("gssencmode=require", "gssencmode is supported only as disable or prefer; encrypt with sslmode=verify-full"),
        ("sslcert=me.crt", "sslcert is not supported; log in with a password"),
        ("sslmod=require", "sslmod"),
        ("sslmode=on", "sslmode must be one of prefer, allow"),
        ("connect_timeout=5s", "connect_timeout must be a whole number"),
        ("sslrootcert=system&sslmode=require", "sslrootcert=system needs sslmode=verify-full"),
        ("port=1,2", "give one port"),
        ("hostaddr=db", "hostaddr must be an IP address"),
        ("ssl_min_protocol_version=TLSv1.3&ssl_max_protocol_version=TLSv1.2", "ssl_min_protocol_version is above"),
    ] {
        let refusal = refusal(&format!("postgres://h?{query}"), &[]);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn no_refusal_shows_a_password_that_was_not_escaped() {
    for rest in ["u:a?hunter=2@h/d", "u:a?hunter@h", "u:a@hunter@h", "u:hunter", "h?password=a&hunter=2"] {
        assert!(!refusal(&format!("postgres://{rest}"), &[]).contains("hunter"), "{rest}");
    }
}

#[test]
fn each_host_has_its_own_line_in_the_password_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "#*:*:*:*:no\na:5432:d\na:1:d:u:no\na:5432:d:u:o\\:ne\n*:*:*:u:two\n").unwrap();
    let variables = [("PGPASSFILE", file.path().to_str().unwrap())];
    assert_eq!(places("postgres://u@a,b/d", &variables), "u:o:ne@a:5432/d u:two@b:5432/d");
    assert_eq!(places("postgres://u:own@a/d", &variables), "u:own@a:5432/d");
    #[cfg(unix)]
    {
        std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
        assert_eq!(places("postgres://u@a/d", &variables), "u:@a:5432/d");
        assert!(connector("postgres://u@a/d", &variables).unwrap().warnings[0].contains("0600"));
    }
}

proptest! {
    #[test]
    fn no_url_panics(rest in r"([\[\]@:/?&=,%a1é]|host=|port=|hostaddr=|%00|%ff){0,16}") {
        drop(connector(&format!("postgres://{rest}"), &[]));
    }
}
