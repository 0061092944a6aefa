//! Taking a URL as curl sends it.
//!
//! `curl '…/v1/deals?seed=桜'` does not percent-encode, and actix would answer with an empty 400
//! before any of our code saw the request.

use percent_encoding::{AsciiSet, percent_encode};
use tokio::io::ReadBuf;

/// Every byte outside ASCII is encoded too.
const REFUSED_BY_ACTIX: &AsciiSet = &AsciiSet::EMPTY.add(b'"');

/// Encodes the line of a GET that lies whole in `buffer` from `start`, and leaves all else alone.
pub fn escape_raw_url(buffer: &mut ReadBuf<'_>, start: usize) {
    let read = &buffer.filled()[start..];
    if !read.starts_with(b"GET /") {
        return;
    }
    let (line, rest) = read.split_at(read.iter().position(|&byte| byte == b'\r').unwrap_or(0));
    if !line.ends_with(b" HTTP/1.1") || (line.is_ascii() && !line.contains(&b'"')) {
        return;
    }
    let escaped = [percent_encode(line, REFUSED_BY_ACTIX).to_string().as_bytes(), rest].concat();
    if start + escaped.len() <= buffer.capacity() {
        buffer.set_filled(start);
        buffer.put_slice(&escaped);
    }
}
