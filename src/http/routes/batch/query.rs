//! What a `/batch` request asks for, in its query and its `Accept` headers.

use std::sync::LazyLock;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use ninefold_core::unstable::{Caller, Options};
use ninefold_files::{BatchOptions, Coding, Format};

use crate::http::extract::accept::{preference, preferred};
use crate::http::extract::question::with_query;
use crate::http::problem::Problem;

pub const PARQUET: &str = "application/vnd.apache.parquet";
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The switches that only HTTP has, each with its description.
pub const SWITCHES: [(&str, &str); 2] = [
    (
        "duplex",
        "Answer while the upload is still arriving. Not every client or proxy can take that.",
    ),
    (
        "progress",
        "Send a `progress` line after 200 ms with nothing else to send, for a progress display.",
    ),
];

pub static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| [BatchOptions::NAMES, &SWITCHES.map(|(name, _)| name)].concat());

pub struct BatchQuery {
    pub options: BatchOptions,
    pub duplex: bool,
    pub heartbeat_interval: Duration,
}

impl BatchQuery {
    pub fn read(
        query: Option<&str>,
        headers: &HeaderMap,
        usual_heartbeat: Duration,
    ) -> Result<Self, Problem> {
        let given = with_query(Options::new(Caller::Remote, &NAMES).with_terms(), query)?;
        let mut options = BatchOptions::read(&given, accepted_format(headers))?;
        // Parquet packs its own pages.
        if options.format != Format::Parquet {
            options.coding = accepted_coding(headers);
        }
        let longest = if given.flag("progress")? { PROGRESS_INTERVAL } else { Duration::MAX };
        let heartbeat_interval = usual_heartbeat.min(longest);
        Ok(Self { options, duplex: given.flag("duplex")?, heartbeat_interval })
    }
}

fn accepted_format(headers: &HeaderMap) -> Format {
    let offers = [
        ("application/x-ndjson", Format::Ndjson),
        ("text/csv", Format::Csv),
        (PARQUET, Format::Parquet),
        // Clients send this unasked, and must still get their rows.
        ("application/json", Format::Ndjson),
    ];
    preferred(headers, &ACCEPT, offers).map_or(Format::Ndjson, |(_, format)| format)
}

fn accepted_coding(headers: &HeaderMap) -> Coding {
    // gzip wins a tie because some clients stop after the first of several zstd frames.
    let packed =
        preferred(headers, &ACCEPT_ENCODING, [("gzip", Coding::Gzip), ("zstd", Coding::Zstd)]);
    let plain = preference(headers, &ACCEPT_ENCODING, "identity");
    match packed {
        Some((wish, coding)) if Some(wish) > plain || (wish.is_named && Some(wish) == plain) => {
            coding
        }
        _ => Coding::Identity,
    }
}

#[cfg(test)]
mod tests {
    use axum::http::{HeaderName, HeaderValue};

    use super::*;

    fn with(name: HeaderName, value: &'static str) -> HeaderMap {
        HeaderMap::from_iter([(name, HeaderValue::from_static(value))])
    }

    #[test]
    fn accept_is_weighed_by_its_most_specific_item() {
        for (accept, format) in [
            ("*/*", Format::Ndjson),
            ("text/html", Format::Ndjson),
            ("application/json", Format::Ndjson),
            ("application/json, text/csv;q=0.1", Format::Ndjson),
            ("application/json, text/plain, */*", Format::Ndjson),
            ("application/*, text/csv;q=0.1", Format::Ndjson),
            ("*/*, TEXT/CSV", Format::Csv),
            ("text/*", Format::Csv),
            (PARQUET, Format::Parquet),
            ("text/*, text/csv;q=0, */*;q=0.1", Format::Ndjson),
            ("text/csv; charset=utf-8; Q=0.5, */*;q=0.8", Format::Ndjson),
        ] {
            assert_eq!(accepted_format(&with(ACCEPT, accept)), format, "{accept}");
        }
    }

    #[test]
    fn so_is_accept_encoding() {
        for (accept, coding) in [
            ("", Coding::Identity),
            ("*", Coding::Identity),
            ("gzip;Q=0", Coding::Identity),
            ("gzip;q=0.1", Coding::Gzip),
            ("identity, zstd, gzip", Coding::Gzip),
            ("identity, gzip;q=0.9", Coding::Identity),
            ("*, identity;q=0, gzip;q=0", Coding::Zstd),
        ] {
            assert_eq!(accepted_coding(&with(ACCEPT_ENCODING, accept)), coding, "{accept}");
        }
    }
}
