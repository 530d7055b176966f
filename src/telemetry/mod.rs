//! Logs, traces and metrics.

mod json_log;
mod log_sink;
mod metrics;
#[cfg_attr(not(feature = "otlp"), path = "no_otlp.rs")]
mod otlp;

use std::io::{self, IsTerminal};

use tracing::Subscriber;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, registry};

use crate::config::{LogFormat, Settings};
use json_log::JsonLog;
use log_sink::LogSink;
pub use metrics::{Metrics, RouteMetrics};
use otlp::Export;
#[cfg(feature = "otlp")]
pub use otlp::normalize_variables;
pub use otlp::{add_attribute, join_trace};

/// Keeps the log and the export of spans running, and flushes them when dropped.
pub struct Telemetry {
    sink: LogSink,
    export: Option<Export>,
}

/// Starts the process's log, and its export of spans if that is asked for. Call it once.
pub fn start(settings: &Settings) -> io::Result<Telemetry> {
    let sink = LogSink::start(io::stderr())?;
    let logged = Targets::new()
        .with_target("ninefold", settings.log_level)
        .with_target("opentelemetry", settings.log_level.min(LevelFilter::WARN));
    // While it starts, the exporter warns of the variables that it ignores.
    let early_log = registry().with(logged.clone()).with(log(settings, &sink, &logged));
    let export = tracing::subscriber::with_default(early_log, Export::start)?;

    registry()
        .with(filter(logged.clone(), settings.log_level, export.is_some()))
        .with(export.as_ref().map(Export::layer))
        .with(log(settings, &sink, &logged))
        .try_init()
        .map_err(io::Error::other)?;
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a thread panicked")));
    Ok(Telemetry { sink, export })
}

/// Spans are at the debug level, so that where nothing takes them each costs one comparison.
fn filter<S: Subscriber>(logged: Targets, level: LevelFilter, is_exporting: bool) -> impl Layer<S> {
    filter_fn(move |metadata| {
        logged.would_enable(metadata.target(), metadata.level())
            || (is_exporting && metadata.is_span() && metadata.target().starts_with("ninefold"))
    })
    .with_max_level_hint(if is_exporting { LevelFilter::DEBUG } else { level })
}

fn log<S>(settings: &Settings, sink: &LogSink, logged: &Targets) -> Box<dyn Layer<S> + Send + Sync>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    let (sink, on_terminal) = (sink.clone(), io::stderr().is_terminal());
    let as_text = match settings.log_format {
        LogFormat::Auto => on_terminal,
        format => format == LogFormat::Text,
    };
    if !as_text {
        return JsonLog(sink).boxed();
    }
    let text = tracing_subscriber::fmt::layer().with_target(false).with_ansi(on_terminal);
    // Text shows an event's spans, and must not show those that are there only to be exported.
    text.with_writer(move || sink.clone()).with_filter(logged.clone()).boxed()
}

/// A time in milliseconds, to the microsecond.
pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as u64 as f64 / 1000.0
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        self.export = None;
        self.sink.wait_until_written();
    }
}
