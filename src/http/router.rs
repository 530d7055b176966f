//! Which handler serves which path.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::routing::{MethodRouter, get, post};
use ninefold_core::unstable::Code;
use ninefold_core::unstable::{
    AnalyzeRequest, HintRequest, RateRequest, RepairRequest, ShareRequest, ValidateRequest,
};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::App;
use super::assets::{docs, page, site};
use super::middleware::exchange::REQUEST_ID;
use super::middleware::service::SERVER_TIMING;
use super::problem::Problem;
use super::routes::{ask, batch, generate, health, metrics, openapi, render, solve};

const METRICS: &str = "/metrics";

pub struct Route {
    pub path: &'static str,
    handlers: MethodRouter<Arc<App>>,
    works_on_puzzles: bool,
}

/// The routes that `openapi.yaml` describes.
pub fn described_routes() -> impl Iterator<Item = Route> {
    let for_puzzles = [
        ("/validate", post(ask::<ValidateRequest>)),
        ("/solve", post(solve::solve)),
        ("/batch", post(batch::batch)),
        ("/hint", post(ask::<HintRequest>)),
        ("/rate", post(ask::<RateRequest>)),
        ("/generate", post(generate::generate).get(generate::generate_from_query)),
        ("/repair", post(ask::<RepairRequest>)),
        ("/render", post(render::render)),
        ("/share", post(ask::<ShareRequest>)),
        ("/analyze", post(ask::<AnalyzeRequest>)),
    ];
    let for_operators = [
        ("/healthz", get(health::healthz)),
        ("/readyz", get(health::readyz)),
        ("/openapi.yaml", get(openapi)),
        (METRICS, get(metrics::metrics)),
    ];
    let route =
        |works_on_puzzles| move |(path, handlers)| Route { path, handlers, works_on_puzzles };
    for_puzzles.into_iter().map(route(true)).chain(for_operators.map(route(false)))
}

fn router_of(is_wanted: impl Fn(&Route) -> bool) -> Router<Arc<App>> {
    let routes = described_routes().filter(is_wanted);
    routes.fold(Router::new(), |router, route| router.route(route.path, route.handlers))
}

/// The names of the routes, for logs and metrics, each with whether it works on puzzles.
pub fn paths() -> impl Iterator<Item = (&'static str, bool)> {
    let for_browsers = [page::PATH, docs::PATH, site::FOLDER].map(|path| (path, false));
    described_routes().map(|route| (route.path, route.works_on_puzzles)).chain(for_browsers)
}

/// What to look for in [`paths`]. Assets share one name, to keep the metrics few.
pub fn name_of(path: &str) -> &str {
    if path.starts_with(site::FOLDER) { site::FOLDER } else { path }
}

pub fn api(app: &Arc<App>) -> Router {
    let has_metrics = app.settings.metrics_listen.is_none();
    let mut router = router_of(|route| has_metrics || route.path != METRICS).merge(docs::routes());
    if app.settings.page {
        router = router.merge(page::routes());
    }
    let router = finish(router, app);
    match app.settings.cors_origins.as_slice() {
        [] => router,
        origins => router.layer(cors(origins)),
    }
}

pub fn metrics(app: &Arc<App>) -> Router {
    finish(router_of(|route| route.path == METRICS), app)
}

fn finish(router: Router<Arc<App>>, app: &Arc<App>) -> Router {
    router.fallback(not_found).method_not_allowed_fallback(wrong_method).with_state(Arc::clone(app))
}

async fn not_found() -> Problem {
    let detail = "there is no such route; /openapi.yaml lists them";
    Problem::new(StatusCode::NOT_FOUND, Code::NotFound, detail)
}

async fn wrong_method() -> Problem {
    let detail = "this route does not take that method; the Allow header lists those that it does";
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, Code::MethodNotAllowed, detail)
}

fn cors(origins: &[String]) -> CorsLayer {
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().filter_map(|origin| HeaderValue::from_str(origin).ok()))
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, SERVER_TIMING, RETRY_AFTER])
        .max_age(Duration::from_secs(3600))
}
