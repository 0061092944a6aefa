//! QR codes for invitations.

use qrcode::QrCode;
use qrcode::render::svg;

use crate::json::{self, FromJson, Mistake};
use crate::server::http::body::Body;
use crate::server::http::problem::Problem;
use crate::server::http::query::{NoQuery, Query};
use crate::server::http::reply::{Content, Reply};
use crate::server::http::{sample, work};
use crate::server::limits::Client;

const MAX_QR_BYTES: usize = 512;

json::input! {
    #[schema(as = QrRequest)]
    pub struct QrQuery {
        /// Up to 512 bytes.
        #[schema(example = "http://localhost:8080/", min_length = 1, max_length = 512)]
        text: String => |text| {
            let fitting = text.as_str().filter(|text| (1..=MAX_QR_BYTES).contains(&text.len()));
            fitting.map(String::from).ok_or_else(|| Mistake::expected(format_args!("1 to {MAX_QR_BYTES} bytes"), text))
        },
    }
}

/// Draw a QR code
///
/// For an invitation link that guests scan with their phones.
#[utoipa::path(
    get, path = "/v1/qr", operation_id = "getQrCode", tag = "Games",
    params(Query<QrQuery>),
    responses((status = 200, description = "The code.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn draw(client: Client, Query(QrQuery { text }): Query<QrQuery>) -> Reply {
    work::run(&client, async move || image_of(&text)).await
}

/// Draw a QR code of a secret
///
/// The text is in the body, which no proxy logs: for a link that holds a token.
#[utoipa::path(
    post, path = "/v1/qr", operation_id = "drawQrCode", tag = "Games",
    request_body(content = QrQuery, example = json!({"text": "http://localhost:8080/#secret"})),
    responses((status = 200, description = "The code.",
        body = String, content_type = "image/svg+xml", example = json!(sample::SVG))),
    extensions(("x-errors" = json!(["rate_limited"])))
)]
pub async fn draw_privately(client: Client, _: NoQuery, body: Body) -> Reply {
    work::run(&client, async move || image_of(&QrQuery::from_json(&body.json()?)?.text)).await
}

fn image_of(text: &str) -> Result<Content, Problem> {
    let image = QrCode::new(text).map_err(Problem::internal)?.render::<svg::Color>().build();
    Ok(Content::new("image/svg+xml", image))
}
