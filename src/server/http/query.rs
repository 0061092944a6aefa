//! Query strings, read as strictly as bodies and by the same readers.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::problem::Problem;
use crate::json::{self, FromJson, Mistake};
use crate::server::service::Error;
use crate::server::{background, bare_text};

/// The query, which may have no parameter but the members of `T`.
pub struct Query<T>(pub T);

impl<T: FromJson> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(read(request).map(Self))
    }
}

json::input! {
    pub struct Nothing {}
}

pub fn none(request: &HttpRequest) -> Result<(), Problem> {
    read(request).map(|Nothing {}| ())
}

pub fn read<T: FromJson>(request: &HttpRequest) -> Result<T, Problem> {
    T::from_json(&parameters(request)?).map_err(in_query)
}

/// The query as the JSON object that it stands for.
pub fn parameters(request: &HttpRequest) -> Result<Value, Problem> {
    background::allow(request.query_string().len()).map_err(Error::from)?;
    let mut parameters = Map::new();
    for pair in request.query_string().split('&').filter(|pair| !pair.is_empty()) {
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
