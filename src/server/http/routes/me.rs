//! Telling the bearer of a token who they are.

use std::time::Duration;

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;

use crate::json::{self, Within};
use crate::server::http::State;
use crate::server::http::extract::{GameInPath, bearer};
use crate::server::http::query::Query;
use crate::server::http::reply::{self, GameView, Reply};
use crate::server::http::sample::{self, GAME, KEYS};
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::{Error, Place, Reason};
use crate::table::Seat;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PartRole {
    Host,
    Guest,
    Reserved,
    None,
}

/// A person's part in a series of games.
#[derive(Serialize, ToSchema)]
#[schema(as = Part)]
struct PartView<'a> {
    /// The newest game of the series that they may know of. If it still has a `rematch` and they have a part in it,
    /// the series is too long for one request: ask again there with `token`.
    game: GameView<'a>,
    role: PartRole,
    /// Null for `host` and `none`.
    #[schema(required)]
    seat: Option<Seat>,
    /// Null unless the role is `none`.
    #[schema(required)]
    reason: Option<Reason>,
    /// Their token for `game`, or the one that claims their reserved seat. Null for `none`.
    #[schema(required)]
    token: Option<String>,
    /// For the next request that waits. It changes with the game's id or status, the role or the seat.
    tag: String,
}

json::input! {
    pub struct Awaited {
        /// Seconds to wait for a change.
        wait: Within<0, 60> = Within::LEAST,
        /// The `tag` of the last reply, so that no change between two requests is missed.
        tag: Option<String> = None,
    }
}

/// Find your part in a series
///
/// It takes a token of this game or of an earlier one, and follows that person through the rematches.
#[utoipa::path(
    get, path = "/v1/games/{id}/me", operation_id = "getPart", tag = "Watching",
    security(("token" = [])),
    params(GameInPath, Query<Awaited>),
    responses((status = 200, description = "The newest game, and who you are in it.", body = PartView,
        example = json!(example())))
)]
pub async fn get(
    state: State,
    request: HttpRequest,
    client: Client,
    id: GameId,
    Query(awaited): Query<Awaited>,
) -> Reply {
    let token = bearer(&request).ok_or(Error::NoToken)?.to_owned();
    let patience = Duration::from_secs(awaited.wait.get() as u64);
    let part = state.service.part(&client, id, token, awaited.tag, patience).await?;
    let (role, seat, reason) = match part.place {
        Place::Host { .. } => (PartRole::Host, None, None),
        Place::Guest { seat, .. } => (PartRole::Guest, Some(seat), None),
        Place::Reserved { seat, .. } => (PartRole::Reserved, Some(seat), None),
        Place::Out(reason) => (PartRole::None, None, Some(reason)),
    };
    let mut game = GameView::for_player(&part.snapshot);
    if reason.is_some() && !part.snapshot.listed {
        game.rematch = None;
    }
    let token = part.grant().map(|grant| state.service.keys().token(grant));
    reply::ok(&PartView { game, role, seat, reason, token, tag: part.tag() })
}

fn example() -> PartView<'static> {
    PartView {
        game: sample::view(&GAME.drew),
        role: PartRole::Guest,
        seat: Seat::new(2),
        reason: None,
        token: Some(KEYS.token(GAME.joined.game.head)),
        tag: format!("{}-playing-guest2", sample::ID),
    }
}
