//! One request's identity and tally, and the one log event that ends it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use bytes::Bytes;
use tracing::field::Empty;

use crate::http::extract::intake::CUT_OFF;
use crate::pool::Flow;
use crate::telemetry::{RouteMetrics, exported_trace_id, join_trace, milliseconds};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const MAX_ID_LENGTH: usize = 128;
/// The status that is logged, as by nginx, when the client left before there was one.
const CLIENT_LEFT: u16 = 499;

/// What the parts that serve one request share. Handlers find it among its extensions.
pub struct Exchange {
    pub id: HeaderValue,
    pub flow: Arc<Flow>,
    pub bytes_in: AtomicU64,
    rows: AtomicU64,
    /// The code of the problem or fault that ended it, if any.
    pub fault: OnceLock<&'static str>,
    /// Keeps the connection from counting as idle while either body is in use.
    _connection: Box<dyn Send + Sync>,
}

impl Exchange {
    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    /// How many boards have been answered.
    pub fn set_rows(&self, rows: u64) {
        self.rows.store(rows, Relaxed);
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
    traceparent: Option<HeaderValue>,
    started: Instant,
}

impl RequestLog {
    pub fn begin(
        route: Arc<RouteMetrics>,
        method: &Method,
        headers: &HeaderMap,
        connection: Box<dyn Send + Sync>,
    ) -> Self {
        let started = Instant::now();
        let id = headers.get(REQUEST_ID).filter(|id| is_sane(id)).cloned().unwrap_or_else(new_id);
        let method = method_name(method);
        let span = tracing::debug_span!(
            "request",
            otel.name = format!("{method} {}", route.route),
            otel.kind = "server",
            otel.status_code = Empty,
            http.request.method = method,
            http.route = route.route,
            http.response.status_code = Empty,
            request_id = id.to_str().unwrap_or_default(),
            outcome = Empty,
            code = Empty,
            bytes_in = Empty,
            bytes_out = Empty,
            rows = Empty,
            queue_ms = Empty,
            solve_ms = Empty,
        );
        join_trace(&span, headers);
        let exchange = Arc::new(Exchange {
            id,
            flow: Arc::new(Flow::new(span)),
            bytes_in: AtomicU64::new(0),
            rows: AtomicU64::new(0),
            fault: OnceLock::new(),
            _connection: connection,
        });
        let traceparent = headers.get(TRACEPARENT).cloned();
        let (status, bytes_out, complete) = (CLIENT_LEFT, 0, false);
        Self { exchange, status, bytes_out, complete, route, method, traceparent, started }
    }

    /// The `Server-Timing` header, as things stand.
    pub fn server_timing(&self) -> Option<HeaderValue> {
        let timing = &self.exchange.flow.timing;
        let mut text = Vec::with_capacity(64);
        if !timing.solve().is_zero() {
            push_time("queue;dur=", timing.queue(), &mut text);
            push_time(", solve;dur=", timing.solve(), &mut text);
            text.extend_from_slice(b", ");
        }
        push_time("total;dur=", self.started.elapsed(), &mut text);
        HeaderValue::from_maybe_shared(Bytes::from(text)).ok()
    }

    /// OTLP's integers are signed.
    fn describe_span(&self, outcome: &'static str) {
        let (exchange, flow) = (&self.exchange, &self.exchange.flow);
        let is_error = outcome == "failed" || self.status >= 500;
        flow.span
            .record("otel.status_code", is_error.then_some("error"))
            .record("http.response.status_code", i64::from(self.status))
            .record("outcome", outcome)
            .record("code", exchange.fault.get().copied())
            .record("bytes_in", exchange.bytes_in.load(Relaxed) as i64)
            .record("bytes_out", self.bytes_out as i64)
            .record("rows", exchange.rows.load(Relaxed) as i64)
            .record("queue_ms", milliseconds(flow.timing.queue()))
            .record("solve_ms", milliseconds(flow.timing.solve()));
    }

    fn outcome(&self) -> &'static str {
        match (self.status, self.exchange.fault.get()) {
            // The reply to an upload that broke off is written, but to nobody.
            (_, Some(&CUT_OFF)) => "client_left",
            (500, _) | (200, Some(_)) => "failed",
            _ if self.complete => "complete",
            _ => "client_left",
        }
    }
}

impl Drop for RequestLog {
    fn drop(&mut self) {
        let (exchange, total, outcome) = (&self.exchange, self.started.elapsed(), self.outcome());
        let timing = &exchange.flow.timing;
        self.route.observe(self.status, outcome, timing, total);
        if !exchange.flow.span.is_disabled() {
            self.describe_span(outcome);
        }
        let exported = exported_trace_id(&exchange.flow.span);
        tracing::info!(
            parent: &exchange.flow.span,
            message = "request",
            request_id = exchange.id(),
            trace_id = exported.as_deref().or_else(|| self.traceparent.as_ref().and_then(trace_id)),
            method = self.method,
            route = self.route.route,
            status = u64::from(self.status),
            outcome,
            code = exchange.fault.get().copied(),
            bytes_in = exchange.bytes_in.load(Relaxed),
            bytes_out = self.bytes_out,
            rows = exchange.rows.load(Relaxed),
            queue_ms = milliseconds(timing.queue()),
            solve_ms = milliseconds(timing.solve()),
            total_ms = milliseconds(total),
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

fn new_id() -> HeaderValue {
    let bits: u128 = rand::random();
    let hex: [u8; 32] =
        std::array::from_fn(|place| b"0123456789abcdef"[(bits >> (4 * place)) as usize & 15]);
    HeaderValue::from_bytes(&hex).unwrap_or(HeaderValue::from_static("0"))
}

fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "HEAD", "OPTIONS", "PUT", "DELETE", "PATCH"];
    known.into_iter().find(|&name| name == method.as_str()).unwrap_or("other")
}

/// The trace id of a W3C `traceparent`: version, trace id, parent id and flags, in hexadecimal.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut parts = traceparent.to_str().ok()?.split('-');
    let mut hex = |length| {
        let is_hex =
            |part: &str| part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        parts.next().filter(|part| part.len() == length && is_hex(part))
    };
    let (version, trace, parent, _flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
    let is_zero = |id: &str| id.bytes().all(|byte| byte == b'0');
    (version != "ff" && !is_zero(trace) && !is_zero(parent)).then_some(trace)
}

/// Milliseconds to three places. Formatting a float would cost more than the rest of the header.
fn push_time(label: &str, time: Duration, text: &mut Vec<u8>) {
    let micros = time.as_micros() as u64;
    text.extend_from_slice(label.as_bytes());
    text.extend_from_slice(itoa::Buffer::new().format(micros / 1000).as_bytes());
    text.push(b'.');
    text.extend([100, 10, 1].map(|unit| b'0' + (micros / unit % 10) as u8));
}
