//! `GET /`: a page on which to play, and to check files. `main.js` is where its code starts.

use std::sync::Arc;

use axum::Router;

use super::site::{Site, built_in};
use crate::http::App;

pub const PATH: &str = "/";

/// Only our own files, and no way to turn text into markup but `drawing.js`'s.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types drawing";

const FILES: &[(&str, &str)] = built_in![
    "address.js",
    "answers.js",
    "api.js",
    "base.css",
    "batch.js",
    "board.css",
    "board.js",
    "book.js",
    "chain.js",
    "dom.js",
    "drawing.js",
    "facts.js",
    "file.css",
    "file.js",
    "game.js",
    "grid.css",
    "grid.js",
    "hint.js",
    "icon.svg",
    "keys.js",
    "leaves.js",
    "main.js",
    "orders.js",
    "paste.js",
    "pick.js",
    "print.css",
    "problems.js",
    "report.js",
    "row.js",
    "state.js",
    "status.js",
    "totals.js",
    "upload.js",
    "words.js",
];

pub fn routes() -> Router<Arc<App>> {
    Site::new(PATH, include_str!("index.html"), POLICY).with_files(FILES).into_router()
}
