//! Creating, finding and erasing games.

use actix_web::http::header::{self, EntityTag};
use actix_web::{HttpRequest, HttpResponse};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::Status;
use crate::json::{self, Within};
use crate::server::http::State;
use crate::server::http::extract::{Admin, Creator, NoQuery, Viewer, WithinLimit};
use crate::server::http::query::{Nothing, Query};
use crate::server::http::reply::{self, GameView, Reply};
use crate::server::http::write::Write;
use crate::server::live::{GameId, NewGame};
use crate::server::service::{Cursor, Search, Written};
use crate::text::Seed;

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
pub async fn create(state: State, _: WithinLimit, _: Creator, write: Write) -> Reply {
    created(&state.service.create(write.read::<NewGame>()?.into_setup()?, write.attempt(true)?).await?)
}

pub fn created(written: &Written) -> Reply {
    let location = (header::LOCATION, format!("/v1/games/{}", written.snapshot.id()));
    let created =
        CreatedGame { game: GameView::of(&written.snapshot), token: written.token.as_deref().unwrap_or_default() };
    reply::json(HttpResponse::Created().insert_header(location), &created)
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
    }
}

/// List games
///
/// Newest first. Unlisted games show only to the admin token, except that a sealed game matches
/// its `seed` once it has ended. A wrong admin token is refused. A game's token or the create token counts as none.
#[utoipa::path(
    get, path = "/v1/games", operation_id = "listGames", tag = "Games",
    params(Query<GameFilter>),
    responses((status = 200, description = "A page of games.", body = GamePage)),
    extensions(("x-errors" = json!(["unauthorized", "store_unavailable"])))
)]
pub async fn list(state: State, viewer: Viewer, Query(filter): Query<GameFilter>) -> Reply {
    let GameFilter { seed, status, limit, cursor } = filter;
    let search = Search { seed, status, limit: limit.map_or(20, Within::get), cursor, with_unlisted: viewer.is_admin };
    let (games, next) = state.service.list(search).await?;
    reply::ok(&GamePage {
        games: games.iter().map(|game| GameView::of(game)).collect(),
        next: next.map(|next| next.to_string()),
        includes_unlisted: viewer.is_admin,
    })
}

/// Read a game
#[utoipa::path(
    get, path = "/v1/games/{id}", operation_id = "getGame", tag = "Games",
    params(("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier reply.")),
    responses(
        (status = 200, description = "The game.", body = GameView, headers(("ETag" = String, description = "Changes with the game."))),
        (status = 304, description = "The game has not changed."),
    )
)]
pub async fn get(state: State, request: HttpRequest, id: GameId, _: NoQuery) -> Reply {
    let snapshot = state.service.game(id).await?;
    // A restart can move the deadline, and a rematch change the series, with no new event.
    let deadline = snapshot.deadline.map(|deadline| format!("-{}", deadline.millis())).unwrap_or_default();
    let tag = EntityTag::new_strong(format!("{}-{}{deadline}", snapshot.game.head, snapshot.series.revision));
    reply::tagged(&request, tag, &GameView::of(&snapshot))
}

/// Erase a game
///
/// Takes the admin token. The game's log, index entries and idempotency keys all go.
#[utoipa::path(
    delete, path = "/v1/games/{id}", operation_id = "deleteGame", tag = "Operations",
    security(("token" = [])),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!(["malformed_json", "too_large", "idempotency_key_reused"])))
)]
pub async fn delete(state: State, _: Admin, id: GameId, write: Write) -> Reply {
    write.read::<Nothing>()?;
    state.service.delete(id, write.attempt(false)?).await?;
    Ok(HttpResponse::NoContent().finish())
}
