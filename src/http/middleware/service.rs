//! What is done for every request, whatever its route: its id, its timing, its problem's body.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderName, HeaderValue, Method, Request, Response, Version};
use axum::response::IntoResponse;
use futures_util::FutureExt;
use http_body::Body as _;
use hyper::body::Incoming;
use ninefold_core::unstable::ValidateRequest;
use ninefold_files::Fault;
use tower::Service as _;

use super::body::{ReplyBody, RequestBody};
use super::exchange::{Connection, Exchange, OTHER, REQUEST_ID, RequestLog};
use crate::http::problem::Problem;
use crate::http::routes::questions::{answer, solve};
use crate::http::{App, router};
use crate::telemetry::RouteMetrics;

pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// Answers the requests of one listener.
pub struct Service {
    pub app: Arc<App>,
    router: Router,
    /// Logs and metrics name a route from this list, never from a request's own path.
    routes: Vec<Arc<RouteMetrics>>,
    other_route: Arc<RouteMetrics>,
    /// Whether the two busiest routes may skip the router, which then has nothing to add to them.
    /// That saves a sixth of a request's instructions.
    skips_router: bool,
}

impl Service {
    /// The API, with `/metrics` unless that has a listener of its own.
    pub fn api(app: &Arc<App>) -> Arc<Self> {
        Self::new(app, router::api(app), app.settings.cors_origins.is_empty())
    }

    pub fn metrics(app: &Arc<App>) -> Arc<Self> {
        Self::new(app, router::metrics(app), false)
    }

    fn new(app: &Arc<App>, router: Router, skips_router: bool) -> Arc<Self> {
        let route = |name, is_timed| Arc::new(app.metrics.route(name, is_timed));
        let routes = router::paths().map(|(path, works)| route(path, works)).collect();
        let (app, other_route) = (Arc::clone(app), route(OTHER, false));
        Arc::new(Self { app, router, routes, other_route, skips_router })
    }

    /// `connection` is dropped once the request is over, and both of its bodies.
    pub async fn answer(
        &self,
        request: Request<Incoming>,
        connection: Box<dyn Connection>,
    ) -> Response<ReplyBody> {
        let name = router::name_of(request.uri().path());
        let route = self.routes.iter().find(|route| route.route == name);
        let route = Arc::clone(route.unwrap_or(&self.other_route));
        let mut record = RequestLog::begin(route, &request, connection);
        let exchange = Arc::clone(&record.exchange);
        let is_head = request.method() == Method::HEAD;
        let is_probe = name == "/readyz";
        let is_http1 = request.version() < Version::HTTP_2;

        let counted = |body| RequestBody { incoming: Some(body), exchange: Arc::clone(&exchange) };
        let request = request.map(counted).map(Body::new);
        let routed = AssertUnwindSafe(self.route(request, &exchange)).catch_unwind().await;
        let mut reply =
            routed.unwrap_or_else(|_panic| Problem::from(Fault::internal()).into_response());
        if let Some(problem) = reply.extensions_mut().remove::<Problem>() {
            exchange.tally.fault.get_or_init(|| problem.fault.code);
            if problem.is_rejection() && !is_probe {
                self.app.metrics.count_rejection(problem.fault.code.as_str());
            }
            problem.write(exchange.id(), &mut reply);
            if is_head {
                // The router strips the bodies of its own replies, and HTTP/2 forbids one.
                let length = std::mem::take(reply.body_mut()).size_hint().lower();
                reply.headers_mut().insert(CONTENT_LENGTH, length.into());
            }
        }

        record.status = reply.status().as_u16();
        let headers = reply.headers_mut();
        headers.insert(REQUEST_ID, exchange.id.clone());
        // Browsers do not sniff declared JSON into a page, so the busiest replies save a header.
        if headers.get(CONTENT_TYPE).is_none_or(|kind| kind != "application/json") {
            headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        }
        if let Some(timing) = record.server_timing() {
            headers.insert(SERVER_TIMING, timing);
        }
        if is_http1 && self.app.is_draining() {
            // Balancers then hold no idle connection to reuse just as it closes.
            headers.insert(CONNECTION, HeaderValue::from_static("close"));
        }
        reply.map(|body| ReplyBody::new(body, record))
    }

    async fn route(&self, mut request: Request<Body>, exchange: &Arc<Exchange>) -> Response<Body> {
        let (app, is_direct) = (&*self.app, self.skips_router && request.method() == Method::POST);
        let reply = match request.uri().path() {
            "/solve" if is_direct => solve(app, exchange, request).await,
            "/validate" if is_direct => answer::<ValidateRequest>(app, exchange, request).await,
            _ => {
                request.extensions_mut().insert(Arc::clone(exchange));
                let Ok(reply) = Box::pin(self.router.clone().call(request)).await;
                return reply;
            }
        };
        reply.into_response()
    }
}
