//! Simulations, and the bound on how much one request may play.

use serde_json::{Value, json};

use crate::game::Seating;
use crate::json::{self, FromJson, Mistake, Within};
use crate::server::http::body::Body;
use crate::server::http::problem::Problem;
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{State, sample, work};
use crate::server::limits::Client;
use crate::simulation::{Report, Simulation};
use crate::text::GivenSeed;

pub const MAX_GAMES: u64 = 100_000;
/// Steps as [`Seating::most_steps`] counts them. So many take about a second.
const MAX_STEPS: u64 = 200_000_000;

json::input! {
    pub struct SimulationRequest {
        /// `simulation` if left out.
        seed: Option<GivenSeed> = None,
        #[json(flatten)]
        seating: Seating,
        /// 10,000 if left out. Rules that move many hands at a large table allow fewer than the maximum.
        games: Option<Within<1, 100_000>> = None,
    }
}

/// Simulate many games
///
/// Game `i`, from 0, has the seed `SEED/i` and default draws, so the same request always gives the
/// same figures.
#[utoipa::path(
    post, path = "/v1/simulations", operation_id = "simulate", tag = "Rules",
    request_body(content = SimulationRequest, example = json!(example_simulation())),
    responses((status = 200, description = "What the games came to.",
        body = Report, example = json!(example_report()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn simulate(state: State, client: Client, _: NoQuery, body: Body) -> Reply {
    work::simulate(&client, &state.service.shutdown, move |stop| {
        let report = read_simulation(&body.json()?)?.run_while(|_| !stop.is_cancelled());
        Content::json(&report.ok_or_else(Problem::overloaded)?)
    })
    .await
}

fn read_simulation(body: &Value) -> Result<Simulation, Problem> {
    let SimulationRequest { seed, seating, games } = SimulationRequest::from_json(body)?;
    let seed = seed.as_ref().map_or(Simulation::DEFAULT_SEED, |given| given.0.as_str());
    let games = games.map_or(10_000, Within::get) as u64;
    let simulation = Simulation::new(seed, &seating, games)?;
    check_size(games, most_games(&seating, 0)).map_err(|mistake| mistake.at("games"))?;
    Ok(simulation)
}

/// How many games a request may play, given the steps that each takes besides its draws.
pub fn most_games(seating: &Seating, more_steps: usize) -> u64 {
    MAX_GAMES.min(MAX_STEPS / (seating.most_steps() + more_steps) as u64)
}

pub fn check_size(games: u64, most: u64) -> Result<(), Mistake> {
    if games <= most {
        return Ok(());
    }
    Err(Mistake::new(format!(
        "expected at most {most} with these rules and seats, found {games}; the mekuri command has no such limit"
    )))
}

fn example_simulation() -> Value {
    json!({"players": 3, "games": 100})
}

fn example_report() -> Report {
    read_simulation(&example_simulation()).expect(sample::SOUND).run()
}

#[cfg(test)]
#[test]
fn every_ready_rule_may_be_simulated_in_full_at_the_largest_table() {
    for rules in crate::rules::Rules::names() {
        let seating = crate::testing::read(json!({"players": 50, "rules": rules}));
        assert_eq!(most_games(&seating, 0), MAX_GAMES, "{rules}");
    }
}
