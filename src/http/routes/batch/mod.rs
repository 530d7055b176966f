//! `POST /batch`.

mod admission;
mod outlet;
pub mod query;
mod relay;
mod spool;
mod spool_budget;
mod upload;

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderName;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::response::{AppendHeaders, IntoResponse};
use ninefold_files::batch::Input;
use ninefold_files::{BatchOptions, Coding, Fault, Format};
use tracing::Instrument;

use super::{Own, Reply, Shared};
use crate::http::app::shutting_down;
use crate::http::extract::body::LimitedBody;

use crate::pool::BatchWorkers;
pub use admission::Admission;
use admission::RatedBody;
use ninefold_core::unstable::Code;
use query::BatchQuery;
use relay::Relay;
pub use spool_budget::SpoolBudget;
use upload::Envelope;

pub async fn batch(State(app): Shared, Extension(exchange): Own, request: Request) -> Reply {
    let (head, body) = request.into_parts();
    let BatchQuery { options, duplex, heartbeat_interval } =
        BatchQuery::read(head.uri.query(), &head.headers, app.settings.heartbeat_interval)?;
    let answer_headers = AppendHeaders(headers(&options));
    let envelope = Envelope::of(&head.headers)?;
    let limit = (app.settings.max_upload_size, "max_upload_size");
    let body = LimitedBody::new(body, limit, app.settings.stall_timeout)?;

    if app.shutdown.closing.is_cancelled() {
        return Err(shutting_down().into());
    }
    let slot = app.admission.slot().await?;
    app.spool_budget.check_room(body.declared_length())?;

    let admission = Arc::clone(&app.admission);
    let body = RatedBody::new(body, Arc::clone(&admission));
    // A slow upload may not keep memory from others either. The retry then finds room.
    let make_room = |fault: &Fault| {
        if fault.code == Code::MemoryFull {
            admission.end_a_slow_upload();
        }
    };
    let (writer, reader) = spool::open(Arc::clone(&app.spool_budget));
    let (host, content_encoding) = (Some(writer.host()), envelope.file_encoding());
    let input = Input { source: Box::new(reader), host, content_encoding };
    let workers = BatchWorkers::new(&app.pool, &exchange.flow);
    let batch = app.setup.start(workers, input, options).inspect_err(make_room)?;
    let upload = envelope.unwrap_into(body, writer.waking(batch.input_waker()));
    let upload = upload.instrument(tracing::debug_span!(parent: &exchange.flow.span, "upload"));
    let relay = Relay::new(app, exchange, batch, Box::pin(upload), heartbeat_interval, slot);
    let body = relay.start(duplex).await.inspect_err(make_room)?;
    Ok((answer_headers, body).into_response())
}

fn headers(answer: &BatchOptions) -> impl Iterator<Item = (HeaderName, &'static str)> + use<> {
    let content_type = match answer.format {
        Format::Ndjson => "application/x-ndjson",
        Format::Csv => "text/csv; charset=utf-8",
        Format::Summary => "application/json",
        Format::Parquet => query::PARQUET,
    };
    let coding = match answer.coding {
        Coding::Identity => None,
        Coding::Gzip => Some("gzip"),
        Coding::Zstd => Some("zstd"),
    };
    // nginx would otherwise hold heartbeats back in its buffer.
    let unbuffered = (HeaderName::from_static("x-accel-buffering"), "no");
    [(CONTENT_TYPE, content_type), (VARY, "accept, accept-encoding"), unbuffered]
        .into_iter()
        .chain(coding.map(|coding| (CONTENT_ENCODING, coding)))
}
