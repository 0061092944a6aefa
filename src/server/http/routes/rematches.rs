//! Asking for a rematch, and waiting for one.

use std::time::Duration;

use actix_web::HttpRequest;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::games::{CreatedGame, created};
use crate::json::{self, Within};
use crate::server::http::extract::{Reader, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::query::Query;
use crate::server::http::reply::{self, Reply};
use crate::server::http::write::{Language, WriteRequest};
use crate::server::http::{State, clients};
use crate::server::live::GameId;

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
    params(Query<Language>),
    request_body = RematchRequest,
    responses((status = 201, description = "The new game, and its host's token.", body = CreatedGame,
        headers(("Location" = String, description = "The new game's path.")))),
    extensions(("x-errors" = json!(["forbidden", "not_ended", "rematch_exists", "idempotency_key_reused", "rate_limited"])))
)]
pub async fn create(
    state: State,
    request: HttpRequest,
    _: WithinLimit,
    id: GameId,
    write: WriteRequest<Language>,
) -> Reply {
    let RematchRequest { players } = write.read()?;
    let written = state.service.rematch(id, players, write.token(), write.attempt(false)?).await;
    created(&request, &written.map_err(|error| Problem::in_lang(error, write.query.lang))?)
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
    params(Query<Patience>),
    responses((status = 200, description = "The id of the next game, if there is one.", body = RematchLink)),
    extensions(("x-errors" = json!(["unauthorized"])))
)]
pub async fn wait(
    state: State,
    request: HttpRequest,
    reader: Reader,
    id: GameId,
    Query(query): Query<Patience>,
) -> Reply {
    let (mut watcher, patience) =
        (state.service.watch(id, 0, clients::of(&request)), Duration::from_secs(query.wait.get() as u64));
    reply::ok(&RematchLink { rematch: watcher.rematch(patience, |game| reader.may_know_rematch(game)).await? })
}
