//! What the server says about its own API.

use std::sync::{Arc, LazyLock};

use actix_web::HttpRequest;
use actix_web::body::MessageBody;
use quick_cache::sync::Cache;
use utoipa_swagger_ui::Config;

use crate::json::FromJson;
use crate::server::http::openapi::document_at;
use crate::server::http::prepared::Prepared;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::public;
use crate::server::http::reply::{self, REVALIDATE, Reply};

/// A server has few addresses, but a caller can make up any number.
const ADDRESSES_KEPT: usize = 8;

pub async fn openapi(request: HttpRequest) -> Reply {
    static BY_ADDRESS: LazyLock<Cache<String, Arc<Prepared>>> = LazyLock::new(|| Cache::new(ADDRESSES_KEPT));
    let address = public::address(&request);
    let make = || Ok::<_, Problem>(Prepared::new("application/json", document_at(&address)).into());
    let response = BY_ADDRESS.get_or_insert_with(&address, make)?.reply(&request, REVALIDATE);
    // The reply may outlive its place in the cache. A copy of its own counts against the client while it is sent.
    Ok(response.map_body(|_, body| body.try_into_bytes().unwrap_or_default().to_vec()).map_into_boxed_body())
}

pub async fn swagger_ui(request: HttpRequest) -> Reply {
    let name = request.match_info().get("file").unwrap_or("index.html");
    let prepared = Prepared::once(&format!("docs/{name}"), || swagger_file(name))?;
    Ok(prepared.reply(&request, REVALIDATE))
}

fn swagger_file(name: &str) -> Option<Prepared> {
    if name == "swagger-initializer.js" {
        return Some(Prepared::new("text/javascript", include_str!("swagger-initializer.js")));
    }
    let file = utoipa_swagger_ui::serve(name, Config::default().into()).ok()??;
    Some(Prepared::new(&file.content_type, file.bytes.into_owned()))
}

/// Where a problem's `type` leads.
pub async fn explain_problem(request: HttpRequest) -> Reply {
    let code = Code::from_json(&request.match_info().query("code").into())
        .map_err(|mistake| Problem::new(Code::NotFound, mistake))?;
    reply::text(format!("{code} (HTTP {})\n\n{}. {}\n", code.status(), code.title(), code.advice()))
}
