//! Addresses and ids as people paste them, and as programs join them.

use actix_web::dev::ServiceRequest;
use actix_web::http::{Method, Uri, header};
use actix_web::{HttpRequest, HttpResponse};
use percent_encoding::percent_decode_str;

use super::problem::Problem;
use super::public;
use crate::server::limits::SMALL_BYTES;
use crate::server::live::GameId;
use crate::server::web;

/// Puts the id in a path as the server spells it. actix's `NormalizePath` sees to the slashes.
pub fn tidy_id(request: &mut ServiceRequest) {
    let Some(path) = with_tidy_id(request.path()) else { return };
    if let Ok(uri) = Uri::try_from(with_query(&path, request.uri())) {
        request.match_info_mut().get_mut().update(&uri);
        request.head_mut().uri = uri;
    }
}

/// `None` if the path has no id, or has it so already.
fn with_tidy_id(path: &str) -> Option<String> {
    let (start, rest) = path.split_once("/games/").filter(|(start, _)| matches!(start.trim_matches('/'), "" | "v1"))?;
    let rest = rest.trim_start_matches('/');
    let (given, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    if GameId::parse(given).is_some() || given.len() > SMALL_BYTES {
        return None;
    }
    Some(format!("{start}/games/{}{rest}", GameId::find(&percent_decode_str(given).decode_utf8_lossy())?))
}

fn with_query(path: &str, uri: &Uri) -> String {
    uri.query().map_or_else(|| path.into(), |query| format!("{path}?{query}"))
}

/// The reply for the few addresses whose exact spelling matters, if `asked` is not that.
pub fn insist_on_spelling(asked: &Uri, tidy: &HttpRequest) -> Option<HttpResponse> {
    let redirect = |path: &str| {
        let location = public::root_from(asked.path(), tidy) + with_query(path, asked).trim_start_matches('/');
        HttpResponse::PermanentRedirect().insert_header((header::LOCATION, location)).finish()
    };
    match tidy.path() {
        // Swagger UI finds its files by relative links.
        "/docs" => (asked.path() != "/docs/").then(|| redirect("/docs/")),
        path if path == asked.path() => None,
        // Proxies hide the metrics by their exact path, so no other may lead there.
        "/metrics" => Some(HttpResponse::from_error(Problem::no_such_route())),
        // A page reads its own address.
        path => web::is_page(path).then(|| redirect(path)),
    }
}

/// Whether a person is looking at the reply. Java's own client asks for HTML first too, and then for GIFs.
pub fn is_from_browser(request: &HttpRequest) -> bool {
    let accepted = request.headers().get(header::ACCEPT).and_then(|types| types.to_str().ok()).unwrap_or_default();
    request.method() == Method::GET && accepted.starts_with("text/html") && !accepted.contains("image/gif")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ID: &str = "7g2kq9xw4m1ahc8tvn0e";

    #[test]
    fn only_an_untidy_id_changes() {
        for (path, tidy) in [
            (format!("/games/{ID})%E3%80%82"), format!("/games/{ID}")),
            (format!("/v1/games/{}%0D/draws/", ID.to_uppercase()), format!("/v1/games/{ID}/draws/")),
        ] {
            assert_eq!(with_tidy_id(&path), Some(tidy));
        }
        for path in ["/", "/docs/", "*", "/metrics/", "/games/nope", "/v1/games", &format!("/v1/games/{ID}/draws")] {
            assert_eq!(with_tidy_id(path), None, "{path}");
        }
    }
}
