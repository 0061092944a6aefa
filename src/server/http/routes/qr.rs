//! QR codes for invitations.

use actix_web::HttpResponse;
use qrcode::QrCode;
use qrcode::render::svg;

use crate::json::{self, FromJson, Mistake};
use crate::server::http::body::Body;
use crate::server::http::extract::NoQuery;
use crate::server::http::problem::Problem;
use crate::server::http::query::Query;
use crate::server::http::reply::Reply;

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
    responses((status = 200, description = "The code.", body = String, content_type = "image/svg+xml"))
)]
pub async fn draw(Query(QrQuery { text }): Query<QrQuery>) -> Reply {
    image_of(&text)
}

/// Draw a QR code of a secret
///
/// The text is in the body, which no proxy logs: for a link that holds a token.
#[utoipa::path(
    post, path = "/v1/qr", operation_id = "drawQrCode", tag = "Games",
    request_body = QrQuery,
    responses((status = 200, description = "The code.", body = String, content_type = "image/svg+xml"))
)]
pub async fn draw_privately(_: NoQuery, body: Body) -> Reply {
    image_of(&QrQuery::from_json(&body.json()?)?.text)
}

fn image_of(text: &str) -> Reply {
    let image = QrCode::new(text).map_err(Problem::internal)?.render::<svg::Color>().build();
    Ok(HttpResponse::Ok().content_type("image/svg+xml").body(image))
}
