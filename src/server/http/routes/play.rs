//! What players do at a table.

use actix_web::http::StatusCode;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::cards::{CardView, written};
use crate::game::Event;
use crate::json;
use crate::replay::Step;
use crate::server::http::extract::WithinLimit;
use crate::server::http::query::Query;
use crate::server::http::reply::{self, GameView, Reply};
use crate::server::http::write::{Language, WriteRequest};
use crate::server::live::{DrawRequest, Entry, GameId, JoinRequest};
use crate::server::service::{Request, Written};
use crate::table::Seat;
use crate::text::Entropy;

#[derive(Serialize, ToSchema)]
pub struct Drawn<'a> {
    /// The draw, and the events that followed it at once, such as dolls' draws.
    #[schema(value_type = Vec<Event>)]
    pub events: &'a [Entry],
    /// The cards turned, in order.
    #[schema(value_type = Vec<CardView>)]
    pub cards: Vec<&'static RawValue>,
    /// What each of those cards did.
    pub steps: Vec<Step>,
    pub game: GameView<'a>,
}

impl<'a> Drawn<'a> {
    pub fn new(events: &'a [Entry], steps: Vec<Step>, game: GameView<'a>) -> Self {
        Self { events, cards: steps.iter().map(|step| written(step.play.card)).collect(), steps, game }
    }
}

/// Draw a card
///
/// A guest's token draws for that guest's seat, and the host's for every other. Send `expected_version`, so that a
/// double click, or a click just after a time-out, cannot turn a second card.
#[utoipa::path(
    post, path = "/v1/games/{id}/draws", operation_id = "draw", tag = "Play",
    security(("token" = [])),
    params(Query<Language>),
    request_body = DrawRequest,
    responses((status = 200, description = "The card is turned, and on disk.", body = Drawn)),
    extensions(("x-errors" = json!(["not_started", "game_over", "game_interrupted", "version_conflict", "not_your_turn", "deck_empty", "idempotency_key_reused"])))
)]
pub async fn draw(id: GameId, write: WriteRequest<Language>) -> Reply {
    let written = write.send(id, Request::Draw(write.read()?)).await?;
    reply_to(
        &written,
        &Drawn::new(&written.entries, written.steps(write.query.lang), GameView::for_player(&written.snapshot)),
    )
}

#[derive(Serialize, ToSchema)]
pub struct Seated<'a> {
    #[schema(value_type = Seat)]
    pub seat: Option<Seat>,
    /// The guest's token, which draws for this seat until the guest leaves.
    pub token: &'a str,
    pub game: GameView<'a>,
}

/// Take an open seat
///
/// Works during play too, which is how a latecomer gets in. In a rematch, a guest sends their token of
/// the last game and needs no body; sent again, it gives the same seat and token.
#[utoipa::path(
    post, path = "/v1/games/{id}/join", operation_id = "join", tag = "Play",
    params(Query<Language>),
    request_body = JoinRequest,
    responses((status = 200, description = "The seat, and its token.", body = Seated)),
    extensions(("x-errors" = json!(["unauthorized", "game_over", "game_interrupted", "seat_taken", "table_full", "already_started", "idempotency_key_reused", "rate_limited"])))
)]
pub async fn join(_: WithinLimit, id: GameId, write: WriteRequest<Language>) -> Reply {
    let written = write.send(id, Request::Join(write.read()?)).await?;
    let token = written.token.as_deref().unwrap_or_default();
    reply_to(&written, &Seated { seat: written.seat, token, game: GameView::for_player(&written.snapshot) })
}

#[derive(Serialize, ToSchema)]
pub struct Changed<'a> {
    /// The request's event, and those that followed it at once, such as dolls' draws.
    #[schema(value_type = Vec<Event>)]
    pub events: &'a [Entry],
    pub game: GameView<'a>,
}

fn reply_to(written: &Written, body: &impl Serialize) -> Reply {
    reply::json(&mut reply::to_write(StatusCode::OK, written.is_repeated), body)
}

async fn change(id: GameId, write: &WriteRequest<Language>, request: Request) -> Reply {
    let written = write.send(id, request).await?;
    reply_to(&written, &Changed { events: &written.entries, game: GameView::for_player(&written.snapshot) })
}

json::input! {
    pub struct LeaveRequest {
        /// The seat that the host frees. A guest may leave it out.
        #[schema(value_type = Option<Seat>)]
        seat: Option<u32> = None,
        /// Free it only if the game is still at this version, so that nobody who has sat down since is put out.
        expected_version: Option<u32> = None,
    }
}

/// Give up or free a seat
///
/// A guest gives up their own seat, or the host frees one. That seat's token then stops working. In a rematch the host
/// releases a reserved seat this way too, which adds no event.
#[utoipa::path(
    post, path = "/v1/games/{id}/leave", operation_id = "leave", tag = "Play",
    security(("token" = [])),
    params(Query<Language>),
    request_body = LeaveRequest,
    responses((status = 200, description = "The seat is open again.", body = Changed)),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted", "version_conflict", "idempotency_key_reused"])))
)]
pub async fn leave(id: GameId, write: WriteRequest<Language>) -> Reply {
    let LeaveRequest { seat, expected_version } = write.read()?;
    change(id, &write, Request::Leave { seat, expected_version }).await
}

json::input! {
    pub struct StartRequest {
        /// Text that is mixed into a sealed game's seed.
        entropy: Option<Entropy> = None,
    }
}

/// Start a game
///
/// For the host. Seats may still be open; they play as dolls until someone joins.
#[utoipa::path(
    post, path = "/v1/games/{id}/start", operation_id = "start", tag = "Play",
    security(("token" = [])),
    params(Query<Language>),
    request_body = StartRequest,
    responses((status = 200, description = "Play has begun.", body = Changed)),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted", "already_started", "idempotency_key_reused"])))
)]
pub async fn start(id: GameId, write: WriteRequest<Language>) -> Reply {
    change(id, &write, Request::Start(write.read::<StartRequest>()?.entropy)).await
}

json::input! {
    /// Nothing: an empty body will do.
    pub struct AbandonRequest {}
}

/// Abandon a game
///
/// For the host. The game ends with no result, and its seed becomes public.
#[utoipa::path(
    post, path = "/v1/games/{id}/abandon", operation_id = "abandon", tag = "Play",
    security(("token" = [])),
    params(Query<Language>),
    request_body = AbandonRequest,
    responses((status = 200, description = "The game has ended.", body = Changed)),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted", "idempotency_key_reused"])))
)]
pub async fn abandon(id: GameId, write: WriteRequest<Language>) -> Reply {
    write.read::<AbandonRequest>()?;
    change(id, &write, Request::Abandon).await
}
