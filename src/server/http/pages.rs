//! The web table's page and its files.

use actix_web::body::BoxBody;
use actix_web::dev::ServiceResponse;
use actix_web::http::Method;
use actix_web::http::header::{self, EntityTag, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use super::endpoint::Endpoint;
use super::prepared::Prepared;
use super::problem::Problem;
use super::public;
use super::reply::{self, REVALIDATE, Reply};
use super::routes::pictures;
use crate::game::Hash;
use crate::server::web;

const HTML: HeaderValue = HeaderValue::from_static("text/html; charset=utf-8");

pub fn endpoints() -> Vec<Endpoint> {
    let mut endpoints = vec![
        Endpoint::new(Method::GET, "/assets/{path:.*}", asset),
        Endpoint::new(Method::GET, "/preview.png", pictures::preview),
    ];
    endpoints.extend(web::PATHS.map(|path| Endpoint::new(Method::GET, path, page)));
    endpoints
}

/// It is short and names the caller's address for the server, so it is filled in each time and never kept.
async fn page(request: HttpRequest) -> HttpResponse {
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

async fn asset(request: HttpRequest) -> Reply {
    let file = web::file(request.match_info().query("path")).ok_or_else(Problem::no_such_route)?;
    // A debug build reads its files afresh, so they are known by their contents.
    let name = const_hex::encode(file.metadata.sha256_hash());
    let make = move || Some(Prepared::new(&format!("{}; charset=utf-8", file.metadata.mimetype()), file.data.to_vec()));
    let mut response = Prepared::once(&request, name, make).await?.reply(&request, REVALIDATE);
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
