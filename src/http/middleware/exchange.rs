//! One request's identity and tally, and the one log event that ends it.

use std::array;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::http::{HeaderName, HeaderValue, Method, Request};
use bytes::Bytes;
use ninefold_core::unstable::Code;
use tokio_util::sync::CancellationToken;
use tracing::field::Empty;

use crate::pool::Flow;
use crate::telemetry::{RouteMetrics, add_attribute, join_trace, milliseconds};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// What logs and metrics call a path or method that they don't know.
pub const OTHER: &str = "other";
/// A longer path is not exported, as it could hold a board. Ours are all shorter.
const MAX_EXPORTED_PATH: usize = 64;
const MAX_ID_LENGTH: usize = 128;
/// The status that is logged, as by nginx, when the client left before there was one.
const CLIENT_LEFT: u16 = 499;

/// What a request sees of its connection.
pub trait Connection: Send + Sync {
    /// How much the socket has taken, unless other requests may be writing to it too.
    fn bytes_written(&self) -> Option<u64>;

    /// Cancelled once the client has closed its sending half. It may have left, or be waiting.
    fn half_closed(&self) -> &CancellationToken;
}

/// What the parts that serve one request share. Handlers find it among its extensions.
pub struct Exchange {
    pub id: HeaderValue,
    pub flow: Arc<Flow>,
    pub tally: Tally,
    /// Keeps the connection from counting as idle while either body is in use.
    pub connection: Box<dyn Connection>,
}

/// What the log says of a request, besides its times.
#[derive(Default)]
pub struct Tally {
    pub bytes_in: AtomicU64,
    /// How many boards have been answered, and how many of a file's own solutions are wrong.
    pub rows: AtomicU64,
    pub wrong_solutions: AtomicU64,
    /// The code of the problem or fault that ended it, if any.
    pub fault: OnceLock<Code>,
}

impl Exchange {
    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }
}

/// Logs and counts the request when it is dropped, which covers every way that it can end.
pub struct RequestLog {
    pub exchange: Arc<Exchange>,
    pub status: u16,
    pub bytes_out: u64,
    /// Whether the last byte was handed to the connection.
    pub complete: bool,
    route: Arc<RouteMetrics>,
    method: &'static str,
    trace_id: Option<String>,
    started: Instant,
}

impl RequestLog {
    pub fn begin<B>(
        route: Arc<RouteMetrics>,
        request: &Request<B>,
        connection: Box<dyn Connection>,
    ) -> Self {
        let (started, headers, path) = (Instant::now(), request.headers(), request.uri().path());
        let id = headers.get(REQUEST_ID).filter(|id| is_sane(id)).cloned().unwrap_or_else(new_id);
        let method = known_method(request.method());
        let known_route = Some(route.route).filter(|&route| route != OTHER);
        let span = tracing::debug_span!(
            "request",
            otel.name = format!("{} {}", method.unwrap_or("HTTP"), known_route.unwrap_or_default())
                .trim_end(),
            otel.kind = "server",
            otel.status_code = Empty,
            http.request.method = method.unwrap_or("_OTHER"),
            http.route = known_route,
            url.scheme = "http",
            http.response.status_code = Empty,
            request_id = id.to_str().unwrap_or_default(),
            outcome = Empty,
            code = Empty,
            bytes_in = Empty,
            bytes_out = Empty,
            rows = Empty,
            wrong_solutions = Empty,
            queue_ms = Empty,
            solve_ms = Empty,
        );
        let trace_id = join_trace(&span, headers);
        if !span.is_disabled() {
            // A text log shows a span's fields, and must not show the client's own words.
            let path = if path.len() <= MAX_EXPORTED_PATH { path } else { "REDACTED" };
            add_attribute(&span, "url.path", path);
            if method.is_none() {
                add_attribute(&span, "http.request.method_original", request.method().as_str());
            }
        }
        let flow = Arc::new(Flow::new(span));
        let exchange = Arc::new(Exchange { id, flow, tally: Tally::default(), connection });
        let method = method.unwrap_or(OTHER);
        let (status, bytes_out, complete) = (CLIENT_LEFT, 0, false);
        Self { exchange, status, bytes_out, complete, route, method, trace_id, started }
    }

