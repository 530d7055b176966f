//! Runs a batch's upload and its answer side by side, and ends the answer honestly.

use std::future::pending;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream;
use ninefold_formats::{Fault, FaultKind, Totals};
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::batch::Batch;
use crate::http::App;
use crate::http::app::shutting_down;
use crate::http::middleware::exchange::Exchange;

/// How long a proxy gets to pass the `aborted` line on, before the connection breaks under it.
const LAST_LINE_TIME: Duration = Duration::from_millis(250);

/// The next bytes of an answer, or `None` at its end. A channel that closes before that breaks
/// the connection, so that a short answer never looks whole.
type Step = Option<Bytes>;

pub struct Relay {
    batch: Batch,
    watch: Watch,
    exchange: Arc<Exchange>,
    counted: Totals,
    heartbeat_interval: Duration,
    _slot: OwnedSemaphorePermit,
}

/// What may end a batch from outside.
struct Watch {
    app: Arc<App>,
    /// `None` once it has ended.
    upload: Option<BoxFuture<'static, Result<(), Fault>>>,
}

impl Watch {
    async fn upload_ended(&mut self) -> Result<(), Fault> {
        let Some(upload) = &mut self.upload else { return Ok(()) };
        let ended = tokio::select! {
            ended = upload => ended,
            () = self.app.shutdown.overdue.cancelled() => Err(shutting_down()),
        };
        self.upload = None;
        ended
    }

    /// Keeps the upload going, and returns only with a fault. After the upload, `stalled` may
    /// give one: until then, a client has no duty to read.
    async fn trouble(&mut self, stalled: impl AsyncFnOnce() -> Fault) -> Fault {
        if let Err(fault) = self.upload_ended().await {
            return fault;
        }
        self.app.shutdown.overdue.run_until_cancelled(stalled()).await.unwrap_or_else(shutting_down)
    }
}

impl Relay {
    pub fn new(
        app: Arc<App>,
        exchange: Arc<Exchange>,
        batch: Batch,
        upload: BoxFuture<'static, Result<(), Fault>>,
        heartbeat_interval: Duration,
        slot: OwnedSemaphorePermit,
    ) -> Self {
        let watch = Watch { app, upload: Some(upload) };
        Self { batch, watch, exchange, counted: Totals::default(), heartbeat_interval, _slot: slot }
    }

    /// Waits until there is something to send, so that a fault before that gets a real status.
    pub async fn start(mut self, duplex: bool) -> Result<Body, Fault> {
        let mut early = None;
        while !duplex && self.watch.upload.is_some() {
            tokio::select! {
                ended = self.watch.upload_ended() => ended?,
                step = self.batch.next(), if early.is_none() => early = Some(step.map_err(masked)?),
            }
        }
        let first = match early {
            Some(step) => step,
            None => self.next().await?,
        };

        let (sender, receiver) = mpsc::channel(1);
        tokio::spawn(self.run(first, sender));
        Ok(Body::from_stream(stream::try_unfold(receiver, async |mut receiver| {
            let step = receiver.recv().await.ok_or(io::ErrorKind::ConnectionAborted)?;
            io::Result::Ok(step.map(|bytes: Bytes| (bytes, receiver)))
        })))
    }

    async fn run(mut self, first: Step, client: mpsc::Sender<Step>) {
        let patience = self.watch.app.settings.stall_timeout;
        let Some(relayed) = self.relay_or_leave(first, &client).await else { return };
        self.count();
        match relayed {
            Ok(()) => {
                // The batch's slot is free by the time that the client can send another.
                drop(self);
                drop(client.send_timeout(None, patience).await);
            }
            Err((unsent, fault)) => {
                self.exchange.fault.get_or_init(|| fault.code);
                let last_line = self.batch.aborted(&fault);
                drop(self);
                drop(timeout(patience, say_last(&client, unsent, last_line)).await);
            }
        }
    }

    /// `None` if the client left. A fault comes with the bytes that were waiting to be sent.
    async fn relay_or_leave(
        &mut self,
        mut step: Step,
        client: &mpsc::Sender<Step>,
    ) -> Option<Result<(), (Step, Fault)>> {
        let patience = self.watch.app.settings.stall_timeout;
        while step.is_some() {
            self.count();
            tokio::select! {
                biased;
                fault = self.watch.trouble(async || reader_stalled(patience).await) => {
                    return Some(Err((step, fault)));
                }
                room = client.reserve() => room.ok()?.send(step.take()),
            }
            tokio::select! {
                next = self.next() => match next {
                    Ok(next) => step = next,
                    Err(fault) => return Some(Err((None, fault))),
                },
                () = client.closed() => return None,
            }
        }
        Some(Ok(()))
    }

    async fn next(&mut self) -> Result<Step, Fault> {
        let silence = sleep(self.heartbeat_interval);
        tokio::select! {
            biased;
            fault = self.watch.trouble(pending) => Err(fault),
            step = self.batch.next() => step.map_err(masked),
            () = silence => self.batch.heartbeat().map(Some),
        }
    }

    fn count(&mut self) {
        let totals = self.batch.totals();
        for ((status, now), (_, before)) in
            totals.by_status().into_iter().zip(self.counted.by_status())
        {
            if now > before {
                self.watch.app.metrics.count_puzzles(status, now - before);
            }
        }
        self.exchange.set_rows(totals.rows);
        self.counted = totals;
    }
}

async fn reader_stalled(patience: Duration) -> Fault {
    sleep(patience).await;
    let waited = humantime::format_duration(patience);
    let detail = format!("the client read nothing for {waited} (stall_timeout)");
    Fault::new(FaultKind::Stalled, "reader_stalled", detail)
}

/// Sends the `aborted` line and waits until it has left, as a break would discard it.
async fn say_last(client: &mpsc::Sender<Step>, unsent: Step, line: Bytes) {
    let (alive, dropped) = oneshot::channel();
    let line = Bytes::from_owner(Watched { line, _alive: alive });
    for bytes in unsent.into_iter().chain([line]) {
        drop(client.send(Some(bytes)).await);
    }
    let _written = dropped.await;
    sleep(LAST_LINE_TIME).await;
}

struct Watched {
    line: Bytes,
    _alive: oneshot::Sender<()>,
}

impl AsRef<[u8]> for Watched {
    fn as_ref(&self) -> &[u8] {
        &self.line
    }
}

/// Keeps the cause of our own fault for the log.
fn masked(fault: Fault) -> Fault {
    if fault.kind != FaultKind::Internal {
        return fault;
    }
    tracing::error!(cause = fault.detail, "a batch failed");
    Fault::internal()
}
