//! The web table: static files built into the binary. They use only the public API.

use std::borrow::Cow;
use std::sync::LazyLock;

use actix_web::body::BoxBody;
use actix_web::dev::{ResourceDef, ResponseHead};
use actix_web::http::header::{self, EntityTag, HeaderName, HeaderValue, IfNoneMatch};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use rust_embed::Embed;

/// The addresses at which the one page shows its screens.
pub const PATHS: [&str; 4] = ["/", "/games/{id}", "/replay", "/poems"];

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const SAFEGUARDS: [(HeaderName, HeaderValue); 3] = [
    (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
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

/// Makes the page the body of an error, whose status stays.
pub fn show_instead(head: &mut ResponseHead) -> BoxBody {
    for (name, value) in SAFEGUARDS {
        head.headers.insert(name, value);
    }
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8"));
    BoxBody::new(Assets::get("index.html").map(|file| file.data.into_owned()).unwrap_or_default())
}

pub async fn page(request: HttpRequest) -> HttpResponse {
    serve(&request, "index.html")
}

pub async fn asset(request: HttpRequest) -> HttpResponse {
    serve(&request, request.match_info().query("path"))
}

fn serve(request: &HttpRequest, path: &str) -> HttpResponse {
    let Some(file) = Assets::get(path) else { return HttpResponse::NotFound().finish() };
    let tag = EntityTag::new_strong(const_hex::encode(file.metadata.sha256_hash()));
    let is_cached = is_cached(request, &tag);
    let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header(header::ETag(tag));
    for safeguard in SAFEGUARDS {
        response.insert_header(safeguard);
    }
    if is_cached {
        return response.finish();
    }
    response.content_type(format!("{}; charset=utf-8", file.metadata.mimetype())).body(shared(file.data))
}

/// A file that is built in is sent from where it lies.
pub fn shared(file: Cow<'static, [u8]>) -> Bytes {
    match file {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    }
}

/// Whether the caller already has what `tag` stands for.
pub fn is_cached(request: &HttpRequest, tag: &EntityTag) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(tag)),
        None => false,
    }
}
