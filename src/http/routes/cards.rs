//! The catalogue of cards.

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::{Card, CardNumber, Kind, catalogue};
use crate::http::extract::{NoQuery, path_segment};
use crate::http::query::Query;
use crate::http::reply::{self, Reply};
use crate::json;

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

json::input! {
    pub struct CardFilter {
        /// Only cards of this kind.
        kind: Option<Kind>,
    }
}

/// List the cards
#[utoipa::path(
    get, path = "/v1/cards", operation_id = "listCards", tag = "Cards",
    params(Query<CardFilter>),
    responses((status = 200, description = "The cards, by number.", body = CardList))
)]
pub async fn list(Query(filter): Query<CardFilter>) -> Reply {
    reply::ok(&CardList::of(filter.kind))
}

/// Read a card
#[utoipa::path(
    get, path = "/v1/cards/{number}", operation_id = "getCard", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "The card.", body = Card)),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn get(request: HttpRequest, _: NoQuery) -> Reply {
    reply::ok(path_segment::<CardNumber>(&request, "number")?.card())
}
