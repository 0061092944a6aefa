//! What the server says about its own API.

use actix_web::{HttpRequest, HttpResponse};
use utoipa_swagger_ui::Config;

use crate::json::FromJson;
use crate::server::http::document;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};
use crate::server::web;

pub async fn openapi() -> HttpResponse {
    HttpResponse::Ok().content_type("application/json").body(document())
}

pub async fn swagger_ui(request: HttpRequest) -> Reply {
    // The validator would send the document's address to an outside service.
    let config = Config::from("/openapi.json").validator_url("none");
    let file =
        utoipa_swagger_ui::serve(request.match_info().query("file"), config.into()).map_err(Problem::internal)?;
    let file = file.ok_or_else(super::no_such_route)?;
    Ok(HttpResponse::Ok().content_type(file.content_type).body(web::shared(file.bytes)))
}

/// Where a problem's `type` leads.
pub async fn explain_problem(request: HttpRequest) -> Reply {
    let code = Code::from_json(&request.match_info().query("code").into())
        .map_err(|mistake| Problem::new(Code::NotFound, mistake))?;
    reply::text(format!("{code} (HTTP {})\n\n{}. {}\n", code.status(), code.title(), code.advice()))
}
