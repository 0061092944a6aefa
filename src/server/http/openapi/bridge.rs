//! Introduces to utoipa the types that describe themselves, so that the core need not know it.

use std::borrow::Cow;

use serde_json::{Value, json};
use utoipa::openapi::path::{Parameter, ParameterIn};
use utoipa::openapi::{self, RefOr};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use crate::json::{self, Definitions, Member, Object, Schema};
use crate::server::http::problem::Code;
use crate::server::http::query::Query;
use crate::server::http::routes::{
    play, qr, rematches, rules as rule_routes, simulations, standings::StandingsRequest,
};
use crate::server::service;
use crate::{audit, cards, game, replay, rules, search, simulation, standings, table, text, time};

/// utoipa learns only a type's name. `definitions` has the schemas themselves.
macro_rules! bridge {
    ($($name:ty),+ $(,)?) => {
        $(
            #[doc(hidden)]
            impl ToSchema for $name {
                fn name() -> Cow<'static, str> {
                    let reference = <Self as Schema>::schema(&mut Definitions::default());
                    json::referent(&reference).expect("its schema has a name").to_owned().into()
                }
            }

            #[doc(hidden)]
            impl PartialSchema for $name {
                fn schema() -> RefOr<openapi::Schema> {
                    openapi::Object::new().into()
                }
            }
        )+

        pub fn definitions() -> Definitions {
            let mut definitions = Definitions::default();
            $(<$name as Schema>::schema(&mut definitions);)+
            definitions
        }
    };
}

bridge! {
    Code, audit::Audit, cards::Card, cards::CardNumber, replay::Replay, rules::RulesName, rules::Rules, service::KeyStatus,
    simulation::Report, table::Outcome, table::Seat, table::TableView, text::Lang, time::Timestamp,
    game::Chair, game::Event, game::GameId, game::Hash, game::PublicKey, game::Record, game::Signature, game::Status,
    game::TurnSeconds,
    game::DrawRequest, game::JoinRequest, play::AbandonRequest, play::LeaveRequest, play::StartRequest,
    qr::QrQuery, rematches::RematchRequest, replay::Step,
    replay::NewGame, search::Findings, search::SearchRequest,
    replay::ReplayRequest, rule_routes::RulesRequest, simulations::SimulationRequest,
    StandingsRequest, standings::Standings, audit::Receipt,
}

impl<T: Object> IntoParams for Query<T> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let mut members = T::members(&mut Definitions::default());
        members.sort_by_key(|member| !member.is_required);
        members
            .into_iter()
            .map(|member| serde_json::from_value(parameter(member)).expect("this is a parameter"))
            .collect()
    }
}

fn parameter(Member { name, mut schema, is_required }: Member) -> Value {
    // A parameter can be left out, but cannot be null.
    if let Some(given) = schema.pointer_mut("/oneOf/0").map(Value::take) {
        schema = given;
    } else if let Some(given) = schema.pointer_mut("/type/0").map(Value::take) {
        schema["type"] = given;
    }
    let mut parameter = json!({"name": name, "in": "query", "required": is_required});
    for keyword in ["description", "example"] {
        if let Some(value) = schema.as_object_mut().and_then(|schema| schema.remove(keyword)) {
            parameter[keyword] = value;
        }
    }
    if let Some((description, example)) = json::referent(&schema).and_then(as_text) {
        schema = json!({"type": "string"});
        (parameter["description"], parameter["example"]) = (description.into(), example.into());
    }
    parameter["schema"] = schema;
    parameter
}

/// How a query spells what a body may give as a list or an object, with an example.
fn as_text(schema: &str) -> Option<(&'static str, Option<&'static str>)> {
    Some(match schema {
        "GivenSeed" => ("The seed.", Some("new-year")),
        "Players" => ("A count, names separated by commas, or a JSON list.", Some("Aki,Ben,Chie")),
        "RulesChoice" => ("A preset's name, or house rules as JSON.", Some("obousan")),
        "Draws" => ("The deck of each card turned, one digit each.", Some("0413")),
        "Expected" => ("What the script should give, as a JSON object.", None),
        _ => return None,
    })
}
