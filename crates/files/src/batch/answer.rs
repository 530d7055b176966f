//! A batch as its caller sees it: the bytes of the answer, in order.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use ninefold_core::Warning;

use super::pipeline::Pipeline;
use super::study::Seen;
use super::window::Next;
use crate::compress::{Joiner, Packer};
use crate::read::DetectedFormat;
use crate::{Fault, Format, Notice, Summary, Totals, lock};

/// A running batch. Dropping it stops the work.
pub struct Batch {
    /// Of the rows that [`Self::next`] has passed.
    pub totals: Totals,
    /// Further ones for the summary.
    pub warnings: Vec<Warning>,
    pipeline: Arc<Pipeline>,
    joiner: Joiner,
    started: Instant,
    has_begun: bool,
    /// Set once the answer has ended.
    summary: Option<Summary>,
}

impl Batch {
    pub(super) fn new(pipeline: Arc<Pipeline>) -> Self {
        let options = &pipeline.work.encoder.options;
        let (joiner, totals) = (Joiner::new(options.coding), Totals::new(options));
        let (warnings, started) = (Vec::new(), Instant::now());
        Self { totals, warnings, pipeline, joiner, started, has_begun: false, summary: None }
    }

    /// Call what this gives when the source, which said `WouldBlock`, has more or has ended.
    pub fn input_waker(&self) -> Box<dyn Fn() + Send + Sync> {
        let pipeline = Arc::downgrade(&self.pipeline);
        Box::new(move || pipeline.upgrade().iter().for_each(Pipeline::input_arrived))
    }

    /// Once the answer has ended: its summary, and with `duplicates` the file's distinct puzzles.
    pub fn into_findings(mut self) -> Option<(Summary, Option<Seen>)> {
        Some((self.summary.take()?, lock(&self.pipeline.work.seen).take()))
    }

    /// The next bytes of the answer, or `None` after the last. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Fault> {
        while self.summary.is_none() {
            let bytes = match poll_fn(|context| self.pipeline.poll_next(context)).await {
                Next::Piece(_, mut piece) => {
                    self.totals += piece.totals;
                    self.pipeline.work.encoder.before_sending(&mut piece.packed);
                    if !piece.packed.is_empty() {
                        self.joiner.join(&mut piece.packed, &piece.checksum);
                    }
                    self.pipeline.spares.buffers.lend(piece.packed)
                }
                Next::End(reading) => {
                    let mut summary = self.summary_so_far(Some(*reading?));
                    summary.warnings.append(&mut self.warnings);
                    let mut last = self.aside(Notice::Summary(&summary))?;
                    self.joiner.end(&mut last);
                    self.summary = Some(summary);
                    last.into()
                }
            };
            if !bytes.is_empty() {
                self.has_begun = true;
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    /// Bytes that may be sent between any two pieces without changing the answer. CSV has none
    /// until its header is out.
    pub fn heartbeat(&mut self) -> Result<Option<Bytes>, Fault> {
        let is_due = self.has_begun || self.pipeline.work.encoder.options.format != Format::Csv;
        let progress = self.summary_so_far(None);
        is_due.then(|| self.aside(Notice::Progress(&progress)).map(Bytes::from)).transpose()
    }

    /// The last line of an answer that can't be finished.
    pub fn aborted(&mut self, fault: &Fault) -> Bytes {
        self.aside(Notice::Aborted(fault)).unwrap_or_default().into()
    }

    fn summary_so_far(&self, input: Option<DetectedFormat>) -> Summary {
        Summary::new(self.totals, self.started.elapsed().as_micros() as f64 / 1e3, input)
    }

    /// A short piece that is written here and not by a worker.
    fn aside(&mut self, notice: Notice<'_>) -> Result<Vec<u8>, Fault> {
        let (encoder, mut text) = (&self.pipeline.work.encoder, Vec::new());
        encoder.notice(notice, &mut text)?;
        let checksum = Packer::default().pack(encoder.options.coding, &mut text);
        self.joiner.join(&mut text, &checksum.map_err(|_| Fault::internal())?);
        Ok(text)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.pipeline.cancel();
    }
}
