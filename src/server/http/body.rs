//! Request bodies: bounded in size and in time, and JSON whatever their content type.

use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::Encoding;
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use super::problem::{Code, Problem};
use super::{Shared, clients};
use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self, ParseError};
use crate::printable::quoted;
use crate::server::background::{self, QUICK_BYTES};
use crate::server::quota::Held;
use crate::server::service::Error;

pub const ORDINARY: usize = 64 << 10;
/// What may come before JSON in UTF-8 or UTF-16: white space and byte-order marks.
const BLANK: &[u8] = b" \t\r\n\0\xef\xbb\xbf\xfe\xff";
/// The most memory that a body takes once it is a tree of values.
const PARSED_BYTES_PER_BYTE: usize = 12;
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Body<const LIMIT: usize = ORDINARY>(Received);

/// A body as it was read. It stays with its request, which may be begun again in the background.
#[derive(Clone, Default)]
pub struct Received {
    bytes: Bytes,
    _room: Option<Arc<Held>>,
}

/// A body that may be a record.
pub type LargeBody = Body<MAX_FILE_BYTES>;

impl Received {
    pub async fn read(request: &HttpRequest, mut payload: Payload, limit: usize) -> Result<Self, Problem> {
        if let Some(received) = request.extensions().get::<Self>() {
            return Ok(received.clone());
        }
        let declared = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if declared.is_some_and(|length: u64| length > limit as u64) {
            return Err(too_large(limit));
        }
        let (mut bytes, mut room) = (Vec::new(), None);
        let gather = async {
            while let Some(chunk) = payload.next().await {
                let chunk =
                    chunk.map_err(|error| Problem::new(Code::MalformedJson, format!("the body broke off: {error}")))?;
                let size = bytes.len() + chunk.len();
                if size > limit {
                    return Err(too_large(limit));
                }
                if size > QUICK_BYTES && room.is_none() {
                    let most = declared.map_or(limit, |length| length as usize);
                    let taken =
                        Shared::of(request).buffers.take(clients::address_of(request), most * PARSED_BYTES_PER_BYTE);
                    room = Some(taken.ok_or_else(Problem::overloaded)?.into());
                }
                bytes.extend_from_slice(&chunk);
            }
            Ok(())
        };
        let too_slow =
            |_| Problem::new(Code::MalformedJson, format!("the body did not arrive within {} s", TIMEOUT.as_secs()));
        tokio::time::timeout(TIMEOUT, gather).await.map_err(too_slow)??;
        let received = Self { bytes: bytes.into(), _room: room };
        request.extensions_mut().insert(received.clone());
        Ok(received)
    }
}

impl<const LIMIT: usize> Body<LIMIT> {
    pub async fn read(request: &HttpRequest, payload: Payload) -> Result<Self, Problem> {
        let body = Self(Received::read(request, payload, LIMIT).await?);
        background::allow(body.0.bytes.len()).map_err(Error::from)?;
        body.check_coding(request)?;
        Ok(body)
    }

    /// Tools label plain JSON in all sorts of ways, so a label counts only against a body that is not plain.
    fn check_coding(&self, request: &HttpRequest) -> Result<(), Problem> {
        let label = |name| request.headers().get(name).and_then(|label| label.to_str().ok());
        let is_coding = |label: &&str| *label != "identity" && Encoding::for_label(label.as_bytes()).is_none();
        let is_form = |label: &&str| label.starts_with("multipart/");
        let coding = label(CONTENT_ENCODING).filter(is_coding).or(label(CONTENT_TYPE).filter(is_form));
        let is_plain = || self.0.bytes.iter().find(|byte| !BLANK.contains(byte)).is_none_or(|&first| first == b'{');
        let Some(coding) = coding.filter(|_| !is_plain()) else { return Ok(()) };
        let detail = format!("the body is in {}, which is not read here; send the JSON as it is", quoted(coding));
        Err(Problem::new(Code::MalformedJson, detail))
    }

    pub fn check_ordinary_size(&self) -> Result<(), Problem> {
        if self.0.bytes.len() > ORDINARY { Err(too_large(ORDINARY)) } else { Ok(()) }
    }

    /// An empty body is `{}`.
    pub fn json(&self) -> Result<Value, ParseError> {
        match json::parse(&self.0.bytes) {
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
