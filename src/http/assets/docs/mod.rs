//! `GET /docs`: Swagger UI over `openapi.yaml`, with no need of a network.

use std::io::Read;
use std::sync::Arc;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use flate2::read::GzDecoder;

use super::site::{Site, built_in};
use crate::http::App;

pub const PATH: &str = "/docs";

/// Swagger UI's style sheet draws its icons with `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

const FILES: &[(&str, &str)] = built_in!["explorer-batch.js", "explorer.css", "explorer.js"];
const VENDORED_FILES: [&str; 2] = ["swagger-ui-bundle.js", "swagger-ui.css"];

pub fn routes() -> Router<Arc<App>> {
    let mut site = Site::new(PATH, include_str!("index.html"), POLICY).with_files(FILES);
    for name in VENDORED_FILES {
        site = site.with_file(name, move || vendored(name));
    }
    // The page's links are relative, so they are right only without the slash.
    site.into_router().route("/docs/", get(Redirect::permanent("../docs")))
}

/// The crate keeps its files packed, which saves 3 MB of the binary.
fn vendored(name: &str) -> Vec<u8> {
    let file = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
    let packed = file.expect("Swagger UI has this file").bytes;
    let mut bytes = Vec::new();
    GzDecoder::new(&*packed).read_to_end(&mut bytes).expect("the file is gzip");
    bytes
}
