//! The shapes that several routes reply with.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag, HeaderName, HeaderValue, IfNoneMatch};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{Object, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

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

/// A reply's body. Unlike a reply, it can be made on another thread.
pub struct Content {
    media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Content {
    pub fn new(media_type: &'static str, text: String) -> Self {
        Self { media_type, bytes: text.into() }
    }

    /// It ends with a line feed, for those who read it in a terminal.
    pub fn json(body: &impl Serialize) -> Result<Self, Problem> {
        let mut bytes = Vec::with_capacity(6 << 10);
        serde_json::to_writer(&mut bytes, body).map_err(Problem::internal)?;
        bytes.push(b'\n');
        Ok(Self { media_type: "application/json", bytes })
    }

    pub fn text(text: String) -> Self {
        Self::new("text/plain; charset=utf-8", text)
    }

    pub fn reply(self, response: &mut HttpResponseBuilder) -> HttpResponse {
        response.insert_header((header::CONTENT_TYPE, HeaderValue::from_static(self.media_type))).body(self.bytes)
    }
}

pub fn ok(body: &impl Serialize) -> Reply {
    Ok(Content::json(body)?.reply(&mut HttpResponse::Ok()))
}

/// Begins the reply to a write, which says so if its idempotency key got it before.
pub fn to_write(status: StatusCode, is_repeated: bool) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    if is_repeated {
        response.insert_header((REPLAYED, "true"));
    }
    response
}

/// The content, or 304 for a caller who has it already.
pub fn tagged(request: &HttpRequest, tag: EntityTag, content: Content) -> HttpResponse {
    let (mut response, is_cached) = conditional(request, tag, REVALIDATE);
    if is_cached { response.finish() } else { content.reply(&mut response) }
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

/// A game's whole log, and the signature on its last event.
#[derive(Serialize, ToSchema)]
#[schema(as = Record)]
pub struct RecordView<'a> {
    #[schema(value_type = Vec<Event>, min_items = 1)]
    events: &'a [Entry],
    /// A server always signs, but an unsigned record can be audited too.
    #[schema(value_type = Option<Signature>)]
    signature: Signature,
    /// Only in a request: what to hold the record against.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    receipt: Option<Receipt>,
}

#[derive(Serialize)]
struct Receipt;

impl ToSchema for Receipt {}

impl PartialSchema for Receipt {
    fn schema() -> RefOr<Schema> {
        let description = "A reply as it was saved: a `Game`, or any reply that has one as its `game`, such as the \
            `mekuri-receipts/1` that the page keeps.";
        Object::builder()
            .additional_properties(Some(AdditionalProperties::FreeForm(true)))
            .description(Some(description))
            .into()
    }
}

impl<'a> RecordView<'a> {
    pub fn new(events: &'a [Entry], signature: Signature) -> Self {
        Self { events, signature, receipt: None }
    }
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
    /// The names of the ready rules that make up its rules, after `classic` if they start from that. Empty for a
    /// preset, and null if no combination gives them.
    #[schema(value_type = Option<Vec<String>>, required)]
    house_rules: Option<&'a [&'static str]>,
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
            house_rules: game.rules().house_rules(),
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
