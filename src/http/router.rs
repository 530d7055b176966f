//! Which handler serves which path.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderValue, Method};
use axum::routing::{MethodRouter, get, post};
use ninefold_core::unstable::{self as core, Code};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::App;
use super::assets;
use super::middleware::exchange::REQUEST_ID;
use super::middleware::service::SERVER_TIMING;
use super::problem::Problem;
use super::routes::questions::{ask, generate, render, solve};
use super::routes::{Own, Shared, batch, operations};

const METRICS: &str = "/metrics";

type Route = (&'static str, MethodRouter<Arc<App>>);

fn puzzle_routes() -> [Route; 10] {
    let solve = |app: Shared, own: Own, request| async move { solve(&app, &own, request).await };
    [
        ("/validate", post(ask::<core::ValidateRequest>)),
        ("/solve", post(solve)),
        ("/batch", post(batch::batch)),
        ("/hint", post(ask::<core::HintRequest>)),
        ("/rate", post(ask::<core::RateRequest>)),
        ("/generate", post(generate).get(generate)),
        ("/repair", post(ask::<core::RepairRequest>)),
        ("/render", post(render)),
        ("/share", post(ask::<core::ShareRequest>)),
        ("/analyze", post(ask::<core::AnalyzeRequest>)),
    ]
}

/// The routes that `openapi.yaml` describes.
pub fn described_routes() -> impl Iterator<Item = Route> {
    puzzle_routes().into_iter().chain([
        ("/healthz", get(operations::healthz)),
        ("/readyz", get(operations::readyz)),
        ("/openapi.yaml", get(operations::openapi)),
        (METRICS, get(operations::metrics)),
    ])
}

fn router_of(is_wanted: impl Fn(&str) -> bool) -> Router<Arc<App>> {
    let routes = described_routes().filter(|(path, _)| is_wanted(path));
    routes.fold(Router::new(), |router, (path, handlers)| router.route(path, handlers))
}

/// The names of the routes, for logs and metrics, each with whether it works on puzzles.
pub fn paths() -> impl Iterator<Item = (&'static str, bool)> {
    let all = described_routes().map(|(path, _)| path).chain(["/", "/docs", assets::FOLDER]);
    all.map(|path| (path, puzzle_routes().iter().any(|route| route.0 == path)))
}

/// What to look for in [`paths`]. Assets share one name, to keep the metrics few.
pub fn name_of(path: &str) -> &str {
    if path.starts_with(assets::FOLDER) { assets::FOLDER } else { path }
}

pub fn api(app: &Arc<App>) -> Router {
    let has_metrics = app.settings.metrics_listen.is_none();
    let mut router = router_of(|path| has_metrics || path != METRICS).merge(assets::explorer());
    if app.settings.page {
        router = router.merge(assets::page());
    }
    let router = finish(router, app);
    match app.settings.cors_origins.as_slice() {
        [] => router,
        origins => router.layer(cors(origins)),
    }
}

pub fn metrics(app: &Arc<App>) -> Router {
    finish(router_of(|path| path == METRICS), app)
}

fn finish(router: Router<Arc<App>>, app: &Arc<App>) -> Router {
    router.fallback(not_found).method_not_allowed_fallback(wrong_method).with_state(Arc::clone(app))
}

async fn not_found() -> Problem {
    let detail = "there is no such route; /openapi.yaml lists them";
    Problem::new(Code::NotFound, detail)
}

async fn wrong_method() -> Problem {
    let detail = "this route does not take that method; the Allow header lists those that it does";
    Problem::new(Code::MethodNotAllowed, detail)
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
