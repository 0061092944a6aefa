//! Starting, keys, the operator's options, and what the server tells its operator.

use serde_json::json;

use crate::support::{Player, Server, data_in, each, run};

#[test]
fn a_port_or_a_folder_in_use_gives_one_plain_line() {
    let (server, elsewhere) = (Server::start(&[]), tempfile::tempdir().unwrap());
    run(&["--listen", &server.address, "--data", &data_in(&elsewhere)], "").assert_refused(1, "cannot listen on");
    run(&["serve", "--listen", "127.0.0.1:0", "--data", &server.data()], "")
        .assert_refused(1, "another mekuri process is using it");
}

#[test]
fn a_store_refuses_missing_foreign_and_outdated_keys() {
    let (mut server, other) = (Server::start(&[]), Server::start(&[]));
    let (data, key_file) = (server.data(), format!("{}/keys.json", server.data()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&key_file).unwrap()) & 0o777, 0o600);
    let (outdated, missing) = (format!("{data}/old.json"), format!("{data}/missing.json"));
    std::fs::copy(&key_file, &outdated).unwrap();
    assert_eq!(run(&["rotate-key", "--data", &data], "").code, 0);
    server.restart();
    server.kill();

    let serve = |key_file: &str| run(&["--listen", "127.0.0.1:0", "--data", &data, "--key-file", key_file], "");
    serve(&missing).assert_refused(1, "is missing");
    assert!(!std::fs::exists(missing).unwrap());
    serve(&format!("{}/keys.json", other.data())).assert_refused(1, "another server's keys");
    serve(&outdated).assert_refused(1, "before a key rotation");
}

#[test]
fn after_a_rotation_old_records_verify_and_old_tokens_work() {
    let mut server = Server::start(&[]);
    let (ended, live) = (server.create(json!({"players": 3})), server.create(json!({"players": 3})));
    let old_key = server.act(&ended, "/abandon", json!({})).ok()["game"]["signature"]["key"].clone();
    run(&["rotate-key", "--data", &server.data()], "");
    server.restart();
    let new_key = server.act(&live, "/abandon", json!({})).ok()["game"]["signature"]["key"].clone();
    assert_ne!(new_key, old_key);
    assert_eq!(
        server.get("/v1/keys").ok()["keys"],
        json!([{"key": new_key, "status": "active"}, {"key": old_key, "status": "retired"}])
    );
    let audits = json!([server.read(&ended, "/audit"), server.read(&live, "/audit")]);
    assert_eq!(
        [each(&audits, "verdict"), each(&audits, "signed_by")],
        [json!(["verified", "verified"]), json!([old_key, new_key])]
    );
}

#[test]
fn the_operators_tokens_guard_their_routes() {
    let server = Server::start(&["--admin-token", "admin", "--create-token", "create"]);
    let create = |bearer| server.call("POST", "/v1/games", &[("authorization", bearer)], r#"{"players": 3}"#);
    create("Bearer admin").assert_problem(401, "unauthorized", "operator's token");
    let host = Player::of(&create("bearer create"));
    let delete =
        |bearer, key| server.call("DELETE", &host.path(""), &[("authorization", bearer), ("idempotency-key", key)], "");
    delete(&host.bearer, "k").assert_problem(401, "unauthorized", "admin token");
    server.get("/v1/export").assert_problem(401, "unauthorized", "admin token");
    assert_eq!(["k", "k", "other"].map(|key| delete("Bearer admin", key).status), [204, 204, 404]);
    assert_eq!((server.get(&host.path("")).status, server.get("/v1/games").ok()["games"].clone()), (404, json!([])));
    Server::start(&[]).call("GET", "/v1/export", &[("authorization", "Bearer ")], "").assert_problem(
        401,
        "unauthorized",
        "is off",
    );
}

#[test]
fn the_list_refuses_a_wrong_admin_token_and_says_whether_it_hides_games() {
    let server = Server::start(&["--admin-token", "admin", "--create-token", "create"]);
    let unlisted = r#"{"players": 3, "listed": false}"#;
    let host = Player::of(&server.call("POST", "/v1/games", &[("authorization", "Bearer create")], unlisted));
    let list =
        |server: &Server, authorization| server.call("GET", "/v1/games", &[("authorization", authorization)], "");
    list(&server, "Bearer admim").assert_problem(401, "unauthorized", "not the admin token");

    let all = list(&server, "Bearer admin").ok();
    assert_eq!((each(&all["games"], "id"), &all["includes_unlisted"]), (json!([host.id]), &json!(true)));
    let public = json!({"games": [], "next": null, "includes_unlisted": false});
    for for_another_purpose in [&host.bearer, "Bearer create", "Basic cHJveHk6cHJveHk="] {
        assert_eq!(list(&server, for_another_purpose).ok(), public);
    }
    assert_eq!(list(&Server::start(&[]), "Bearer admin").ok(), public);
}

#[test]
fn any_origin_may_call_unless_the_operator_narrows_them() {
    let preflight = |server: &Server, origin| {
        let asks = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "authorization"),
        ];
        server.call("OPTIONS", "/v1/games", &asks, "")
    };
    let open = Server::start(&[]);
    assert_eq!(preflight(&open, "https://a.example").header("access-control-allow-origin"), "*");
    let error = open.call("GET", "/v1/cards/0", &[("origin", "https://a.example")], "");
    assert_eq!(error.header("access-control-allow-origin"), "*");
    assert!(
        ["etag", "location", "retry-after"]
            .iter()
            .all(|name| error.header("access-control-expose-headers").contains(name))
    );

    let narrow = Server::start(&["--allow-origin", "https://a.example/,https://b.example"]);
    assert_eq!(preflight(&narrow, "https://a.example").header("access-control-allow-origin"), "https://a.example");
    preflight(&narrow, "https://c.example").assert_problem(403, "forbidden", "--allow-origin");
}

