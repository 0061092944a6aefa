//! The schemas of types whose JSON does not follow from their fields.

#![expect(dead_code, reason = "these types only describe JSON")]

use std::borrow::Cow;

use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{Array, KnownFormat, Object, Ref, RefOr, Schema, SchemaFormat, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::cards::{CARD_COUNT, Colour};
use crate::game::players::NewSeat;
use crate::game::{self, Fact, Hash};
use crate::json::Within;
use crate::replay::expectation::patterns::Bounds;
use crate::replay::{self, Step};
use crate::rules::{self, Rules, RulesName, RulesSpec};
use crate::server::http::reply::GameView;
use crate::table::{Deck, TableView};
use crate::text::{self, Name, Seed, Text};

/// Begins the name of a schema that is written out wherever it is used.
pub const UNNAMED: &str = "unnamed.";

impl<const MAX: usize> PartialSchema for Text<MAX> {
    fn schema() -> RefOr<Schema> {
        Object::builder().schema_type(Type::String).min_length(Some(1)).max_length(Some(MAX)).into()
    }
}

impl<const MAX: usize> ToSchema for Text<MAX> {
    fn name() -> Cow<'static, str> {
        format!("{UNNAMED}text.{MAX}").into()
    }
}

impl<const MIN: usize, const MAX: usize> PartialSchema for Within<MIN, MAX> {
    fn schema() -> RefOr<Schema> {
        let integer = Object::builder().schema_type(Type::Integer);
        integer.format(Some(SchemaFormat::KnownFormat(KnownFormat::Int32))).minimum(Some(MIN)).maximum(Some(MAX)).into()
    }
}

impl<const MIN: usize, const MAX: usize> ToSchema for Within<MIN, MAX> {
    fn name() -> Cow<'static, str> {
        format!("{UNNAMED}integer.{MIN}.{MAX}").into()
    }
}

impl PartialSchema for RulesName {
    fn schema() -> RefOr<Schema> {
        let name = Rules::names().collect::<Vec<_>>().join("|");
        let names = Object::builder().schema_type(Type::String).pattern(Some(format!("^({name})(,({name}))*$")));
        let description = "The name of a preset or of a ready house rule, or several with commas in any order. \
            Two that change the same thing are refused.";
        names.description(Some(description)).examples(["obousan"]).into()
    }
}

impl ToSchema for RulesName {
    fn name() -> Cow<'static, str> {
        "Preset".into()
    }
}

macro_rules! shaped_like {
    ($($type:ty => $shape:ty,)+) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                <$shape>::schema()
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                <$shape>::name()
            }

            fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
                <$shape>::schemas(schemas);
            }
        }
    )+};
}

shaped_like! {
    game::Draws => Draws,
    game::Event => Event,
    replay::Amount => Amount,
    rules::Pack => Poems,
    rules::pack::PackChoice => Pack,
    rules::RulesChoice => RulesChoice,
    text::GivenSeed => GivenSeed,
}

/// One entry of a game's log. Skip any type that you do not know.
#[derive(ToSchema)]
struct Event {
    #[serde(flatten)]
    fact: Fact,
    /// The event's number in the log, from 1.
    #[schema(minimum = 1)]
    seq: usize,
    // Generated clients write a `date-time` back in their own way, which breaks the event's hash.
    /// UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text.
    at: String,
    hash: Hash,
    /// Only for a watcher that asks for `steps`, from the start on: the table after this event.
    #[serde(default)]
    table: TableView,
    /// Only in a draw, for a watcher that asks for `steps`.
    #[serde(default)]
    step: Step,
    /// Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it.
    #[serde(default)]
    game: GameView<'static>,
    /// The same for a `created` event, whose `game` is the id.
    #[serde(default)]
    game_now: GameView<'static>,
}

/// The deck of each card turned: a list, or a string of digits like `"0413"`.
#[derive(ToSchema)]
#[serde(untagged)]
enum Draws {
    Digits(String),
    List(Vec<Deck>),
}

/// An `anyOf`, because openapi-generator's TypeScript does not compile for a `oneOf` that has a list of another.
impl PartialSchema for game::Players {
    fn schema() -> RefOr<Schema> {
        let choices = AnyOfBuilder::new()
            .item(Ref::from_schema_name(PlayerCount::name()))
            .item(Array::new(Ref::from_schema_name(Player::name())));
        let description = "2 to 50 seats in order, or their count, which names them `Player 1`, `Player 2`, …";
        Schema::AnyOf(choices.description(Some(description)).build()).into()
    }
}

impl ToSchema for game::Players {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((PlayerCount::name().into(), PlayerCount::schema()));
        schemas.push((Player::name().into(), Player::schema()));
        Player::schemas(schemas);
    }
}

#[derive(ToSchema)]
#[schema(minimum = 2, maximum = 50)]
struct PlayerCount(usize);

#[derive(ToSchema)]
#[serde(untagged)]
enum Player {
    Name(Name),
    Seat(NewSeat),
}

/// A number of cards: exact, or within bounds.
#[derive(ToSchema)]
#[serde(untagged)]
enum Amount {
    Exact(Size),
    Within(Bounds),
}

type Size = Within<0, CARD_COUNT>;

/// The poems in play: a colour's twenty, or distinct numbers in any order.
#[derive(ToSchema)]
#[serde(untagged)]
enum Pack {
    Colour(Colour),
    List(Poems),
}

#[derive(ToSchema)]
#[schema(as = unnamed::Poems, min_items = 1, max_items = 100)]
struct Poems(Vec<Poem>);

#[derive(ToSchema)]
#[schema(as = unnamed::Poem, minimum = 1, maximum = 100)]
struct Poem(usize);

/// The names of a preset and of ready house rules, or house rules written out.
#[derive(ToSchema)]
#[serde(untagged)]
enum RulesChoice {
    Name(RulesName),
    Changes(RulesSpec),
}

/// Text. A whole number stands for its decimal text.
#[derive(ToSchema)]
#[serde(untagged)]
enum GivenSeed {
    Text(Seed),
    Number(SafeInteger),
}

#[derive(ToSchema)]
#[schema(as = unnamed::SafeInteger, maximum = 9_007_199_254_740_991_u64)]
struct SafeInteger(usize);
