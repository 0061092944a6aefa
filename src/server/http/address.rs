//! Addresses and ids as people paste them, and as programs join them.

use actix_web::dev::ServiceRequest;
use actix_web::http::{Method, Uri, header};
use actix_web::{HttpRequest, HttpResponse};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::server::live::GameId;
use crate::server::web;

/// Gives the request its tidy path. A page reads its own address, so its browser is sent there instead.
pub fn tidy_up(request: &mut ServiceRequest) -> Option<HttpResponse> {
    let path = tidied(request.path())?;
    let address = request.uri().query().map_or_else(|| path.clone(), |query| format!("{path}?{query}"));
    if web::is_page(&path) {
        return Some(HttpResponse::PermanentRedirect().insert_header((header::LOCATION, address)).finish());
    }
    let uri = Uri::try_from(address).ok()?;
    request.match_info_mut().get_mut().update(&uri);
    request.head_mut().uri = uri;
    None
}

/// The path without spare slashes, and with its id as the server spells it; `None` if it is so already.
fn tidied(path: &str) -> Option<String> {
    let has_spare_slash = path.contains("//") || (path.ends_with('/') && !matches!(path, "/" | "/docs/"));
    let after_games = path.strip_prefix("/v1").unwrap_or(path).strip_prefix("/games/");
    if !has_spare_slash && after_games.is_none_or(|rest| rest.split('/').next().and_then(GameId::parse).is_some()) {
        return None;
    }
    let mut segments = path.split('/').filter(|segment| !segment.is_empty()).map(String::from).collect_vec();
    let games_at = usize::from(segments.first().is_some_and(|first| first == "v1"));
    if let Some([games, segment, ..]) = segments.get_mut(games_at..)
        && games == "games"
        && let Some(id) = GameId::find(&percent_decode_str(segment).decode_utf8_lossy())
    {
        *segment = id.to_string();
    }
    // Proxies hide the metrics by their exact path, so no other may lead there.
    Some(format!("/{}", segments.join("/"))).filter(|tidy| tidy != path && tidy != "/metrics")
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
    fn only_an_untidy_path_changes() {
        for (path, tidy) in [
            ("//v1//games/".into(), "/v1/games".into()),
            ("//".into(), "/".into()),
            (format!("/games/{ID})%E3%80%82"), format!("/games/{ID}")),
            (format!("/v1/games/{}%0D/draws/", ID.to_uppercase()), format!("/v1/games/{ID}/draws")),
        ] {
            assert_eq!(tidied(&path), Some(tidy));
        }
        for path in ["/", "/docs/", "*", "/metrics/", "/games/nope", "/v1/games", &format!("/v1/games/{ID}/draws")] {
            assert_eq!(tidied(path), None, "{path}");
        }
    }
}
