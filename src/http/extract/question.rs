//! Reads a question from a request's query and body.

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::CONTENT_ENCODING;
use axum::http::{HeaderMap, Uri};
use bytes::Bytes;
use ninefold_core::unstable::{Caller, Code, FromOptions, Given, Options};

use super::body::{LimitedBody, SMALL_BYTES};
use crate::http::App;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

/// A large one is read on a worker. Its rules or its link can take milliseconds, in which this
/// thread would serve no other connection.
pub async fn read_question<Q: FromOptions + Send + 'static>(
    app: &App,
    exchange: &Exchange,
    request: Request,
) -> Result<Q, Problem> {
    let (head, body) = request.into_parts();
    let (body, uri) = (read_body(app, &head.headers, body).await?, head.uri);
    let bytes = body.len() + uri.query().map_or(0, str::len);
    if bytes <= SMALL_BYTES {
        return parse(&uri, &body);
    }
    exchange.flow.start_behind_smaller(bytes);
    // Boxed, or every small request would copy a future of this size.
    Box::pin(app.pool.run(&exchange.flow, move |_| Ok(parse(&uri, &body)))).await?
}

fn parse<Q: FromOptions>(uri: &Uri, body: &[u8]) -> Result<Q, Problem> {
    let mut options = with_query(Options::of::<Q>(Caller::Remote), uri.query())?;
    // A broken byte becomes a character that no board has.
    options.add_body(&encoding_rs::UTF_8.decode(body).0)?;
    Ok(Q::from_options(&options)?)
}

pub fn with_query(mut options: Options, query: Option<&str>) -> Result<Options, Problem> {
    for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        options.add(&name, Given::Text(value.into_owned()))?;
    }
    Ok(options)
}

async fn read_body(app: &App, headers: &HeaderMap, body: Body) -> Result<Bytes, Problem> {
    let encoding = headers.get(CONTENT_ENCODING);
    if encoding.is_some_and(|name| !name.as_bytes().eq_ignore_ascii_case(b"identity")) {
        let detail = "only /batch takes a Content-Encoding; send this body as it is";
        return Err(Problem::new(Code::UnsupportedEncoding, detail));
    }
    let limit = (app.settings.max_request_size, "max_request_size");
    Ok(LimitedBody::new(body, limit, app.settings.stall_timeout)?.whole(&app.setup.memory).await?)
}
