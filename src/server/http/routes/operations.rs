//! Routes for those who run the server.

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use futures_util::StreamExt;
use serde::Serialize;
use utoipa::ToSchema;

use crate::server::http::State;
use crate::server::http::extract::{Admin, NoQuery};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// `ok`.
    status: &'static str,
}

pub const HEALTHY: Health = Health { status: "ok" };

/// See that the server runs
#[utoipa::path(
    get, path = "/health", operation_id = "getHealth", tag = "Operations",
    responses((status = 200, description = "The process answers.", body = Health))
)]
pub async fn health(_: NoQuery) -> Reply {
    reply::ok(&HEALTHY)
}

/// See that the server can take games
#[utoipa::path(
    get, path = "/ready", operation_id = "getReadiness", tag = "Operations",
    responses((status = 200, description = "The store answers, and the server is not shutting down.", body = Health)),
    extensions(("x-errors" = json!(["store_unavailable"])))
)]
pub async fn ready(state: State, _: NoQuery) -> Reply {
    if state.service.shutdown.is_cancelled() {
        return Err(Problem::new(Code::Overloaded, "the server is shutting down"));
    }
    state.service.check_ready().await?;
    reply::ok(&HEALTHY)
}

/// Read the metrics
#[utoipa::path(
    get, path = "/metrics", operation_id = "getMetrics", tag = "Operations",
    responses((status = 200, description = "For Prometheus.", body = String, content_type = "application/openmetrics-text"))
)]
pub async fn metrics(state: State, _: NoQuery) -> Reply {
    let text = state
        .metrics
        .render(&state.service.load(), state.connections.used(), state.buffers.used())
        .map_err(Problem::internal)?;
    Ok(HttpResponse::Ok().content_type("application/openmetrics-text; version=1.0.0; charset=utf-8").body(text))
}

/// Stream a backup
///
/// Needs the admin token. The file holds the secrets of sealed games that are in play. It does not include the key
/// file.
#[utoipa::path(
    get, path = "/v1/export", operation_id = "exportStore", tag = "Operations",
    security(("token" = [])),
    responses((status = 200, description = "JSON lines, for `mekuri import`.", body = String, content_type = "application/x-ndjson")),
    extensions(("x-errors" = json!(["store_unavailable"])))
)]
pub async fn export(state: State, _: Admin, _: NoQuery) -> Reply {
    let permit = state.exports.clone().try_acquire_owned().map_err(|_| Problem::overloaded())?;
    let lines = state.service.export().await.map_err(Problem::for_operator)?.map(move |line| {
        let _held_until_the_end = &permit;
        line.map(Bytes::from).inspect_err(|error| tracing::error!(%error, "an export broke off"))
    });
    Ok(HttpResponse::Ok()
        .content_type("application/x-ndjson")
        .insert_header(("x-accel-buffering", "no"))
        .streaming(lines))
}
