//! Telling a page on the server's own machine where its guests should go.

use std::sync::atomic::Ordering;

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;

use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{State, work};
use crate::server::limits::{Client, address};
use crate::server::network::{self, NetworkAddress};

#[derive(Serialize, ToSchema)]
pub struct Network {
    /// The likeliest first. Empty if the machine is on no network, or the server does not listen there.
    addresses: Vec<NetworkAddress>,
    /// False if the server listens on this machine alone.
    listens_on_network: bool,
    /// Whether any other device has connected since the server started.
    has_had_visitors: bool,
}

/// Find the server's network addresses
///
/// For invitations that are made on the server's own machine. Any other caller is refused.
#[utoipa::path(
    get, path = "/v1/network", operation_id = "getNetwork", tag = "Operations",
    responses((status = 200, description = "Where other devices can reach the server.", body = Network,
        example = json!(example()))),
    extensions(("x-errors" = json!(["forbidden", "rate_limited"])))
)]
pub async fn get(state: State, request: HttpRequest, client: Client, _: NoQuery) -> Reply {
    if !address::is_local(&request, state.settings.proxies) {
        return Err(Problem::new(Code::Forbidden, "the server tells its network addresses only to its own machine"));
    }
    work::run(&client, async move || {
        Content::json(&Network {
            addresses: network::addresses(state.listening_on),
            listens_on_network: !state.listening_on.ip().is_loopback(),
            has_had_visitors: state.has_had_visitors.load(Ordering::Relaxed),
        })
    })
    .await
}

fn example() -> Network {
    let wi_fi = NetworkAddress { url: "http://192.168.1.20:8080".into(), adapter: "Wi-Fi".into() };
    Network { addresses: vec![wi_fi], listens_on_network: true, has_had_visitors: false }
}
