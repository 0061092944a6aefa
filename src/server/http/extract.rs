//! Checks as extractors: a handler that takes one cannot forget to make it.

use std::future::{Ready, ready};
use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::http::header::AUTHORIZATION;
use actix_web::{FromRequest, HttpRequest};
use subtle::ConstantTimeEq;
use utoipa::IntoParams;

use super::problem::{Code, Problem};
use super::reply::GameView;
use super::{Settings, Shared};
use crate::game::Hash;
use crate::json::FromJson;
use crate::server::bare_text;
use crate::server::limits::Client;
use crate::server::live::GameId;
use crate::server::service::{Error, Keys, Service, Snapshot};

pub fn bearer(request: &HttpRequest) -> Option<&str> {
    let (scheme, token) = request.headers().get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Compares hashes, so that the time taken tells nothing, not even the length.
fn bears(request: &HttpRequest, token: Option<&String>) -> bool {
    bearer(request).zip(token).is_some_and(|(given, token)| Hash::of(given).0.ct_eq(&Hash::of(token).0).into())
}

pub fn client_of(request: &HttpRequest) -> Client {
    let Shared { clients, settings, .. } = &***Shared::of(request);
    let is_operator = bears(request, settings.admin_token.as_ref()) || bears(request, settings.create_token.as_ref());
    clients.of(request, is_operator)
}

/// A segment that names nothing is a path that does not exist.
pub fn path_segment<T: FromJson>(request: &HttpRequest, segment: &str) -> Result<T, Problem> {
    let value = bare_text::read(segment, request.match_info().query(segment));
    value
        .and_then(|value| T::from_json(&value))
        .map_err(|mistake| Problem::new(Code::NotFound, format!("in the path, {mistake}")))
}

macro_rules! extractor {
    ($name:ty, $extract:expr) => {
        impl FromRequest for $name {
            type Error = Problem;
            type Future = Ready<Result<Self, Problem>>;

            fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
                let extract: fn(&HttpRequest) -> Result<Self, Problem> = $extract;
                ready(extract(request))
            }
        }
    };
}

extractor!(Client, |request| Ok(client_of(request)));

/// The caller has the operator's admin token.
pub struct Admin;

extractor!(Admin, |request| match &Shared::of(request).settings.admin_token {
    None => Err(Problem::new(Code::Unauthorized, "this route is off until the operator sets --admin-token")),
    token if bears(request, token.as_ref()) => Ok(Admin),
    _ => Err(Problem::new(Code::Unauthorized, "send the admin token as \"Authorization: Bearer TOKEN\"")),
});

/// The caller of a route that is open to all, and shows more to the admin token.
pub struct Viewer {
    pub is_admin: bool,
}

extractor!(Viewer, |request| {
    let Settings { admin_token, create_token, .. } = &Shared::of(request).settings;
    let is_admin = bears(request, admin_token.as_ref());
    // Many clients send their one token with every request.
    let is_for_other_routes = |token| Keys::could_be_token(token) || bears(request, create_token.as_ref());
    if admin_token.is_some() && !is_admin && !bearer(request).is_none_or(is_for_other_routes) {
        return Err(Problem::new(Code::Unauthorized, "this is not the admin token; send that, or no token"));
    }
    Ok(Viewer { is_admin })
});

/// The caller may create games.
pub struct Creator;

extractor!(Creator, |request| match &Shared::of(request).settings.create_token {
    Some(token) if !bears(request, Some(token)) => {
        Err(Problem::new(
            Code::Unauthorized,
            "creating a game here takes the operator's token, as \"Authorization: Bearer TOKEN\"",
        ))
    }
    _ => Ok(Creator),
});

/// The request is one of those that the rate limit counts, and is within it.
pub struct WithinLimit;

extractor!(WithinLimit, |request| {
    client_of(request).count_request()?;
    Ok(WithinLimit)
});

/// Whoever reads a game. A token is not needed, but may show more.
pub struct Reader {
    service: Arc<Service>,
    token: Option<String>,
    is_admin: bool,
}

extractor!(Reader, |request| {
    let Shared { service, settings, .. } = &***Shared::of(request);
    let is_admin = bears(request, settings.admin_token.as_ref());
    Ok(Reader { service: service.clone(), token: bearer(request).map(String::from), is_admin })
});

impl Reader {
    pub fn may_know_rematch(&self, snapshot: &Snapshot) -> bool {
        self.is_admin || self.service.may_know_rematch(snapshot, self.token.as_deref())
    }

    pub fn view<'a>(&self, snapshot: &'a Snapshot) -> GameView<'a> {
        let mut view = GameView::for_player(snapshot);
        view.rematch.take_if(|_| !self.may_know_rematch(snapshot));
        view
    }
}

extractor!(GameId, |request| GameId::parse(request.match_info().query("id")).ok_or_else(|| Error::NoSuchGame.into()));

/// Describes the path segment that the extractor above reads.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
pub struct GameInPath {
    /// The game's id.
    id: GameId,
}
