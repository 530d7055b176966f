//! The standard `OTEL_*` variables that the SDK does not read, or reads too leniently.

use hyper::Uri;
use opentelemetry::KeyValue;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::TelemetryResourceDetector;
use percent_encoding::percent_decode_str;

/// The standard has an empty variable count as unset, and a keyword be in either case. The SDK does
/// that for only some of them, so it is given none that are otherwise.
///
/// # Safety
///
/// No other thread may be running.
#[expect(unsafe_code)]
pub unsafe fn normalize_variables() {
    for (name, value) in std::env::vars_os() {
        let Some(name) = name.to_str().filter(|name| name.starts_with("OTEL_")) else { continue };
        if value.is_empty() {
            // SAFETY: the caller has no other thread that could be reading the environment.
            unsafe { std::env::remove_var(name) };
        } else if ["_SAMPLER", "_PROTOCOL", "_COMPRESSION"].iter().any(|it| name.ends_with(it)) {
            // SAFETY: as for the removal, no other thread is running.
            unsafe { std::env::set_var(name, value.to_ascii_lowercase()) };
        }
    }
}

/// The SDK would fall back from a value that it can't use, and send spans where none arrive.
pub fn is_wanted() -> Result<bool, String> {
    let is_disabled = variable("OTEL_SDK_DISABLED").is_some_and(|flag| flag.is("true"));
    let exporter = variable("OTEL_TRACES_EXPORTER");
    let endpoint = exporter_variable("ENDPOINT");
    match exporter {
        _ if is_disabled => return Ok(false),
        None if endpoint.is_none() => return Ok(false),
        Some(exporter) if exporter.is("none") => return Ok(false),
        Some(exporter) if !exporter.is("otlp") => return Err(exporter.refusal("otlp or none")),
        _ => {}
    }
    let is_spoken = |protocol: &Variable| protocol.is("http/protobuf") || protocol.is("grpc");
    if let Some(protocol) = exporter_variable("PROTOCOL").filter(|protocol| !is_spoken(protocol)) {
        return Err(protocol.refusal("http/protobuf or grpc"));
    }
    let is_url = |url: &Variable| matches!(url.scheme().as_deref(), Some("http" | "https"));
    if let Some(endpoint) = endpoint.filter(|endpoint| !is_url(endpoint)) {
        return Err(endpoint.refusal("an http:// or https:// URL"));
    }
    Ok(true)
}

/// Each source overrides the one before: our own name and version, the list, the service's name.
pub fn resource() -> Resource {
    let list = variable("OTEL_RESOURCE_ATTRIBUTES").map(|list| list.value).unwrap_or_default();
    let name = variable("OTEL_SERVICE_NAME").map(|name| KeyValue::new("service.name", name.value));
    let decoded = |text: &str| percent_decode_str(text.trim()).decode_utf8_lossy().into_owned();
    let listed = list.split(',').filter_map(|pair| pair.split_once('='));
    Resource::builder_empty()
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_service_name("ninefold")
        .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
        .with_attributes(listed.map(|(key, value)| KeyValue::new(decoded(key), decoded(value))))
        .with_attributes(name)
        .build()
}

pub struct Variable {
    name: String,
    pub value: String,
}

impl Variable {
    pub fn is(&self, value: &str) -> bool {
        self.value.eq_ignore_ascii_case(value)
    }

    pub fn scheme(&self) -> Option<String> {
        self.value.parse::<Uri>().ok()?.scheme_str().map(String::from)
    }

    /// Leaves the value out, as a URL may hold a password.
    pub fn refusal(&self, expected: &str) -> String {
        format!("bad setting {}: it must be {expected}", self.name)
    }
}

fn variable(name: &str) -> Option<Variable> {
    Some(Variable { name: name.to_owned(), value: std::env::var(name).ok()? })
}

/// An exporter's setting for traces, or else for all signals.
pub fn exporter_variable(setting: &str) -> Option<Variable> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{setting}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{setting}")))
}
