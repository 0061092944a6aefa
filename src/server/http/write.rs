//! What every write has: a body, perhaps a token, and perhaps an idempotency key.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use super::Shared;
use super::body::Body;
use super::extract::{bearer, client_of};
use super::idempotency_key::{self, Secrecy};
use super::problem::Problem;
use super::query::{Nothing, Query};
use crate::json::{self, FromJson};
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::{Attempt, Request, Written};
use crate::text::Lang;

json::input! {
    pub struct Language {
        /// The language of the words for players, such as a step's `text` or a 409's `detail`; `en` if left out.
        pub lang: Lang = Lang::default(),
    }
}

/// A write whose body is a `B`.
pub struct Write<B, Q = Nothing>(pub B, pub Sender<Q>);

/// All of a write but its body.
pub struct Sender<Q> {
    pub query: Q,
    pub client: Client,
    request: HttpRequest,
    canonical_body: String,
}

impl<B: FromJson + Send + 'static, Q: FromJson + Send + 'static> FromRequest for Write<B, Q> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let body: Body = Body::read(&request, payload).await?;
            let Query(query) = Query::read(&request).await?;
            let client = client_of(&request);
            let (body, canonical_body) = client.run_if_large(body.len(), move || parse(&body)).await??;
            Ok(Self(body, Sender { query, client, request, canonical_body }))
        })
    }
}

/// With its canonical form, by which a retry is known.
fn parse<B: FromJson>(body: &Body) -> Result<(B, String), Problem> {
    let value = match body.json()? {
        // Generated Go clients send a body that was left out as `null`.
        Value::Null => Map::new().into(),
        value => value,
    };
    Ok((B::from_json(&value)?, json::canonical(value.as_object().into_iter().flatten())))
}

impl<Q> Sender<Q> {
    pub fn attempt(&self, secrecy: Secrecy) -> Result<Option<Attempt>, Problem> {
        let Some(key) = idempotency_key::of(&self.request, secrecy)? else { return Ok(None) };
        let (keys, path) = (Shared::of(&self.request).service.keys(), self.request.match_info().as_str());
        Ok(Some(Attempt::new(keys, &key, path, bearer(&self.request), &self.canonical_body)))
    }

    pub fn token(&self) -> Option<String> {
        bearer(&self.request).map(String::from)
    }
}

impl Sender<Language> {
    pub async fn send(&self, id: GameId, request: Request) -> Result<Written, Problem> {
        let attempt =
            self.attempt(if matches!(request, Request::Join(_)) { Secrecy::Secret } else { Secrecy::Plain })?;
        let written = Shared::of(&self.request).service.write(&self.client, id, request, self.token(), attempt).await;
        written.map_err(|error| Problem::in_lang(error, self.query.lang))
    }
}
