//! Records, their audits, and the keys that sign them.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::audit::{Audit, Receipt, audit};
use crate::game::{Hash, Record, Signature};
use crate::json::{self, FromJson, Mistake, ParseError};
use crate::server::http::State;
use crate::server::http::body::LargeBody;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::Query;
use crate::server::http::reply::{self, RecordView, Reply};
use crate::server::live::{Entry, GameId};
use crate::server::service::KeyInfo;
use crate::text::Lang;

/// Download the signed record
///
/// At any stage of the game. `mekuri verify` audits it with no server.
#[utoipa::path(
    get, path = "/v1/games/{id}/record", operation_id = "getRecord", tag = "Audits",
    responses((status = 200, description = "The record.", body = RecordView))
)]
pub async fn record(state: State, id: GameId, _: NoQuery) -> Reply {
    let (events, signature) = state.service.record(id).await?;
    reply::ok(&RecordView { events: &events, signature })
}

json::input! {
    pub struct Seen {
        /// A hash that someone saw during play. The log must have it.
        head: Option<Hash> = None,
        /// The language of a fault's `text`; `en` if left out.
        lang: Lang = Lang::default(),
    }
}

/// A record, and perhaps a receipt to hold it against.
struct Evidence {
    record: Record,
    receipt: Option<Receipt>,
}

impl Evidence {
    fn read(mut body: Value) -> Result<Self, Problem> {
        let receipt = body.as_object_mut().and_then(|members| members.remove("receipt")).unwrap_or_default();
        let record = Record::read(body).map_err(|mistake| unreadable(&mistake))?;
        Ok(Self { record, receipt: Option::from_json(&receipt).map_err(|mistake| mistake.at("receipt"))? })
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
    judge(&state, seen, Evidence { record: stored(id, &entries, signature)?, receipt: None })
}

/// A sound log of another game, swapped for this one, must not pass for it.
pub fn stored(id: GameId, entries: &[Entry], signature: Signature) -> Result<Record, Problem> {
    let record = Record::from_log(entries, signature).map_err(|mistake| unreadable(&mistake))?;
    match record.game() {
        Some(game) if game != id.as_str() => {
            Err(unreadable(&Mistake::new("the store holds another game's log under this id")))
        }
        _ => Ok(record),
    }
}

/// Audit a record
///
/// The record may come from any server, but only this one's keys are trusted. Add a saved reply
/// as `receipt` to learn whether the record agrees with it, stops short of it, or is another history.
#[utoipa::path(
    post, path = "/v1/audits", operation_id = "auditRecord", tag = "Audits",
    params(Query<Seen>),
    request_body = RecordView,
    responses((status = 200, description = "The verdict.", body = Audit)),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn audit_record(state: State, _: WithinLimit, body: LargeBody, Query(seen): Query<Seen>) -> Reply {
    match body.json() {
        Err(ParseError::Unacceptable(why)) => Err(Problem::new(Code::UnreadableRecord, why)),
        value => judge(&state, seen, Evidence::read(value?)?),
    }
}

fn judge(state: &State, seen: Seen, Evidence { record, receipt }: Evidence) -> Reply {
    let trusted = state.service.keys().trusted();
    reply::ok(&audit(&record, &trusted, seen.head).with_receipt(&record, receipt.as_ref(), &trusted).in_lang(seen.lang))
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
