//! Query strings, read as strictly as bodies and by the same readers.

use actix_web::HttpRequest;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::problem::Problem;
use crate::game::member_from_text;
use crate::json::{self, Members, Mistake};

/// Reads the query, and refuses any parameter that `read` did not ask for.
pub fn read<T>(request: &HttpRequest, read: impl FnOnce(&mut Members) -> Result<T, Mistake>) -> Result<T, Problem> {
    json::object(&parameters(request)?, read).map_err(in_query)
}

pub fn none(request: &HttpRequest) -> Result<(), Problem> {
    read(request, |_| Ok(()))
}

/// The query as the JSON object that it stands for.
pub fn parameters(request: &HttpRequest) -> Result<Value, Problem> {
    let mut parameters = Map::new();
    for pair in request.query_string().split('&').filter(|pair| !pair.is_empty()) {
        let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
        let name = decode(name).map_err(in_query)?;
        let value = decode(text).and_then(|text| member_from_text(&name, &text));
        if parameters.insert(name.clone(), value.map_err(|mistake| in_query(mistake.at(&name)))?).is_some() {
            return Err(in_query(Mistake::new("it is given twice").at(name)));
        }
    }
    Ok(parameters.into())
}

/// Bad UTF-8 is refused: mending it would quietly give another seed.
fn decode(text: &str) -> Result<String, Mistake> {
    let decoded = percent_decode_str(&text.replace('+', " ")).decode_utf8().map(String::from);
    decoded.map_err(|_| Mistake::new("expected percent-encoded UTF-8"))
}

fn in_query(mistake: Mistake) -> Problem {
    Mistake { problem: format!("in the query, {}", mistake.problem), ..mistake }.into()
}
