//! Replays and transcripts, of stored games and of scripts.

use actix_web::HttpRequest;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::audits;
use crate::game::Record;
use crate::json::{self, FromJson, Mistake};
use crate::replay::request::ScriptRequest;
use crate::replay::request::Until;
use crate::replay::{Replay, ReplayRequest, Stop};
use crate::server::http::body::LargeBody;
use crate::server::http::extract::GameInPath;
use crate::server::http::problem::Problem;
use crate::server::http::query::{self, Query};
use crate::server::http::reply::{Content, RecordView, Reply};
use crate::server::http::sample::{self, GAME};
use crate::server::http::{State, work};
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::text::Lang;
use crate::words::audit;

json::input! {
    pub struct GameAsSteps {
        /// Leave out the steps of this many draws, counted as `until` counts them.
        #[schema(maximum = 101)]
        after: Option<u32> = None,
        #[json(flatten)]
        stop: Until,
        /// The language of each step's `text`; `en` if left out.
        lang: Lang = Lang::default(),
    }
}

json::input! {
    pub struct GameAsText {
        #[json(flatten)]
        stop: Until,
        /// `en` if left out.
        lang: Lang = Lang::default(),
        #[json(flatten)]
        length: Length,
    }
}

json::input! {
    pub struct ScriptAsText {
        #[json(flatten)]
        script: ScriptRequest,
        #[json(flatten)]
        length: Length,
    }
}

json::input! {
    pub struct BodyAsText {
        #[json(flatten)]
        query: BodyQuery,
        #[json(flatten)]
        length: Length,
    }
}

json::input! {
    pub struct Length {
        /// Only what fits a screen: the players, the draws that decided the game, its result and its verdict.
        summary: bool = false,
    }
}

impl Length {
    fn write(&self, mut replay: Replay, lang: Lang) -> Content {
        if let Some(audit) = &mut replay.audit {
            audit.is_servers_own = true;
        }
        Content::text(if self.summary { replay.summary(lang) } else { replay.transcript(lang) })
    }

    fn play(&self, request: ReplayRequest) -> Result<Content, Problem> {
        let lang = request.lang.unwrap_or_default();
        Ok(self.write(request.play()?, lang))
    }
}

json::input! {
    pub struct BodyQuery {
        #[json(flatten)]
        stop: Stop,
        /// Overrides `lang` in the body. If both are left out, it is `en`.
        lang: Option<Lang> = None,
        /// Accept a record that is still sealed or has a malformed event, and replay as much of it as can be read.
        partial: bool = false,
    }
}

