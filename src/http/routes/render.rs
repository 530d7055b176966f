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
