//! What players do at a table.

use actix_web::http::StatusCode;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::cards::{CardView, written};
use super::games::{BEARER, GAME_ID};
use crate::game::Event;
use crate::json;
use crate::replay::Step;
use crate::server::http::extract::{GameInPath, WithinLimit};
use crate::server::http::idempotency_key::{PlainKey, SecretKey};
use crate::server::http::problem::Problem;
use crate::server::http::query::Query;
use crate::server::http::reply::{self, Content, GameView, Reply};
use crate::server::http::sample::{self, GAME, KEYS};
use crate::server::http::write::{Language, Sender, Write};
use crate::server::limits::{Queue, SMALL_BYTES};
use crate::server::live::{Decision, DrawRequest, Entry, GameId, JoinRequest, MOST_JOIN_BYTES};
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
    params(GameInPath, PlainKey, Query<Language>),
    request_body(content = DrawRequest, example = json!({"deck": 2})),
    responses((status = 200, description = "The card is turned, and on disk.",
        body = Drawn, example = json!(example_of_draw()))),
    extensions(("x-errors" = json!(["not_started", "game_over", "game_interrupted", "version_conflict", "not_your_turn", "deck_empty"])))
)]
pub async fn draw(id: GameId, Write(draw, sender): Write<DrawRequest, Language>) -> Reply {
    let (written, lang) = (sender.send(id, Request::Draw(draw)).await?, sender.query.lang);
    reply_to(written, move |written| {
        Content::json(&Drawn::new(&written.entries, written.steps(lang), GameView::for_player(&written.snapshot)))
    })
    .await
}

/// The write has landed, so a long reply is made on the queue for play without waiting for a turn, which can be refused.
async fn reply_to(written: Written, make: impl FnOnce(&Written) -> Result<Content, Problem> + Send + 'static) -> Reply {
    let mut response = reply::to_write(StatusCode::OK, written.is_repeated);
    let content = if Entry::size(&written.entries) <= SMALL_BYTES {
        make(&written)
    } else {
        Queue::Play.run(async move || make(&written)).await
    };
    Ok(content?.reply(&mut response))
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
/// any earlier game and needs no body; sent again, it gives the same seat and token.
#[utoipa::path(
    post, path = "/v1/games/{id}/join", operation_id = "join", tag = "Play",
    params(GameInPath, SecretKey, Query<Language>),
    request_body(content = JoinRequest, example = json!({"name": "Chie"})),
    responses((status = 200, description = "The seat, and its token.",
        body = Seated,
        links(
            ("draw" = (operation_id = "draw", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
            ("leave" = (operation_id = "leave", parameters(("id" = GAME_ID), ("header.Authorization" = BEARER)))),
        ),
        example = json!(example_of_join())
    )),
    extensions(("x-errors" = json!(["unauthorized", "game_over", "game_interrupted", "seat_taken", "table_full", "already_started", "rate_limited"])))
)]
pub async fn join(_: WithinLimit, id: GameId, Write(join, sender): Write<JoinRequest, Language>) -> Reply {
    sender.client.count_storage(MOST_JOIN_BYTES)?;
    reply_to(sender.send(id, Request::Join(join)).await?, |written| {
        let token = written.token.as_deref().unwrap_or_default();
        Content::json(&Seated { seat: written.seat, token, game: GameView::for_player(&written.snapshot) })
    })
    .await
}

#[derive(Serialize, ToSchema)]
pub struct Changed<'a> {
    /// The request's event, and those that followed it at once, such as dolls' draws.
    #[schema(value_type = Vec<Event>)]
    pub events: &'a [Entry],
    pub game: GameView<'a>,
}

async fn change(id: GameId, sender: &Sender<Language>, request: Request) -> Reply {
    reply_to(sender.send(id, request).await?, |written| {
        Content::json(&Changed { events: &written.entries, game: GameView::for_player(&written.snapshot) })
    })
    .await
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
    params(GameInPath, PlainKey, Query<Language>),
    request_body(content = LeaveRequest, example = json!({"seat": 2})),
    responses((status = 200, description = "The seat is open again.",
        body = Changed, example = json!(example_of(&GAME.left)))),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted", "version_conflict"])))
)]
pub async fn leave(id: GameId, Write(leave, sender): Write<LeaveRequest, Language>) -> Reply {
    let LeaveRequest { seat, expected_version } = leave;
    change(id, &sender, Request::Leave { seat, expected_version }).await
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
    params(GameInPath, PlainKey, Query<Language>),
    request_body(content = StartRequest, example = json!({"entropy": "plum"})),
    responses((status = 200, description = "Play has begun.",
        body = Changed, example = json!(example_of(&GAME.started)))),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted", "already_started"])))
)]
pub async fn start(id: GameId, Write(start, sender): Write<StartRequest, Language>) -> Reply {
    change(id, &sender, Request::Start(start.entropy)).await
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
    params(GameInPath, PlainKey, Query<Language>),
    request_body(content = AbandonRequest, example = json!({})),
    responses((status = 200, description = "The game has ended.",
        body = Changed, example = json!(example_of(&GAME.abandoned)))),
    extensions(("x-errors" = json!(["forbidden", "game_over", "game_interrupted"])))
)]
pub async fn abandon(id: GameId, Write(_, sender): Write<AbandonRequest, Language>) -> Reply {
    change(id, &sender, Request::Abandon).await
}

fn example_of_draw() -> Drawn<'static> {
    Drawn::new(&GAME.drew.entries, GAME.replay().steps, sample::view(&GAME.drew))
}

fn example_of_join() -> serde_json::Value {
    json::tree(&Seated {
        seat: Seat::new(2),
        token: &KEYS.token(GAME.joined.game.head),
        game: sample::view(&GAME.joined),
    })
}

fn example_of(write: &Decision) -> Changed<'_> {
    Changed { events: &write.entries, game: sample::view(write) }
}
