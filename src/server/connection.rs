//! Serves one connection, in HTTP/1 or cleartext HTTP/2, under the time limits.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use ninefold_files::memory::Need;
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::sleep;

use super::activity::{Activity, Timeout};
use super::socket::Socket;
use crate::http::Service;

/// What one connection may buffer in each direction, and so also the limit on its headers.
const BUFFER_BYTES: u32 = 256 << 10;
const MAX_STREAMS: u32 = 128;
/// The longest time between two checks of a connection's activity.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// `slot` is one of its listener's `max_connections`.
pub async fn serve(stream: TcpStream, service: Arc<Service>, slot: OwnedSemaphorePermit) {
    let (app, activity) = (&service.app, Arc::<Activity>::default());
    let _counted = Arc::clone(&app.connections);
    let is_crowded =
        || slot.semaphore().available_permits() == 0 || !app.setup.memory.has_room(0, Need::Start);
    let socket = TokioIo::new(Socket::new(stream, Arc::clone(&activity), app.setup.memory.clone()));
    let answer = service_fn(|request| {
        let (service, in_flight) =
            (Arc::clone(&service), activity.begin_request(request.version()));
        async move { Ok::<_, Infallible>(service.answer(request, Box::new(in_flight)).await) }
    });
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http1().max_buf_size(BUFFER_BYTES as usize).header_read_timeout(None).half_close(true);
    builder.http2().max_concurrent_streams(MAX_STREAMS).max_send_buf_size(BUFFER_BYTES as usize);
    let mut connection = pin!(builder.serve_connection(socket, answer));

    let settings = &app.settings;
    let shortest = settings.header_timeout.min(settings.stall_timeout).min(settings.idle_timeout);
    let interval = CHECK_INTERVAL.min(shortest / 4);
    let mut next_check = pin!(sleep(interval));
    let mut closing = pin!(app.shutdown.closing.child_token().cancelled_owned());
    let mut is_closing = false;
    loop {
        let should_close = tokio::select! {
            biased;
            _ = &mut connection => return,
            () = &mut closing, if !is_closing => true,
            () = &mut next_check => {
                next_check.set(sleep(interval));
                match activity.check(interval, settings, is_crowded()) {
                    None => false,
                    Some(Timeout::Unused) => return,
                    Some(Timeout::Idle) if is_closing => return,
                    Some(Timeout::Idle) => true,
                    Some(Timeout::Headers) => return app.metrics.count_rejection("slow_headers"),
                    Some(Timeout::Reader) => return app.metrics.count_rejection("reader_stalled"),
                }
            }
        };
        if should_close {
            is_closing = true;
            connection.as_mut().graceful_shutdown();
        }
    }
}
