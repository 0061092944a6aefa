//! Query strings, read as strictly as bodies and by the same readers.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::extract::client_of;
use super::problem::Problem;
use crate::json::{self, FromJson, Mistake};
use crate::server::bare_text;

/// The query, which may have no parameter but the members of `T`.
pub struct Query<T>(pub T);

json::input! {
    pub struct Nothing {}
}

/// The request has no query, so a parameter put there by mistake is not ignored.
pub type NoQuery = Query<Nothing>;

impl<T: FromJson + Send + 'static> Query<T> {
    pub async fn read(request: &HttpRequest) -> Result<Self, Problem> {
        let query = request.query_string().to_owned();
        let bytes = query.len();
        let read = move || T::from_json(&parameters(&query)?).map(Self).map_err(in_query);
        client_of(request).run_if_large(bytes, read).await?
    }
}

impl<T: FromJson + Send + 'static> FromRequest for Query<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Self::read(&request).await })
    }
}

/// The query as the JSON object that it stands for.
pub fn parameters(query: &str) -> Result<Value, Problem> {
    let mut parameters = Map::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
        let name = decode(name).map_err(in_query)?;
        if is_added_on_the_way(&name) {
            continue;
        }
        let value = decode(text).and_then(|text| bare_text::read(&name, &text));
        if parameters.insert(name.clone(), value.map_err(|mistake| in_query(mistake.at(&name)))?).is_some() {
            return Err(in_query(Mistake::new("it is given twice").at(name)));
        }
    }
    Ok(parameters.into())
}

/// Whether a library adds this parameter to defeat caches, or a site to the links that are shared on it.
fn is_added_on_the_way(name: &str) -> bool {
    const NAMES: [&str; 14] = [
        "_",
        "_dc",
        "_t",
        "_ga",
        "_gl",
        "_hsenc",
        "_hsmi",
        "gbraid",
        "wbraid",
        "igsh",
        "igshid",
        "mibextid",
        "mkt_tok",
        "openExternalBrowser",
    ];
    NAMES.contains(&name)
        || name.ends_with("clid")
        || ["utm_", "mc_", "gad_"].iter().any(|start| name.starts_with(start))
}

/// Bad UTF-8 is refused: mending it would quietly give another seed.
fn decode(text: &str) -> Result<String, Mistake> {
    let decoded = percent_decode_str(&text.replace('+', " ")).decode_utf8().map(String::from);
    decoded.map_err(|_| Mistake::new("expected percent-encoded UTF-8"))
}

fn in_query(mistake: Mistake) -> Problem {
    Mistake { problem: format!("in the query, {}", mistake.problem), ..mistake }.into()
}
