//! Which web pages may call the API.
//!
//! CORS keeps other pages from reading a reply, and from sending what needs a preflight. But a
//! browser sends any page's simple POST unasked, so that is refused here.

use actix_cors::Cors;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::{Method, header};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};

use super::Shared;
use super::extract::bearer;
use super::observe::{REQUEST_ID, TIME};
use super::problem::{Code, Problem};
use super::reply::REPLAYED;

pub fn cors(origins: &[String]) -> Cors {
    let cors = Cors::default()
        .allowed_methods(["GET", "HEAD", "POST", "DELETE"])
        .allow_any_header()
        .expose_headers([header::ETAG, header::LOCATION, header::RETRY_AFTER, REPLAYED, REQUEST_ID, TIME])
        .max_age(3600);
    if origins.is_empty() {
        return cors.allow_any_origin().send_wildcard();
    }
    origins.iter().fold(cors, |cors, origin| cors.allowed_origin(origin))
}

pub async fn refuse_foreign_posts(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    if request.method() == Method::POST && is_foreign(request.request()) {
        let detail = "pages of this origin may not post here; the operator can add an origin with --allow-origin";
        return Ok(request.error_response(Problem::new(Code::Forbidden, detail)));
    }
    Ok(next.call(request).await?.map_into_boxed_body())
}

/// Whether a page sent this that is neither the server's own nor of an allowed origin.
fn is_foreign(request: &HttpRequest) -> bool {
    let text_of = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(origin) = text_of("origin") else { return false };
    if Shared::of(request).settings.origins.iter().any(|allowed| allowed == origin) {
        return false;
    }
    if let Some(site) = text_of("sec-fetch-site") {
        return site != "same-origin";
    }
    // Over plain HTTP a browser does not say, and a proxy may have put its own name in `Host`.
    let names_this_host = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text_of("host"));
    !names_this_host && !needs_preflight(request)
}

/// A foreign page's preflight is refused, so its browser would not have sent such a request.
fn needs_preflight(request: &HttpRequest) -> bool {
    request.content_type().eq_ignore_ascii_case("application/json") || bearer(request).is_some()
}
