//! Settings as Compose, systemd and people give them.

use std::net::TcpListener;

use crate::support::run_with;

/// A port that is taken, so a server that has accepted its settings gets as far as failing to listen.
fn taken_port() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let option = format!("--listen={}", listener.local_addr().unwrap());
    (listener, option)
}

#[test]
fn an_empty_variable_is_an_unset_one_but_for_a_token() {
    let (_held, listen) = taken_port();
    let names = [
        "DATA",
        "KEY_FILE",
        "DATABASE_URL",
        "DATABASE_CONNECTIONS",
        "ALLOW_ORIGIN",
        "RATE_LIMIT",
        "BEHIND_PROXY",
        "IDLE_LIMIT",
        "RETENTION",
        "MAX_WRITES",
        "MAX_WATCHERS",
        "LOG",
    ];
    let names = names.map(|name| format!("MEKURI_{name}"));
    let empty = names.each_ref().map(|name| (name.as_str(), ""));
    for command in [&[&*listen][..], &["serve", &*listen]] {
        run_with(&empty, command, "").assert_refused(1, "cannot listen");
    }
    run_with(&empty, &["rotate-key", "--data", "no-such-folder"], "").assert_refused(2, "no-such-folder/keys.json");
    for token in ["MEKURI_ADMIN_TOKEN", "MEKURI_CREATE_TOKEN"] {
        run_with(&[(token, "")], &[&*listen], "").assert_refused(1, &format!("{token} must be"));
    }
    run_with(&[], &[&*listen, "--admin-token="], "").assert_refused(1, "--admin-token must be");
}

#[test]
fn a_wrong_value_is_blamed_on_what_gave_it() {
    let (_held, listen) = taken_port();
    let wrong = [("MEKURI_RATE_LIMIT", "lots")];
    assert!(run_with(&wrong, &["serve", &*listen], "").err.contains("'lots' for 'MEKURI_RATE_LIMIT'"));
    assert!(run_with(&wrong, &[&*listen, "--rate-limit=0"], "").err.contains("'0' for '--rate-limit <N>'"));
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder_and_never_a_folder_of_that_name() {
    use crate::support::{mekuri, repository};
    use std::{path::Path, process::Stdio};

    let (home, here) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let import_into = |data| {
        let fixture = repository("tests/fixtures/format-2");
        let mut import = mekuri();
        import.arg("import").arg(fixture.join("export.jsonl")).arg("--key-file").arg(fixture.join("keys.json"));
        import.current_dir(&here).env("HOME", home.path()).env("MEKURI_DATA", data).stdout(Stdio::null());
        let output = import.output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let is_empty = |folder: &Path| folder.read_dir().unwrap().next().is_none();
    assert_eq!(import_into("~/games").0, 0);
    assert!(home.path().join("games/journal").exists());
    for unexpanded in ["$HOME/games", "~aki/games"] {
        assert!(matches!(import_into(unexpanded), (2, said) if said.contains("write the full path")));
    }
    assert!(is_empty(here.path()));

    assert_eq!(import_into("./~/games").0, 0);
    assert!(matches!(import_into("~/games"), (2, said) if said.contains("write ./~/games")));
}

#[cfg(unix)]
#[test]
fn the_words_of_the_help_are_taken_and_the_version_shows() {
    let options = ["--allow-origin", "*", "--retention", "never", "--idle-limit", "Never"];
    let mut server = crate::support::Server::start(&options);
    let made = server.call("POST", "/v1/games", &[("origin", "https://a.example")], r#"{"players": 3}"#);
    assert_eq!((made.status, made.header("access-control-allow-origin")), (201, "*"));

    let version = env!("CARGO_PKG_VERSION");
    assert!(server.get("/metrics").text.contains(&format!("mekuri_build_info{{version=\"{version}\"}} 1")));
    server.terminate();
    assert!(server.log().contains(&format!(r#""message":"started","version":"{version}""#)), "{}", server.log());
}
