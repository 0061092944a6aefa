//! Records, their audits, and the keys that sign them.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::audit::Audit;
use crate::game::{Hash, Record, Signature};
use crate::json::{self, Mistake, ParseError};
use crate::server::http::body::LargeBody;
use crate::server::http::extract::{GameInPath, WithinLimit};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::{NoQuery, Query};
use crate::server::http::reply::{self, Content, RecordView, Reply};
use crate::server::http::sample::{self, GAME, KEYS};
use crate::server::http::{State, work};
use crate::server::limits::Client;
use crate::server::live::{Entry, GameId};
use crate::server::service::KeyInfo;
use crate::text::Lang;
use crate::words::audit;

/// Download the signed record
///
/// At any stage of the game. `mekuri verify` audits it with no server.
#[utoipa::path(
    get, path = "/v1/games/{id}/record", operation_id = "getRecord", tag = "Audits",
    params(GameInPath),
    responses((status = 200, description = "The record.", body = RecordView, example = json!(example_record()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn record(state: State, client: Client, id: GameId, _: NoQuery) -> Reply {
    work::run(&client, async move || {
        let (events, signature) = state.service.record(id).await?;
        Content::json(&RecordView::new(&events, signature))
    })
    .await
}

json::input! {
    pub struct Seen {
        /// A hash that someone saw during play. The log must have it.
        head: Option<Hash> = None,
        /// The language of a fault's `text`; `en` if left out.
        lang: Lang = Lang::default(),
    }
}

/// Audit a stored game
///
/// This is the server's own check of its own log. To check without trusting it, audit the record elsewhere.
#[utoipa::path(
    get, path = "/v1/games/{id}/audit", operation_id = "auditGame", tag = "Audits",
    params(GameInPath, Query<Seen>),
    responses((status = 200, description = "The verdict, trusting this server's keys.",
        body = Audit, example = json!(example_audit()))),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn audit_game(state: State, client: Client, _: WithinLimit, id: GameId, Query(seen): Query<Seen>) -> Reply {
    work::run(&client, async move || {
        let (entries, signature) = state.service.record(id).await?;
        judge(&state, seen, &stored(id, &entries, signature)?)
    })
    .await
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
/// The record may come from any server, but this is the server's own check, and trusts only its keys. Add a saved
/// reply as `receipt` to learn whether the record agrees with it, stops short of it, or is another history.
#[utoipa::path(
    post, path = "/v1/audits", operation_id = "auditRecord", tag = "Audits",
    params(Query<Seen>),
    request_body(content = RecordView, example = json!(example_record())),
    responses((status = 200, description = "The verdict.", body = Audit, example = json!(example_audit()))),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn audit_record(
    state: State,
    client: Client,
    _: WithinLimit,
    body: LargeBody,
    Query(seen): Query<Seen>,
) -> Reply {
    work::run(&client, async move || match body.json() {
        Err(ParseError::Unacceptable(why)) => Err(Problem::new(Code::UnreadableRecord, why)),
        value => judge(&state, seen, &posted(value?)?),
    })
    .await
}

fn posted(body: Value) -> Result<Record, Problem> {
    let is_in_receipt = |mistake: &Mistake| mistake.pointer.split('/').nth(1) == Some("receipt");
    Record::read(body).map_err(|mistake| if is_in_receipt(&mistake) { mistake.into() } else { unreadable(&mistake) })
}

fn judge(state: &State, seen: Seen, record: &Record) -> Result<Content, Problem> {
    Content::json(&audit(record, &state.service.keys().trusted(), seen.head).in_lang(seen.lang))
}

fn unreadable(mistake: &Mistake) -> Problem {
    Problem::at(Code::UnreadableRecord, mistake)
}

#[derive(Serialize, ToSchema)]
pub struct KeyList {
    keys: Vec<KeyInfo>,
}

/// List the server's public keys
#[utoipa::path(
    get, path = "/v1/keys", operation_id = "listKeys", tag = "Audits",
    responses((status = 200, description = "The active key, then the retired ones.",
        body = KeyList, example = json!(KeyList { keys: KEYS.published() })))
)]
pub async fn keys(state: State, _: NoQuery) -> Reply {
    reply::ok(&KeyList { keys: state.service.keys().published() })
}

fn example_record() -> Value {
    json::tree(&RecordView::new(&GAME.entries(), KEYS.sign(&GAME.abandoned.game)))
}

fn example_audit() -> Audit {
    audit(&Record::read(example_record()).expect(sample::SOUND), &KEYS.trusted(), None)
}
