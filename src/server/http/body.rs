//! Request bodies: bounded in size and in time, and JSON whatever their content type.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use encoding_rs::Encoding;
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use super::Shared;
use super::problem::{Code, Problem};
use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self, ParseError};
use crate::printable::quoted;
use crate::server::limits::{Held, SMALL_BYTES};

const ORDINARY: usize = 64 << 10;
/// What may come before JSON in UTF-8 or UTF-16: white space and byte-order marks.
const BLANK: &[u8] = b" \t\r\n\0\xef\xbb\xbf\xfe\xff";
/// The most memory that a body takes once it is a tree of values.
const PARSED_BYTES_PER_BYTE: usize = 12;
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Body<const LIMIT: usize = ORDINARY> {
    bytes: Vec<u8>,
    /// Its part of the memory for large requests.
    room: Held,
}

/// A body that may be a record.
pub type LargeBody = Body<MAX_FILE_BYTES>;

impl<const LIMIT: usize> Body<LIMIT> {
    pub async fn read(request: &HttpRequest, payload: Payload) -> Result<Self, Problem> {
        let declared = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if declared.is_some_and(|length: u64| length > LIMIT as u64) {
            return Err(too_large(LIMIT));
        }
        let mut body = Self { bytes: Vec::new(), room: Shared::room_for(request) };
        let too_slow =
            |_| Problem::new(Code::MalformedJson, format!("the body did not arrive within {} s", TIMEOUT.as_secs()));
        tokio::time::timeout(TIMEOUT, body.receive(payload)).await.map_err(too_slow)??;
        body.take_room(body.len() * PARSED_BYTES_PER_BYTE)?;
        body.check_coding(request)?;
        Ok(body)
    }

    /// Only what has arrived takes room, so a client gains nothing by declaring much and sending little.
    async fn receive(&mut self, mut payload: Payload) -> Result<(), Problem> {
        let broke_off = |error| Problem::new(Code::MalformedJson, format!("the body broke off: {error}"));
        while let Some(chunk) = payload.next().await {
            self.bytes.extend_from_slice(&chunk.map_err(broke_off)?);
            if self.len() > LIMIT {
                return Err(too_large(LIMIT));
            }
            self.take_room(self.bytes.capacity())?;
        }
        Ok(())
    }

    fn take_room(&mut self, bytes: usize) -> Result<(), Problem> {
        if self.len() <= SMALL_BYTES || self.room.grow_to(bytes) { Ok(()) } else { Err(Problem::overloaded()) }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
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
