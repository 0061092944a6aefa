//! Every path, and the handlers behind it.

pub mod audits;
pub mod cards;
pub mod deals;
mod docs;
pub mod games;
pub mod operations;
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
use actix_web::{HttpResponse, Resource, ResponseError, Route};

use super::problem::{Code, Problem};
use crate::server::web as pages;

/// A path's handlers. GET brings HEAD with it.
macro_rules! path {
    ($pattern:expr, $($method:ident => $handler:expr),+) => {
        resource($pattern, vec![$((Method::$method, web::route().to($handler))),+])
    };
}

/// `document` is the OpenAPI document, which is derived from these routes.
pub fn configure(app: &mut ServiceConfig, document: fn() -> &'static str) {
    // Paths are tried in order, so the busiest comes first.
    app.service(vec![
        path!("/v1/games/{id}/draws", POST => play::draw),
        path!("/v1/games", GET => games::list, POST => games::create),
        path!("/v1/games/{id}", GET => games::get, DELETE => games::delete),
        path!("/v1/games/{id}/events", GET => watch::events),
        path!("/v1/games/{id}/stream", GET => watch::stream),
        path!("/v1/games/{id}/join", POST => play::join),
        path!("/v1/games/{id}/leave", POST => play::leave),
        path!("/v1/games/{id}/start", POST => play::start),
        path!("/v1/games/{id}/abandon", POST => play::abandon),
        path!("/v1/games/{id}/rematch", GET => rematches::wait, POST => rematches::create),
        path!("/v1/games/{id}/replay", GET => replays::replay_game),
        path!("/v1/games/{id}/transcript", GET => replays::transcribe_game),
        path!("/v1/games/{id}/record", GET => audits::record),
        path!("/v1/games/{id}/audit", GET => audits::audit_game),
        path!("/v1/audits", POST => audits::audit_record),
        path!("/v1/keys", GET => audits::keys),
        path!("/v1/replays", GET => replays::replay_query, POST => replays::replay_body),
        path!("/v1/transcripts", GET => replays::transcribe_query, POST => replays::transcribe_body),
        path!("/v1/searches", POST => searches::search),
        path!("/v1/deals", GET => deals::get),
        path!("/v1/cards", GET => cards::list),
        path!("/v1/cards/{number}", GET => cards::get),
        path!("/v1/rules", GET => rules::list, POST => rules::resolve),
        path!("/v1/rules/{name}", GET => rules::preset),
        path!("/v1/qr", GET => qr::draw, POST => qr::draw_privately),
        path!("/v1/simulations", POST => simulations::simulate),
        path!("/v1/standings", POST => standings::add_up),
        path!("/v1/export", GET => operations::export),
        path!("/health", GET => operations::health),
        path!("/ready", GET => operations::ready),
        path!("/metrics", GET => operations::metrics),
        path!("/openapi.json", GET => move || docs::openapi(document())),
        path!("/problems/{code}", GET => docs::explain_problem),
        path!("/docs", GET => docs::add_slash),
        path!("/docs/{file:.*}", GET => docs::swagger_ui),
        path!("/assets/{path:.*}", GET => pages::asset),
    ]);
    app.service(Vec::from(pages::PATHS.map(|pattern| path!(pattern, GET => pages::page))));
    app.default_service(web::to(async || Err::<HttpResponse, _>(no_such_route())));
}

fn resource(pattern: &str, handlers: Vec<(Method, Route)>) -> Resource {
    let mut resource = web::resource(pattern);
    let mut allowed = Vec::new();
    for (method, route) in handlers {
        let methods = if method == Method::GET { vec![method, Method::HEAD] } else { vec![method] };
        allowed.extend(methods.iter().map(Method::to_string));
        resource = resource
            .route(route.guard(actix_web::guard::fn_guard(move |request| methods.contains(&request.head().method))));
    }
    let allowed = allowed.join(", ");
    resource.default_service(web::to(move || {
        let response = Problem::new(Code::MethodNotAllowed, format!("this path takes {allowed}")).error_response();
        std::future::ready(actix_web::Responder::customize(response).insert_header((header::ALLOW, allowed.clone())))
    }))
}

pub fn no_such_route() -> Problem {
    Problem::new(Code::NotFound, "there is nothing at this path; /docs lists the routes, which begin with /v1")
}
