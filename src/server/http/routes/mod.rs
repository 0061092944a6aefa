//! Every path, and the handlers behind it.

pub mod audits;
pub mod cards;
pub mod deals;
mod docs;
pub mod games;
pub mod operations;
pub mod pages;
pub mod pictures;
pub mod play;
pub mod qr;
pub mod rematches;
pub mod replays;
pub mod rules;
pub mod searches;
pub mod simulations;
pub mod standings;
pub mod watch;

use actix_web::http::{Method, header};
use actix_web::web::{self, ServiceConfig};
use actix_web::{FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder, Route, guard};
use utoipa::OpenApi;

use super::body::ORDINARY;
use super::dispatch;
use super::problem::{Code, Problem};
use crate::json::parse::MAX_FILE_BYTES;
use crate::server::background;
use crate::server::web::PATHS;

/// Where a route's handler runs. Only one that waits, or that does little for any request, may be quick.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Quick,
    Background,
    /// In the background, and its body may be as large as a record.
    Records,
}

pub struct Endpoint {
    pub path: String,
    pub method: Method,
    pub lane: Lane,
    handler: Route,
}

/// The routes of the OpenAPI document. Each handler's `#[utoipa::path]` gives its path and its method.
macro_rules! api {
    ($($lane:ident: $($module:ident::$handler:ident),+;)+) => {
        #[derive(OpenApi)]
        #[openapi(paths($($($module::$handler),+),+))]
        pub struct Documented;

        pub fn documented() -> Vec<Endpoint> {
            vec![$($(pastey::paste!(Endpoint::of::<$module::[<__path_ $handler>], _, _>(Lane::$lane, $module::$handler))),+),+]
        }
    };
}

// Paths are tried in order, so the busiest comes first.
api! {
    Quick: play::draw, watch::events, games::create, games::get, watch::stream, rematches::wait, play::join,
        play::leave, play::start, play::abandon, audits::keys, pictures::back, pictures::face, pictures::thumbnail,
        pictures::torifuda, pictures::portrait, cards::get, cards::list, operations::health, operations::ready,
        operations::export;
    Background: games::list, games::delete, rematches::create, standings::add_up, replays::replay_game,
        replays::transcribe_game, replays::replay_query, replays::transcribe_query, searches::search, audits::record,
        audits::audit_game, deals::get, qr::draw, qr::draw_privately, rules::list, rules::preset,
        rules::resolve, simulations::simulate, operations::metrics;
    Records: replays::replay_body, replays::transcribe_body, audits::audit_record;
}

fn undocumented() -> Vec<Endpoint> {
    let mut endpoints = vec![
        Endpoint::get("/assets/{path:.*}", Lane::Quick, pages::asset),
        Endpoint::get("/preview.png", Lane::Quick, pictures::preview),
        Endpoint::get("/problems/{code}", Lane::Quick, docs::explain_problem),
        Endpoint::get("/openapi.json", Lane::Background, docs::openapi),
        Endpoint::get("/docs", Lane::Quick, docs::swagger_ui),
        Endpoint::get("/docs/{file}", Lane::Quick, docs::swagger_ui),
    ];
    endpoints.extend(PATHS.map(|path| Endpoint::get(path, Lane::Quick, pages::page)));
    endpoints
}

pub fn configure(app: &mut ServiceConfig) {
    let mut endpoints: Vec<_> = documented().into_iter().chain(undocumented()).collect();
    while let Some(path) = endpoints.first().map(|endpoint| endpoint.path.clone()) {
        app.service(resource(&path, endpoints.extract_if(.., |endpoint| endpoint.path == path)));
    }
    app.default_service(web::to(async || Err::<HttpResponse, _>(no_such_route())));
}

impl Endpoint {
    fn get<F: Handler<A, Output: Responder>, A: FromRequest + 'static>(path: &str, lane: Lane, handler: F) -> Self {
        Self { path: path.into(), method: Method::GET, lane, handler: web::to(handler) }
    }

    fn of<P: utoipa::Path, F: Handler<A, Output: Responder>, A: FromRequest + 'static>(lane: Lane, handler: F) -> Self {
        let method = crate::json::tree(&P::methods()[0]).as_str().and_then(|name| name.to_uppercase().parse().ok());
        Self { method: method.expect("utoipa names a method"), ..Self::get(&P::path(), lane, handler) }
    }

    fn into_route(self) -> Route {
        let body_limit = match self.lane {
            _ if background::is_this_thread() => return self.handler,
            Lane::Quick => return self.handler,
            Lane::Background => ORDINARY,
            Lane::Records => MAX_FILE_BYTES,
        };
        web::to(move |request: HttpRequest, body: web::Payload| {
            dispatch::hand_over(request, body.into_inner(), body_limit)
        })
    }
}

/// GET brings HEAD with it.
fn resource(path: &str, endpoints: impl Iterator<Item = Endpoint>) -> Resource {
    let (mut resource, mut allowed) = (web::resource(path), Vec::new());
    for endpoint in endpoints {
        let methods = if endpoint.method == Method::GET {
            vec![Method::GET, Method::HEAD]
        } else {
            vec![endpoint.method.clone()]
        };
        allowed.extend(methods.iter().map(Method::to_string));
        let is_its_method = guard::fn_guard(move |request| methods.contains(&request.head().method));
        resource = resource.route(endpoint.into_route().guard(is_its_method));
    }
    allowed.sort_by_key(|method| !matches!(&**method, "GET" | "HEAD"));
    let allowed = allowed.join(", ");
    resource.default_service(web::to(move || {
        let response =
            HttpResponse::from_error(Problem::new(Code::MethodNotAllowed, format!("this path takes {allowed}")));
        std::future::ready(response.customize().insert_header((header::ALLOW, allowed.clone())))
    }))
}

pub fn no_such_route() -> Problem {
    Problem::new(Code::NotFound, "there is nothing at this path; /docs lists the routes, which begin with /v1")
}