#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
enum ScriptOrRecord {
    Script(Box<ScriptRequest>),
    Record(RecordView<'static>),
}

/// Replay a stored game
///
/// The steps come from the log, so this works while the game is sealed.
#[utoipa::path(
    get, path = "/v1/games/{id}/replay", operation_id = "getReplay", tag = "Replays",
    params(GameInPath, Query<GameAsSteps>),
    responses((status = 200, description = "The game, draw by draw.", body = Replay, example = json!(GAME.replay()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn replay_game(state: State, client: Client, id: GameId, Query(query): Query<GameAsSteps>) -> Reply {
    let GameAsSteps { after, stop, lang } = query;
    work::run(&client, async move || {
        let replay = state.service.replay(id, stop.until).await?;
        Content::json(&replay.in_lang(lang).after(after)?)
    })
    .await
}

/// Read a stored game as text
#[utoipa::path(
    get, path = "/v1/games/{id}/transcript", operation_id = "getTranscript", tag = "Replays",
    params(GameInPath, Query<GameAsText>),
    responses((status = 200, description = "The transcript, for people.",
        body = String, content_type = "text/plain", example = json!(GAME.replay().transcript(Lang::En)))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn transcribe_game(state: State, client: Client, id: GameId, Query(query): Query<GameAsText>) -> Reply {
    let GameAsText { stop, lang, length } = query;
    if length.summary {
        client.count_request()?;
    }
    work::run(&client, async move || {
        let mut replay = state.service.replay(id, stop.until).await?;
        if length.summary {
            let (entries, signature) = state.service.record(id).await?;
            let record = audits::stored(id, &entries, signature)?;
            replay.audit = Some(audit(&record, &state.service.keys().trusted(), None));
        }
        Ok(length.write(replay, lang))
    })
    .await
}

/// Play a script from a query
///
/// Nothing is stored. Without `draws`, the game is played to its end, always from the fullest deck.
#[utoipa::path(
    get, path = "/v1/replays", operation_id = "replaySeed", tag = "Replays",
    params(Query<ScriptRequest>),
    responses((status = 200, description = "The game, draw by draw.",
        body = Replay, example = json!(example_replay()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn replay_query(request: HttpRequest, client: Client) -> Reply {
    let query = request.query_string().to_owned();
    work::run(&client, async move || {
        let script: ScriptRequest = in_query(&query)?;
        Content::json(&ReplayRequest::from(script).play()?)
    })
    .await
}

/// Read a script from a query as text
#[utoipa::path(
    get, path = "/v1/transcripts", operation_id = "transcribeSeed", tag = "Replays",
    params(Query<ScriptAsText>),
    responses((status = 200, description = "The transcript, for people.",
        body = String, content_type = "text/plain", example = json!(example_replay().transcript(Lang::En)))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn transcribe_query(request: HttpRequest, client: Client) -> Reply {
    let query = request.query_string().to_owned();
    work::run(&client, async move || {
        let ScriptAsText { script, length } = in_query(&query)?;
        length.play(script.into())
    })
    .await
}

/// Play a script or a record
///
/// Nothing is stored. A script without `draws` is played to its end, always from the fullest deck. A script with
/// `draws` stops after them, unless `finish` is true. A record is audited against this server's public keys, and is
/// replayed up to the first draw that breaks the rules.
#[utoipa::path(
    post, path = "/v1/replays", operation_id = "replayScript", tag = "Replays",
    params(Query<BodyQuery>),
    request_body(content = ScriptOrRecord, example = json!(example_script())),
    responses((status = 200, description = "The game, draw by draw.",
        body = Replay, example = json!(example_replay()))),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn replay_body(state: State, client: Client, body: LargeBody, Query(query): Query<BodyQuery>) -> Reply {
    work::run(&client.clone(), async move || Content::json(&query.read(&state, &client, &body)?.play()?)).await
}

/// Read a script or a record as text
#[utoipa::path(
    post, path = "/v1/transcripts", operation_id = "transcribeScript", tag = "Replays",
    params(Query<BodyAsText>),
    request_body(content = ScriptOrRecord, example = json!(example_script())),
    responses((status = 200, description = "The transcript, for people.",
        body = String, content_type = "text/plain", example = json!(example_replay().transcript(Lang::En)))),
    extensions(("x-errors" = json!(["unreadable_record", "rate_limited"])))
)]
pub async fn transcribe_body(state: State, client: Client, body: LargeBody, Query(query): Query<BodyAsText>) -> Reply {
    let BodyAsText { query, length } = query;
    work::run(&client.clone(), async move || length.play(query.read(&state, &client, &body)?)).await
}

/// A script's mistakes read as they would in a body.
fn in_query<T: FromJson>(query: &str) -> Result<T, Problem> {
    Ok(T::from_json(&query::parameters(query)?)?)
}

impl BodyQuery {
    fn read(&self, state: &State, client: &Client, body: &LargeBody) -> Result<ReplayRequest, Problem> {
        let mut value = body.json()?;
        // A record is audited, and the larger limit is for records alone.
        if Record::is_one(&value) {
            client.count_request()?;
        } else {
            body.check_ordinary_size()?;
        }
        let lang = self.lang.or(take_lang(&mut value)?);
        let trusted = state.service.keys().trusted();
        Ok(ReplayRequest::read_with(value, self.partial)?.stopping(self.stop).in_lang(lang).trusting(&trusted))
    }
}

/// A record may come with a `lang` too, which is no part of it.
fn take_lang(script: &mut Value) -> Result<Option<Lang>, Mistake> {
    let lang = script.as_object_mut().and_then(|members| members.remove("lang"));
    Option::from_json(&lang.unwrap_or_default()).map_err(|mistake| mistake.at("lang"))
}

fn example_script() -> Value {
    json!({"seed": "new-year", "players": ["Aki", "Ben", "Chie"], "draws": "0413"})
}

fn example_replay() -> Replay {
    ReplayRequest::read(example_script()).expect(sample::SOUND).play().expect(sample::SOUND)
}
