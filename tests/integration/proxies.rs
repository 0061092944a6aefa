//! What a caller's headers say of the server's address. `tests/browser/prefix.spec.js` has a real proxy.

use serde_json::json;

use crate::support::{Server, costly_rules};

const PROXY: [(&str, &str); 3] =
    [("host", "example.org:8443"), ("x-forwarded-proto", "https"), ("x-forwarded-prefix", "/mekuri/")];

#[test]
fn replies_name_the_address_that_a_proxy_gives_to_that_caller_alone() {
    let server = Server::start(&[]);
    for (headers, address, prefix) in
        [(&PROXY[..], "https://example.org:8443/mekuri", "/mekuri"), (&[], &format!("http://{}", server.address), "")]
    {
        assert_eq!(server.call("GET", "/openapi.json", headers, "").ok()["servers"][0]["url"], address);
        assert!(server.call("GET", "/", headers, "").text.contains(&format!("\"{address}/preview.png\"")));
        let made = server.call("POST", "/v1/games", headers, r#"{"players": 3}"#);
        assert_eq!(made.header("location"), format!("{prefix}/v1/games/{}", made.json["game"]["id"].as_str().unwrap()));
    }
}

#[test]
fn a_page_finds_its_files_from_any_depth() {
    let server = Server::start(&[]);
    let browser = ("accept", "text/html");
    for (path, root) in [("/", "./"), ("/poems", "./"), ("/games/x", "../"), ("/no/such/page/", "../../../")] {
        assert!(server.call("GET", path, &[browser], "").text.contains(&format!("\"{root}assets/main.js\"")), "{path}");
    }
    assert!(server.call("GET", "/", &PROXY, "").text.contains("\"/mekuri/assets/main.js\""));
}

#[test]
fn a_header_never_becomes_markup_or_a_link_to_another_host() {
    let server = Server::start(&[]);
    for header in [
        ("host", "evil\"><b>"),
        ("x-forwarded-host", "evil/\"><b>"),
        ("x-forwarded-proto", "evil"),
        ("x-forwarded-prefix", "/evil\"><b>"),
        ("x-forwarded-prefix", "//evil.example"),
        ("x-forwarded-prefix", "/\\evil.example"),
        ("x-forwarded-prefix", "https://evil.example"),
    ] {
        for path in ["/", "/openapi.json"] {
            let reply = server.call("GET", path, &[header], "");
            assert!(reply.status == 200 && !reply.text.contains("evil"), "{header:?}");
        }
    }
}

#[test]
fn a_problem_s_type_has_the_prefix() {
    let server = Server::start(&[]);
    for (method, path, code) in
        [("GET", "/v1/games/x", "not_found"), ("DELETE", "/health", "method_not_allowed"), ("GET", "/x", "not_found")]
    {
        assert_eq!(server.call(method, path, &PROXY, "").json["type"], format!("/mekuri/problems/{code}"));
        assert_eq!(server.call(method, path, &[], "").json["type"], format!("/problems/{code}"));
    }
}

/// Games that could grow large are the quickest way to use up the default limit.
fn create_large_game(server: &Server, headers: &[(&str, &str)]) -> u16 {
    server.call("POST", "/v1/games", headers, json!({"players": 50, "rules": costly_rules()}).to_string()).status
}

/// Uses up the allowance, if these headers have one, and so says whether they do.
fn is_limited(server: &Server, headers: &[(&str, &str)]) -> bool {
    (0..200).any(|_| create_large_game(server, headers) == 429)
}

#[test]
fn behind_a_proxy_that_adds_no_header_nobody_counts_as_local() {
    assert!(is_limited(&Server::start(&["--behind-proxy"]), &[]));
}

#[test]
fn another_site_s_page_in_the_operator_s_browser_is_limited_and_the_server_s_own_is_not() {
    let server = Server::start(&[]);
    let rebound = [("host", "evil.example"), ("origin", "http://evil.example"), ("sec-fetch-site", "same-origin")];
    for foreign in [&[("origin", "https://evil.example")][..], &[("sec-fetch-site", "cross-site")], &rebound] {
        assert!(is_limited(&server, foreign), "{foreign:?}");
    }
    let own = format!("http://{}", server.address);
    for local in [&[][..], &[("origin", &*own), ("sec-fetch-site", "same-origin")], &[("host", "localhost:8080")]] {
        assert!((0..20).all(|_| create_large_game(&server, local) == 201), "{local:?}");
    }
}

#[test]
fn the_operator_can_say_how_many_proxies_there_are() {
    let server = Server::start(&["--behind-proxy", "2", "--rate-limit", "1"]);
    let create = |chain| server.call("POST", "/v1/games", &[("x-forwarded-for", chain)], r#"{"players": 3}"#).status;
    let chains = ["192.0.2.1, 10.0.0.1", "192.0.2.2, 10.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.2"];
    assert_eq!(chains.map(create), [201, 201, 429]);
}

#[test]
fn a_proxy_that_the_server_was_not_told_of_gets_one_warning() {
    for (options, warnings) in [(&[][..], 1), (&["--behind-proxy"], 0)] {
        let server = Server::start(options);
        for id in ["first", "last"] {
            server.call("GET", "/health", &[("x-forwarded-for", "192.0.2.1"), ("x-request-id", id)], "").ok();
        }
        server.wait_for_log("\"last\"");
        assert_eq!(server.log().matches("set --behind-proxy").count(), warnings);
    }
}
