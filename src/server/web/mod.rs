//! The web table: static files built into the binary. They use only the public API.

use std::sync::LazyLock;

use actix_web::dev::ResourceDef;
use actix_web::http::header::{self, HeaderName, HeaderValue};
use rust_embed::{Embed, EmbeddedFile};

/// The addresses at which the one page shows its screens.
pub const PATHS: [&str; 5] = ["/", "/games/{id}", "/replay", "/poems", "/evening"];

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub const SAFEGUARDS: [(HeaderName, HeaderValue); 2] = [
    (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
    // An unlisted game's address is all that it takes to join.
    (header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
];

#[derive(Embed)]
#[folder = "src/server/web/assets"]
struct Assets;

pub fn is_page(path: &str) -> bool {
    static PAGES: LazyLock<ResourceDef> = LazyLock::new(|| ResourceDef::new(PATHS));
    PAGES.is_match(path)
}

pub fn file(path: &str) -> Option<EmbeddedFile> {
    Assets::get(path)
}

/// The one page. `root` leads from it to the server's root, and `address` is that root's whole address.
/// Neither may hold markup.
pub fn page(root: &str, address: &str) -> String {
    let file = file("index.html").expect("the page is built in");
    String::from_utf8_lossy(&file.data).replace("=\"/", &format!("=\"{root}")).replace("{address}", address)
}
