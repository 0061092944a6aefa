//! Standings over stored games.

use serde_json::json;

use crate::game::Secret;
use crate::json::{self, FromJson};
use crate::server::http::body::Body;
use crate::server::http::extract::WithinLimit;
use crate::server::http::problem::Problem;
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{State, sample, work};
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::{Error, Service};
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
    request_body(content = StandingsRequest, example = json!({"games": [sample::ID]})),
    responses((status = 200, description = "The standings.", body = Standings, example = json!(example_standings()))),
    extensions(("x-errors" = json!(["rate_limited", "store_unavailable"])))
)]
pub async fn add_up(state: State, client: Client, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    work::run(&client, async move || {
        let request = StandingsRequest::from_json(&body.json()?)?;
        Content::json(&standings_of(&state.service, request).await?)
    })
    .await
}

async fn standings_of(
    service: &Service,
    StandingsRequest { games, lang }: StandingsRequest,
) -> Result<Standings, Problem> {
    let mut scorebook = Scorebook::default();
    for given in games {
        let found = async { service.load(GameId::find(&given).ok_or(Error::NoSuchGame)?).await };
        match found.await {
            Ok(snapshot) => scorebook.enter(given, Ok(&snapshot.game)),
            Err(Error::NoSuchGame) => scorebook.enter(given, Err(SkipReason::NotFound)),
            Err(Error::Damaged(_)) => scorebook.enter(given, Err(SkipReason::Invalid)),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(scorebook.standings(lang))
}

fn example_standings() -> Standings {
    let dolls = ["Aki", "Ben", "Chie"].map(|name| json!({"name": name, "role": "doll"}));
    let played = sample::create(sample::ID, json!({"players": dolls}), Secret([3; 32]));
    let mut scorebook = Scorebook::default();
    scorebook.enter(sample::ID.into(), Ok(&played.game));
    scorebook.standings(Lang::En)
}
