//! Stands in for `otlp/` in a build without that feature.

use std::io;

use hyper::HeaderMap;
use tracing::Span;
use tracing_subscriber::layer::Identity;

pub enum Export {}

impl Export {
    /// Fails if the variables ask for an export, since its spans would be missed in silence.
    pub fn start() -> io::Result<Option<Self>> {
        let value = |name| std::env::var(format!("OTEL_{name}")).unwrap_or_default().to_lowercase();
        let asking = ["TRACES_EXPORTER", "EXPORTER_OTLP_ENDPOINT", "EXPORTER_OTLP_TRACES_ENDPOINT"];
        let is_off = value("SDK_DISABLED") == "true" || value("TRACES_EXPORTER") == "none";
        match asking.into_iter().find(|name| !is_off && !value(name).is_empty()) {
            Some(name) => Err(io::Error::other(format!(
                "bad setting OTEL_{name}: it needs the feature `otlp`, which this build lacks"
            ))),
            None => Ok(None),
        }
    }

    pub fn layer(&self) -> Identity {
        match *self {}
    }
}

/// The id of the caller's trace, for the log.
pub fn join_trace(_: &Span, headers: &HeaderMap) -> Option<String> {
    let id = headers.get("traceparent")?.to_str().ok()?.split('-').nth(1)?;
    let is_sound = id.len() == 32 && u128::from_str_radix(id, 16).is_ok_and(|id| id > 0);
    is_sound.then(|| id.into())
}

pub fn add_attribute(_: &Span, _name: &str, _value: &str) {}
