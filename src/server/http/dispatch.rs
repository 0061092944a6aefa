//! Running a request on a background thread, which has a copy of the app for that.
//!
//! Every route runs there unless the table of routes calls it quick. A quick one that finds more than a little to do
//! gives up before it changes anything, and is begun again there.

use std::cell::OnceCell;
use std::time::Duration;

use actix_http::Request;
use actix_service::boxed::{self, RcService};
use actix_service::{IntoServiceFactory, Service, ServiceFactory};
use actix_web::body::{self, MessageBody};
use actix_web::dev::{AppConfig, Payload, ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::HeaderMap;
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{App, HttpMessage, HttpRequest, HttpResponse};

use super::body::Received;
use super::clients::{self, Counted};
use super::problem::{Code, Problem};
use super::reply::Reply;
use super::{Shared, State, routes};
use crate::server::background;
use crate::server::service::Error;

/// Shorter than a connection may stall, so that the client gets a reply and the log a line.
const LONGEST_WORK: Duration = Duration::from_secs(60);

type Routes = RcService<Request, ServiceResponse, actix_web::Error>;

/// Stands on an HTTP worker for the handler of a route that is not quick.
pub async fn hand_over(request: HttpRequest, payload: Payload, body_limit: usize) -> Reply {
    clients::check_work(&request)?;
    Received::read(&request, payload, body_limit).await?;
    run(&request).await
}

pub async fn begin_again_if_too_long(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let response = next.call(request).await?.map_into_boxed_body();
    if !problem_in(&response).is_some_and(|problem| problem.extra.is_too_long) {
        return Ok(response);
    }
    let again = Box::pin(run(response.request())).await.unwrap_or_else(HttpResponse::from_error);
    Ok(response.into_response(again))
}

pub fn problem_in(response: &ServiceResponse) -> Option<&Problem> {
    response.response().error()?.as_error()
}

async fn run(request: &HttpRequest) -> Reply {
    let (state, head) = (Shared::of(request).clone(), request.head());
    let (method, uri, headers, peer) = (head.method.clone(), head.uri.clone(), head.headers.clone(), head.peer_addr);
    let body = request.extensions().get::<Received>().cloned().unwrap_or_default();
    let is_counted = request.extensions().contains::<Counted>();
    let job = async move || {
        let mut copy = Request::new();
        let head = copy.head_mut();
        (head.method, head.uri, head.headers, head.peer_addr) = (method, uri, headers, peer);
        copy.extensions_mut().insert(body);
        if is_counted {
            copy.extensions_mut().insert(Counted);
        }
        answer(state, copy).await
    };
    let too_slow = |_| {
        Problem::new(Code::StoreUnavailable, "this took too long; try again, with the same Idempotency-Key for a write")
    };
    let answer = tokio::time::timeout(LONGEST_WORK, clients::of(request).run(job)).await.map_err(too_slow)?;
    let (status, headers, body) = answer.map_err(Error::from)??;
    let mut response = HttpResponse::with_body(status, body).map_into_boxed_body();
    *response.headers_mut() = headers;
    Ok(response)
}

/// The parts of a response that can pass between threads.
async fn answer(state: State, request: Request) -> Result<(StatusCode, HeaderMap, Bytes), Problem> {
    if !background::is_wanted() {
        return Err(Problem::overloaded());
    }
    let response = routes_of_this_thread(state).await?.call(request).await.map_err(Problem::internal)?;
    if let Some(problem) = problem_in(&response) {
        return Err(problem.clone());
    }
    let (head, body) = response.into_parts().1.into_parts();
    let bytes = match body.try_into_bytes() {
        Ok(bytes) => bytes,
        Err(stream) => body::to_bytes(stream).await.map_err(Problem::internal)?,
    };
    Ok((head.status(), head.headers().clone(), bytes))
}

async fn routes_of_this_thread(state: State) -> Result<Routes, Problem> {
    thread_local! {
        static ROUTES: OnceCell<Routes> = const { OnceCell::new() };
    }
    if let Some(routes) = ROUTES.with(|routes| routes.get().cloned()) {
        return Ok(routes);
    }
    let app = App::new().app_data(state).configure(routes::configure).into_factory();
    let app = app.new_service(AppConfig::default()).await.map_err(|()| Problem::internal("the app cannot be built"))?;
    Ok(ROUTES.with(|routes| routes.get_or_init(|| boxed::rc_service(app)).clone()))
}
