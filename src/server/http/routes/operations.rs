//! Routes for those who run the server.

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use futures_util::StreamExt;
use serde::Serialize;
use utoipa::ToSchema;

use crate::server::http::extract::Admin;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{self, Content, Reply};
use crate::server::http::{State, work};
use crate::server::limits::Client;

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// `ok`.
    status: &'static str,
}

const HEALTHY: Health = Health { status: "ok" };
const EXAMPLE_METRICS: &str = "# TYPE mekuri_watchers gauge\nmekuri_watchers 3\n# EOF\n";
const EXAMPLE_EXPORT: &str = "{\"format\":\"mekuri-export/2\",…}\n{\"game\":…}\n{\"lines\":1,\"sha256\":…}\n";

/// See that the server runs
#[utoipa::path(
    get, path = "/health", operation_id = "getHealth", tag = "Operations",
    responses((status = 200, description = "The process answers.", body = Health, example = json!(HEALTHY)))
)]
pub async fn health(_: NoQuery) -> Reply {
    reply::ok(&HEALTHY)
}

/// See that the server can take games
#[utoipa::path(
    get, path = "/ready", operation_id = "getReadiness", tag = "Operations",
    responses((status = 200, description = "The store answers, and the server is not shutting down.",
        body = Health, example = json!(HEALTHY))),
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
    responses((status = 200, description = "For Prometheus.",
        body = String, content_type = "application/openmetrics-text", example = json!(EXAMPLE_METRICS))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn metrics(state: State, client: Client, _: NoQuery) -> Reply {
    work::run(&client, async move || {
        let text = state.metrics.render(&state.service.usage(), state.connections.used(), state.buffers.used());
        Ok(Content::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text.map_err(Problem::internal)?))
    })
    .await
}

/// Stream a backup
///
/// Needs the admin token. The file holds the secrets of sealed games that are in play. It does not include the key
/// file.
#[utoipa::path(
    get, path = "/v1/export", operation_id = "exportStore", tag = "Operations",
    security(("token" = [])),
    responses((status = 200, description = "JSON lines, for `mekuri import`.",
        body = String, content_type = "application/x-ndjson", example = json!(EXAMPLE_EXPORT))),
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
