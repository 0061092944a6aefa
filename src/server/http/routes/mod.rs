//! The routes of the API. Each handler's `#[utoipa::path]` describes it for the OpenAPI document.

mod audits;
mod cards;
mod deals;
mod games;
mod me;
mod network;
mod operations;
pub mod pictures;
mod play;
mod qr;
mod rematches;
mod replays;
mod rules;
mod searches;
mod simulations;
mod standings;
mod watch;

use actix_web::http::Method;
use utoipa::OpenApi;

use super::endpoint::Endpoint;

macro_rules! routes {
    ($($method:ident $path:literal => $module:ident::$handler:ident,)+) => {
        #[derive(OpenApi)]
        #[openapi(paths($($module::$handler),+))]
        pub struct Documented;

        pub fn endpoints() -> Vec<Endpoint> {
            vec![$(Endpoint::new(Method::$method, $path, $module::$handler)),+]
        }
    };
}

// Paths are tried in order, so the busiest come first.
routes! {
    POST "/v1/games/{id}/draws" => play::draw,
    GET "/v1/games/{id}/events" => watch::events,
    POST "/v1/games" => games::create,
    GET "/v1/games" => games::list,
    GET "/v1/games/{id}" => games::get,
    DELETE "/v1/games/{id}" => games::delete,
    GET "/v1/games/{id}/stream" => watch::stream,
    GET "/v1/games/{id}/me" => me::get,
    POST "/v1/games/{id}/join" => play::join,
    POST "/v1/games/{id}/leave" => play::leave,
    POST "/v1/games/{id}/start" => play::start,
    POST "/v1/games/{id}/abandon" => play::abandon,
    POST "/v1/games/{id}/rematch" => rematches::create,
    GET "/v1/games/{id}/rematch" => rematches::wait,

    GET "/v1/cards/back.svg" => pictures::back,
    GET "/v1/cards/{number}/face.svg" => pictures::face,
    GET "/v1/cards/{number}/thumbnail.svg" => pictures::thumbnail,
    GET "/v1/cards/{number}/torifuda.svg" => pictures::torifuda,
    GET "/v1/cards/{number}/portrait.png" => pictures::portrait,
    GET "/v1/cards/{number}" => cards::get,
    GET "/v1/cards" => cards::list,

    GET "/v1/games/{id}/replay" => replays::replay_game,
    GET "/v1/games/{id}/transcript" => replays::transcribe_game,
    GET "/v1/replays" => replays::replay_query,
    POST "/v1/replays" => replays::replay_body,
    GET "/v1/transcripts" => replays::transcribe_query,
    POST "/v1/transcripts" => replays::transcribe_body,
    GET "/v1/deals" => deals::get,
    POST "/v1/searches" => searches::search,

    GET "/v1/games/{id}/record" => audits::record,
    GET "/v1/games/{id}/audit" => audits::audit_game,
    POST "/v1/audits" => audits::audit_record,
    GET "/v1/keys" => audits::keys,
    POST "/v1/standings" => standings::add_up,

    GET "/v1/rules" => rules::list,
    POST "/v1/rules" => rules::resolve,
    GET "/v1/rules/{name}" => rules::preset,
    POST "/v1/simulations" => simulations::simulate,
    GET "/v1/qr" => qr::draw,
    POST "/v1/qr" => qr::draw_privately,

    GET "/v1/network" => network::get,
    GET "/v1/export" => operations::export,
    GET "/health" => operations::health,
    GET "/ready" => operations::ready,
    GET "/metrics" => operations::metrics,
}

#[cfg(test)]
#[test]
fn each_route_is_documented_at_its_own_method_and_path() {
    let paths = crate::json::tree(&Documented::openapi().paths);
    for Endpoint { method, path, .. } in endpoints() {
        assert!(paths[path][method.as_str().to_lowercase()].is_object(), "{method} {path}");
    }
}
