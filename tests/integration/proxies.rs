//! What a caller's headers say of the server's address. `tests/browser/prefix.spec.js` has a real proxy.

use crate::support::Server;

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
