//! Replies that never change: their compression and their tags.

use std::io::read_to_string;

use flate2::read::GzDecoder;

use crate::support::Server;

const GZIP: (&str, &str) = ("accept-encoding", "gzip, deflate, br, zstd");

#[test]
fn a_static_reply_is_compressed_for_a_caller_who_takes_that() {
    let server = Server::start(&[]);
    for path in ["/v1/cards", "/v1/cards/1/face.svg", "/openapi.json", "/assets/main.js", "/docs/swagger-ui.css"] {
        let plain = server.get(path);
        let (head, mut body) = server.open("GET", path, &[GZIP], b"").into_parts();
        let packed = body.read_to_vec().unwrap();
        assert_eq!(
            (plain.header("content-encoding"), head.headers["content-encoding"].to_str().unwrap()),
            ("", "gzip")
        );
        assert!(read_to_string(GzDecoder::new(&packed[..])).unwrap() == plain.text, "{path}");
        assert!(packed.len() < plain.text.len() / 2, "{path}");
        assert!(plain.header("vary").contains("accept-encoding") && head.headers["vary"] == plain.header("vary"));

        let has_packed = ("if-none-match", head.headers["etag"].to_str().unwrap());
        assert_eq!(server.call("GET", path, &[GZIP, has_packed], "").status, 304);
        assert_eq!(server.call("GET", path, &[has_packed], "").status, 200);
    }
    for refusal in ["gzip;q=0", "br", "identity", "?"] {
        server.call("GET", "/v1/cards", &[("accept-encoding", refusal)], "").ok()["cards"].as_array().unwrap();
    }
}
