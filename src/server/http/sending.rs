//! Sending a large reply a slice at a time, so that it neither fills memory unseen nor holds up other connections.

use std::error::Error;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::ServiceResponse;
use actix_web::http::Method;
use actix_web::web::Bytes;

use super::Shared;
use super::problem::Problem;
use crate::server::limits::Held;

pub const SLICE_BYTES: usize = 8 << 10;

struct Sliced {
    body: BoxBody,
    size: BodySize,
    /// What is left of the body's last chunk.
    unsent: Bytes,
    room: Held,
    has_just_sent: bool,
}

/// A reply that finds no room is refused, or, if it is that of a write that has landed, broken off.
pub fn bounded(response: ServiceResponse) -> ServiceResponse {
    let size = response.response().body().size();
    if matches!(size, BodySize::None) || matches!(size, BodySize::Sized(bytes) if bytes <= SLICE_BYTES as u64) {
        return response;
    }
    let request = response.request();
    let has_written = request.method() == Method::POST && request.path().starts_with("/v1/games");
    let room = Shared::room_for(request);
    let mut has_room = true;
    let response = response.map_body(|_, body| {
        let (body, whole) =
            body.try_into_bytes().map_or_else(|body| (body, Bytes::new()), |bytes| (BoxBody::new(()), bytes));
        let mut sliced = Sliced { body, size, unsent: Bytes::new(), room, has_just_sent: false };
        has_room = sliced.hold(whole).is_ok();
        BoxBody::new(sliced)
    });
    if has_room || has_written { response } else { response.error_response(Problem::overloaded()) }
}

impl Sliced {
    /// Bytes that many replies share, such as a file's, take no room.
    fn hold(&mut self, chunk: Bytes) -> Result<(), Problem> {
        if chunk.len() > SLICE_BYTES && chunk.is_unique() && !self.room.grow_to(chunk.len()) {
            return Err(Problem::overloaded());
        }
        self.unsent = chunk;
        Ok(())
    }
}

impl MessageBody for Sliced {
    type Error = Box<dyn Error>;

    fn size(&self) -> BodySize {
        self.size
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        if self.unsent.is_empty() {
            self.unsent = Bytes::new();
            self.room.give_back();
            let Some(chunk) = ready!(Pin::new(&mut self.body).poll_next(context)) else { return Poll::Ready(None) };
            self.hold(chunk?).map_err(|problem| problem.to_string())?;
        } else if std::mem::take(&mut self.has_just_sent) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        self.has_just_sent = true;
        let length = self.unsent.len().min(SLICE_BYTES);
        Poll::Ready(Some(Ok(self.unsent.split_to(length))))
    }
}
