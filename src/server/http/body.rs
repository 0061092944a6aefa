//! Request bodies: bounded in size and in time, and JSON whatever their content type.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use encoding_rs::Encoding;
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};
use tokio::sync::OwnedSemaphorePermit;

use super::Shared;
use super::problem::{Code, Problem};
use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self, ParseError};
use crate::printable::quoted;

const ORDINARY: usize = 64 << 10;
/// What may come before JSON in UTF-8 or UTF-16: white space and byte-order marks.
const BLANK: &[u8] = b" \t\r\n\0\xef\xbb\xbf\xfe\xff";
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Body<const LIMIT: usize = ORDINARY> {
    bytes: Vec<u8>,
    /// Held for a body past the ordinary size, so that only so many are in memory.
    permit: Option<OwnedSemaphorePermit>,
}

/// A body that may be a record.
pub type LargeBody = Body<MAX_FILE_BYTES>;

impl<const LIMIT: usize> Body<LIMIT> {
    pub async fn read(request: &HttpRequest, mut payload: Payload) -> Result<Self, Problem> {
        let declared = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if declared.is_some_and(|length: u64| length > LIMIT as u64) {
            return Err(too_large(LIMIT));
        }
        let mut body = Self { bytes: Vec::new(), permit: None };
        let gather = async {
            while let Some(chunk) = payload.next().await {
                let chunk =
                    chunk.map_err(|error| Problem::new(Code::MalformedJson, format!("the body broke off: {error}")))?;
                let size = body.bytes.len() + chunk.len();
                if size > LIMIT {
                    return Err(too_large(LIMIT));
                }
                if size > ORDINARY && body.permit.is_none() {
                    let permit = Shared::of(request).large_bodies.clone().try_acquire_owned();
                    body.permit = Some(permit.map_err(|_| Problem::overloaded())?);
                }
                body.bytes.extend_from_slice(&chunk);
            }
            Ok(())
        };
        let too_slow =
            |_| Problem::new(Code::MalformedJson, format!("the body did not arrive within {} s", TIMEOUT.as_secs()));
        tokio::time::timeout(TIMEOUT, gather).await.map_err(too_slow)??;
        body.check_coding(request)?;
        Ok(body)
    }

    /// Tools label plain JSON in all sorts of ways, so a label counts only against a body that is not plain.
    fn check_coding(&self, request: &HttpRequest) -> Result<(), Problem> {
        let label = |name| request.headers().get(name).and_then(|label| label.to_str().ok());
        let is_coding = |label: &&str| *label != "identity" && Encoding::for_label(label.as_bytes()).is_none();
        let is_form = |label: &&str| label.starts_with("multipart/");
        let coding = label(CONTENT_ENCODING).filter(is_coding).or(label(CONTENT_TYPE).filter(is_form));
        let is_plain = || self.bytes.iter().find(|byte| !BLANK.contains(byte)).is_none_or(|&first| first == b'{');
        let Some(coding) = coding.filter(|_| !is_plain()) else { return Ok(()) };
        let detail = format!("the body is in {}, which is not read here; send the JSON as it is", quoted(coding));
        Err(Problem::new(Code::MalformedJson, detail))
    }

    pub fn check_ordinary_size(&self) -> Result<(), Problem> {
        if self.bytes.len() > ORDINARY { Err(too_large(ORDINARY)) } else { Ok(()) }
    }

    /// An empty body is `{}`.
    pub fn json(&self) -> Result<Value, ParseError> {
        match json::parse(&self.bytes) {
            Err(ParseError::Empty) => Ok(Map::new().into()),
            value => value,
        }
    }
}

fn too_large(limit: usize) -> Problem {
    Problem::new(Code::TooLarge, format!("this body may have at most {} KiB", limit >> 10))
}

impl<const LIMIT: usize> actix_web::FromRequest for Body<LIMIT> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move { Self::read(&request, payload).await })
    }
}
