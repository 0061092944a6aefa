//! Simulations, on a pool of their own so that live draws go on.

use crate::game::Seating;
use crate::json::{self, FromJson, Within};
use crate::server::http::State;
use crate::server::http::body::Body;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};
use crate::simulation::{Report, Simulation};
use crate::text::GivenSeed;

json::input! {
    pub struct SimulationRequest {
        /// `simulation` if left out.
        seed: Option<GivenSeed> = None,
        #[json(flatten)]
        seating: Seating,
        /// 10,000 if left out.
        games: Option<Within<1, 100_000>> = None,
    }
}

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
    let SimulationRequest { seed, seating, games } = SimulationRequest::from_json(&body.json()?)?;
    let seed = seed.as_ref().map_or(Simulation::DEFAULT_SEED, |given| given.0.as_str());
    let simulation = Simulation::new(seed, &seating, games.map_or(10_000, Within::get) as u64)?;
    let shutdown = state.service.shutdown.clone();
    let report = state.simulators.run(move |is_wanted| {
        simulation.run_while(|_| is_wanted() && !shutdown.is_cancelled()).ok_or_else(Problem::overloaded)
    });
    reply::ok(&report.await?)
}
