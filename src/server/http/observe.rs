//! Around every request: its path, its id, its log line, its metrics, and the last word on its error.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, ResponseError};

use super::metrics::method_name;
use super::problem::{Code, MEDIA_TYPE, Problem};
use super::{Shared, address, pages, public, sending};
use crate::server::limits::address::warn_of_unknown_proxy;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// Lets a client count down to a `deadline` whatever its own clock says. `Date` has only whole seconds.
pub const TIME: HeaderName = HeaderName::from_static("mekuri-time");

pub async fn observe(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let began = Instant::now();
    let asked = request.uri().clone();
    address::tidy_id(&mut request);
    if Shared::of(request.request()).settings.proxies == 0 {
        warn_of_unknown_proxy(request.request());
    }
    let mut response = next.call(request).await?.map_into_boxed_body();
    if let Some(instead) = address::insist_on_spelling(&asked, response.request()) {
        response = response.into_response(instead);
    }
    response = sending::bounded(response);
    let id = request_id(response.request());
    let mut problem = response.response().error().and_then(|error| error.as_error::<Problem>()).cloned();
    let is_foreign = response.status().as_u16() >= 400
        && response.headers().get(header::CONTENT_TYPE).is_none_or(|kind| kind != MEDIA_TYPE);
    if is_foreign {
        let translated = problem.insert(from_framework(response.request(), response.status()));
        response = response.into_response(translated.error_response());
    }
    if let Some(problem) = &mut problem {
        problem.put_under(public::prefix(response.request()));
        problem.extra.request_id = (problem.code == Code::Internal).then(|| id.clone());
        response = response.map_body(|_, _| problem.error_response().into_body());
    }
    if matches!(response.status().as_u16(), 404 | 405) {
        vary(&mut response, "accept");
        if address::is_from_browser(response.request()) {
            response = pages::show_instead(response, asked.path());
        }
    }
    guard_from_caches(&mut response);

    // The route's pattern stands for the path, since an unlisted game's id is a secret too.
    let route = response.request().match_pattern().unwrap_or_else(|| "other".into());
    let (method, status, took) = (method_name(response.request().method()), response.status(), began.elapsed());
    let (code, micros) = (problem.as_ref().map(|problem| problem.code.word()), took.as_micros() as u64);
    match problem.and_then(|problem| problem.extra.cause) {
        Some(cause) => {
            tracing::error!(request_id = id, method, route, status = status.as_u16(), code, micros, cause, "request")
        }
        None => tracing::info!(request_id = id, method, route, status = status.as_u16(), code, micros, "request"),
    }
    let shared = Shared::of(response.request());
    shared.metrics.observe(method, route, status, took);

    let now = HeaderValue::try_from(shared.service.now().to_string()).map_err(Problem::internal)?;
    response.headers_mut().insert(TIME, now);
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.headers_mut().insert(REQUEST_ID, HeaderValue::try_from(id).map_err(Problem::internal)?);
    Ok(response)
}

/// A cache may keep a reply only if its route says how. What is read of a game can depend on the token.
fn guard_from_caches(response: &mut ServiceResponse) {
    if !response.headers().contains_key(header::CACHE_CONTROL) {
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    let request = response.request();
    if request.method() != Method::POST && (request.path().starts_with("/v1/games") || request.path() == "/v1/export") {
        vary(response, "authorization");
    }
}

/// Keeps `Vary` to one line, since some caches read only the first.
fn vary(response: &mut ServiceResponse, by: &str) {
    let named = response.headers().get_all(header::VARY).filter_map(|names| names.to_str().ok());
    if let Ok(names) = HeaderValue::try_from(named.chain([by]).collect::<Vec<_>>().join(", ")) {
        response.headers_mut().insert(header::VARY, names);
    }
}

/// Keeps a proxy's id if it is plain enough for a log.
fn request_id(request: &HttpRequest) -> String {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| AtomicU64::new(getrandom::u64().unwrap_or_default()));
    let is_plain =
        |id: &&str| (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain);
    given.map_or_else(|| format!("{:016x}", NEXT.fetch_add(1, Ordering::Relaxed)), String::from)
}

/// The CORS layer and the static files have errors of their own, which callers should not have to know.
fn from_framework(request: &HttpRequest, status: StatusCode) -> Problem {
    match status.as_u16() {
        404 => Problem::no_such_route(),
        400 if request.method() == Method::OPTIONS => Problem::new(
            Code::Forbidden,
            "this origin or method is not allowed; the operator can add an origin with --allow-origin",
        ),
        400..500 => Problem::new(Code::InvalidRequest, "the request's path or headers cannot be read"),
        _ => Problem::internal(status),
    }
}
