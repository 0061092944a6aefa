//! The pictures of the cards.

use actix_web::HttpRequest;
use actix_web::http::header::{self, HeaderValue};
use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::{Card, CardNumber};
use crate::server::http::extract::path_segment;
use crate::server::http::prepared::Prepared;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::query::NoQuery;
use crate::server::http::reply::Reply;
use crate::server::http::sample;
use crate::server::pictures;

const SVG: &str = "image/svg+xml";
const PNG: &str = "image/png";
/// Thirty days. An upgrade may retouch a picture, but never gives its path to another card.
const KEEP_LONG: &str = "public, max-age=2592000";

/// The paths of a card's pictures. Like every path here, each goes after the server's address.
#[derive(Serialize, ToSchema)]
pub struct CardImages {
    /// The reading card with its poem, as SVG.
    face: String,
    /// The grabbing card, as SVG. Null for the Tengu.
    #[schema(required)]
    torifuda: Option<String>,
    /// The figure and its scenery, as PNG.
    portrait: String,
    /// The card with no words, for small sizes, as SVG.
    thumbnail: String,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it is only for the OpenAPI document")]
struct Binary(Vec<u8>);

impl CardImages {
    pub fn of(card: &Card) -> Self {
        let path = |file| format!("/v1/cards/{}/{file}", card.number);
        Self {
            face: path("face.svg"),
            torifuda: card.torifuda.is_some().then(|| path("torifuda.svg")),
            portrait: path("portrait.png"),
            thumbnail: path("thumbnail.svg"),
        }
    }
}

/// Show a reading card
///
/// With its poet and poem. It stands alone in an `<img>`, and takes its font from the reader's machine.
#[utoipa::path(
    get, path = "/v1/cards/{number}/face.svg", operation_id = "getCardFace", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "A picture of 5 by 7.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG))),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn face(request: HttpRequest, _: NoQuery) -> Reply {
    of_card(&request, "face", |card| Some(Prepared::new(SVG, pictures::face(card)))).await
}

/// Show a grabbing card
#[utoipa::path(
    get, path = "/v1/cards/{number}/torifuda.svg", operation_id = "getCardTorifuda", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 100, since the Tengu has none.", example = 10)),
    responses((status = 200, description = "A picture of 5 by 7.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG))),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn torifuda(request: HttpRequest, _: NoQuery) -> Reply {
    if path_segment::<CardNumber>(&request, "number")? == CardNumber::TENGU {
        return Err(Problem::new(Code::NotFound, "the Tengu has no poem, and so no grabbing card"));
    }
    of_card(&request, "torifuda", |card| Some(Prepared::new(SVG, pictures::torifuda(card)?))).await
}

/// Show a card's figure
///
/// For chat services, which show no SVG. It has no text.
#[utoipa::path(
    get, path = "/v1/cards/{number}/portrait.png", operation_id = "getCardPortrait", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "600 by 486 pixels.",
        body = inline(Binary), content_type = "image/png", example = json!("…PNG…"))),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn portrait(request: HttpRequest, _: NoQuery) -> Reply {
    of_card(&request, "portrait", |card| Some(Prepared::new(PNG, pictures::portrait_png(card)))).await
}

/// Show a small card
///
/// The figure alone, for a hand of cards in which words could not be read.
#[utoipa::path(
    get, path = "/v1/cards/{number}/thumbnail.svg", operation_id = "getCardThumbnail", tag = "Cards",
    params(("number" = CardNumber, Path, description = "From 1 to 101.", example = 10)),
    responses((status = 200, description = "A picture of 5 by 7.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG))),
    extensions(("x-errors" = json!(["not_found"])))
)]
pub async fn thumbnail(request: HttpRequest, _: NoQuery) -> Reply {
    of_card(&request, "thumbnail", |card| Some(Prepared::new(SVG, pictures::thumbnail(card)))).await
}

/// Show the back of a card
#[utoipa::path(
    get, path = "/v1/cards/back.svg", operation_id = "getCardBack", tag = "Cards",
    responses((status = 200, description = "A picture of 5 by 7.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG)))
)]
pub async fn back(request: HttpRequest, _: NoQuery) -> Reply {
    show(&request, "back".into(), || Some(Prepared::new(SVG, pictures::BACK))).await
}

/// What the page names as its picture for Open Graph.
pub async fn preview(request: HttpRequest) -> Reply {
    show(&request, "preview".into(), || Some(Prepared::new(PNG, pictures::preview_png()))).await
}

async fn of_card(request: &HttpRequest, picture: &str, draw: fn(&Card) -> Option<Prepared>) -> Reply {
    let number: CardNumber = path_segment(request, "number")?;
    show(request, format!("{picture}/{number}"), move || draw(number.card())).await
}

/// A picture is no secret, so any page may read it, whatever `--allow-origin` says.
async fn show(request: &HttpRequest, name: String, draw: impl FnOnce() -> Option<Prepared> + Send + 'static) -> Reply {
    let mut response = Prepared::once(request, name, draw).await?.reply(request, KEEP_LONG);
    for (name, value) in [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::CROSS_ORIGIN_RESOURCE_POLICY, "cross-origin"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}
