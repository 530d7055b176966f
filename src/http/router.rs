//! Which handler serves which path.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderValue, Method, StatusCode};
use ninefold_core::unstable::Code;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;
use super::assets::{docs, page, site};
use super::middleware::exchange::REQUEST_ID;
use super::middleware::service::SERVER_TIMING;
use super::problem::Problem;
use super::routes::{
    analyze, batch, generate, health, hint, metrics, openapi, rate, render, repair, solve, validate,
};

/// The routes that `openapi.yaml` describes, but for `/metrics`, which may be served apart.
fn api_routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(validate::validate))
        .routes(routes!(solve::solve))
        .routes(routes!(batch::batch))
        .routes(routes!(hint::hint))
        .routes(routes!(rate::rate))
        .routes(routes!(generate::generate, generate::generate_from_query))
        .routes(routes!(repair::repair))
        .routes(routes!(render::render))
        .routes(routes!(analyze::analyze))
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
        .routes(routes!(openapi::openapi))
}

fn metrics_routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new().routes(routes!(metrics::metrics))
}

/// The paths and schemas of every route.
pub fn description() -> utoipa::openapi::OpenApi {
    api_routes().merge(metrics_routes()).into_openapi()
}

/// The names of the routes, for logs and metrics, each with whether it works on puzzles.
pub fn paths() -> Vec<(String, bool)> {
    let for_browsers = [page::PATH, docs::PATH, site::FOLDER].map(|path| (path.into(), false));
    let described = description().paths.paths.into_iter();
    described.map(|(path, methods)| (path, methods.post.is_some())).chain(for_browsers).collect()
}

/// What to look for in [`paths`]. Assets share one name, to keep the metrics few.
pub fn name_of(path: &str) -> &str {
    if path.starts_with(site::FOLDER) { site::FOLDER } else { path }
}

pub fn api(app: &Arc<App>) -> Router {
    let mut router = Router::from(api_routes()).merge(docs::routes());
    if app.settings.page {
        router = router.merge(page::routes());
    }
    if app.settings.metrics_listen.is_none() {
        router = router.merge(metrics_routes());
    }
    let router = finish(router, app);
    match app.settings.cors_origins.as_slice() {
        [] => router,
        origins => router.layer(cors(origins)),
    }
}

pub fn metrics(app: &Arc<App>) -> Router {
    finish(metrics_routes().into(), app)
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
