//! Runs a batch's upload and its answer side by side, and ends the answer honestly.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::body::Body;
use futures_util::future::BoxFuture;
use ninefold_core::unstable::Code;
use ninefold_files::{Fault, Totals};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::sleep;

use super::outlet::{NextBytes, Outlet};
use crate::http::App;
use crate::http::app::shutting_down;
use crate::http::middleware::exchange::Exchange;
use ninefold_files::batch::Batch;

/// The silence before a heartbeat that finds out whether a half-closed client is still there.
const PROBE_DELAY: Duration = Duration::from_millis(100);

/// A fault comes with the bytes that were waiting to be sent.
type Relayed = Result<(), (NextBytes, Fault)>;

pub struct Relay {
    batch: Batch,
    watch: Watch,
    exchange: Arc<Exchange>,
    counted: Totals,
    heartbeat_interval: Duration,
    /// Set from the answer's start until that heartbeat. Before then, the socket finds out.
    may_probe: bool,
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
    async fn trouble(&mut self, stalled: impl Future<Output = Fault>) -> Fault {
        if let Err(fault) = self.upload_ended().await {
            return fault;
        }
        self.app.shutdown.overdue.run_until_cancelled(stalled).await.unwrap_or_else(shutting_down)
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
        let (watch, counted) = (Watch { app, upload: Some(upload) }, Totals::default());
        Self { batch, watch, exchange, counted, heartbeat_interval, may_probe: false, _slot: slot }
    }

    /// Waits until there is something to send, so that a fault before that gets a real status.
    pub async fn start(mut self, duplex: bool) -> Result<Body, Fault> {
        let mut early = None;
        while !duplex && self.watch.upload.is_some() {
            tokio::select! {
                ended = self.watch.upload_ended() => ended?,
                piece = self.batch.next(), if early.is_none() => early = Some(piece.map_err(masked)?),
            }
        }
        let first = if let Some(piece) = early { piece } else { self.next().await? };

        let stall_timeout = self.watch.app.settings.stall_timeout;
        let (outlet, body) = Outlet::open(Arc::clone(&self.exchange), stall_timeout);
        tokio::spawn(self.run(first, outlet));
        Ok(body)
    }

    async fn run(mut self, first: NextBytes, outlet: Outlet) {
        self.may_probe = true;
        let Some(relayed) = self.relay_or_leave(first, &outlet).await else { return };
        self.count();
        match relayed {
            Ok(()) => {
                let room = tokio::select! {
                    room = outlet.pieces.reserve() => room.ok(),
                    _ = outlet.stalled() => None,
                };
                // The batch's slot is free by the time that the client can send another.
                drop(self);
                room.into_iter().for_each(|room| room.send(None));
            }
            Err((unsent, fault)) => {
                self.exchange.tally.fault.get_or_init(|| fault.code);
                // A socket that is blocked is counted by its connection.
                if fault.code == Code::ReaderStalled && outlet.shares_socket() {
                    self.watch.app.metrics.count_rejection(fault.code.as_str());
                }
                let last_line = self.batch.aborted(&fault);
                drop(self);
                outlet.abort(unsent, last_line).await;
            }
        }
    }

    /// `None` if the client left.
    async fn relay_or_leave(&mut self, mut piece: NextBytes, outlet: &Outlet) -> Option<Relayed> {
        while piece.is_some() {
            self.count();
            tokio::select! {
                biased;
                fault = self.watch.trouble(outlet.stalled()) => return Some(Err((piece, fault))),
                room = outlet.pieces.reserve() => room.ok()?.send(piece.take()),
            }
            tokio::select! {
                next = self.next() => match next {
                    Ok(next) => piece = next,
                    Err(fault) => return Some(Err((None, fault))),
                },
                () = outlet.pieces.closed() => return None,
            }
        }
        Some(Ok(()))
    }

    async fn next(&mut self) -> Result<NextBytes, Fault> {
        loop {
            let probe = async {
                self.exchange.connection.half_closed().cancelled().await;
                sleep(PROBE_DELAY).await;
            };
            tokio::select! {
                biased;
                fault = self.watch.trouble(pending()) => return Err(fault),
                piece = self.batch.next() => return piece.map_err(masked),
                () = sleep(self.heartbeat_interval) => {}
                () = probe, if self.may_probe => self.may_probe = false,
            }
            if let Some(heartbeat) = self.batch.heartbeat()? {
                return Ok(Some(heartbeat));
            }
        }
    }

    fn count(&mut self) {
        let (totals, metrics) = (self.batch.totals, &self.watch.app.metrics);
        let before = std::mem::replace(&mut self.counted, totals);
        for ((status, now), (_, earlier)) in totals.by_status().into_iter().zip(before.by_status())
        {
            metrics.count_puzzles(status, now - earlier);
        }
        metrics.wrong_solutions.inc_by(totals.wrong - before.wrong);
        self.exchange.tally.rows.store(totals.rows, Relaxed);
        self.exchange.tally.wrong_solutions.store(totals.wrong, Relaxed);
    }
}

/// Keeps the cause of our own fault for the log.
fn masked(fault: Fault) -> Fault {
    if fault.code != Code::Internal {
        return fault;
    }
    tracing::error!(cause = fault.detail, "a batch failed");
    Fault::internal()
}
