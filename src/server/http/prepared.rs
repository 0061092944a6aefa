//! Replies that never change. Each is made and compressed once, on the queue for play, and then shared.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use actix_web::http::header::{self, AcceptEncoding, Encoding, EntityTag};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::write::GzEncoder;
use quick_cache::sync::Cache;

use super::extract::client_of;
use super::problem::Problem;
use super::reply;
use crate::game::Hash;
use crate::server::limits::Queue;

/// Far more than there are pictures and files, so none is ever made twice.
const CAPACITY: usize = 1 << 13;

pub struct Prepared {
    content_type: String,
    hash: Hash,
    plain: Bytes,
    /// A PNG is compressed already.
    gzipped: Option<Bytes>,
}

impl Prepared {
    /// The reply that `name` stands for. `make` must know only a fixed set of names, and any other is a 404.
    pub async fn once(
        request: &HttpRequest,
        name: String,
        make: impl FnOnce() -> Option<Self> + Send + 'static,
    ) -> Result<Arc<Self>, Problem> {
        static MADE: LazyLock<Cache<String, Arc<Prepared>>> = LazyLock::new(|| Cache::new(CAPACITY));
        if let Some(made) = MADE.get(&name) {
            return Ok(made);
        }
        let job =
            async move || MADE.get_or_insert_with(&name, || make().map(Arc::new).ok_or_else(Problem::no_such_route));
        client_of(request).run(Queue::Play, job).await?
    }

    pub fn new(content_type: &str, body: impl Into<Bytes>) -> Self {
        let plain = body.into();
        let gzipped = (content_type != "image/png").then(|| gzip(&plain).into());
        Self { content_type: content_type.into(), hash: Hash::of(&plain), plain, gzipped }
    }

    /// `caching` is its `Cache-Control`.
    pub fn reply(&self, request: &HttpRequest, caching: &'static str) -> HttpResponse {
        let gzipped = self.gzipped.as_ref().filter(|_| takes_gzip(request));
        let tag = EntityTag::new_strong(format!("{}{}", self.hash, if gzipped.is_some() { "-gzip" } else { "" }));
        let (mut response, is_cached) = reply::conditional(request, tag, caching);
        response.insert_header((header::VARY, "accept-encoding"));
        if is_cached {
            return response.finish();
        }
        if gzipped.is_some() {
            response.insert_header((header::CONTENT_ENCODING, "gzip"));
        }
        response.content_type(&*self.content_type).body(gzipped.unwrap_or(&self.plain).clone())
    }
}

fn takes_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    request.get_header::<AcceptEncoding>().and_then(|taken| taken.negotiate(offered.iter())) == Some(Encoding::gzip())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}
