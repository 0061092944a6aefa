//! The pictures of the cards, and the preview of a link.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_card_names_pictures_that_any_page_may_show_and_keep() {
    let server = Server::start(&["--allow-origin", "https://a.example"]);
    let host = server.create(json!({"players": 3, "seed": "new-year"}));
    let drawn = server.act(&host, "/draws", json!({"deck": 0})).ok()["cards"][0].clone();
    assert_eq!(drawn, server.get("/v1/cards/10").ok());
    assert_eq!(drawn, server.get("/v1/cards").ok()["cards"][9]);

    let path = |member| drawn["images"][member].as_str().unwrap();
    for (path, kind, start) in [
        (path("face"), "image/svg+xml", &b"<svg"[..]),
        (path("torifuda"), "image/svg+xml", b"<svg"),
        (path("thumbnail"), "image/svg+xml", b"<svg"),
        (path("portrait"), "image/png", b"\x89PNG"),
        ("/v1/cards/back.svg", "image/svg+xml", b"<svg"),
    ] {
        let (head, mut body) = server.open("GET", path, &[("origin", "https://b.example")], b"").into_parts();
        assert!(body.read_to_vec().unwrap().starts_with(start), "{path}");
        assert_eq!(head.headers["content-type"], kind);
        assert_eq!(head.headers["access-control-allow-origin"], "*");
        assert_eq!(head.headers["cache-control"], "public, max-age=2592000");
    }
    assert!(server.get(path("face")).text.contains(">蝉<"));
}

#[test]
fn the_tengu_has_no_grabbing_card() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/v1/cards/101").ok()["images"].get("torifuda"), Some(&json!(null)));
    server.get("/v1/cards/101/torifuda.svg").assert_problem(404, "not_found", "Tengu");
    server.get("/v1/cards/102/face.svg").assert_problem(404, "not_found", "1 to 101");
}

#[test]
fn an_invitation_has_a_preview_with_a_picture_and_no_name() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": ["Aki", "Ben", {"role": "open"}]}));
    let page = server.get(&format!("/games/{}", host.id)).text;
    let picture = format!(r#"<meta property="og:image" content="http://{}/preview.png" />"#, server.address);
    assert!(page.contains(&picture) && page.contains("og:title") && !page.contains("Aki"), "{page}");

    let png = server.open("GET", "/preview.png", &[], b"").body_mut().read_to_vec().unwrap();
    assert_eq!(png[16..24], [1200u32.to_be_bytes(), 630u32.to_be_bytes()].concat());
}
