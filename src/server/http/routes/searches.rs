//! Searches for seeds.

use super::simulations::{MAX_GAMES, check_size, goes_on, most_games};
use crate::search::request::SearchRequest;
use crate::search::{Findings, Search};
use crate::server::http::State;
use crate::server::http::body::Body;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};

/// Find games in which given things happen
///
/// Tries seeds in order until `count` games meet `expect`, so the same request always gives the same scripts. The reply
/// is a 200 even if no game is found. An impossible `expect`, such as two Tengu in one game, is refused.
#[utoipa::path(
    post, path = "/v1/searches", operation_id = "search", tag = "Replays",
    request_body = SearchRequest,
    responses((status = 200, description = "Scripts that meet `expect`.", body = Findings)),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn search(state: State, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    let body = body.json()?;
    let is_given = !body["tries"].is_null();
    let mut search = Search::read(body, Some(MAX_GAMES))?;
    let most = most_games(&search.seating, search.conditions.len() * search.seating.len());
    if is_given {
        check_size(search.tries, most).map_err(|mistake| mistake.at("tries"))?;
    }
    search.tries = search.tries.min(most);
    reply::ok(&search.run_while(|_| goes_on(&state)).ok_or_else(Problem::overloaded)?)
}
