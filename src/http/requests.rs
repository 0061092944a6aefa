//! The schemas of requests whose checked types look nothing like what callers send.
#![expect(dead_code, reason = "these types are only described, never built")]

use utoipa::openapi::OneOfBuilder;
use utoipa::{IntoParams, ToSchema};

use super::reply::RecordView;
use crate::game::{Expected, TurnSeconds};
use crate::json::{MAX_SAFE_INTEGER, integer, schema, string};
use crate::rules::{MAX_SEATS, RulesChoice};
use crate::table::{Deck, Seat};
use crate::text::Lang;

struct GivenSeed;

schema!(
    GivenSeed,
    OneOfBuilder::new()
        .item(string().min_length(Some(1)).max_length(Some(256)))
        .item(integer(0, MAX_SAFE_INTEGER))
        .description(Some("Text. A whole number stands for its decimal text."))
);

/// Who draws for a new seat: the host for a `player`, the server for a `doll`, a guest for an `open` one.
#[derive(ToSchema)]
#[serde(rename_all = "snake_case")]
enum NewRole {
    Player,
    Doll,
    Open,
}

#[derive(ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSeat {
    /// A player needs one, a doll without one is `Player N`, and an open seat takes none.
    #[schema(min_length = 1, max_length = 64)]
    name: Option<String>,
    /// `player` if left out.
    role: Option<NewRole>,
}

#[derive(ToSchema)]
#[serde(untagged)]
enum Player {
    Name(String),
    Seat(NewSeat),
}

/// 2 to 50 seats in order, or their count, which names them `Player 1`, `Player 2`, …
#[derive(ToSchema)]
#[serde(untagged)]
enum Players {
    Count(PlayerCount),
    List(Vec<Player>),
}

struct PlayerCount;

schema!(PlayerCount, integer(2, MAX_SEATS as u64));

/// The deck of each card turned: a list, or a string of digits like `"0413"`.
#[derive(ToSchema)]
#[serde(untagged)]
enum Draws {
    Digits(String),
    List(Vec<Deck>),
}

#[derive(ToSchema)]
struct Seating {
    players: Players,
    /// `obousan` if left out.
    rules: Option<RulesChoice>,
    /// The first player; by lot if left out.
    first: Option<Seat>,
}

#[derive(ToSchema)]
pub struct NewGame {
    #[serde(flatten)]
    seating: Seating,
    /// Public from the start. Leave it out for a sealed game.
    seed: Option<GivenSeed>,
    /// Made straight after the start. They need a seed.
    draws: Option<Draws>,
    /// No limit if left out.
    turn_seconds: Option<TurnSeconds>,
    /// Start as soon as no seat is open. True if left out.
    auto_start: Option<bool>,
    /// The server draws for dolls and open seats. True if left out.
    auto_dolls: Option<bool>,
    /// Show the game in the list. If left out, true unless a seat is open.
    listed: Option<bool>,
}

#[derive(ToSchema)]
pub struct ScriptRequest {
    #[serde(flatten)]
    seating: Seating,
    seed: GivenSeed,
    draws: Option<Draws>,
    /// Go on with default draws after `draws`.
    finish: Option<bool>,
    /// Stop after this many draws.
    #[schema(maximum = 101)]
    until: Option<u32>,
    expect: Option<Expected>,
}

#[derive(ToSchema)]
#[serde(untagged)]
pub enum ScriptOrRecord {
    Script(ScriptRequest),
    Record(RecordView<'static>),
}

#[derive(ToSchema)]
pub struct SimulationRequest {
    #[serde(flatten)]
    seating: Seating,
    /// 10,000 if left out.
    #[schema(minimum = 1, maximum = 100_000)]
    games: Option<u32>,
    /// `simulation` if left out.
    seed: Option<GivenSeed>,
}

#[derive(ToSchema)]
pub struct RulesRequest {
    rules: RulesChoice,
}

#[derive(ToSchema)]
pub struct LeaveRequest {
    /// The seat that the host frees. A guest may leave it out.
    seat: Option<Seat>,
}

#[derive(ToSchema)]
pub struct StartRequest {
    /// Text that is mixed into a sealed game's seed.
    #[schema(min_length = 1, max_length = 256)]
    entropy: Option<String>,
}

/// Nothing: an empty body will do.
#[derive(ToSchema)]
pub struct AbandonRequest {}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ScriptParameters {
    /// The seed.
    #[param(example = "new-year")]
    seed: String,
    /// A count, names separated by commas, or a JSON list.
    #[param(example = "Aki,Ben,Chie")]
    players: String,
    /// A preset's name, or house rules as JSON.
    #[param(example = "obousan")]
    rules: Option<String>,
    /// The first player; by lot if left out.
    first: Option<Seat>,
    /// The deck of each card turned, one digit each.
    #[param(example = "0413")]
    draws: Option<String>,
    /// The expected `scores` and `winners`, as a JSON object.
    expect: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FinishParameter {
    /// Go on with default draws after the given ones.
    finish: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UntilParameter {
    /// Stop after this many draws.
    #[param(maximum = 101)]
    until: Option<u32>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LangParameter {
    /// `en` if left out.
    lang: Option<Lang>,
}
