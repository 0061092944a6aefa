//! Creating, finding and erasing games.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::Status;
use crate::json::{self, Mistake, Within};
use crate::server::http::extract::{Admin, Creator, NoQuery, Reader, Viewer, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::query::{Nothing, Query};
use crate::server::http::reply::{self, GameView, Reply};
use crate::server::http::write::WriteRequest;
use crate::server::http::{State, clients, public};
use crate::server::live::{GameId, NewGame};
use crate::server::service::{Cursor, ListQuery, Written};
use crate::text::{Name, Seed};

/// What a game with a time limit may cost later, when the server plays it out for players who have left.
const WORK_OF_TIME_OUTS: Duration = Duration::from_millis(100);

#[derive(Serialize, ToSchema)]
pub struct CreatedGame<'a> {
    pub game: GameView<'a>,
    /// The host's token. Keep it: no route looks it up later.
    pub token: &'a str,
}

/// Create a game
///
/// Without a seed the game is sealed: nobody can work out its cards until it ends. With
/// `auto_start` it starts as soon as no seat is open. A server with `--create-token` needs that token.
#[utoipa::path(
    post, path = "/v1/games", operation_id = "createGame", tag = "Games",
    request_body = NewGame,
    responses((status = 201, description = "The game, and the host's token.", body = CreatedGame,
        headers(("Location" = String, description = "The game's path.")))),
    extensions(("x-errors" = json!(["unauthorized", "idempotency_key_reused", "rate_limited", "store_unavailable"])))
)]
pub async fn create(state: State, request: HttpRequest, _: WithinLimit, _: Creator, write: WriteRequest) -> Reply {
    clients::check_work(&request)?;
    created(&request, &state.service.create(write.read::<NewGame>()?.into_setup()?, write.attempt(true)?).await?)
}

pub fn created(request: &HttpRequest, written: &Written) -> Reply {
    if written.snapshot.game.created.turn_seconds.is_some() && !written.is_repeated {
        clients::of(request).spend(WORK_OF_TIME_OUTS);
    }
    let location = (header::LOCATION, format!("{}/v1/games/{}", public::prefix(request), written.snapshot.id()));
    let created = CreatedGame {
        game: GameView::for_player(&written.snapshot),
        token: written.token.as_deref().unwrap_or_default(),
    };
    reply::json(reply::to_write(StatusCode::CREATED, written.is_repeated).insert_header(location), &created)
}

#[derive(Serialize, ToSchema)]
pub struct GamePage<'a> {
    pub games: Vec<GameView<'a>>,
    /// The `cursor` of the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
    /// Whether the request had the admin token, so that no game is hidden.
    pub includes_unlisted: bool,
}

json::input! {
    pub struct GameFilter {
        /// Only games with this seed.
        #[schema(value_type = Option<String>, min_length = 1, max_length = 256, example = "new-year")]
        seed: Option<Seed> = None,
        /// Only games with this status.
        status: Option<Status> = None,
        /// Games on a page; 20 if left out.
        limit: Option<Within<1, 100>> = None,
        /// The `next` of the page before.
        #[schema(value_type = Option<String>)]
        cursor: Option<Cursor> = None,
        /// With `seed`, only games that had a player of this name. Case, width and spaces do not count.
        #[schema(value_type = Option<String>, min_length = 1, example = "Aki")]
        player: Option<Name> = None => |name| Name::given(name).map(Some),
    }
    then Self::check
}

impl GameFilter {
    fn check(self) -> Result<Self, Mistake> {
        if self.player.is_some() && self.seed.is_none() {
            return Err(Mistake::new("this narrows a search by seed; add the seed").at("player"));
        }
        Ok(self)
    }
}

/// List games
///
/// The newest games come first. Only the admin token sees every unlisted game. Anyone can use `seed` to find a sealed
/// game that has ended. A chosen seed can be guessed, so a game that is unlisted only because it has names is found by
/// `seed` and `player` together. A wrong admin token is refused, and any other token is ignored.
#[utoipa::path(
    get, path = "/v1/games", operation_id = "listGames", tag = "Games",
    params(Query<GameFilter>),
    responses((status = 200, description = "A page of games.", body = GamePage)),
    extensions(("x-errors" = json!(["unauthorized", "store_unavailable"])))
)]
pub async fn list(state: State, viewer: Viewer, reader: Reader, Query(filter): Query<GameFilter>) -> Reply {
    let GameFilter { seed, status, limit, cursor, player } = filter;
    let query = ListQuery {
        seed,
        player,
        status,
        limit: limit.map_or(20, Within::get),
        cursor,
        with_unlisted: viewer.is_admin,
    };
    let (games, next) = state.service.list(query).await?;
    reply::ok(&GamePage {
        games: games.iter().map(|game| reader.view(game)).collect(),
        next: next.map(|next| next.to_string()),
        includes_unlisted: viewer.is_admin,
    })
}

/// Read a game
///
/// It takes no token, but with one it shows an unlisted game's `rematch`.
#[utoipa::path(
    get, path = "/v1/games/{id}", operation_id = "getGame", tag = "Games",
    params(("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier reply.")),
    responses(
        (status = 200, description = "The game.", body = GameView, headers(("ETag" = String, description = "Changes with the game."))),
        (status = 304, description = "The game has not changed."),
    )
)]
pub async fn get(state: State, request: HttpRequest, reader: Reader, id: GameId, _: NoQuery) -> Reply {
    let snapshot = state.service.game(id).await?;
    // A restart can move the deadline, and a rematch change the series, with no new event.
    let deadline = snapshot.deadline.map(|deadline| format!("-{}", deadline.millis())).unwrap_or_default();
    let (view, revision) = (reader.view(&snapshot), snapshot.series.revision);
    let shows_rematch = if view.rematch.is_some() { "r" } else { "" };
    let interrupted = if snapshot.series.is_interrupted { "i" } else { "" };
    let tag = format!("{}-{revision}{shows_rematch}{interrupted}{deadline}", snapshot.game.head);
    reply::tagged(&request, EntityTag::new_strong(tag), &view)
}

/// Erase a game
///
/// Needs the admin token. It erases the game's log and idempotency keys, and removes the game from every list.
#[utoipa::path(
    delete, path = "/v1/games/{id}", operation_id = "deleteGame", tag = "Operations",
    security(("token" = [])),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!(["malformed_json", "too_large", "idempotency_key_reused"])))
)]
pub async fn delete(state: State, _: Admin, id: GameId, write: WriteRequest) -> Reply {
    write.read::<Nothing>()?;
    let is_repeated = state.service.delete(id, write.attempt(false)?).await.map_err(Problem::for_operator)?;
    Ok(reply::to_write(StatusCode::NO_CONTENT, is_repeated).finish())
}
