//! The decks that a seed gives.

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::CardNumber;
use crate::deal::Deal;
use crate::http::query;
use crate::http::reply::{self, Reply};
use crate::rules::{Rules, default_rules};
use crate::text::Seed;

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
pub async fn get(request: HttpRequest) -> Reply {
    let (seed, rules): (Seed, _) =
        query::read(&request, |query| Ok((query.required("seed")?, query.optional("rules")?)))?;
    reply::ok(&DealView::new(seed.as_str(), &rules.unwrap_or_else(default_rules)))
}
