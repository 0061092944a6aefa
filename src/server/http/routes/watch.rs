//! Following a game, by long poll or by event stream.

#![allow(non_snake_case, reason = "the name of `lastEventId` is not ours to choose")]

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use actix_web::http::{Method, header};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::game::{Event, Status};
use crate::json::{self, FromJson, Within};
use crate::server::http::State;
use crate::server::http::extract::{GameInPath, Reader};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::Query;
use crate::server::http::reply::{Content, GameView, Reply};
use crate::server::http::sample::GAME;
use crate::server::http::write::Language;
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::{Error, News, Watcher};
use crate::text::Lang;

const EVENTS_PER_CHUNK: usize = 64;
const HEARTBEAT: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);
const COMMENT: Bytes = Bytes::from_static(b":\n\n");

#[derive(Serialize, ToSchema)]
pub struct EventPage<'a> {
    #[schema(value_type = Vec<Event>)]
    pub events: Vec<Box<RawValue>>,
    /// The game's version, which is past the last of `events` if `limit` cut them short.
    pub version: u32,
    pub status: Status,
    /// Only with `steps`: the game at `version`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub game: Option<GameView<'a>>,
}

json::input! {
    struct Telling {
        /// Give each event from the start on the `table` after it, and each draw its `step`.
        steps: bool = false,
        #[json(flatten)]
        language: Language,
    }
}

impl Telling {
    fn lang(&self) -> Option<Lang> {
        self.steps.then_some(self.language.lang)
    }
}

json::input! {
    pub struct Poll {
        /// Only events after this `seq`.
        after: u32 = 0,
        /// At most this many; all if left out.
        limit: Within<1, 2000> = Within::MOST,
        /// Seconds to wait if there is nothing new.
        wait: Within<0, 60> = Within::LEAST,
        #[json(flatten)]
        telling: Telling,
    }
}

/// Read or wait for events
#[utoipa::path(
    get, path = "/v1/games/{id}/events", operation_id = "getEvents", tag = "Watching",
    params(GameInPath, Query<Poll>),
    responses((status = 200, description = "The events, perhaps none.",
        body = EventPage, example = json!(example_page()))),
    extensions(("x-errors" = json!(["game_interrupted"])))
)]
pub async fn events(state: State, client: Client, reader: Reader, id: GameId, Query(poll): Query<Poll>) -> Reply {
    let Poll { after, limit, wait, telling } = poll;
    let lang = telling.language.lang;
    let mut watcher = state.service.watch(id, after, client).with_steps(telling.lang());
    let page = watcher.next(limit.get(), Duration::from_secs(wait.get() as u64), move |news| {
        let events: Result<_, _> = as_json(&news).map(RawValue::from_string).collect();
        Content::json(&EventPage {
            events: events.map_err(Problem::internal)?,
            version: news.snapshot.game.version,
            status: news.snapshot.game.status,
            game: telling.steps.then(|| reader.view(&news.snapshot)),
        })
    });
    let content = page.await.map_err(|error| Problem::in_lang(error, lang))??;
    Ok(content.reply(&mut HttpResponse::Ok()))
}

json::input! {
    pub struct Resume {
        /// Begin after this `seq`.
        after: u32 = 0,
        /// `Last-Event-ID`, as a polyfill of `EventSource` sends it.
        lastEventId: Option<u32> = None => |id| if id == "" { Ok(None) } else { Option::from_json(id) },
        #[json(flatten)]
        telling: Telling,
    }
}

