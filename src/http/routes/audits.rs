//! Records, their audits, and the keys that sign them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::audit::{Audit, audit};
use crate::game::{GameId, Hash, Record};
use crate::http::State;
use crate::http::body::LargeBody;
use crate::http::extract::{NoQuery, WithinLimit};
use crate::http::problem::{Code, Problem};
use crate::http::query::Query;
use crate::http::reply::{self, RecordView, Reply};
use crate::json::{self, Mistake, ParseError};
use crate::service::KeyInfo;

/// Download the signed record
///
/// At any stage of the game. `mekuri verify` audits it with no server.
#[utoipa::path(
    get, path = "/v1/games/{id}/record", operation_id = "getRecord", tag = "Audits",
    responses((status = 200, description = "The record.", body = Record))
)]
pub async fn record(state: State, id: GameId, _: NoQuery) -> Reply {
    let (events, signature) = state.service.record(id).await?;
    reply::ok(&RecordView { events: &events, signature })
}

json::input! {
    pub struct Seen {
        /// A hash that someone saw during play. The log must have it.
        head: Option<Hash>,
    }
}

/// Audit a stored game
#[utoipa::path(
    get, path = "/v1/games/{id}/audit", operation_id = "auditGame", tag = "Audits",
    params(Query<Seen>),
    responses((status = 200, description = "The verdict, trusting this server's keys.", body = Audit)),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn audit_game(state: State, _: WithinLimit, id: GameId, Query(seen): Query<Seen>) -> Reply {
    let (entries, signature) = state.service.record(id).await?;
    judge(&state, seen, move || {
        let record = Record::from_log(&entries, signature).map_err(|mistake| unreadable(&mistake))?;
        // A sound log of another game, swapped for this one, must not pass for it.
        match record.events[0]["game"].as_str() {
            Some(game) if game != id.as_str() => {
                Err(unreadable(&Mistake::new("the store holds another game's log under this id")))
            }
            _ => Ok(record),
        }
    })
    .await
}

/// Audit a record
///
/// The record may come from any server, but only this one's keys are trusted.
#[utoipa::path(
    post, path = "/v1/audits", operation_id = "auditRecord", tag = "Audits",
    params(Query<Seen>),
    request_body = Record,
    responses((status = 200, description = "The verdict.", body = Audit)),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited", "overloaded"])))
)]
pub async fn audit_record(state: State, _: WithinLimit, body: LargeBody, Query(seen): Query<Seen>) -> Reply {
    judge(&state, seen, move || match body.json() {
        Err(ParseError::Unacceptable(why)) => Err(Problem::new(Code::UnreadableRecord, why)),
        value => Record::read(value?).map_err(|mistake| unreadable(&mistake)),
    })
    .await
}

async fn judge(state: &State, seen: Seen, record: impl FnOnce() -> Result<Record, Problem> + Send + 'static) -> Reply {
    let trusted = state.service.keys().trusted();
    reply::ok(&state.readers.run(move |_| Ok(audit(&record()?, &trusted, seen.head))).await?)
}

fn unreadable(mistake: &Mistake) -> Problem {
    Problem::at(Code::UnreadableRecord, mistake)
}

#[derive(Serialize, ToSchema)]
pub struct KeyList {
    pub keys: Vec<KeyInfo>,
}

/// List the server's public keys
#[utoipa::path(
    get, path = "/v1/keys", operation_id = "listKeys", tag = "Audits",
    responses((status = 200, description = "The active key, then the retired ones.", body = KeyList))
)]
pub async fn keys(state: State, _: NoQuery) -> Reply {
    reply::ok(&KeyList { keys: state.service.keys().published() })
}
