//! Simulations, on a pool of their own so that live draws go on.

use crate::http::State;
use crate::http::body::Body;
use crate::http::extract::{NoQuery, WithinLimit};
use crate::http::problem::Problem;
use crate::http::reply::{self, Reply};
use crate::http::requests::SimulationRequest;
use crate::simulation::{Report, Simulation};

const MAX_GAMES: u64 = 100_000;

/// Simulate many games
///
/// Game `i`, from 0, has the seed `SEED/i` and default draws, so the same request always gives the
/// same figures.
#[utoipa::path(
    post, path = "/v1/simulations", operation_id = "simulate", tag = "Rules",
    request_body = SimulationRequest,
    responses((status = 200, description = "What the games came to.", body = Report)),
    extensions(("x-errors" = json!(["rate_limited", "overloaded"])))
)]
pub async fn simulate(state: State, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    let simulation = Simulation::read(&body.json()?, MAX_GAMES)?;
    let shutdown = state.service.shutdown.clone();
    let report = state.simulators.run(move |is_wanted| {
        simulation.run(|_| is_wanted() && !shutdown.is_cancelled()).ok_or_else(Problem::overloaded)
    });
    reply::ok(&report.await?)
}