    /// The `Server-Timing` header, as things stand.
    pub fn server_timing(&self) -> Option<HeaderValue> {
        let (flow, mut text) = (&self.exchange.flow, Vec::with_capacity(64));
        if !flow.worked.get().is_zero() {
            push_time("queue;dur=", flow.waited.get(), &mut text);
            push_time(", solve;dur=", flow.worked.get(), &mut text);
            text.extend_from_slice(b", ");
        }
        push_time("total;dur=", self.started.elapsed(), &mut text);
        HeaderValue::from_maybe_shared(Bytes::from(text)).ok()
    }

    fn outcome(&self) -> &'static str {
        match (self.status, self.exchange.tally.fault.get()) {
            // The reply to an upload that broke off is written, but to nobody.
            (_, Some(Code::BodyCutOff)) => "client_left",
            (500, _) | (200, Some(_)) => "failed",
            _ if self.complete => "complete",
            _ => "client_left",
        }
    }
}

impl Drop for RequestLog {
    fn drop(&mut self) {
        let (Exchange { flow, tally, .. }, outcome) = (&*self.exchange, self.outcome());
        let times = [self.started.elapsed(), flow.waited.get(), flow.worked.get()];
        self.route.observe(self.status, outcome, times);
        let [total_ms, queue_ms, solve_ms] = times.map(milliseconds);
        let (bytes_in, rows) = (tally.bytes_in.load(Relaxed), tally.rows.load(Relaxed));
        let wrong_solutions = Some(tally.wrong_solutions.load(Relaxed)).filter(|&count| count > 0);
        let code = tally.fault.get().map(|code| code.as_str());
        if !flow.span.is_disabled() {
            // OTLP's integers are signed.
            let is_error = outcome == "failed" || self.status >= 500;
            flow.span
                .record("otel.status_code", is_error.then_some("error"))
                .record("http.response.status_code", i64::from(self.status))
                .record("outcome", outcome)
                .record("code", code)
                .record("bytes_in", bytes_in.cast_signed())
                .record("bytes_out", self.bytes_out.cast_signed())
                .record("rows", rows.cast_signed())
                .record("wrong_solutions", wrong_solutions.map(u64::cast_signed))
                .record("queue_ms", queue_ms)
                .record("solve_ms", solve_ms);
        }
        tracing::info!(
            parent: &flow.span,
            message = "request", request_id = self.exchange.id(), trace_id = self.trace_id,
            method = self.method, route = self.route.route, status = u64::from(self.status),
            outcome, code, bytes_in, bytes_out = self.bytes_out, rows, wrong_solutions,
            queue_ms, solve_ms, total_ms,
        );
    }
}

/// A caller's id is repeated in headers and logs, so it may hold nothing that either would read.
fn is_sane(id: &HeaderValue) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    let id = id.as_bytes();
    id.len() <= MAX_ID_LENGTH
        && id.first().is_some_and(u8::is_ascii_alphanumeric)
        && id.iter().all(is_plain)
}

/// `format!` would take 1% of a request.
fn new_id() -> HeaderValue {
    let bits = rand::random::<u128>();
    let hex: [u8; 32] = array::from_fn(|at| b"0123456789abcdef"[(bits >> (4 * at)) as usize & 15]);
    HeaderValue::from_bytes(&hex).unwrap_or(HeaderValue::from_static("0"))
}

fn known_method(method: &Method) -> Option<&'static str> {
    let known = ["POST", "GET", "HEAD", "OPTIONS", "PUT", "DELETE", "PATCH", "CONNECT", "TRACE"];
    known.into_iter().find(|&name| name == method.as_str())
}

/// Milliseconds to three places. The header's three take 40 ns this way and 190 ns by `format!`,
/// which is 1% of a request.
fn push_time(label: &str, time: Duration, text: &mut Vec<u8>) {
    let micros = time.as_micros() as u64;
    text.extend_from_slice(label.as_bytes());
    text.extend_from_slice(itoa::Buffer::new().format(micros / 1000).as_bytes());
    text.push(b'.');
    text.extend([100, 10, 1].map(|unit| b'0' + (micros / unit % 10) as u8));
}
