//! The web table's page and its files.

use actix_web::body::BoxBody;
use actix_web::dev::ServiceResponse;
use actix_web::http::header::{self, EntityTag, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use crate::game::Hash;
use crate::server::http::prepared::Prepared;
use crate::server::http::public;
use crate::server::http::reply::{self, REVALIDATE, Reply};
use crate::server::web;

const HTML: HeaderValue = HeaderValue::from_static("text/html; charset=utf-8");

/// It is short and names the caller's address for the server, so it is filled in each time and never kept.
pub async fn page(request: HttpRequest) -> HttpResponse {
    let page = page_at(request.path(), &request);
    let (mut response, is_cached) =
        reply::conditional(&request, EntityTag::new_strong(Hash::of(&page).to_string()), REVALIDATE);
    let mut response = if is_cached { response.finish() } else { response.content_type(HTML).body(page) };
    guard(response.headers_mut());
    response
}

/// Makes the page the body of an error, whose status stays. `path` is as the browser spelled it.
pub fn show_instead(response: ServiceResponse, path: &str) -> ServiceResponse {
    let page = page_at(path, response.request());
    response.map_body(|head, _| {
        guard(&mut head.headers);
        head.headers.insert(header::CONTENT_TYPE, HTML);
        BoxBody::new(page)
    })
}

pub async fn asset(request: HttpRequest) -> Reply {
    let file = web::file(request.match_info().query("path")).ok_or_else(super::no_such_route)?;
    // A debug build reads its files afresh, so they are known by their contents.
    let name = const_hex::encode(file.metadata.sha256_hash());
    let make = || Some(Prepared::new(&format!("{}; charset=utf-8", file.metadata.mimetype()), file.data.to_vec()));
    let mut response = Prepared::once(&name, make)?.reply(&request, REVALIDATE);
    guard(response.headers_mut());
    Ok(response)
}

fn page_at(path: &str, request: &HttpRequest) -> String {
    web::page(&public::root_from(path, request), &public::address(request))
}

fn guard(headers: &mut HeaderMap) {
    for (name, value) in web::SAFEGUARDS {
        headers.insert(name, value);
    }
}
