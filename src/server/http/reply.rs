//! The shapes that several routes reply with.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag, HeaderName, HeaderValue, IfNoneMatch};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use utoipa::ToSchema;

use super::problem::Problem;
use crate::game::event::TurnSeconds;
use crate::game::{Chair, Event, Game, Hash, Signature, Status};
use crate::server::live::{Entry, GameId};
use crate::server::service::{Series, Snapshot};
use crate::table::{Outcome, Seat, Table, TableView};
use crate::text::{Name, Seed};
use crate::time::Timestamp;

pub const REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
/// A cache may keep the reply, but must ask each time whether it still holds.
pub const REVALIDATE: &str = "no-cache";

pub type Reply = Result<HttpResponse, Problem>;

pub fn ok(body: &impl Serialize) -> Reply {
    json(&mut HttpResponse::build(StatusCode::OK), body)
}

pub fn json(response: &mut HttpResponseBuilder, body: &impl Serialize) -> Reply {
    Ok(of_json(response, to_bytes(body)?))
}

pub fn of_json(response: &mut HttpResponseBuilder, bytes: Vec<u8>) -> HttpResponse {
    response.insert_header((header::CONTENT_TYPE, HeaderValue::from_static("application/json"))).body(bytes)
}

/// Ends with a line feed, for those who read it in a terminal.
pub fn to_bytes(body: &impl Serialize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::with_capacity(6 << 10);
    serde_json::to_writer(&mut bytes, body).map_err(Problem::internal)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// Begins the reply to a write, which says so if its idempotency key got it before.
pub fn to_write(status: StatusCode, is_repeated: bool) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    if is_repeated {
        response.insert_header((REPLAYED, "true"));
    }
    response
}

/// The body, or 304 for a caller who has it already.
pub fn tagged(request: &HttpRequest, tag: EntityTag, body: &impl Serialize) -> Reply {
    let (mut response, is_cached) = conditional(request, tag, REVALIDATE);
    if is_cached { Ok(response.finish()) } else { json(&mut response, body) }
}

/// Begins a 200, or a 304 if the caller already has what `tag` stands for, and says whether it is that.
pub fn conditional(request: &HttpRequest, tag: EntityTag, caching: &'static str) -> (HttpResponseBuilder, bool) {
    let is_cached = match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(&tag)),
        None => false,
    };
    let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header(header::ETag(tag)).insert_header((header::CACHE_CONTROL, caching));
    (response, is_cached)
}

pub fn text(body: String) -> Reply {
    Ok(HttpResponse::Ok().content_type("text/plain; charset=utf-8").body(body))
}

/// A game's whole log, and the signature on its last event.
#[derive(Serialize, ToSchema)]
#[schema(as = Record)]
pub struct RecordView<'a> {
    #[schema(value_type = Vec<Event>, min_items = 1)]
    pub events: &'a [Entry],
    /// A server always signs, but an unsigned record can be audited too.
    #[schema(value_type = Option<Signature>)]
    pub signature: Signature,
}

/// The current state of a game. Keep it as a receipt: `signature` shows that the server wrote the log up to `version`.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView<'a> {
    id: GameId,
    status: Status,
    /// True if the game was unfinished in a backup that was restored. It keeps its `status`, and cannot go on.
    interrupted: bool,
    /// The last event's `seq`.
    version: u32,
    /// The last event's `hash`.
    head: Hash,
    signature: Signature,
    /// The name of the rules; the first event has them in full.
    rules: &'static str,
    #[schema(value_type = Vec<Chair>)]
    seats: &'a [Chair],
    /// Null while sealed.
    #[schema(value_type = Option<String>, required)]
    seed: Option<&'a Seed>,
    /// Null for a chosen seed.
    #[schema(required)]
    commitment: Option<Hash>,
    /// Null until the game starts.
    #[schema(required)]
    table: Option<TableView>,
    /// Null unless the game is finished.
    #[schema(required)]
    result: Option<Outcome>,
    #[schema(required)]
    turn_seconds: Option<TurnSeconds>,
    /// When the server will draw for the seat whose turn it is.
    #[schema(required)]
    deadline: Option<Timestamp>,
    created_at: Timestamp,
    /// Whether it is in the public list.
    listed: bool,
    /// The next game of the same people, once the host has asked for it. Unless the game is listed, this is null
    /// without a token of one of its players. The signature does not cover it.
    #[schema(required)]
    pub rematch: Option<GameId>,
    /// The game that this is the rematch of. The signature does not cover it.
    #[schema(required)]
    rematch_of: Option<GameId>,
    /// The open seats that are held for that game's guests.
    reserved: Vec<ReservedSeat<'a>>,
}

#[derive(Serialize, ToSchema)]
pub struct ReservedSeat<'a> {
    seat: Seat,
    #[schema(value_type = String)]
    name: &'a Name,
}

impl<'a> GameView<'a> {
    pub fn new(id: GameId, game: &'a Game, signature: Signature, deadline: Option<Timestamp>) -> Self {
        Self {
            id,
            status: game.status,
            interrupted: false,
            version: game.version,
            head: game.head,
            signature,
            rules: game.rules().name,
            seats: &game.seats,
            seed: game.seed.as_ref(),
            commitment: game.created.commitment,
            table: game.table.as_ref().map(Table::view),
            result: game.outcome(),
            turn_seconds: game.created.turn_seconds,
            deadline,
            created_at: game.created_at,
            listed: false,
            rematch: None,
            rematch_of: None,
            reserved: Vec::new(),
        }
    }

    pub fn in_series(self, series: &'a Series, game: &'a Game) -> Self {
        let reserved = series.unclaimed(game).map(|held| ReservedSeat { seat: held.seat, name: &held.name }).collect();
        Self {
            interrupted: series.is_interrupted,
            rematch: series.rematch,
            rematch_of: series.rematch_of,
            reserved,
            ..self
        }
    }

    /// For someone who has shown a token of the game. Anyone else gets it from [`Reader::view`](super::extract::Reader::view).
    pub fn for_player(snapshot: &'a Snapshot) -> Self {
        let view = Self::new(snapshot.id(), &snapshot.game, snapshot.signature, snapshot.deadline);
        Self { listed: snapshot.listed, ..view.in_series(&snapshot.series, &snapshot.game) }
    }
}
