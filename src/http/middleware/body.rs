//! The wrappers round a request's and a reply's body, which see how each ends.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::time::timeout;

use super::exchange::{Exchange, RequestLog};

/// The rest of a refused body is read for this long at most,
const DRAIN_TIME: Duration = Duration::from_secs(30);
/// and only while it keeps coming.
const DRAIN_GAP: Duration = Duration::from_secs(3);

type Polled<Error> = Poll<Option<Result<Frame<Bytes>, Error>>>;

/// Counts a request's bytes, and drains what is left unread. A client that is still sending when
/// it is refused would otherwise see a broken pipe instead of the reason.
pub struct RequestBody {
    /// `None` once it has ended.
    pub incoming: Option<Incoming>,
    pub exchange: Arc<Exchange>,
}

impl Body for RequestBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Polled<Self::Error> {
        let Some(incoming) = &mut self.incoming else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(incoming).poll_frame(context));
        match &frame {
            Some(Ok(frame)) => {
                self.exchange.tally.bytes_in.fetch_add(data_length(frame), Relaxed);
            }
            Some(Err(_)) | None => self.incoming = None,
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.incoming.as_ref().is_none_or(Body::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.incoming.as_ref().map_or(SizeHint::with_exact(0), Body::size_hint)
    }
}

impl Drop for RequestBody {
    fn drop(&mut self) {
        if let Some(mut rest) = self.incoming.take().filter(|rest| !rest.is_end_stream()) {
            let exchange = Arc::clone(&self.exchange);
            tokio::spawn(timeout(DRAIN_TIME, async move {
                while let Ok(Some(Ok(_))) = timeout(DRAIN_GAP, rest.frame()).await {}
                drop(exchange);
            }));
        }
    }
}

/// Carries the request's record to the last byte, or to wherever the reply is cut short.
pub struct ReplyBody {
    body: axum::body::Body,
    record: RequestLog,
}

impl ReplyBody {
    pub fn new(body: axum::body::Body, mut record: RequestLog) -> Self {
        record.complete = body.is_end_stream();
        Self { body, record }
    }
}

impl Body for ReplyBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Polled<Self::Error> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        if let Some(Ok(frame)) = &frame {
            self.record.bytes_out += data_length(frame);
        }
        self.record.complete = frame.is_none() || self.body.is_end_stream();
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

fn data_length(frame: &Frame<Bytes>) -> u64 {
    frame.data_ref().map_or(0, Bytes::len) as u64
}
