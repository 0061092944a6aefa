//! What is the same on every server: deals, cards and rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::{Card, CardNumber, Kind, catalogue};
use crate::deal::Deal;
use crate::game::member_from_text;
use crate::http::body::Body;
use crate::http::extract::NoQuery;
use crate::http::openapi::RulesRequest;
use crate::http::problem::{Code, Problem};
use crate::http::query;
use crate::http::reply::{self, Reply};
use crate::json::{self, FromJson, Mistake};
use crate::rules::{Preset, Rules, default_rules, house_rules};
use crate::text::{Lang, Seed};

const MAX_QR_BYTES: usize = 512;

#[derive(Serialize, ToSchema)]
#[schema(as = Deal)]
pub struct DealView {
    /// Top card first.
    decks: Vec<Vec<CardNumber>>,
}

impl DealView {
    pub fn new(seed: &str, rules: &Rules) -> Self {
        Self { decks: Deal::new(seed, rules, rules.min_players.into()).decks(rules) }
    }
}

/// Work out a seed's decks
#[utoipa::path(
    get, path = "/v1/deals", operation_id = "getDeal", tag = "Replays",
    params(
        ("seed" = String, Query, description = "The seed.", example = "new-year"),
        ("rules" = Option<String>, Query, description = "A preset's name, or house rules as JSON.", example = "obousan"),
    ),
    responses((status = 200, description = "The decks.", body = DealView))
)]
pub async fn deal(request: HttpRequest) -> Reply {
    let (seed, rules): (Seed, _) =
        query::read(&request, |query| Ok((query.required("seed")?, query.optional("rules")?)))?;
    reply::ok(&DealView::new(seed.as_str(), &rules.unwrap_or_else(default_rules)))
}

#[derive(Serialize, ToSchema)]
pub struct CardList {
    #[schema(value_type = Vec<Card>)]
    cards: Vec<&'static Card>,
}

impl CardList {
    pub fn of(kind: Option<Kind>) -> Self {
        Self { cards: catalogue().iter().filter(|card| kind.is_none_or(|kind| kind == card.kind)).collect() }
    }
}

/// List the cards
#[utoipa::path(
    get, path = "/v1/cards", operation_id = "listCards", tag = "Cards",
    params(("kind" = Option<Kind>, Query, description = "Only cards of this kind.")),
    responses((status = 200, description = "The cards, by number.", body = CardList))
)]
pub async fn cards(request: HttpRequest) -> Reply {
    reply::ok(&CardList::of(query::read(&request, |query| query.optional("kind"))?))
}

/// Read a card
#[utoipa::path(
    get, path = "/v1/cards/{number}", operation_id = "getCard", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "The card.", body = Card)),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn card(request: HttpRequest, _: NoQuery) -> Reply {
    reply::ok(named::<CardNumber>(&request, "number")?.card())
}

fn named<T: FromJson>(request: &HttpRequest, segment: &str) -> Result<T, Problem> {
    let value = member_from_text(segment, request.match_info().query(segment));
    value
        .and_then(|value| T::from_json(&value))
        .map_err(|mistake| Problem::new(Code::NotFound, format!("in the path, {mistake}")))
}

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
    description: Description,
}

impl DescribedRules {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { description: Description::of(&rules), rules }
    }
}

#[derive(Serialize, ToSchema)]
struct Title {
    en: &'static str,
    ja: &'static str,
}

/// A variant that people really play. Post its `rules` to use it.
#[derive(Serialize, ToSchema)]
pub struct HouseRules {
    id: &'static str,
    title: Title,
    #[serde(flatten)]
    described: DescribedRules,
}

#[derive(Serialize, ToSchema)]
pub struct RulesList {
    /// The presets, resolved.
    rules: Vec<Arc<Rules>>,
    /// By preset.
    descriptions: BTreeMap<&'static str, Description>,
    pub house_rules: Vec<HouseRules>,
}

impl RulesList {
    pub fn new() -> Self {
        let ready = house_rules().iter().map(|house| HouseRules {
            id: house.id,
            title: Title { en: house.english_title, ja: house.japanese_title },
            described: DescribedRules::new(house.rules.clone()),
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
    responses((status = 200, description = "The rule sets, each described in English and Japanese.", body = RulesList))
)]
pub async fn all_rules(_: NoQuery) -> Reply {
    reply::ok(&RulesList::new())
}

/// Read a preset
#[utoipa::path(
    get, path = "/v1/rules/{name}", operation_id = "getPreset", tag = "Rules",
    params(("name" = Preset, Path, description = "The preset's name.")),
    responses((status = 200, description = "The preset, resolved.", body = Rules)),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn preset(request: HttpRequest, _: NoQuery) -> Reply {
    reply::ok(&named::<Preset>(&request, "name")?.rules())
}

/// Check and describe any rules
#[utoipa::path(
    post, path = "/v1/rules", operation_id = "resolveRules", tag = "Rules",
    request_body = RulesRequest,
    responses((status = 200, description = "The rules, resolved and in plain sentences.", body = DescribedRules))
)]
pub async fn resolve_rules(_: NoQuery, body: Body) -> Reply {
    reply::ok(&DescribedRules::new(json::object(&body.json()?, |body| body.required("rules"))?))
}

/// Draw a QR code
///
/// For an invitation link that guests scan with their phones.
#[utoipa::path(
    get, path = "/v1/qr", operation_id = "getQrCode", tag = "Games",
    params(("text" = String, Query, description = "Up to 512 bytes.", example = "http://localhost:8080/")),
    responses((status = 200, description = "The code.", body = String, content_type = "image/svg+xml"))
)]
pub async fn qr_code(request: HttpRequest) -> Reply {
    let text = query::read(&request, |query| {
        query.required_with("text", |text| {
            let fitting = text.as_str().filter(|text| (1..=MAX_QR_BYTES).contains(&text.len()));
            fitting.map(String::from).ok_or_else(|| Mistake::expected(format_args!("1 to {MAX_QR_BYTES} bytes"), text))
        })
    })?;
    let image = QrCode::new(text).map_err(Problem::internal)?.render::<svg::Color>().build();
    Ok(HttpResponse::Ok().content_type("image/svg+xml").body(image))
}
