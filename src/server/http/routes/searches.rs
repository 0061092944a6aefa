//! Searches, on the simulations' pool so that live draws go on.

use crate::search::request::SearchRequest;
use crate::search::{Findings, Search};
use crate::server::http::State;
use crate::server::http::body::Body;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};

/// As many games as the largest simulation.
const MAX_TRIES: u64 = 100_000;

/// Find games in which given things happen
///
/// Tries seeds in order until `count` games meet `expect`, so the same request
/// always gives the same scripts. Giving up is a 200 too. What cannot happen is refused.
#[utoipa::path(
    post, path = "/v1/searches", operation_id = "search", tag = "Replays",
    request_body = SearchRequest,
    responses((status = 200, description = "Scripts that meet `expect`.", body = Findings)),
    extensions(("x-errors" = json!(["rate_limited", "overloaded"])))
)]
pub async fn search(state: State, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    let search = Search::read(body.json()?, Some(MAX_TRIES))?;
    let shutdown = state.service.shutdown.clone();
    let findings = state.simulators.run(move |is_wanted| {
        search.run_while(|_| is_wanted() && !shutdown.is_cancelled()).ok_or_else(Problem::overloaded)
    });
    reply::ok(&findings.await?)
}
