//! Asking for a rematch, and waiting for one.

use std::time::Duration;

use actix_web::HttpRequest;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::games::{CreatedGame, created};
use crate::game::Secret;
use crate::json::{self, Within};
use crate::server::http::State;
use crate::server::http::extract::{GameInPath, Reader, WithinLimit};
use crate::server::http::idempotency_key::{PlainKey, Secrecy};
use crate::server::http::problem::Problem;
use crate::server::http::query::Query;
use crate::server::http::reply::{self, Reply};
use crate::server::http::sample::{self, GAME, KEYS};
use crate::server::http::write::{Language, Write};
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::Series;

json::input! {
    /// An empty body will do.
    pub struct RematchRequest {
        /// Other people, as for a new game. No seat is then reserved, and the lot picks who is first. The ended game
        /// must be unlisted.
        #[schema(value_type = Option<crate::game::Players>)]
        players: Option<Value> = None => |players| Ok(Some(players.clone())),
    }
}

/// Play again
///
/// For the host of an ended or interrupted game. The new game has the same seats, rules, options and choice of first
/// player, and a new sealed deal. Each guest's seat is reserved for their old token, unless the game was interrupted. Asking again gives
/// the same game and token. With `players`, the table goes on with other people.
#[utoipa::path(
    post, path = "/v1/games/{id}/rematch", operation_id = "rematch", tag = "Play",
    security(("token" = [])),
    params(GameInPath, PlainKey, Query<Language>),
    request_body(content = RematchRequest, example = json!({})),
    responses((status = 201, description = "The new game, and its host's token.",
        body = CreatedGame,
        headers(("Location" = String, description = "The new game's path.")),
        example = json!(example_rematch()))),
    extensions(("x-errors" = json!(["forbidden", "not_ended", "rematch_exists", "rate_limited"])))
)]
pub async fn create(
    state: State,
    request: HttpRequest,
    _: WithinLimit,
    id: GameId,
    Write(rematch, sender): Write<RematchRequest, Language>,
) -> Reply {
    let attempt = sender.attempt(Secrecy::Plain)?;
    let written = state.service.rematch(&sender.client, id, rematch.players, sender.token(), attempt).await;
    created(&request, &written.map_err(|error| Problem::in_lang(error, sender.query.lang))?)
}

#[derive(Serialize, ToSchema)]
pub struct RematchLink {
    /// Null if there is none yet.
    #[schema(required)]
    pub rematch: Option<GameId>,
}

json::input! {
    pub struct Patience {
        /// Seconds to wait if there is no rematch yet.
        wait: Within<0, 60> = Within::LEAST,
    }
}

/// Read or wait for a game's rematch
///
/// Unless the game is listed, it takes a token of the game, or an older one that has a seat reserved in it.
#[utoipa::path(
    get, path = "/v1/games/{id}/rematch", operation_id = "getRematch", tag = "Watching",
    params(GameInPath, Query<Patience>),
    responses((status = 200, description = "The id of the next game, if there is one.",
        body = RematchLink, example = json!({"rematch": sample::REMATCH_ID}))),
    extensions(("x-errors" = json!(["unauthorized"])))
)]
pub async fn wait(state: State, client: Client, reader: Reader, id: GameId, Query(query): Query<Patience>) -> Reply {
    let mut watcher = state.service.watch(id, 0, client);
    let patience = Duration::from_secs(query.wait.get() as u64);
    reply::ok(&RematchLink { rematch: watcher.rematch(patience, |game| reader.may_know_rematch(game)).await? })
}

fn example_rematch() -> Value {
    let next = sample::create(sample::REMATCH_ID, sample::table_with_a_guest(), Secret([4; 32]));
    let series = Series::default().next(sample::read(sample::ID.into()), &GAME.drew.game);
    json::tree(&CreatedGame {
        game: sample::view(&next).in_series(&series, &next.game),
        token: &KEYS.token(next.game.head),
    })
}
