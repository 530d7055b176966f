//! `GET /`: a page on which to try the API. `main.js` is where its code starts.

use std::sync::Arc;

use axum::Router;

use super::site::{Site, built_in};
use crate::http::App;

pub const PATH: &str = "/";

/// Only our own files, and no way to turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const FILES: &[(&str, &str)] = built_in![
    "address.js",
    "answers.js",
    "api.js",
    "base.css",
    "batch.js",
    "board.css",
    "board.js",
    "cells.js",
    "dom.js",
    "file.css",
    "file.js",
    "grid.js",
    "icon.svg",
    "main.js",
    "paste.js",
    "pick.js",
    "problems.js",
    "report.js",
    "totals.js",
    "upload.js",
    "words.js",
];

pub fn routes() -> Router<Arc<App>> {
    Site::new(PATH, include_str!("index.html"), POLICY).with_files(FILES).into_router()
}
