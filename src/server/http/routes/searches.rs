//! Searches for seeds.

use serde_json::{Value, json};

use super::simulations::{MAX_GAMES, check_size, most_games};
use crate::search::request::SearchRequest;
use crate::search::{Findings, Search};
use crate::server::http::body::Body;
use crate::server::http::problem::Problem;
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{State, sample, work};
use crate::server::limits::Client;

/// Find games in which given things happen
///
/// Tries seeds in order until `count` games meet `expect`, so the same request always gives the same scripts. The reply
/// is a 200 even if no game is found. An impossible `expect`, such as two Tengu in one game, is refused.
#[utoipa::path(
    post, path = "/v1/searches", operation_id = "search", tag = "Replays",
    request_body(content = SearchRequest, example = json!(example_search())),
    responses((status = 200, description = "Scripts that meet `expect`.",
        body = Findings, example = json!(example_findings()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn search(state: State, client: Client, _: NoQuery, body: Body) -> Reply {
    work::simulate(&client, &state.service.shutdown, move |stop| {
        let findings = read_search(body.json()?)?.run_while(|_| !stop.is_cancelled());
        Content::json(&findings.ok_or_else(Problem::overloaded)?)
    })
    .await
}

fn read_search(body: Value) -> Result<Search, Problem> {
    let is_given = !body["tries"].is_null();
    let mut search = Search::read(body, Some(MAX_GAMES))?;
    let most = most_games(&search.seating, search.conditions.len() * search.seating.len());
    if is_given {
        check_size(search.tries, most).map_err(|mistake| mistake.at("tries"))?;
    }
    search.tries = search.tries.min(most);
    Ok(search)
}

fn example_search() -> Value {
    json!({"players": 3, "expect": {"cards": {"1": "semimaru"}, "largest_pot": {"min": 30}}})
}

fn example_findings() -> Findings {
    Search::read(example_search(), None).expect(sample::SOUND).run()
}
