//! The `Idempotency-Key` header.

use actix_web::HttpRequest;
use itertools::Itertools;
use utoipa::IntoParams;

use super::problem::{Code, Problem};

const MAX_LENGTH: usize = 255;
const MIN_SECRET_LENGTH: usize = 16;
/// The UUIDs that Swagger UI and much documentation show.
const SAMPLES: [&str; 3] = [
    "3fa85f64-5717-4562-b3fc-2c963f66afa6",
    "123e4567-e89b-12d3-a456-426614174000",
    "550e8400-e29b-41d4-a716-446655440000",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Secrecy {
    Plain,
    /// Whoever repeats the request gets the token in its reply, so the key must be one that nobody else would send.
    Secret,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
pub struct PlainKey(
    /// Makes a retry safe. For 24 hours, a request with the same idempotency key and body gets the first reply again and changes nothing.
    #[param(nullable = false, min_length = 1, max_length = 255)]
    Option<String>,
);

#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
pub struct SecretKey(
    /// Makes a retry safe. For 24 hours, a request with the same idempotency key and body gets the first reply again and changes nothing. The repeated reply includes the token, so make this value random and keep it secret. A placeholder is refused.
    #[param(nullable = false, min_length = 16, max_length = 255)]
    Option<String>,
);

pub fn of(request: &HttpRequest, secrecy: Secrecy) -> Result<Option<String>, Problem> {
    let gives_token = secrecy == Secrecy::Secret;
    let Some(header) = request.headers().get("idempotency-key") else { return Ok(None) };
    let refuse = |need: &str| {
        let why = if gives_token { ", since it can fetch this reply's token again; a random UUID will do" } else { "" };
        Problem::new(Code::InvalidRequest, format!("the Idempotency-Key {need}{why}"))
    };
    let shortest = if gives_token { MIN_SECRET_LENGTH } else { 1 };
    let key = header.to_str().ok().map(unquoted).filter(|key| (shortest..=MAX_LENGTH).contains(&key.len()));
    let key = key.ok_or_else(|| refuse(&format!("needs {shortest} to {MAX_LENGTH} ASCII characters")))?;
    if gives_token && is_plainly_not_random(&key) {
        return Err(refuse("looks like a placeholder, and must be random"));
    }
    Ok(Some(key))
}

/// A quoted key, as structured fields (RFC 9651) write one, is the same key as the bare one.
fn unquoted(key: &str) -> String {
    key.starts_with('"').then(|| serde_json::from_str(key).ok()).flatten().unwrap_or_else(|| key.into())
}

/// Sixteen random digits, the weakest key that is allowed, are taken for one of these less than once in a million.
fn is_plainly_not_random(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    let symbols: Vec<_> = key.chars().filter_map(|symbol| symbol.to_digit(36)).collect();
    let repeats = (1..=symbols.len() / 2).any(|period| symbols[period..] == symbols[..symbols.len() - period]);
    let counts_up = symbols.iter().tuple_windows().filter(|&(one, next)| one + 1 != *next).count() <= symbols.len() / 8;
    let is_template = key.contains("{{") || key.starts_with("${") || (key.starts_with('<') && key.ends_with('>'));
    repeats || counts_up || symbols.iter().unique().count() <= 3 || is_template || SAMPLES.contains(&&*key)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn what_tools_and_people_fill_in_is_not_random() {
        for key in [
            "stringstringstring",
            "stringstringstri",
            "aaaaaaaaaaaaaaaa",
            "0123456789abcdef",
            "1234567890123456",
            "test-test-test-test",
            "00000000-0000-0000-0000-000000000001",
            "3FA85F64-5717-4562-B3FC-2C963F66AFA6",
            "{{$randomUUID}}-key",
            "<your-idempotency-key>",
        ] {
            assert!(is_plainly_not_random(key), "{key}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn random_keys_pass(key in "[0-9]{16}|[0-9a-f]{16}|[A-Za-z0-9_-]{22}") {
            prop_assert!(!is_plainly_not_random(&key));
        }
    }
}
