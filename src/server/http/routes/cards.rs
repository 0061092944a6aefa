//! The catalogue of cards.

use std::sync::LazyLock;

use actix_web::HttpRequest;
use actix_web::http::header::EntityTag;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::pictures::CardImages;
use crate::cards::{Card, CardNumber, Colour, Kind, Section};
use crate::json::{self, FromJson, Mistake};
use crate::server::http::extract::path_segment;
use crate::server::http::prepared::Prepared;
use crate::server::http::query::{NoQuery, Query};
use crate::server::http::reply::{self, Content, REVALIDATE, Reply};
use crate::server::http::{sample, work};
use crate::server::limits::{Client, Queue};

/// Room for a whole poem in any of its forms.
const LONGEST_SEARCH: usize = 200;

/// A card with its poet, its poem and its pictures. Romaji are as pronounced today. The Tengu has no poem, and null for
/// all that belongs to one.
#[derive(Serialize, ToSchema)]
#[schema(as = Card)]
pub struct CardView {
    #[serde(flatten)]
    #[schema(inline, value_type = Card)]
    card: &'static Card,
    images: CardImages,
}

/// A card, written once for all the replies that carry it.
pub fn written(number: CardNumber) -> &'static RawValue {
    static WRITTEN: LazyLock<Vec<Box<RawValue>>> = LazyLock::new(|| {
        let write = |card| to_raw_value(&CardView { card, images: CardImages::of(card) }).expect("a card is JSON");
        CardNumber::all().map(CardNumber::card).map(write).collect()
    });
    &WRITTEN[number.index()]
}

#[derive(Serialize, ToSchema)]
pub struct CardList {
    #[schema(value_type = Vec<CardView>)]
    cards: Vec<&'static RawValue>,
}

impl CardList {
    pub fn of(CardFilter { q, kind, colour, section }: &CardFilter) -> Self {
        let mut cards = Card::search(q.as_deref().unwrap_or_default());
        cards.retain(|card| {
            kind.is_none_or(|kind| kind == card.kind)
                && (colour.is_none() || *colour == card.colour)
                && (section.is_none() || *section == card.section)
        });
        Self { cards: cards.iter().map(|card| written(card.number)).collect() }
    }

    fn tag(&self) -> EntityTag {
        let hasher = self.cards.iter().fold(Sha256::new(), |hasher, card| hasher.chain_update(card.get()));
        EntityTag::new_strong(const_hex::encode(hasher.finalize()))
    }
}

json::input! {
    #[derive(Default, PartialEq)]
    pub struct CardFilter {
        /// A card's number, a poet's name, or words of a poem or of its meaning. Japanese may be in kanji,
        /// old or modern kana, katakana or romaji.
        #[schema(max_length = 200)]
        pub q: Option<String> = None => search_text,
        /// Only cards of this kind.
        pub kind: Option<Kind> = None,
        /// Only poems of this set of twenty.
        pub colour: Option<Colour> = None,
        /// Only poems on this subject.
        pub section: Option<Section> = None,
    }
}

fn search_text(value: &Value) -> Result<Option<String>, Mistake> {
    let text = String::from_json(value)?;
    match text.chars().count() {
        ..=LONGEST_SEARCH => Ok(Some(text)),
        length => Err(Mistake::new(format!("expected at most {LONGEST_SEARCH} characters, found {length}"))),
    }
}

/// List or search the cards
#[utoipa::path(
    get, path = "/v1/cards", operation_id = "listCards", tag = "Cards",
    params(
        Query<CardFilter>,
        ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier reply."),
    ),
    responses(
        (
            status = 200, description = "The cards: best match first with `q`, and otherwise by number.", body = CardList,
            headers(("ETag" = String, description = "Changes only when the server is upgraded.")),
            example = json!(example_list())
        ),
        (status = 304, description = "The cards have not changed."),
    ),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn list(request: HttpRequest, client: Client, Query(filter): Query<CardFilter>) -> Reply {
    if filter == CardFilter::default() {
        let whole = move || Some(Prepared::new("application/json", Content::json(&CardList::of(&filter)).ok()?.bytes));
        return Ok(Prepared::once(&request, "cards".into(), whole).await?.reply(&request, REVALIDATE));
    }
    let search = async move || {
        let list = CardList::of(&filter);
        Ok((list.tag(), Content::json(&list)?))
    };
    let (tag, content) = work::run_on(Queue::Heavy, &client, search).await?;
    Ok(reply::tagged(&request, tag, content))
}

/// Read a card
#[utoipa::path(
    get, path = "/v1/cards/{number}", operation_id = "getCard", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "The card.",
        body = CardView, example = json!(written(sample::read(10.into()))))),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn get(request: HttpRequest, _: NoQuery) -> Reply {
    reply::ok(&written(path_segment(&request, "number")?))
}

fn example_list() -> CardList {
    CardList::of(&CardFilter { kind: Some(Kind::ImperialLady), ..CardFilter::default() })
}
