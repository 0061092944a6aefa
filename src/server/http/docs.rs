//! What the server says about its own API.

use std::sync::{Arc, LazyLock};

use actix_web::body::MessageBody;
use actix_web::http::Method;
use actix_web::{HttpRequest, HttpResponse};
use quick_cache::sync::Cache;
use utoipa_swagger_ui::Config;

use super::endpoint::Endpoint;
use super::openapi::document_at;
use super::prepared::Prepared;
use super::problem::{Code, Problem};
use super::reply::{Content, REVALIDATE, Reply};
use super::{public, work};
use crate::json::FromJson;
use crate::server::limits::{Client, Queue};

/// A server has few addresses, but a caller can make up any number.
const ADDRESSES_KEPT: usize = 8;

pub fn endpoints() -> Vec<Endpoint> {
    vec![
        Endpoint::new(Method::GET, "/problems/{code}", explain_problem),
        Endpoint::new(Method::GET, "/openapi.json", openapi),
        Endpoint::new(Method::GET, "/docs", swagger_ui),
        Endpoint::new(Method::GET, "/docs/{file}", swagger_ui),
    ]
}

async fn openapi(request: HttpRequest, client: Client) -> Reply {
    static BY_ADDRESS: LazyLock<Cache<String, Arc<Prepared>>> = LazyLock::new(|| Cache::new(ADDRESSES_KEPT));
    let address = public::address(&request);
    let prepare = async move || {
        let make = || Ok(Prepared::new("application/json", document_at(&address)).into());
        BY_ADDRESS.get_or_insert_with(&address, make)
    };
    let response = work::run_on(Queue::Heavy, &client, prepare).await?.reply(&request, REVALIDATE);
    // The reply may outlive its place in the cache. A copy of its own counts against the client while it is sent.
    Ok(response.map_body(|_, body| body.try_into_bytes().unwrap_or_default().to_vec()).map_into_boxed_body())
}

async fn swagger_ui(request: HttpRequest) -> Reply {
    let name = request.match_info().get("file").unwrap_or("index.html").to_owned();
    let prepared = Prepared::once(&request, format!("docs/{name}"), move || swagger_file(&name)).await?;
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
async fn explain_problem(request: HttpRequest) -> Reply {
    let code = Code::from_json(&request.match_info().query("code").into())
        .map_err(|mistake| Problem::new(Code::NotFound, mistake))?;
    let text = format!("{code} (HTTP {})\n\n{}. {}\n", code.status(), code.title(), code.advice());
    Ok(Content::text(text).reply(&mut HttpResponse::Ok()))
}
