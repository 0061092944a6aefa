//! Sending a large reply a slice at a time, so that it neither fills memory unseen nor holds up other connections.

use std::error::Error;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::ServiceResponse;
use actix_web::http::Method;
use actix_web::web::Bytes;

use super::problem::Problem;
use super::{Shared, clients};
use crate::server::quota::{Held, Quota};

pub const SLICE_BYTES: usize = 8 << 10;

struct Sliced {
    body: BoxBody,
    size: BodySize,
    /// What is left of the body's last chunk, and the room that the whole chunk takes until then.
    unsent: (Bytes, Option<Held>),
    has_just_sent: bool,
    buffers: Arc<Quota>,
    client: Option<IpAddr>,
}

/// A reply that finds no room is refused, or, if it is that of a write that has landed, broken off.
pub fn bounded(response: ServiceResponse) -> ServiceResponse {
    let size = response.response().body().size();
    if matches!(size, BodySize::None) || matches!(size, BodySize::Sized(bytes) if bytes <= SLICE_BYTES as u64) {
        return response;
    }
    let request = response.request();
    let has_written = request.method() == Method::POST && request.path().starts_with("/v1/games");
    let (buffers, client) = (Shared::of(request).buffers.clone(), clients::address_of(request));
    let mut has_room = true;
    let response = response.map_body(|_, body| {
        let (body, whole) =
            body.try_into_bytes().map_or_else(|body| (body, Bytes::new()), |bytes| (BoxBody::new(()), bytes));
        let mut sliced = Sliced { body, size, unsent: Default::default(), has_just_sent: false, buffers, client };
        has_room = sliced.hold(whole).is_ok();
        BoxBody::new(sliced)
    });
    if has_room || has_written { response } else { response.error_response(Problem::overloaded()) }
}

impl Sliced {
    /// Bytes that many replies share, such as a file's, take no room.
    fn hold(&mut self, chunk: Bytes) -> Result<(), Problem> {
        let room = if chunk.len() > SLICE_BYTES && chunk.is_unique() {
            Some(self.buffers.take(self.client, chunk.len()).ok_or_else(Problem::overloaded)?)
        } else {
            None
        };
        self.unsent = (chunk, room);
        Ok(())
    }
}

impl MessageBody for Sliced {
    type Error = Box<dyn Error>;

    fn size(&self) -> BodySize {
        self.size
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        if self.unsent.0.is_empty() {
            self.unsent = Default::default();
            let Some(chunk) = ready!(Pin::new(&mut self.body).poll_next(context)) else { return Poll::Ready(None) };
            self.hold(chunk?).map_err(|problem| problem.to_string())?;
        } else if std::mem::take(&mut self.has_just_sent) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        self.has_just_sent = true;
        let length = self.unsent.0.len().min(SLICE_BYTES);
        Poll::Ready(Some(Ok(self.unsent.0.split_to(length))))
    }
}
