//! Where the server stands, as the caller sees it. A proxy may give it another name, and a prefix such as `/mekuri`.
//!
//! Any caller can send these headers. So each is held to a few plain characters, and shapes only that caller's reply.

use actix_web::HttpRequest;

const LONGEST: usize = 256;

/// What a proxy has taken off the front of the path, with no slash at its end. Empty unless the proxy says.
pub fn prefix(request: &HttpRequest) -> &str {
    let given = request.headers().get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok()).unwrap_or_default();
    // Two slashes would begin another host's address.
    let is_path = given.starts_with('/') && !given.contains("//") && is_plain(given, "/-._~%");
    if is_path { given.trim_end_matches('/') } else { "" }
}

/// A link from the page at `path` to the server's root, with a slash at its end. It needs no word from a proxy.
pub fn root_from(path: &str, request: &HttpRequest) -> String {
    match (prefix(request), path.matches('/').count()) {
        ("", ..=1) => "./".into(),
        ("", slashes) => "../".repeat(slashes - 1),
        (prefix, _) => format!("{prefix}/"),
    }
}

/// The whole address of the server's root, with no slash at its end, for readers who cannot follow a relative one.
pub fn address(request: &HttpRequest) -> String {
    let told = request.connection_info();
    let scheme = if told.scheme().eq_ignore_ascii_case("https") { "https" } else { "http" };
    let host = if is_plain(told.host(), "-._:[]") { told.host() } else { "localhost" };
    format!("{scheme}://{host}{}", prefix(request))
}

fn is_plain(text: &str, signs: &str) -> bool {
    (1..=LONGEST).contains(&text.len()) && text.chars().all(|next| next.is_ascii_alphanumeric() || signs.contains(next))
}
