//! What every write has: a body, perhaps a token, and perhaps an idempotency key.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use super::Shared;
use super::body::Body;
use super::extract::bearer;
use super::key;
use super::problem::Problem;
use super::query::{self, Nothing};
use crate::json::{self, FromJson, Mistake};
use crate::server::live::GameId;
use crate::server::service::{Attempt, Request, Written};
use crate::text::Lang;

json::input! {
    pub struct Language {
        /// The language of the words for players, such as a step's `text` or a 409's `detail`; `en` if left out.
        pub lang: Lang = Lang::default(),
    }
}

pub struct WriteRequest<Q = Nothing> {
    pub query: Q,
    request: HttpRequest,
    body: Value,
}

impl<Q: FromJson> FromRequest for WriteRequest<Q> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let body: Body = Body::read(&request, payload).await?;
            let query = query::read(&request)?;
            // Generated Go clients send a body that was left out as `null`.
            let body = Some(body.json()?).filter(|body| !body.is_null()).unwrap_or_else(|| Map::new().into());
            Ok(Self { query, request, body })
        })
    }
}

impl<Q> WriteRequest<Q> {
    pub fn read<T: FromJson>(&self) -> Result<T, Mistake> {
        T::from_json(&self.body)
    }

    pub fn attempt(&self, gives_token: bool) -> Result<Option<Attempt>, Problem> {
        let Some(key) = key::of(&self.request, gives_token)? else { return Ok(None) };
        let (keys, path) = (Shared::of(&self.request).service.keys(), self.request.match_info().as_str());
        Ok(Some(Attempt::new(keys, &key, path, bearer(&self.request), &self.body)))
    }

    pub fn token(&self) -> Option<String> {
        bearer(&self.request).map(String::from)
    }
}

impl WriteRequest<Language> {
    pub async fn send(&self, id: GameId, request: Request) -> Result<Written, Problem> {
        let attempt = self.attempt(matches!(request, Request::Join(_)))?;
        let written = Shared::of(&self.request).service.write(id, request, self.token(), attempt).await;
        written.map_err(|error| Problem::in_lang(error, self.query.lang))
    }
}
