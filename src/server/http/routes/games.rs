//! Creating, finding and erasing games.

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::game::{Secret, Status};
use crate::json::{self, Mistake, Within};
use crate::server::http::extract::{Admin, Creator, GameInPath, Reader, Viewer, WithinLimit};
use crate::server::http::idempotency_key::{PlainKey, Secrecy, SecretKey};
use crate::server::http::problem::Problem;
use crate::server::http::query::{NoQuery, Nothing, Query};
use crate::server::http::reply::{self, Content, GameView, Reply};
use crate::server::http::sample::{self, GAME, KEYS};
use crate::server::http::write::Write;
use crate::server::http::{State, public, work};
use crate::server::limits::Client;
use crate::server::live::{GameId, NewGame};
use crate::server::service::{Cursor, ListQuery, Written};
use crate::text::{Name, Seed};

/// How a link in the OpenAPI document takes the id and the token from a reply.
pub const GAME_ID: &str = "$response.body#/game/id";
pub const BEARER: &str = "Bearer {$response.body#/token}";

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
    params(SecretKey),
    request_body(content = NewGame, example = json!(example_game())),
    responses((status = 201, description = "The game, and the host's token.",
        body = CreatedGame,
        headers(("Location" = String, description = "The game's path.")),
        links(
            ("start" = (operation_id = "start", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("draw" = (operation_id = "draw", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("leave" = (operation_id = "leave", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("abandon" = (operation_id = "abandon", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("rematch" = (operation_id = "rematch", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("getPart" = (operation_id = "getPart", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("join" = (operation_id = "join", parameters(("id" = GAME_ID)))),
            ("getGame" = (operation_id = "getGame", parameters(("id" = GAME_ID)))),
            ("getEvents" = (operation_id = "getEvents", parameters(("id" = GAME_ID)))),
            ("streamEvents" = (operation_id = "streamEvents", parameters(("id" = GAME_ID)))),
            ("getRematch" = (operation_id = "getRematch", parameters(("id" = GAME_ID)))),
            ("getReplay" = (operation_id = "getReplay", parameters(("id" = GAME_ID)))),
            ("getTranscript" = (operation_id = "getTranscript", parameters(("id" = GAME_ID)))),
            ("getRecord" = (operation_id = "getRecord", parameters(("id" = GAME_ID)))),
            ("auditGame" = (operation_id = "auditGame", parameters(("id" = GAME_ID)))),
        ),
        example = json!(example_of_creation())
    )),
    extensions(("x-errors" = json!(["unauthorized", "rate_limited", "store_unavailable"])))
)]
pub async fn create(
    state: State,
    request: HttpRequest,
    _: WithinLimit,
    _: Creator,
    Write(game, sender): Write<NewGame>,
) -> Reply {
    let written = state.service.create(&sender.client, game.into_setup()?, sender.attempt(Secrecy::Secret)?).await?;
    created(&request, &written)
}

pub fn created(request: &HttpRequest, written: &Written) -> Reply {
    let location = (header::LOCATION, format!("{}/v1/games/{}", public::prefix(request), written.snapshot.id()));
    let created = CreatedGame {
        game: GameView::for_player(&written.snapshot),
        token: written.token.as_deref().unwrap_or_default(),
    };
    Ok(Content::json(&created)?
        .reply(reply::to_write(StatusCode::CREATED, written.is_repeated).insert_header(location)))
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
    responses((status = 200, description = "A page of games.", body = GamePage, example = json!(example_page()))),
    extensions(("x-errors" = json!(["unauthorized", "store_unavailable", "rate_limited"])))
)]
pub async fn list(
    state: State,
    client: Client,
    viewer: Viewer,
    reader: Reader,
    Query(filter): Query<GameFilter>,
) -> Reply {
    let GameFilter { seed, status, limit, cursor, player } = filter;
    let query = ListQuery {
        seed,
        player,
        status,
        limit: limit.map_or(20, Within::get),
        cursor,
        with_unlisted: viewer.is_admin,
    };
    work::run(&client, async move || {
        let (games, next) = state.service.list(query).await?;
        Content::json(&GamePage {
            games: games.iter().map(|game| reader.view(game)).collect(),
            next: next.map(|next| next.to_string()),
            includes_unlisted: viewer.is_admin,
        })
    })
    .await
}

/// Read a game
///
/// It takes no token, but with one it shows an unlisted game's `rematch`.
#[utoipa::path(
    get, path = "/v1/games/{id}", operation_id = "getGame", tag = "Games",
    params(
        GameInPath,
        ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier reply."),
    ),
    responses(
        (status = 200, description = "The game.", body = GameView,
            headers(("ETag" = String, description = "Changes with the game.")),
            example = json!(sample::view(&GAME.drew))),
        (status = 304, description = "The game has not changed."),
    )
)]
pub async fn get(state: State, request: HttpRequest, client: Client, reader: Reader, id: GameId, _: NoQuery) -> Reply {
    let snapshot = state.service.game(&client, id).await?;
    // A restart can move the deadline, and a rematch change the series, with no new event.
    let deadline = snapshot.deadline.map(|deadline| format!("-{}", deadline.millis())).unwrap_or_default();
    let (view, revision) = (reader.view(&snapshot), snapshot.series.revision);
    let shows_rematch = if view.rematch.is_some() { "r" } else { "" };
    let interrupted = if snapshot.series.is_interrupted { "i" } else { "" };
    let tag = format!("{}-{revision}{shows_rematch}{interrupted}{deadline}", snapshot.game.head);
    Ok(reply::tagged(&request, EntityTag::new_strong(tag), Content::json(&view)?))
}

/// Erase a game
///
/// Needs the admin token. It erases the game's log and idempotency keys, and removes the game from every list.
#[utoipa::path(
    delete, path = "/v1/games/{id}", operation_id = "deleteGame", tag = "Operations",
    security(("token" = [])),
    params(GameInPath, PlainKey),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!(["malformed_json", "too_large", "rate_limited"])))
)]
pub async fn delete(state: State, _: Admin, id: GameId, Write(_, sender): Write<Nothing>) -> Reply {
    let deleted = state.service.delete(&sender.client, id, sender.attempt(Secrecy::Plain)?).await;
    let is_repeated = deleted.map_err(Problem::for_operator)?;
    Ok(reply::to_write(StatusCode::NO_CONTENT, is_repeated).finish())
}

fn example_game() -> Value {
    json!({"players": ["Aki", "Ben", "Chie"]})
}

fn example_of_creation() -> Value {
    let created = sample::create(sample::ID, example_game(), Secret([3; 32]));
    json!(CreatedGame { game: sample::view(&created), token: &KEYS.token(created.entries[0].hash) })
}

fn example_page() -> GamePage<'static> {
    GamePage { games: vec![sample::view(&GAME.drew)], next: None, includes_unlisted: false }
}
