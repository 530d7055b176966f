//! Which batches get in, and which uploads have to make room.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use bytesize::ByteSize;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use crate::config::Settings;
use crate::http::extract::body::LimitedBody;

/// How far an upload may fall behind `min_upload_rate`, and the most that it can save up. It
/// covers a network's hiccup.
const GRACE: Duration = Duration::from_secs(5);
/// How long a new batch waits for the slot of an upload that was told to go.
const HANDOVER_TIME: Duration = Duration::from_secs(1);

pub struct Admission {
    slots: Arc<Semaphore>,
    max_batches: usize,
    min_rate: u64,
    /// A way to end each upload that is below the rate, the earliest to fall behind first.
    slow_uploads: Mutex<VecDeque<oneshot::Sender<()>>>,
}

impl Admission {
    pub fn new(settings: &Settings) -> Self {
        Self {
            slots: Arc::new(Semaphore::new(settings.max_batches)),
            max_batches: settings.max_batches,
            min_rate: settings.min_upload_rate,
            slow_uploads: Mutex::default(),
        }
    }

    pub fn batches(&self) -> usize {
        self.max_batches - self.slots.available_permits()
    }

    /// A free slot, or else that of a slow upload.
    pub(super) async fn slot(&self) -> Result<OwnedSemaphorePermit, Fault> {
        let mut slot = Arc::clone(&self.slots).try_acquire_owned().ok();
        if slot.is_none() && self.end_a_slow_upload() {
            let freed = timeout(HANDOVER_TIME, Arc::clone(&self.slots).acquire_owned()).await;
            slot = freed.ok().and_then(Result::ok);
        }
        slot.ok_or_else(|| {
            let limit = self.max_batches;
            let detail = format!("the limit of {limit} batches at once (max_batches) is reached");
            Fault::new(Code::TooManyBatches, detail)
        })
    }

    /// Says whether there was one.
    pub(super) fn end_a_slow_upload(&self) -> bool {
        let mut slow_uploads = self.slow_uploads.lock();
        std::iter::from_fn(|| slow_uploads.pop_front()).any(|upload| upload.send(()).is_ok())
    }

    fn list_as_slow(&self) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        let mut slow_uploads = self.slow_uploads.lock();
        slow_uploads.retain(|upload| !upload.is_closed());
        slow_uploads.push_back(sender);
        receiver
    }
}

/// An upload that may be as slow as it likes, until another batch needs its place.
pub struct RatedBody {
    body: LimitedBody,
    admission: Arc<Admission>,
    /// When the bytes so far would have run out, at the least rate.
    due: Instant,
    /// Set while it is behind.
    must_go: Option<oneshot::Receiver<()>>,
}

impl RatedBody {
    pub fn new(body: LimitedBody, admission: Arc<Admission>) -> Self {
        Self { body, admission, due: Instant::now() + GRACE, must_go: None }
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>, Fault> {
        let rate = self.admission.min_rate;
        let must_go = async {
            sleep_until(self.due).await;
            self.must_go.get_or_insert_with(|| self.admission.list_as_slow()).await
        };
        let bytes = tokio::select! {
            biased;
            bytes = self.body.next() => bytes?,
            _ = must_go, if rate > 0 => return Err(too_slow(rate)),
        };
        let (length, now) = (bytes.as_ref().map_or(0, Bytes::len), Instant::now());
        let earned = Duration::from_secs_f64(length as f64 / rate.max(1) as f64);
        self.due = (self.due + earned).min(now + GRACE);
        if self.due > now {
            self.must_go = None;
        }
        Ok(bytes)
    }
}

fn too_slow(rate: u64) -> Fault {
    let rate = ByteSize(rate);
    let detail = format!(
        "the upload came at under {rate} a second (min_upload_rate) while other batches waited"
    );
    Fault::new(Code::BodyTooSlow, detail)
}
