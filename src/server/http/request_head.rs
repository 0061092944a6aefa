//! Mending two kinds of request that actix would answer with an empty 400, before any of our code saw them.

use percent_encoding::{AsciiSet, percent_encode};
use tokio::io::ReadBuf;

/// Every byte outside ASCII is encoded too.
const REFUSED_BY_ACTIX: &AsciiSet = &AsciiSet::EMPTY.add(b'"');
const MAX_HEADERS: usize = 96;

/// Follows the requests of one connection, so that it knows a head from a body. At the first doubt it stops for good.
pub struct Heads {
    /// The bytes that come before the next head.
    body_left: Option<usize>,
}

impl Heads {
    pub fn new() -> Self {
        Self { body_left: Some(0) }
    }

    /// Mends the heads among the bytes that `buffer` has from `at`, and leaves all else alone.
    pub fn mend(&mut self, buffer: &mut ReadBuf<'_>, mut at: usize) {
        while let Some(left) = self.body_left {
            let Some(bytes @ [_, ..]) = buffer.filled()[at..].get(left..) else {
                self.body_left = Some(left - (buffer.filled().len() - at));
                return;
            };
            at += left;
            let (head, body) = lengths(bytes).unzip();
            let (line, rest) = bytes.split_at(memchr::memchr(b'\r', bytes).unwrap_or(0));
            let is_bare = head == Some(bytes.len()) && body == Some(None);
            self.body_left = body.map(Option::unwrap_or_default);
            let mut head = head.unwrap_or_default();
            if let Some(mended) = with_escaped_url(line).or_else(|| with_zero_length(line).filter(|_| is_bare))
                && at + mended.len() + rest.len() <= buffer.capacity()
            {
                head += mended.len() - line.len();
                let mended = [&mended, rest].concat();
                buffer.set_filled(at);
                buffer.put_slice(&mended);
            }
            at += head;
        }
    }
}

/// Of the head with which `bytes` begin, and of its body if it states one. `None` unless both are sure.
fn lengths(bytes: &[u8]) -> Option<(usize, Option<usize>)> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(head) = request.parse(bytes).ok()? else { return None };
    let value = |name| request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|it| it.value);
    if value("transfer-encoding").or(value("upgrade")).is_some() || request.method == Some("CONNECT") {
        return None;
    }
    match value("content-length") {
        Some(length) => Some((head, Some(str::from_utf8(length).ok()?.trim().parse().ok()?))),
        None => Some((head, None)),
    }
}

/// `curl '…/v1/deals?seed=桜'` does not percent-encode.
fn with_escaped_url(line: &[u8]) -> Option<Vec<u8>> {
    let is_get = line.starts_with(b"GET /") && (line.ends_with(b" HTTP/1.1") || line.ends_with(b" HTTP/1.0"));
    (is_get && !line.contains(&b'\n') && (!line.is_ascii() || line.contains(&b'"')))
        .then(|| percent_encode(line, REFUSED_BY_ACTIX).to_string().into())
}

/// nginx passes a POST with no body on as HTTP/1.0, but without the length that this version asks for.
fn with_zero_length(line: &[u8]) -> Option<Vec<u8>> {
    (line.starts_with(b"POST /") && line.ends_with(b" HTTP/1.0")).then(|| [line, b"\r\ncontent-length: 0"].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What actix gets of a connection's reads.
    fn mended(reads: &[&str]) -> String {
        let (mut heads, mut bytes) = (Heads::new(), [0; 512]);
        let mut buffer = ReadBuf::new(&mut bytes);
        for read in reads {
            let start = buffer.filled().len();
            buffer.put_slice(read.as_bytes());
            heads.mend(&mut buffer, start);
        }
        String::from_utf8(buffer.filled().into()).unwrap()
    }

    #[test]
    fn only_a_whole_old_post_with_no_length_and_no_body_is_given_a_length() {
        assert_eq!(
            mended(&["POST / HTTP/1.0\r\nHost: a\r\n\r\n"]),
            "POST / HTTP/1.0\r\ncontent-length: 0\r\nHost: a\r\n\r\n"
        );
        for left_alone in [
            "POST / HTTP/1.1\r\nHost: a\r\n\r\n",
            "POST / HTTP/1.0\r\nHost: a\r\n",
            "POST / HTTP/1.0\r\nContent-Length: 2\r\n\r\n",
            "POST / HTTP/1.0\r\n\r\n{\"deck\": 2}",
            "POST / HTTP/1.0\r\n\r\n{\"deck\": 2}\r\n\r\n",
        ] {
            assert_eq!(mended(&[left_alone]), left_alone);
        }
    }

    #[test]
    fn every_head_is_mended_and_no_body_however_the_reads_fall() {
        let (raw, escaped) = ("GET /桜 HTTP/1.1\r\n\r\n", "GET /%E6%A1%9C HTTP/1.1\r\n\r\n");
        let post = &format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n", raw.len());
        let expected = [escaped, post, raw, escaped].concat();
        assert_eq!(mended(&[raw, post, raw, raw]), expected);
        assert_eq!(mended(&[&[raw, post].concat(), &[raw, raw].concat()]), expected);
        assert_eq!(mended(&[&[raw, post, &raw[..3]].concat(), &raw[3..], raw]), expected);
        for unsure in
            [&["POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", raw][..], &[&post[..20], &post[20..], raw]]
        {
            assert_eq!(mended(unsure), unsure.concat());
        }
    }
}
