//! Settings, layered: the built-in defaults, a file, `NINEFOLD_*` variables, flags.

mod setup;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use config::{FileFormat, Source, Value, ValueKind};
use ninefold_core::unstable::Named;
use tracing::level_filters::LevelFilter;

const DEFAULTS: &str = include_str!("../config/default.toml");
const VARIABLE_PREFIX: &str = "NINEFOLD_";
const DEFAULT_PORT: &str = "8080";
/// The settings for which an empty value means something.
const MAY_BE_EMPTY: [&str; 3] = ["metrics_listen", "cors_origins", "spool_dir"];
/// How like a setting's name a typo is: `threds` counts, and Kubernetes's `port` does not.
const NEAR_MISS: f64 = 0.66;
const MAX_THREADS: usize = 1024;

/// Makes each line a field, which is read from the setting of its name by the function after it.
macro_rules! settings {
    ($($(#[$about:meta])* $name:ident: $type:ty = $parse:expr,)*) => {
        /// Every setting, checked. `config/default.toml` explains each.
        #[derive(Debug, Clone)]
        pub struct Settings {
            $($(#[$about])* pub $name: $type,)*
            /// `NINEFOLD_*` variables that resemble no setting, and so may belong to something else.
            pub ignored_variables: Vec<String>,
        }

        impl Layers {
            fn parse(&self, ignored_variables: Vec<String>) -> Result<Settings, SettingError> {
                Ok(Settings { $($name: self.get(stringify!($name), $parse)?,)* ignored_variables })
            }
        }
    };
}

settings! {
    listen: String = String::from_str,
    metrics_listen: Option<String> = optional,
    page: bool = switch,
    cors_origins: Vec<String> = origins,
    threads: usize = thread_count,
    simd: String = String::from_str,
    work_limit: u64 = |text| text.parse().map(NonZeroU64::get),
    max_request_size: u64 = limit,
    max_upload_size: u64 = limit,
    max_unpacked_size: u64 = limit,
    max_record_size: u64 = limit,
    max_reply_size: u64 = limit,
    max_distinct_rows: u32 = |text| text.parse().map(NonZeroU32::get),
    spool_dir: PathBuf = |text| optional(text).map(|it| it.unwrap_or_else(std::env::temp_dir)),
    max_spool_size: u64 = limit,
    max_spool_memory: u64 = size,
    /// `None` fits it to the other limits.
    max_memory: Option<u64> = memory,
    min_upload_rate: u64 = size,
    max_batches: usize = count,
    max_queued: usize = count,
    max_connections: usize = count,
    header_timeout: Duration = timeout,
    stall_timeout: Duration = timeout,
    idle_timeout: Duration = timeout,
    heartbeat_interval: Duration = timeout,
    shutdown_delay: Duration = humantime::parse_duration,
    shutdown_timeout: Duration = humantime::parse_duration,
    log_level: LevelFilter = LevelFilter::from_str,
    log_format: LogFormat = |text| LogFormat::from_name(text).ok_or("it must be auto, json or text"),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogFormat {
    Auto,
    Json,
    Text,
}

ninefold_core::named!(LogFormat { Auto = "auto", Json = "json", Text = "text" });

/// A setting that can't be used. The message names it and where it came from.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl SettingError {
    pub fn new(setting: &str, cause: impl Display) -> Self {
        let variable = variable_for(setting);
        Self(format!("bad setting `{setting}` ({variable}): {cause}"))
    }
}

impl Settings {
    /// `flags` are pairs of a setting's name and its value.
    pub fn load(
        file: Option<&Path>,
        variables: impl IntoIterator<Item = (String, String)>,
        flags: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Result<Self, SettingError> {
        let variables: BTreeMap<_, _> = variables.into_iter().collect();
        let mut layers = Layers(read_toml(DEFAULTS, "the defaults")?);
        if let Some(path) = file {
            layers.add_file(path)?;
        }
        let ignored_variables = layers.add_variables(&variables)?;
        layers.0.extend(flags.into_iter().map(|(name, value)| (name.to_owned(), value)));
        let port = variables.get("PORT").map(|port| port.trim()).filter(|port| !port.is_empty());
        let port = port.unwrap_or(DEFAULT_PORT);

        let listen = layers.get("listen", |text| with_port(text, port))?;
        Ok(Self { listen, ..layers.parse(ignored_variables)? })
    }
}

/// The socket address that a setting names.
pub fn resolve(setting: &str, address: &str) -> Result<SocketAddr, SettingError> {
    let fail = |cause: &dyn Display| SettingError::new(setting, format!("{address:?}: {cause}"));
    let mut found = address.to_socket_addrs().map_err(|error| fail(&error))?;
    found.next().ok_or_else(|| fail(&"the host has no address"))
}

/// Each setting's text, from the last layer that gave it.
struct Layers(BTreeMap<String, String>);

impl Layers {
    fn add_file(&mut self, path: &Path) -> Result<(), SettingError> {
        let origin = path.display().to_string();
        let text = std::fs::read_to_string(path)
            .map_err(|error| SettingError(format!("can't read {origin}: {error}")))?;
        for (name, value) in read_toml(&text, &origin)? {
            if !self.0.contains_key(&name) {
                let hint = self.nearest(&name).map(|known| format!("; did you mean `{known}`?"));
                let hint = hint.unwrap_or_default();
                return Err(SettingError(format!("unknown setting `{name}` in {origin}{hint}")));
            }
            self.0.insert(name, value);
        }
        Ok(())
    }

    /// Only a near miss is an error, because Kubernetes sets `NINEFOLD_PORT` and its like for a
    /// Service named ninefold.
    fn add_variables(
        &mut self,
        variables: &BTreeMap<String, String>,
    ) -> Result<Vec<String>, SettingError> {
        let mut ignored = Vec::new();
        for (variable, value) in variables {
            let Some(name) = variable.strip_prefix(VARIABLE_PREFIX) else { continue };
            let name = name.to_ascii_lowercase();
            if let Some(setting) = self.0.get_mut(&name) {
                // Platforms pass an empty variable for one that was not given.
                if !value.trim().is_empty() || MAY_BE_EMPTY.contains(&name.as_str()) {
                    setting.clone_from(value);
                }
            } else if let Some(known) = self.nearest(&name).map(variable_for) {
                let message = format!("unknown setting {variable}; did you mean {known}?");
                return Err(SettingError(message));
            } else {
                ignored.push(variable.clone());
            }
        }
        Ok(ignored)
    }

    fn nearest(&self, name: &str) -> Option<&str> {
        let similarity = |known: &&String| strsim::normalized_damerau_levenshtein(known, name);
        let best = self.0.keys().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
        best.filter(|known| similarity(known) >= NEAR_MISS).map(String::as_str)
    }

    fn get<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, SettingError> {
        let text = self.0.get(name).ok_or_else(|| SettingError::new(name, "it has no default"))?;
        parse(text.trim()).map_err(|cause| SettingError::new(name, format!("{text:?}: {cause}")))
    }
}

fn variable_for(setting: &str) -> String {
    format!("{VARIABLE_PREFIX}{}", setting.to_ascii_uppercase())
}

fn read_toml(text: &str, origin: &str) -> Result<BTreeMap<String, String>, SettingError> {
    let values = config::File::from_str(text, FileFormat::Toml).collect();
    let values = values.map_err(|error| SettingError(format!("can't read {origin}: {error}")))?;
    Ok(values.into_iter().map(|(name, value)| (name, as_text(&value))).collect())
}

/// A value as it would be written in a variable, so that every layer is parsed alike.
fn as_text(value: &Value) -> String {
    match &value.kind {
        ValueKind::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        _ => value.to_string(),
    }
}

fn with_port(address: &str, port: &str) -> Result<String, String> {
    let ip = address.trim_matches(['[', ']']).parse::<IpAddr>();
    if ip.is_err() && address.contains(':') {
        return Ok(address.to_owned());
    }
    let port: u16 = port.parse().map_err(|_| format!("PORT is {port:?}, which is no port"))?;
    Ok(ip.map_or_else(|_| format!("{address}:{port}"), |ip| SocketAddr::new(ip, port).to_string()))
}

fn optional<T: FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.is_empty()).then(|| text.parse()).transpose()
}

fn switch(text: &str) -> Result<bool, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err("it must be true or false"),
    }
}

fn origins(text: &str) -> Result<Vec<String>, String> {
    let check = |origin: &str| {
        let host = origin.split_once("://").map_or("", |(_, host)| host);
        let is_origin = !host.is_empty() && !host.contains('/');
        if origin == "*" || (is_origin && origin.bytes().all(|byte| byte.is_ascii_graphic())) {
            Ok(origin.to_owned())
        } else {
            Err(format!("{origin:?} is neither * nor an origin such as https://example.com"))
        }
    };
    text.split(',').map(str::trim).filter(|origin| !origin.is_empty()).map(check).collect()
}

fn thread_count(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(0) => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        Ok(threads) if threads <= MAX_THREADS => Ok(threads),
        _ => Err(format!("it must be a whole number from 0 to {MAX_THREADS}")),
    }
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<NonZeroU32>().map_err(|_| "it must be a whole number from 1")?;
    Ok(count.get() as usize)
}

fn size(text: &str) -> Result<u64, String> {
    text.parse().map(|size: ByteSize| size.as_u64())
}

fn limit(text: &str) -> Result<u64, &'static str> {
    size(text)
        .ok()
        .filter(|&size| size > 0)
        .ok_or("it must be a size above zero, such as \"64 KiB\"")
}

fn memory(text: &str) -> Result<Option<u64>, &'static str> {
    /// Room for a few batches.
    const LEAST: u64 = 16 << 20;
    if text == "auto" {
        return Ok(None);
    }
    let size = limit(text).ok().filter(|&size| size >= LEAST);
    size.map(Some).ok_or("it must be auto, or a size from 16 MiB")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero() && *time <= YEAR);
    time.ok_or("it must be a time above zero and up to a year, such as \"10s\"")
}

#[cfg(test)]
mod tests;
