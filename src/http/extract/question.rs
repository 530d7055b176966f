//! Reads a question from a request's query and body.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_ENCODING;
use bytes::Bytes;
use ninefold_core::internals::reply::{Caller, FromOptions, Given, Options};

use super::intake::{Intake, SizeLimit};
use crate::http::App;
use crate::http::problem::Problem;
use crate::reply::add_body;

pub async fn read_question<Q: FromOptions>(app: &App, request: Request) -> Result<Q, Problem> {
    let mut options = with_query(Options::of::<Q>(Caller::Remote), request.uri().query())?;
    add_body(&mut options, &read_body(app, request).await?)?;
    Ok(Q::from_options(&options)?)
}

pub fn with_query(mut options: Options, query: Option<&str>) -> Result<Options, Problem> {
    for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        options.add(&name, Given::Text(value.into_owned()))?;
    }
    Ok(options)
}

async fn read_body(app: &App, request: Request) -> Result<Bytes, Problem> {
    let encoding = request.headers().get(CONTENT_ENCODING);
    if encoding.is_some_and(|name| !name.as_bytes().eq_ignore_ascii_case(b"identity")) {
        let detail = "only /batch takes a Content-Encoding; send this body as it is";
        let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
        return Err(Problem::new(status, "unsupported_encoding", detail));
    }
    let limit = SizeLimit { bytes: app.settings.max_request_size, setting: "max_request_size" };
    Ok(Intake::new(request.into_body(), limit, app.settings.stall_timeout)?.whole().await?)
}
