//! Serves files that are built into the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use crate::http::App;

/// Where the files that a page loads are served.
pub const FOLDER: &str = "/assets/";

/// Pairs each name with the text of that file, which lies beside the caller's.
macro_rules! built_in {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}
pub(super) use built_in;

/// The routes of one page, which all carry its content security policy.
pub struct Site {
    policy: &'static str,
    router: Router<Arc<App>>,
}

impl Site {
    pub fn new(path: &str, html: &'static str, policy: &'static str) -> Self {
        let router = Router::new().route(path, serve("index.html", policy, move || html.into()));
        Self { policy, router }
    }

    /// Serves each name and text in [`FOLDER`].
    pub fn with_files(self, files: &'static [(&str, &str)]) -> Self {
        files.iter().fold(self, |site, &(name, text)| site.with_file(name, move || text.into()))
    }

    /// `load` is called when the file is first asked for.
    pub fn with_file(self, name: &str, load: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        let router = self.router.route(&format!("{FOLDER}{name}"), serve(name, self.policy, load));
        Self { router, ..self }
    }

    pub fn into_router(self) -> Router<Arc<App>> {
        self.router
    }
}

struct Asset {
    content_type: &'static str,
    policy: &'static str,
    bytes: bytes::Bytes,
    tag: String,
}

impl Asset {
    fn reply(&self, request: &HeaderMap) -> Response {
        // Browsers ask again at every load, so a new release never meets an old script.
        let headers = [
            (CACHE_CONTROL, "no-cache"),
            (ETAG, &self.tag),
            (CONTENT_SECURITY_POLICY, self.policy),
            (REFERRER_POLICY, "no-referrer"),
        ];
        let known_tags = request.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        if known_tags.is_some_and(|tags| tags.contains(&self.tag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(CONTENT_TYPE, self.content_type)], self.bytes.clone()).into_response()
    }
}

fn serve(
    name: &str,
    policy: &'static str,
    load: impl FnOnce() -> Vec<u8> + Send + 'static,
) -> MethodRouter<Arc<App>> {
    let content_type = content_type(name);
    let asset = Arc::new(LazyLock::new(move || {
        let bytes = load();
        let mut hasher = DefaultHasher::new();
        (&bytes, policy).hash(&mut hasher);
        let tag = format!("\"{:016x}\"", hasher.finish());
        Asset { content_type, policy, bytes: bytes.into(), tag }
    }));
    get(move |request: HeaderMap| async move { asset.reply(&request) })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
