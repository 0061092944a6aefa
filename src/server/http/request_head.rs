//! Mending two kinds of request that actix would answer with an empty 400, before any of our code saw them.

use memchr::memmem;
use percent_encoding::{AsciiSet, percent_encode};
use tokio::io::ReadBuf;

/// Every byte outside ASCII is encoded too.
const REFUSED_BY_ACTIX: &AsciiSet = &AsciiSet::EMPTY.add(b'"');

/// Mends the request that lies in `buffer` from `start`, and leaves all else alone.
pub fn mend(buffer: &mut ReadBuf<'_>, start: usize) {
    let read = &buffer.filled()[start..];
    let (line, rest) = read.split_at(memchr::memchr(b'\r', read).unwrap_or(0));
    if let Some(mended) = with_escaped_url(line, rest).or_else(|| with_zero_length(line, rest))
        && start + mended.len() <= buffer.capacity()
    {
        buffer.set_filled(start);
        buffer.put_slice(&mended);
    }
}

/// `curl '…/v1/deals?seed=桜'` does not percent-encode.
fn with_escaped_url(line: &[u8], rest: &[u8]) -> Option<Vec<u8>> {
    let is_get = line.starts_with(b"GET /") && (line.ends_with(b" HTTP/1.1") || line.ends_with(b" HTTP/1.0"));
    (is_get && (!line.is_ascii() || line.contains(&b'"')))
        .then(|| [percent_encode(line, REFUSED_BY_ACTIX).to_string().as_bytes(), rest].concat())
}

/// nginx passes a POST with no body on as HTTP/1.0, but without the length that this version asks for.
fn with_zero_length(line: &[u8], rest: &[u8]) -> Option<Vec<u8>> {
    if !line.starts_with(b"POST /") || !line.ends_with(b" HTTP/1.0") {
        return None;
    }
    let headers = rest.strip_suffix(b"\r\n\r\n")?.to_ascii_lowercase();
    let has = |part: &[u8]| memmem::find(&headers, part).is_some();
    (!has(b"\r\n\r\n") && !has(b"\ncontent-length:")).then(|| [line, b"\r\ncontent-length: 0", rest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(request: &str) -> String {
        let mut bytes = [0; 128];
        let mut buffer = ReadBuf::new(&mut bytes);
        buffer.put_slice(request.as_bytes());
        mend(&mut buffer, 0);
        String::from_utf8(buffer.filled().into()).unwrap()
    }

    #[test]
    fn only_a_whole_old_post_with_no_length_and_no_body_is_given_a_length() {
        assert_eq!(
            mended("POST / HTTP/1.0\r\nHost: a\r\n\r\n"),
            "POST / HTTP/1.0\r\ncontent-length: 0\r\nHost: a\r\n\r\n"
        );
        for left_alone in [
            "POST / HTTP/1.1\r\nHost: a\r\n\r\n",
            "POST / HTTP/1.0\r\nHost: a\r\n",
            "POST / HTTP/1.0\r\nContent-Length: 2\r\n\r\n",
            "POST / HTTP/1.0\r\n\r\n{\"deck\": 2}",
            "POST / HTTP/1.0\r\n\r\n{\"deck\": 2}\r\n\r\n",
        ] {
            assert_eq!(mended(left_alone), left_alone);
        }
    }
}
