//! Presets and house rules, resolved and described.

use std::collections::BTreeMap;
use std::sync::Arc;

use actix_web::HttpRequest;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::json::{self, FromJson};
use crate::rules::{HouseRule, Preset, Rules, RulesChoice, RulesName, default_rules};
use crate::server::http::body::Body;
use crate::server::http::extract::path_segment;
use crate::server::http::query::NoQuery;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{sample, work};
use crate::server::limits::Client;
use crate::text::Lang;
use crate::words::Phrase;

/// Rules in plain sentences.
#[derive(Serialize, ToSchema)]
struct Description {
    en: Vec<String>,
    ja: Vec<String>,
}

impl Description {
    fn of(rules: &Rules) -> Self {
        Self { en: rules.describe(Lang::En), ja: rules.describe(Lang::Ja) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct DescribedRules {
    rules: Arc<Rules>,
    /// The names that give these rules as a `base`, with their own `pack` and `length`. Null if none do.
    #[schema(required)]
    base: Option<RulesName>,
    description: Description,
}

impl DescribedRules {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { description: Description::of(&rules), base: RulesName::base_of(&rules), rules }
    }
}

#[derive(Serialize, ToSchema)]
struct Title {
    en: String,
    ja: String,
}

/// A variant that people really play. Its `id` is taken wherever rules are, and as a `base`.
#[derive(Serialize, ToSchema)]
pub struct HouseRules {
    id: &'static str,
    title: Title,
    /// The presets and house rules that it cannot be combined with, as they change the same thing.
    conflicts: Vec<&'static str>,
    /// The colours with whose poems it does nothing.
    idle_with: Vec<&'static str>,
    #[serde(flatten)]
    described: DescribedRules,
}

#[derive(Serialize, ToSchema)]
pub struct RulesList {
    /// The presets, resolved.
    rules: Vec<Arc<Rules>>,
    /// By preset.
    descriptions: BTreeMap<&'static str, Description>,
    house_rules: Vec<HouseRules>,
}

impl RulesList {
    pub fn new() -> Self {
        let ready = HouseRule::all().map(|house| HouseRules {
            id: house.word(),
            title: Title {
                en: Lang::En.say(Phrase::HouseRuleTitle(house)),
                ja: Lang::Ja.say(Phrase::HouseRuleTitle(house)),
            },
            conflicts: house.conflicts(),
            idle_with: house.idle_with(),
            described: DescribedRules::new(house.rules()),
        });
        Self {
            rules: Preset::all().map(Preset::rules).collect(),
            descriptions: Preset::all().map(|preset| (preset.word(), Description::of(&preset.rules()))).collect(),
            house_rules: ready.collect(),
        }
    }
}

/// List the presets and the ready house rules
#[utoipa::path(
    get, path = "/v1/rules", operation_id = "listRules", tag = "Rules",
    responses((status = 200, description = "The rule sets, each described in English and Japanese.",
        body = RulesList, example = json!(example_list()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn list(client: Client, _: NoQuery) -> Reply {
    work::run(&client, async || Content::json(&RulesList::new())).await
}

/// Read a preset or a ready house rule
#[utoipa::path(
    get, path = "/v1/rules/{name}", operation_id = "getPreset", tag = "Rules",
    params(("name" = RulesName, Path, description = "The preset's name, a house rule's id, or several with commas.")),
    responses((status = 200, description = "The rules, resolved.", body = Rules, example = json!(default_rules()))),
    extensions(("x-errors" = json!(["not_found", "rate_limited"])))
)]
pub async fn preset(request: HttpRequest, client: Client, _: NoQuery) -> Reply {
    let name: RulesName = path_segment(&request, "name")?;
    work::run(&client, async move || Content::json(&name.rules())).await
}

json::input! {
    pub struct RulesRequest {
        #[schema(value_type = RulesChoice)]
        rules: Arc<Rules>,
    }
}

/// Check and describe any rules
#[utoipa::path(
    post, path = "/v1/rules", operation_id = "resolveRules", tag = "Rules",
    request_body(content = RulesRequest, example = json!({"rules": {"winner": "fewest"}})),
    responses((status = 200, description = "The rules, resolved and in plain sentences.",
        body = DescribedRules, example = json!(example_of_house_rules()))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn resolve(client: Client, _: NoQuery, body: Body) -> Reply {
    work::run(&client, async move || {
        let RulesRequest { rules } = RulesRequest::from_json(&body.json()?)?;
        Content::json(&DescribedRules::new(rules))
    })
    .await
}

fn example_list() -> RulesList {
    let mut list = RulesList::new();
    list.house_rules.truncate(1);
    list
}

fn example_of_house_rules() -> DescribedRules {
    DescribedRules::new(sample::read(json!({"winner": "fewest"})))
}
