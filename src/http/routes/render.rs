//! `POST /render`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use ninefold_core::unstable::RenderRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

/// Draw a puzzle
///
/// Gives an SVG picture of the board with its regions and rules, and if asked its solution or
/// pencil marks.
#[utoipa::path(
    post,
    path = "/render",
    tag = "boards",
    request_body(content = RenderRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "solution": true,
    })),
    responses((
        status = 200,
        description = "The board could be read.",
        body = String,
        content_type = "image/svg+xml",
        example = json!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-4 -4 908 908\">…</svg>"),
    )),
)]
pub async fn render(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<impl IntoResponse, Problem> {
    let asked: RenderRequest = read_question(&app, &exchange, request).await?;
    let picture = app.reply(&exchange, asked).await?;
    exchange.set_rows(1);
    // A browser that is sent here opens the picture as a page of ours.
    let headers =
        [(CONTENT_TYPE, "image/svg+xml"), (CONTENT_SECURITY_POLICY, "default-src 'none'")];
    Ok((headers, picture.svg))
}
