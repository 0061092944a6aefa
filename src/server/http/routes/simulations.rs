//! Simulations, and the bound on how much one request may play.

use crate::game::Seating;
use crate::json::{self, FromJson, Mistake, Within};
use crate::rules::{Effect, Move, Source};
use crate::server::background;
use crate::server::http::State;
use crate::server::http::body::Body;
use crate::server::http::extract::{NoQuery, WithinLimit};
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};
use crate::simulation::{Report, Simulation};
use crate::text::GivenSeed;

pub const MAX_GAMES: u64 = 100_000;
/// A step is a card turned, an effect, or a hand that an effect looks at. So many take about a second.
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
    request_body = SimulationRequest,
    responses((status = 200, description = "What the games came to.", body = Report)),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn simulate(state: State, _: WithinLimit, _: NoQuery, body: Body) -> Reply {
    let SimulationRequest { seed, seating, games } = SimulationRequest::from_json(&body.json()?)?;
    let seed = seed.as_ref().map_or(Simulation::DEFAULT_SEED, |given| given.0.as_str());
    let games = games.map_or(10_000, Within::get) as u64;
    let simulation = Simulation::new(seed, &seating, games)?;
    check_size(games, most_games(&seating, 0)).map_err(|mistake| mistake.at("games"))?;
    reply::ok(&simulation.run_while(|_| goes_on(&state)).ok_or_else(Problem::overloaded)?)
}

/// How many games a request may play, given the steps that each takes besides its draws.
pub fn most_games(seating: &Seating, more_steps: usize) -> u64 {
    let steps_of = |effect: &Effect| match effect {
        Effect::Move(Move { from: Source::Others | Source::Leader, .. }) => seating.len(),
        _ => 1,
    };
    let rules = &seating.rules;
    let mut steps: Vec<usize> =
        rules.in_play().iter().map(|&card| 1 + rules.effects_of(card).iter().map(steps_of).sum::<usize>()).collect();
    steps.sort_unstable();
    MAX_GAMES.min(MAX_STEPS / (steps.iter().rev().take(rules.card_count()).sum::<usize>() + more_steps) as u64)
}

pub fn check_size(games: u64, most: u64) -> Result<(), Mistake> {
    if games <= most {
        return Ok(());
    }
    Err(Mistake::new(format!(
        "expected at most {most} with these rules and seats, found {games}; the mekuri command has no such limit"
    )))
}

pub fn goes_on(state: &State) -> bool {
    background::is_wanted() && !state.service.shutdown.is_cancelled()
}

#[cfg(test)]
#[test]
fn every_ready_rule_may_be_simulated_in_full_at_the_largest_table() {
    for rules in crate::rules::Rules::names() {
        let seating = crate::testing::read(serde_json::json!({"players": 50, "rules": rules}));
        assert_eq!(most_games(&seating, 0), MAX_GAMES, "{rules}");
    }
}
