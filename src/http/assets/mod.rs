//! The page and the API explorer, whose folders are built into the binary as they are.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock};

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use include_dir::{Dir, include_dir};

type Router = axum::Router<Arc<super::App>>;

/// Where the files that a page loads are served.
pub const FOLDER: &str = "/assets/";

/// `GET /`: a page on which to play, and to check files. `main.js` is where its code starts.
pub fn page() -> Router {
    /// Only our own files, and no way to turn text into markup but `drawing.js`'s.
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
        connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
        require-trusted-types-for 'script'; trusted-types drawing";
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/http/assets/page");
    site("/", &FILES, POLICY)
}

/// `GET /docs`: Swagger UI over `openapi.yaml`, with no need of a network.
#[cfg(feature = "explorer")]
pub fn explorer() -> Router {
    /// Swagger UI's style sheet draws its icons with `data:` images.
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
        img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
        frame-ancestors 'none'";
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/http/assets/docs");
    let mut router = site("/docs", &FILES, POLICY);
    for name in ["swagger-ui-bundle.js", "swagger-ui.css"] {
        let unpack = move || {
            let archive = std::io::Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED);
            let mut archive =
                zip::ZipArchive::new(archive).expect("Swagger UI comes as a zip file");
            let file = archive.by_name(&format!("swagger-ui-5.32.6/dist/{name}"));
            std::io::read_to_string(file.expect("it has this file")).expect("that is text").into()
        };
        router = router.route(&format!("{FOLDER}{name}"), serve(name, POLICY, unpack));
    }
    // The page's links are relative, so they are right only without the slash.
    router.route("/docs/", get(axum::response::Redirect::permanent("../docs")))
}

#[cfg(not(feature = "explorer"))]
pub fn explorer() -> Router {
    let detail = "this needs the feature `explorer`, which this build lacks; see /openapi.yaml";
    let problem = super::problem::Problem::new(ninefold_core::unstable::Code::NotFound, detail);
    Router::new().route("/docs", get(problem))
}

/// Serves a folder's `index.html` at `path`, and its other files in [`FOLDER`].
fn site(path: &str, files: &'static Dir, policy: &'static str) -> Router {
    let named = files.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    let served = named.filter(|(name, _)| content_type(name).is_some());
    served.fold(Router::new(), |router, (name, bytes)| {
        let path = if name == "index.html" { path } else { &format!("{FOLDER}{name}") };
        router.route(path, serve(name, policy, move || bytes.into()))
    })
}

/// `load` is called when the file is first asked for.
fn serve(
    name: &str,
    policy: &'static str,
    load: impl FnOnce() -> Bytes + Send + 'static,
) -> MethodRouter<Arc<super::App>> {
    let content_type = [(header::CONTENT_TYPE, content_type(name).unwrap_or_default())];
    let file = Arc::new(LazyLock::new(move || {
        let bytes = load();
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one((&bytes, policy));
        (bytes, format!("\"{digest:016x}\""))
    }));
    get(move |request: HeaderMap| async move {
        let (bytes, tag) = &**file;
        // Browsers ask again at every load, so a new release never meets an old script.
        let headers = [
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, tag),
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        let known_tags = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        if known_tags.is_some_and(|tags| tags.contains(tag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, content_type, bytes.clone()).into_response()
    })
}

fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
