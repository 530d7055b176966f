//! Takes in a request's body under a limit on its size and on its silences.

use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use bytesize::ByteSize;
use futures_util::FutureExt;
use http_body::Body as _;
use http_body_util::BodyExt;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use ninefold_files::memory::{Budget, Need};
use tokio::time::timeout;

/// A classic board in any form is smaller. Such a request is served however little memory is left.
pub const SMALL_BYTES: usize = 1 << 10;

/// A size limit, with the setting to name when it is passed.
pub type SizeLimit = (u64, &'static str);

pub struct LimitedBody {
    body: Body,
    received: u64,
    limit: SizeLimit,
    stall_timeout: Duration,
}

impl LimitedBody {
    /// Refuses at once a body whose declared length is over the limit.
    pub fn new(body: Body, limit: SizeLimit, stall_timeout: Duration) -> Result<Self, Fault> {
        let body = Self { body, received: 0, limit, stall_timeout };
        body.check_size(body.declared_length())?;
        Ok(body)
    }

    /// How many more bytes are sure to come.
    pub fn declared_length(&self) -> u64 {
        self.body.size_hint().lower()
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>, Fault> {
        let bytes = timeout(self.stall_timeout, self.read()).await;
        bytes.map_err(|_| self.stalled())?
    }

    /// The whole body, which must arrive within one stall timeout, so that it can't be trickled.
    pub async fn whole(mut self, budget: &Budget) -> Result<Bytes, Fault> {
        let check_room = |length: usize| {
            let has_room = length <= SMALL_BYTES || budget.has_room(length, Need::Start);
            if has_room { Ok(()) } else { Err(Budget::full()) }
        };
        // A small body has nearly always come with its headers, and then needs no timer.
        let first = match self.read().now_or_never() {
            Some(first) => first?.unwrap_or_default(),
            None => Bytes::new(),
        };
        check_room(first.len())?;
        if self.body.is_end_stream() {
            return Ok(first);
        }
        let (mut whole, patience) = (first.to_vec(), self.stall_timeout);
        let rest = async {
            while let Some(more) = self.read().await? {
                check_room(whole.len() + more.len())?;
                whole.extend_from_slice(&more);
            }
            Ok(whole.into())
        };
        let whole = Box::pin(timeout(patience, rest)).await;
        whole.map_err(|_| self.stalled())?
    }

    async fn read(&mut self) -> Result<Option<Bytes>, Fault> {
        while let Some(frame) = self.body.frame().await {
            if let Ok(bytes) = frame.map_err(|_| self.cut_off())?.into_data() {
                self.received += bytes.len() as u64;
                self.check_size(self.received)?;
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    fn check_size(&self, size: u64) -> Result<(), Fault> {
        let (limit, setting) = (ByteSize(self.limit.0), self.limit.1);
        if size <= limit.as_u64() {
            return Ok(());
        }
        let detail = format!("the body is over this route's limit of {limit} ({setting})");
        Err(Fault::new(Code::BodyTooLarge, detail))
    }

    fn stalled(&self) -> Fault {
        let (received, waited) = (self.received, humantime::format_duration(self.stall_timeout));
        let detail =
            format!("the body stopped after {received} bytes; we waited {waited} (stall_timeout)");
        Fault::new(Code::BodyStalled, detail)
    }

    fn cut_off(&self) -> Fault {
        let detail = format!("the body broke off after {} bytes", self.received);
        Fault::new(Code::BodyCutOff, detail)
    }
}
