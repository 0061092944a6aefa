//! The decks that a seed gives.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::CardNumber;
use crate::deal::Deal;
use crate::json;
use crate::rules::{Rules, RulesChoice, default_rules};
use crate::server::http::query::Query;
use crate::server::http::reply::{Content, Reply};
use crate::server::http::work;
use crate::server::limits::Client;
use crate::table::Decks;
use crate::text::{GivenSeed, Seed};

#[derive(Serialize, ToSchema)]
#[schema(as = Deal)]
pub struct DealView {
    /// Top card first.
    pub decks: Vec<Vec<CardNumber>>,
}

impl DealView {
    pub fn new(seed: &str, rules: &Rules) -> Self {
        let (deal, mut left) = (Deal::new(seed, rules, rules.min_players.get()), Decks::full(rules));
        let mut decks = vec![Vec::new(); rules.decks.get()];
        while let Some(deck) = left.default_deck() {
            decks[deck.index()].push(deal.top(&left, deck));
            left.take(deck);
        }
        Self { decks }
    }
}

json::input! {
    pub struct DealQuery {
        #[schema(value_type = GivenSeed)]
        seed: Seed,
        #[schema(value_type = RulesChoice)]
        rules: Arc<Rules> = default_rules(),
    }
}

/// Work out a seed's decks
#[utoipa::path(
    get, path = "/v1/deals", operation_id = "getDeal", tag = "Replays",
    params(Query<DealQuery>),
    responses((status = 200, description = "The decks.",
        body = DealView, example = json!(DealView::new("new-year", &default_rules())))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn get(client: Client, Query(query): Query<DealQuery>) -> Reply {
    work::run(&client, async move || Content::json(&DealView::new(query.seed.as_str(), &query.rules))).await
}
