//! Replays and transcripts, of stored games and of scripts.

use actix_web::HttpRequest;
use serde_json::Value;

use crate::game::{GameId, Record};
use crate::http::State;
use crate::http::body::LargeBody;
use crate::http::problem::Problem;
use crate::http::query::{self, Query};
use crate::http::reply::{self, Reply};
use crate::json::{self, FromJson, Mistake};
use crate::replay::{Replay, ReplayRequest, ScriptRequest, Stop, Until};
use crate::text::Lang;

json::input! {
    pub struct GameAsText {
        #[json(flatten)]
        stop: Until,
        /// `en` if left out.
        lang: Lang = Lang::default(),
    }
}

json::input! {
    pub struct BodyAsText {
        #[json(flatten)]
        stop: Stop,
        /// It outranks the body's; `en` if both are left out.
        lang: Option<Lang>,
    }
}

/// Replay a stored game
///
/// The steps come from the log, so this works while the game is sealed.
#[utoipa::path(
    get, path = "/v1/games/{id}/replay", operation_id = "getReplay", tag = "Replays",
    params(Query<Until>),
    responses((status = 200, description = "The game, draw by draw.", body = Replay))
)]
pub async fn replay_game(state: State, id: GameId, Query(Until { until }): Query<Until>) -> Reply {
    reply::ok(&state.service.replay(id, until).await?)
}

/// Read a stored game as text
#[utoipa::path(
    get, path = "/v1/games/{id}/transcript", operation_id = "getTranscript", tag = "Replays",
    params(Query<GameAsText>),
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain"))
)]
pub async fn transcribe_game(state: State, id: GameId, Query(GameAsText { stop, lang }): Query<GameAsText>) -> Reply {
    let replay = state.service.replay(id, stop.until).await?;
    reply::text(state.readers.run(move |_| Ok(replay.transcript(lang))).await?)
}

/// Play a script from a query
///
/// Stores nothing. With no `draws` it plays default draws to the end.
#[utoipa::path(
    get, path = "/v1/replays", operation_id = "replaySeed", tag = "Replays",
    params(Query<ScriptRequest>),
    responses((status = 200, description = "The game, draw by draw.", body = Replay))
)]
pub async fn replay_query(request: HttpRequest) -> Reply {
    reply::ok(&script_in_query(&request)?.play()?)
}

/// Read a script from a query as text
#[utoipa::path(
    get, path = "/v1/transcripts", operation_id = "transcribeSeed", tag = "Replays",
    params(Query<ScriptRequest>),
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain")),
    extensions(("x-errors" = json!(["overloaded"])))
)]
pub async fn transcribe_query(state: State, request: HttpRequest) -> Reply {
    let script = script_in_query(&request)?;
    let (lang, replay) = (script.lang().unwrap_or_default(), script.play()?);
    reply::text(state.readers.run(move |_| Ok(replay.transcript(lang))).await?)
}

/// Play a script or a record
///
/// Stores nothing. With no `draws` it plays default draws to the end; with `draws`, even empty, it
/// stops where they do, unless `finish` is true. A record is read as its script, not audited.
#[utoipa::path(
    post, path = "/v1/replays", operation_id = "replayScript", tag = "Replays",
    params(Query<Stop>),
    request_body = ReplayRequest,
    responses((status = 200, description = "The game, draw by draw.", body = Replay)),
    extensions(("x-errors" = json!(["unreadable_record", "overloaded"])))
)]
pub async fn replay_body(state: State, body: LargeBody, Query(stop): Query<Stop>) -> Reply {
    let replay =
        state.readers.run(move |_| Ok(ReplayRequest::read(script_or_record(&body)?)?.stopping(stop).play()?));
    reply::ok(&replay.await?)
}

/// Read a script or a record as text
#[utoipa::path(
    post, path = "/v1/transcripts", operation_id = "transcribeScript", tag = "Replays",
    params(Query<BodyAsText>),
    request_body = ReplayRequest,
    responses((status = 200, description = "The transcript, for people.", body = String, content_type = "text/plain")),
    extensions(("x-errors" = json!(["unreadable_record", "overloaded"])))
)]
pub async fn transcribe_body(state: State, body: LargeBody, Query(query): Query<BodyAsText>) -> Reply {
    let text = state.readers.run(move |_| {
        let mut value = script_or_record(&body)?;
        let lang = query.lang.or(take_lang(&mut value)?).unwrap_or_default();
        Ok(ReplayRequest::read(value)?.stopping(query.stop).play()?.transcript(lang))
    });
    reply::text(text.await?)
}

/// Its mistakes read as they would in a body.
fn script_in_query(request: &HttpRequest) -> Result<ReplayRequest, Problem> {
    Ok(ScriptRequest::from_json(&query::parameters::<ScriptRequest>(request)?)?.into())
}

/// The larger limit is for records alone.
fn script_or_record(body: &LargeBody) -> Result<Value, Problem> {
    let value = body.json()?;
    if !Record::is_one(&value) {
        body.check_ordinary_size()?;
    }
    Ok(value)
}

/// A record may come with a `lang` too, which is no part of it.
fn take_lang(script: &mut Value) -> Result<Option<Lang>, Mistake> {
    let lang = script.as_object_mut().and_then(|members| members.remove("lang"));
    Option::from_json(&lang.unwrap_or_default()).map_err(|mistake| mistake.at("lang"))
}
