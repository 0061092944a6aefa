//! Requests as people and their tools really send them.

use serde_json::json;

use crate::support::{Server, run};

const BROWSER: (&str, &str) = ("accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8");

#[test]
fn a_stream_names_its_charset_and_resumes_for_a_polyfill() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["光子", "Ben", "Chie"]}));
    server.act(&host, "/abandon", json!({})).ok();
    for (query, first) in [("?after=1&lastEventId=2", "id: 3\n"), ("?after=1&lastEventId=", "id: 2\n")] {
        let stream = server.get(&host.path(&format!("/stream{query}")));
        assert_eq!(stream.header("content-type"), "text/event-stream; charset=utf-8");
        assert!(stream.text.starts_with(first), "{}", stream.text);
    }
    server.get(&host.path("/stream?lastEventId=x")).assert_problem(422, "invalid_request", "lastEventId");
}

#[test]
fn an_untidy_address_is_the_tidy_one_even_to_an_idempotency_key() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let headers = [("authorization", &*host.bearer), ("idempotency-key", "k")];
    let first = server.call("POST", &host.path("/draws"), &headers, "").ok();
    let untidy = format!("//v1/games/{}%20/draws/", host.id.to_uppercase());
    assert_eq!(server.call("POST", &untidy, &headers, "").ok(), first);

    for tail in ["/", ".", ")%E3%80%82", "/?fbclid=1"] {
        let page = server.get(&format!("/games/{}{tail}", host.id));
        assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"), "{tail}");
    }
    for path in ["/docs/", "/docs/swagger-ui.css"] {
        assert_eq!(server.call("HEAD", path, &[], "").status, 200);
    }
}

#[test]
fn a_browser_gets_a_page_for_a_wrong_address_and_a_program_a_problem() {
    let server = Server::start(&[]);
    for (path, status) in [("/game", 404), ("/games/a/b", 404), ("/v1/games/nope", 404), ("/v1/audits", 405)] {
        let page = server.call("GET", path, &[BROWSER], "");
        assert_eq!((page.status, page.header("content-type")), (status, "text/html; charset=utf-8"));
    }
    let java = ("accept", "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2");
    server.call("GET", "/v1/games/nope", &[java], "").assert_problem(404, "not_found", "no game");
}

#[test]
fn a_body_in_another_coding_is_refused_by_name_and_a_mislabelled_one_is_read() {
    let server = Server::start(&[]);
    for (path, header, body, name) in [
        ("/v1/games", ("content-encoding", "gzip"), &b"\x1f\x8b\x08\0\0\0\0\0\0\x03\xab"[..], "gzip"),
        ("/v1/audits", ("content-encoding", "br"), b"\x0b\x06\x80{}", "br"),
        ("/v1/replays", ("content-type", "multipart/form-data; boundary=x"), b"--x\r\n\r\n{}", "multipart/form-data"),
    ] {
        server.call("POST", path, &[header], body).assert_problem(400, "malformed_json", name);
    }
    for label in ["identity", "UTF-8", "gzip"] {
        server.call("POST", "/v1/games", &[("content-encoding", label)], r#" {"players": 3}"#).ok();
    }
}

#[test]
fn an_allowed_origin_may_name_its_default_port() {
    let server =
        Server::start(&["--allow-origin", "https://Table.example:443/, http://a.example:80,https://b.example:80"]);
    for (origin, status) in [
        ("https://table.example", 201),
        ("http://a.example", 201),
        ("https://b.example:80", 201),
        ("https://b.example", 403),
    ] {
        assert_eq!(server.call("POST", "/v1/games", &[("origin", origin)], r#"{"players": 3}"#).status, status);
    }
}

#[test]
fn a_page_of_another_origin_can_read_the_servers_time() {
    let server = Server::start(&[]);
    let made = server.call("POST", "/v1/games", &[("origin", "https://a.example")], r#"{"players": 3}"#);
    assert!(made.header("access-control-expose-headers").contains("mekuri-time"));
    let (then, now) = (made.json["game"]["created_at"].as_str().unwrap(), made.header("mekuri-time"));
    assert!(now.len() == then.len() && then <= now, "{now}");
}

#[test]
fn what_libraries_and_social_sites_add_to_a_query_is_passed_over() {
    let server = Server::start(&[]);
    let transcript = |more: &str| server.get(&format!("/v1/transcripts?seed=1&players=3{more}"));
    for added in ["&_=1700000000000", "&fbclid=IwAR0&fbclid=%FF", "&utm_source=[x&gclid=1&openExternalBrowser=1"] {
        assert_eq!(transcript(added).text, transcript("").text);
    }
    server.get("/v1/cards/1?_=1").ok();
    for misspelt in ["untill", "_until", "Lang"] {
        transcript(&format!("&{misspelt}=3")).assert_problem(422, "invalid_request", misspelt);
    }
}

#[test]
fn a_language_may_have_a_region_and_a_keyword_any_case() {
    let server = Server::start(&[]);
    let transcript = |more: &str| server.get(&format!("/v1/transcripts?seed=1&players=3&{more}"));
    let clean = transcript("lang=ja&rules=classic&summary=true").text;
    assert_eq!(transcript("lang=ja-JP&rules=Classic&summary=True").text, clean);
    for (lang, rules) in
        [("ja-JP", json!("Classic")), ("ja_JP.UTF-8", json!({"base": "CLASSIC"})), ("JA", json!("ｃｌａｓｓｉｃ"))]
    {
        let script = json!({"seed": 1, "players": 3, "lang": lang, "rules": rules});
        assert_eq!(server.post("/v1/transcripts?summary=true", script).text, clean);
    }
    let options = ["replay", "--seed=1", "--players=3", "--summary", "--lang=ja-JP", "--rules=Classic"];
    assert_eq!(run(&options, "").out, clean);
    transcript("lang=jam").assert_problem(422, "invalid_request", "one of en, ja");
}
