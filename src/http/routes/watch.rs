//! Following a game, by long poll or by event stream.

#![allow(non_snake_case, reason = "the name of `lastEventId` is not ours to choose")]

use std::convert::Infallible;
use std::time::Duration;

use actix_web::http::{Method, header};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Entry, Event, GameId, Status};
use crate::http::State;
use crate::http::problem::{Code, Problem};
use crate::http::query::Query;
use crate::http::reply::{self, Reply};
use crate::json::{self, FromJson, Within};
use crate::service::{Error, Watcher};

const EVENTS_PER_CHUNK: usize = 64;
const HEARTBEAT: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);
const COMMENT: Bytes = Bytes::from_static(b":\n\n");

#[derive(Serialize, ToSchema)]
pub struct EventPage<'a> {
    #[schema(value_type = Vec<Event>)]
    pub events: &'a [Entry],
    /// The game's version, which is past the last of `events` if `limit` cut them short.
    pub version: u32,
    pub status: Status,
}

json::input! {
    pub struct Poll {
        /// Only events after this `seq`.
        after: u32 = 0,
        /// At most this many; all if left out.
        limit: Within<1, 2000> = Within::MOST,
        /// Seconds to wait if there is nothing new.
        wait: Within<0, 60> = Within::LEAST,
    }
}

/// Read or wait for events
#[utoipa::path(
    get, path = "/v1/games/{id}/events", operation_id = "getEvents", tag = "Watching",
    params(Query<Poll>),
    responses((status = 200, description = "The events, perhaps none.", body = EventPage))
)]
pub async fn events(state: State, id: GameId, Query(Poll { after, limit, wait }): Query<Poll>) -> Reply {
    let news = state.service.watch(id, after).next(limit.get(), Duration::from_secs(wait.get() as u64)).await?;
    let page = EventPage { events: &news.entries, version: news.version, status: news.status };
    reply::json(HttpResponse::Ok().insert_header((header::CACHE_CONTROL, "no-store")), &page)
}

json::input! {
    pub struct Resume {
        /// Begin after this `seq`.
        after: u32 = 0,
        /// `Last-Event-ID`, as a polyfill of `EventSource` sends it.
        lastEventId: Option<u32> => |id| if id == "" { Ok(None) } else { Option::from_json(id) },
    }
}

/// Stream events
///
/// Server-sent events with no event name: `id` is the `seq`, and `data` is an `Event` as JSON. A
/// comment comes at least every 15 seconds. The stream closes after the ending event.
#[utoipa::path(
    get, path = "/v1/games/{id}/stream", operation_id = "streamEvents", tag = "Watching",
    params(
        Query<Resume>,
        ("Last-Event-ID" = Option<String>, Header, nullable = false, pattern = "^[0-9]+$", description = "The same, as a browser sends it; it outranks `after`."),
    ),
    responses(
        (status = 200, description = "The stream.", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The ending event was already delivered."),
    )
)]
pub async fn stream(state: State, request: HttpRequest, id: GameId, Query(resume): Query<Resume>) -> Reply {
    let mut watcher = state.service.watch(id, last_event_id(&request)?.or(resume.lastEventId).unwrap_or(resume.after));
    let news = watcher.next(EVENTS_PER_CHUNK, Duration::ZERO).await?;
    if news.entries.is_empty() && news.status.has_ended() {
        return Ok(HttpResponse::NoContent().finish());
    }
    watcher.admit()?;
    let first = chunk(&news.entries, watcher.after);
    let chunks = stream::iter([first]).chain(stream::unfold(watcher, next_chunk));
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
async fn next_chunk(mut watcher: Watcher) -> Option<(Bytes, Watcher)> {
    let chunk = match watcher.next(EVENTS_PER_CHUNK, HEARTBEAT).await {
        _ if watcher.is_shutting_down() => return None,
        Ok(news) if news.entries.is_empty() && news.status.has_ended() => return None,
        Ok(news) => chunk(&news.entries, watcher.after),
        // A browser that reconnected into a 503 would give up for good, so the stream waits it out.
        Err(Error::Unavailable(_) | Error::Overloaded) => {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            COMMENT
        }
        Err(_) => return None,
    };
    Some((chunk, watcher))
}

/// Entries that end at `last_seq`, or a comment if there are none.
pub fn chunk(entries: &[Entry], last_seq: u32) -> Bytes {
    if entries.is_empty() {
        return COMMENT;
    }
    let messages = (last_seq + 1 - entries.len() as u32..).zip(entries);
    messages.map(|(seq, entry)| format!("id: {seq}\ndata: {}\n\n", entry.to_json())).collect::<String>().into()
}