#[test]
fn with_origins_narrowed_only_they_and_the_servers_own_pages_may_post() {
    let server = Server::start(&["--allow-origin", "https://a.example"]);
    let create = |headers: &[_]| server.call("POST", "/v1/games", headers, r#"{"players": 3}"#);
    let (own, unknown) = (format!("http://{}", server.address), ("origin", "http://table.example"));
    let json = ("content-type", "application/json");
    for foreign in [
        &[unknown][..],
        &[("origin", "null")],
        &[("origin", "https://a.example.net")],
        &[unknown, ("content-type", "text/plain; application/json")],
        &[unknown, ("authorization", "Basic cHJveHk6cHJveHk=")],
        &[unknown, ("sec-fetch-site", "same-site")],
        &[unknown, ("sec-fetch-site", "cross-site"), json],
    ] {
        create(foreign).assert_problem(403, "forbidden", "--allow-origin");
    }
    assert_eq!(server.get("/v1/games").ok()["games"], json!([]));

    for welcome in [
        &[][..],
        &[("origin", "https://a.example"), ("sec-fetch-site", "cross-site")],
        &[("origin", &own)],
        // The server's own page, behind a proxy that rewrites `Host`: over HTTPS, then over HTTP.
        &[unknown, ("sec-fetch-site", "same-origin")],
        &[unknown, json],
        &[unknown, ("authorization", "Bearer token")],
    ] {
        assert_eq!(create(welcome).status, 201, "{welcome:?}");
    }
    Server::start(&[]).call("POST", "/v1/games", &[unknown], r#"{"players": 3}"#).ok();
}

#[test]
fn the_rate_limit_believes_forwarded_addresses_only_behind_a_proxy() {
    let statuses = |server: &Server| {
        let create =
            |forwarded| server.call("POST", "/v1/games", &[("x-forwarded-for", forwarded)], r#"{"players": 3}"#);
        ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1", "2001:db8::1", "2001:db8::2"]
            .map(|forwarded| create(forwarded).status)
    };
    assert_eq!(statuses(&Server::start(&["--rate-limit", "1", "--behind-proxy"])), [201, 201, 429, 201, 429]);
    let direct = Server::start(&["--rate-limit", "2"]);
    let host = direct.create(json!({"players": 3}));
    assert_eq!(statuses(&direct), [201, 429, 429, 429, 429]);
    for limited in [
        direct.get(&host.path("/audit")),
        direct.act(&host, "/join", json!({})),
        direct.post("/v1/simulations", json!({})),
    ] {
        limited.assert_problem(429, "rate_limited", "2 times a minute");
        assert!((1..=31).contains(&limited.header("retry-after").parse::<u32>().unwrap()));
    }
    direct.act(&host, "/draws", json!({})).ok();
}

#[test]
fn a_bare_m_is_refused_as_a_retention_and_each_sweep_says_what_it_erased() {
    for typed in ["6m", "６ｍ", "1y 6m"] {
        let refused = run(&["--retention", typed, "--listen", "nowhere"], "");
        assert!(refused.code == 2 && refused.err.contains("write min or months"), "{}", refused.err);
    }
    let server = Server::start(&["--retention", "1s", "--idle-limit", "30m"]);
    server.create(json!({"players": 3, "seed": "a", "finish": true}));
    let has_said = || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        server.log().contains(r#""message":"retention erased games","games":1"#)
    };
    assert!((0..1200).any(|_| has_said()));
}

#[cfg(unix)]
#[test]
fn metrics_have_bounded_labels_and_log_lines_have_the_requests_id() {
    let mut server = Server::start(&[]);
    let drawn = server.act(&server.create(json!({"players": 3})), "/draws", json!({}));
    server.call("GET", "/made-up-path", &[("x-request-id", "made-up \"id\"")], "");
    server.call("GET", "/ready", &[("x-request-id", "from-the-proxy")], "").ok();
    let metrics = server.get("/metrics").text;
    assert!(
        metrics.contains(r#"duration_seconds_count{method="POST",route="/v1/games/{id}/draws",status="200"} 1"#),
        "{metrics}"
    );
    assert!(metrics.contains("mekuri_events_written_total 3") && !metrics.contains("made-up"));

    server.terminate();
    let lines: Vec<serde_json::Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let route_of = |id| &lines.iter().find(|line| line["request_id"] == id).unwrap()["route"];
    assert_eq!(
        [route_of(drawn.header("x-request-id")), route_of("from-the-proxy")],
        ["/v1/games/{id}/draws", "/ready"]
    );
    assert!(!server.log().contains("made-up"));
}
