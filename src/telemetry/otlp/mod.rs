//! Exports spans over OTLP, when the standard `OTEL_*` variables ask for it.

mod exporter;
mod variables;

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hyper::HeaderMap;
use hyper::header::HeaderName;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{TraceContextExt, TracerProvider};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tokio::runtime::{Handle, Runtime};
use tracing::{Span, Subscriber};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::Layer;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::registry::LookupSpan;

pub use variables::normalize_variables;

const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
/// A collector that is stuck must not keep the process from ending.
const LAST_EXPORT_TIME: Duration = Duration::from_secs(2);

/// Keeps the export running, and flushes it when dropped.
pub struct Export {
    provider: SdkTracerProvider,
    /// The export's own, as the last spans leave after the server's runtime has stopped.
    runtime: Option<Runtime>,
}

impl Export {
    /// `None` if the variables ask for no export.
    pub fn start() -> io::Result<Option<Self>> {
        if !variables::is_wanted().map_err(io::Error::other)? {
            return Ok(None);
        }
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("otlp")
            .enable_all()
            .build()?;
        let exporter = runtime.block_on(async { exporter::build() });
        let sender = Sender {
            exporter: exporter.map_err(io::Error::other)?,
            runtime: runtime.handle().clone(),
            is_failing: AtomicBool::new(false),
        };
        let provider = SdkTracerProvider::builder()
            .with_resource(variables::resource())
            .with_batch_exporter(sender);
        Ok(Some(Self { provider: provider.build(), runtime: Some(runtime) }))
    }

    /// Takes spans alone, so that what is exported does not depend on the log's level.
    pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>(&self) -> impl Layer<S> + use<S> {
        tracing_opentelemetry::layer()
            .with_tracer(self.provider.tracer("ninefold"))
            .with_context_activation(false)
            .with_tracked_inactivity(false)
            .with_location(false)
            .with_target(false)
            .with_filter(filter_fn(|metadata| metadata.is_span()))
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        if let Err(error) = self.provider.shutdown_with_timeout(LAST_EXPORT_TIME) {
            tracing::warn!(%error, "the last spans were not exported");
        }
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Makes a new span a child of the one that the request's W3C headers name, if they are sound.
/// Returns the trace's id for the log, if the span is exported or the caller gave one.
pub fn join_trace(span: &Span, headers: &HeaderMap) -> Option<String> {
    if span.is_disabled() && !headers.contains_key(TRACEPARENT) {
        return None;
    }
    let propagator = TraceContextPropagator::new();
    let header = |name: &str| Some((name.to_owned(), headers.get(name)?.to_str().ok()?.to_owned()));
    let carrier: HashMap<_, _> = propagator.fields().filter_map(header).collect();
    let caller = propagator.extract(&carrier);
    let callers = caller.span().span_context().clone();
    // This fails only when nothing is exported.
    drop(span.set_parent(caller));
    let own = span.context().span().span_context().clone();
    let named = if own.is_sampled() { own } else { callers };
    named.is_valid().then(|| named.trace_id().to_string())
}

/// Gives a span a value that is exported, and that no log shows.
pub fn add_attribute(span: &Span, name: &'static str, value: &str) {
    span.set_attribute(name, value.to_owned());
}

/// Runs on the SDK's own thread, behind a bounded queue that drops spans and never waits.
#[derive(Debug)]
struct Sender {
    exporter: opentelemetry_otlp::SpanExporter,
    runtime: Handle,
    is_failing: AtomicBool,
}

impl SpanExporter for Sender {
    /// Logs when an outage begins and ends. Given the error, the SDK would log every attempt.
    async fn export(&self, spans: Vec<SpanData>) -> OTelSdkResult {
        let sent = self.runtime.block_on(self.exporter.export(spans));
        match (self.is_failing.swap(sent.is_err(), Relaxed), sent) {
            (false, Err(error)) => {
                tracing::warn!(%error, "spans can't be exported, and are dropped")
            }
            (true, Ok(())) => tracing::info!("spans are exported again"),
            _ => {}
        }
        Ok(())
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.exporter.set_resource(resource);
    }
}
