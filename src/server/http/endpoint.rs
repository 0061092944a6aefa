//! Turning a list of routes into actix's resources.

use actix_web::http::{Method, header};
use actix_web::web::{self, ServiceConfig};
use actix_web::{FromRequest, Handler, HttpResponse, Resource, Responder, Route, guard};

use super::problem::{Code, Problem};

pub struct Endpoint {
    pub method: Method,
    pub path: &'static str,
    handler: Route,
}

impl Endpoint {
    pub fn new<F: Handler<A, Output: Responder>, A: FromRequest + 'static>(
        method: Method,
        path: &'static str,
        handler: F,
    ) -> Self {
        Self { method, path, handler: web::to(handler) }
    }
}

/// Paths are tried in the order in which they first come.
pub fn configure(app: &mut ServiceConfig, mut endpoints: Vec<Endpoint>) {
    while let Some(path) = endpoints.first().map(|endpoint| endpoint.path) {
        app.service(resource(path, endpoints.extract_if(.., |endpoint| endpoint.path == path)));
    }
    app.default_service(web::to(async || Err::<HttpResponse, _>(Problem::no_such_route())));
}

/// GET brings HEAD with it.
fn resource(path: &str, endpoints: impl Iterator<Item = Endpoint>) -> Resource {
    let (mut resource, mut allowed) = (web::resource(path), Vec::new());
    for Endpoint { method, handler, .. } in endpoints {
        let methods = if method == Method::GET { vec![Method::GET, Method::HEAD] } else { vec![method] };
        allowed.extend(methods.iter().map(Method::to_string));
        let is_its_method = guard::fn_guard(move |request| methods.contains(&request.head().method));
        resource = resource.route(handler.guard(is_its_method));
    }
    allowed.sort_by_key(|method| !matches!(&**method, "GET" | "HEAD"));
    let allowed = allowed.join(", ");
    resource.default_service(web::to(move || {
        let problem = Problem::new(Code::MethodNotAllowed, format!("this path takes {allowed}"));
        std::future::ready(
            HttpResponse::from_error(problem).customize().insert_header((header::ALLOW, allowed.clone())),
        )
    }))
}
