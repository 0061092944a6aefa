//! What every write has: a body, perhaps a token, and perhaps an idempotency key.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use super::Shared;
use super::body::Body;
use super::extract::bearer;
use super::problem::{Code, Problem};
use super::query::{self, Nothing};
use crate::json::{FromJson, Mistake};
use crate::server::live::GameId;
use crate::server::service::{Attempt, Request, Written};

const MAX_KEY_LENGTH: usize = 255;
/// Whoever repeats the request gets the token in its reply, so the key must be hard to guess.
const MIN_SECRET_KEY_LENGTH: usize = 16;

pub struct Write<Q = Nothing> {
    pub query: Q,
    request: HttpRequest,
    body: Value,
}

impl<Q: FromJson> FromRequest for Write<Q> {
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

impl<Q> Write<Q> {
    pub fn read<T: FromJson>(&self) -> Result<T, Mistake> {
        T::from_json(&self.body)
    }

    pub fn attempt(&self, gives_token: bool) -> Result<Option<Attempt>, Problem> {
        let Some(header) = self.request.headers().get("idempotency-key") else { return Ok(None) };
        let shortest = if gives_token { MIN_SECRET_KEY_LENGTH } else { 1 };
        let key = header.to_str().ok().map(unquoted).filter(|key| (shortest..=MAX_KEY_LENGTH).contains(&key.len()));
        let key = key.ok_or_else(|| {
            let why =
                if gives_token { ", since it can fetch this reply's token again; a random UUID will do" } else { "" };
            Problem::new(
                Code::InvalidRequest,
                format!("the Idempotency-Key needs {shortest} to {MAX_KEY_LENGTH} ASCII characters{why}"),
            )
        })?;
        let (keys, path) = (Shared::of(&self.request).service.keys(), self.request.match_info().as_str());
        Ok(Some(Attempt::new(keys, &key, path, bearer(&self.request), &self.body)))
    }

    pub fn token(&self) -> Option<String> {
        bearer(&self.request).map(String::from)
    }

    pub async fn send(&self, id: GameId, request: Request) -> Result<Written, Problem> {
        let attempt = self.attempt(matches!(request, Request::Join(_)))?;
        Ok(Shared::of(&self.request).service.write(id, request, self.token(), attempt).await?)
    }
}

/// A quoted key, as structured fields (RFC 9651) write one, is the same key as the bare one.
fn unquoted(key: &str) -> String {
    serde_json::from_str(key).unwrap_or_else(|_| key.into())
}
