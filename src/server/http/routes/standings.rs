//! Standings over stored games.

use crate::json::{self, FromJson};
use crate::server::http::State;
use crate::server::http::body::Body;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::reply::{self, Reply};
use crate::server::live::GameId;
use crate::server::service::Error;
use crate::server::standings::{Scorebook, SkipReason, Standings};
use crate::text::Lang;

const MAX_GAMES: usize = 1000;

json::input! {
    pub struct StandingsRequest {
        /// The games' ids, or links to them.
        #[schema(max_items = 1000)]
        games: Vec<String> => |games| json::list(games, MAX_GAMES, String::from_json),
        /// For the words that tell equal names apart; `en` if left out.
        lang: Lang = Lang::default(),
    }
}

/// Add up games for each person
///
/// Only finished games count, and each only once. The others are listed with the reason.
#[utoipa::path(
    post, path = "/v1/standings", operation_id = "getStandings", tag = "Games",
    request_body = StandingsRequest,
    responses((status = 200, description = "The standings.", body = Standings)),
    extensions(("x-errors" = json!(["rate_limited", "store_unavailable"])))
)]
pub async fn add_up(state: State, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    let StandingsRequest { games, lang } = StandingsRequest::from_json(&body.json()?)?;
    let mut scorebook = Scorebook::default();
    for given in games {
        let found = async { state.service.game(GameId::find(&given).ok_or(Error::NoSuchGame)?).await };
        match found.await {
            Ok(snapshot) => scorebook.enter(given, Ok(&snapshot.game)),
            Err(Error::NoSuchGame) => scorebook.enter(given, Err(SkipReason::NotFound)),
            Err(Error::Damaged(_)) => scorebook.enter(given, Err(SkipReason::Invalid)),
            Err(error) => return Err(error.into()),
        }
    }
    reply::ok(&scorebook.standings(lang))
}