/// Stream events
///
/// Server-sent events with no event name: `id` is the `seq`, and `data` is an `Event` as JSON. A
/// comment comes at least every 15 seconds. The stream closes after the ending event. With `steps`, the event that
/// brings you up to date also has the signed `Game`.
#[utoipa::path(
    get, path = "/v1/games/{id}/stream", operation_id = "streamEvents", tag = "Watching",
    params(
        GameInPath,
        Query<Resume>,
        ("Last-Event-ID" = Option<String>, Header, nullable = false, pattern = "^[0-9]{1,9}$", description = "The last `seq` received, as a browser sends it. It overrides `after`."),
    ),
    responses(
        (status = 200, description = "The stream. The schema is that of each message's `data`.",
            body = Event, content_type = "text/event-stream", example = json!(GAME.drew.entries[0])),
        (status = 204, description = "The ending event was already delivered."),
    ),
    extensions(("x-errors" = json!(["game_interrupted"])))
)]
pub async fn stream(
    state: State,
    request: HttpRequest,
    client: Client,
    reader: Reader,
    id: GameId,
    Query(resume): Query<Resume>,
) -> Reply {
    let mut watcher = state
        .service
        .watch(id, last_event_id(&request)?.or(resume.lastEventId).unwrap_or(resume.after), client)
        .with_steps(resume.telling.lang());
    let reader = resume.telling.steps.then(|| Arc::new(reader));
    let first_reader = reader.clone();
    let first_chunk = move |news: News| {
        // A browser would otherwise connect again and again.
        if news.entries.is_empty() {
            news.snapshot.refuse_if_interrupted()?;
        }
        Ok(chunk(&news, first_reader.as_deref()))
    };
    let first = watcher.next(EVENTS_PER_CHUNK, Duration::ZERO, first_chunk).await?;
    let Some(first) = first.map_err(|error| Problem::in_lang(error, resume.telling.language.lang))? else {
        return Ok(HttpResponse::NoContent().finish());
    };
    watcher.admit()?;
    let chunks =
        stream::iter([first]).chain(stream::unfold(watcher, move |watcher| next_chunk(watcher, reader.clone())));
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream; charset=utf-8")
        .insert_header((header::CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(chunks.take(if request.method() == Method::HEAD { 0 } else { usize::MAX }).map(Ok::<_, Infallible>)))
}

fn last_event_id(request: &HttpRequest) -> Result<Option<u32>, Problem> {
    let header = request.headers().get("last-event-id").filter(|header| !header.is_empty());
    let wrong = || {
        Problem::new(Code::InvalidRequest, "Last-Event-ID must be the id of an event in this stream, a whole number")
    };
    header.map(|header| header.to_str().ok().and_then(|seq| seq.parse().ok()).ok_or_else(wrong)).transpose()
}

/// Called only when the connection has room, so a slow reader has nothing piling up for it.
async fn next_chunk(mut watcher: Watcher, reader: Option<Arc<Reader>>) -> Option<(Bytes, Watcher)> {
    let chunk = match watcher.next(EVENTS_PER_CHUNK, HEARTBEAT, move |news| chunk(&news, reader.as_deref())).await {
        _ if watcher.is_shutting_down() => return None,
        Ok(chunk) => chunk?,
        // A browser that reconnected into a 503 would give up for good, so the stream waits it out.
        Err(Error::Unavailable(_) | Error::Overloaded) => {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            COMMENT
        }
        Err(_) => return None,
    };
    Some((chunk, watcher))
}

/// The messages, or a comment if there are none. `None` once the ending event has been sent.
/// With a `reader`, the event that brings them up to date carries the game.
fn chunk(news: &News, reader: Option<&Reader>) -> Option<Bytes> {
    if news.entries.is_empty() {
        return (!news.snapshot.game.status.has_ended()).then_some(COMMENT);
    }
    let mut text = String::new();
    for (seq, mut event) in (news.after + 1..).zip(as_json(news)) {
        if let Some(reader) = reader.filter(|_| seq == news.snapshot.game.version) {
            // The first event has a `game` of its own, which is hashed.
            let member = if seq == 1 { "game_now" } else { "game" };
            event.pop();
            event += &format!(",\"{member}\":{}}}", json::compact(&reader.view(&news.snapshot)));
        }
        text += &format!("id: {seq}\ndata: {event}\n\n");
    }
    // A name may hold these, and Python's `iter_lines` ends a line at them.
    Some(text.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029").into())
}

/// Each event's own bytes, and then the members of its aftermath if it has one.
fn as_json(News { entries, aftermaths, .. }: &News) -> impl Iterator<Item = String> {
    entries.iter().enumerate().map(|(index, entry)| {
        let mut event = entry.to_json();
        if let Some(aftermath) = aftermaths.get(index).map(json::compact).filter(|members| members != "{}") {
            event.pop();
            event += &aftermath.replacen('{', ",", 1);
        }
        event
    })
}

fn example_page() -> serde_json::Value {
    serde_json::json!({"events": GAME.entries()[1..4], "version": GAME.drew.game.version, "status": GAME.drew.game.status})
}
