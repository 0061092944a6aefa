//! Replays and transcripts, of stored games and of scripts.

use actix_web::HttpRequest;
use serde_json::Value;

use crate::game::{GameId, Record, Replay, ReplayRequest};
use crate::http::body::LargeBody;
use crate::http::problem::Problem;
use crate::http::reply::{self, Reply};
use crate::http::requests::{FinishParameter, LangParameter, ScriptOrRecord, ScriptParameters, UntilParameter};
use crate::http::{State, query};
use crate::json::{FromJson, Members, Mistake};
use crate::text::Lang;
use crate::transcript::transcript;

/// Replay a stored game
///
/// The steps come from the log, so this works while the game is sealed.
#[utoipa::path(
    get, path = "/v1/games/{id}/replay", operation_id = "getReplay", tag = "Replays",
    params(UntilParameter),
    responses((status = 200, description = "The game, draw by draw.", body = Replay))
)]
pub async fn replay_game(state: State, request: HttpRequest, id: GameId) -> Reply {
    reply::ok(&state.service.replay(id, query::read(&request, |query| query.optional("until"))?).await?)
}

/// Read a stored game as text
#[utoipa::path(
    get, path = "/v1/games/{id}/transcript", operation_id = "getTranscript", tag = "Replays",
    params(UntilParameter, LangParameter),
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain"))
)]
pub async fn transcribe_game(state: State, request: HttpRequest, id: GameId) -> Reply {
    let (until, lang) = query::read(&request, |query| Ok((query.optional("until")?, query.optional("lang")?)))?;
    let replay = state.service.replay(id, until).await?;
    reply::text(state.readers.run(move |_| Ok(transcript(&replay, lang.unwrap_or_default()))).await?)
}

/// Play a script from a query
///
/// Stores nothing. With no `draws` it plays default draws to the end.
#[utoipa::path(
    get, path = "/v1/replays", operation_id = "replaySeed", tag = "Replays",
    params(ScriptParameters, FinishParameter, UntilParameter),
    responses((status = 200, description = "The game, draw by draw.", body = Replay))
)]
pub async fn replay_query(request: HttpRequest) -> Reply {
    reply::ok(&ReplayRequest::read_script(&query::parameters(&request)?)?.play()?)
}

/// Read a script from a query as text
#[utoipa::path(
    get, path = "/v1/transcripts", operation_id = "transcribeSeed", tag = "Replays",
    params(ScriptParameters, FinishParameter, UntilParameter, LangParameter),
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain")),
    extensions(("x-errors" = json!(["overloaded"])))
)]
pub async fn transcribe_query(state: State, request: HttpRequest) -> Reply {
    let mut script = query::parameters(&request)?;
    let lang = take_lang(&mut script)?.unwrap_or_default();
    let replay = ReplayRequest::read_script(&script)?.play()?;
    reply::text(state.readers.run(move |_| Ok(transcript(&replay, lang))).await?)
}

/// Play a script or a record
///
/// Stores nothing. With no `draws` it plays default draws to the end; with `draws`, even empty, it
/// stops where they do, unless `finish` is true. A record is read as its script, not audited.
#[utoipa::path(
    post, path = "/v1/replays", operation_id = "replayScript", tag = "Replays",
    params(FinishParameter, UntilParameter),
    request_body = ScriptOrRecord,
    responses((status = 200, description = "The game, draw by draw.", body = Replay)),
    extensions(("x-errors" = json!(["unreadable_record", "overloaded"])))
)]
pub async fn replay_body(state: State, request: HttpRequest, body: LargeBody) -> Reply {
    let stop = query::read(&request, Stop::read)?;
    reply::ok(&state.readers.run(move |_| stop.play(script_or_record(&body)?)).await?)
}

/// Read a script or a record as text
#[utoipa::path(
    post, path = "/v1/transcripts", operation_id = "transcribeScript", tag = "Replays",
    params(FinishParameter, UntilParameter, LangParameter),
    request_body = ScriptOrRecord,
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain")),
    extensions(("x-errors" = json!(["unreadable_record", "overloaded"])))
)]
pub async fn transcribe_body(state: State, request: HttpRequest, body: LargeBody) -> Reply {
    let (stop, lang) = query::read(&request, |query| Ok((Stop::read(query)?, query.optional("lang")?)))?;
    let text = state.readers.run(move |_| {
        let mut value = script_or_record(&body)?;
        let lang = lang.or(take_lang(&mut value)?).unwrap_or_default();
        Ok(transcript(&stop.play(value)?, lang))
    });
    reply::text(text.await?)
}

/// The larger limit is for records alone.
fn script_or_record(body: &LargeBody) -> Result<Value, Problem> {
    let value = body.json()?;
    if !Record::is_one(&value) {
        body.check_ordinary_size()?;
    }
    Ok(value)
}

fn take_lang(script: &mut Value) -> Result<Option<Lang>, Mistake> {
    let lang = script.as_object_mut().and_then(|members| members.remove("lang"));
    Option::from_json(&lang.unwrap_or_default()).map_err(|mistake| mistake.at("lang"))
}

/// Where the query says to stop. It outranks the body, and a record has no member for it.
struct Stop {
    finish: Option<bool>,
    until: Option<u32>,
}

impl Stop {
    fn read(query: &mut Members) -> Result<Self, Mistake> {
        Ok(Self { finish: query.optional("finish")?, until: query.optional("until")? })
    }

    fn play(self, value: Value) -> Result<Replay, Problem> {
        Ok(ReplayRequest::read(value)?.stopping(self.finish, self.until).play()?)
    }
}
