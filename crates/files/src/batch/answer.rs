//! A batch as its caller sees it: the bytes of the answer, in order.

use std::future::poll_fn;
use std::sync::{Arc, Weak};
use std::time::Instant;

use crate::batch::study::Seen;
use crate::compress::{Joiner, Packer};
use crate::read::DetectedFormat;
use crate::write::Encoder;
use crate::{Fault, Format, Summary, Totals};
use bytes::Bytes;
use ninefold_core::Warning;

use super::pipeline::Pipeline;
use super::window::Next;

/// A running batch. Dropping it stops the work.
pub struct Batch {
    pipeline: Arc<Pipeline>,
    joiner: Joiner,
    totals: Totals,
    warnings: Vec<Warning>,
    started: Instant,
    has_begun: bool,
    /// Set once the answer has ended.
    summary: Option<Summary>,
}

/// Tells a batch that its source, which said `WouldBlock`, has more or has ended.
pub struct InputWaker(Weak<Pipeline>);

impl InputWaker {
    pub fn wake(&self) {
        if let Some(pipeline) = self.0.upgrade() {
            pipeline.input_arrived();
        }
    }
}

impl Batch {
    pub(super) fn new(pipeline: Arc<Pipeline>) -> Self {
        Self {
            joiner: Joiner::new(pipeline.work.options.coding),
            totals: Totals::new(&pipeline.work.options),
            pipeline,
            warnings: Vec::new(),
            started: Instant::now(),
            has_begun: false,
            summary: None,
        }
    }

    pub fn input_waker(&self) -> InputWaker {
        InputWaker(Arc::downgrade(&self.pipeline))
    }

    /// The totals of the rows that [`Self::next`] has passed.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Once the answer has ended: its summary, and with `duplicates` the file's distinct puzzles.
    pub fn into_findings(mut self) -> Option<(Summary, Option<Seen>)> {
        Some((self.summary.take()?, self.pipeline.work.take_seen()))
    }

    /// Adds to the warnings that the summary will have.
    pub fn warn(&mut self, warnings: Vec<Warning>) {
        self.warnings.extend(warnings);
    }

    /// The next bytes of the answer, or `None` after the last. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Fault> {
        while self.summary.is_none() {
            match poll_fn(|context| self.pipeline.poll_next(context)).await {
                Next::Piece(_, mut piece) => {
                    self.totals += piece.totals;
                    if let Some(parquet) = &self.pipeline.work.parquet {
                        let bytes = parquet.take_bytes();
                        if !bytes.is_empty() {
                            self.pipeline.spares.buffers.give(piece.packed);
                            return Ok(Some(bytes.into()));
                        }
                    }
                    if piece.packed.is_empty() {
                        self.pipeline.spares.buffers.give(piece.packed);
                        continue;
                    }
                    self.has_begun = true;
                    self.joiner.join(&mut piece.packed, &piece.checksum);
                    return Ok(Some(self.pipeline.spares.buffers.lend(piece.packed)));
                }
                Next::End(reading) => {
                    let mut summary = self.summary_so_far(Some(*reading?));
                    summary.warnings.append(&mut self.warnings);
                    let mut last = match &self.pipeline.work.parquet {
                        Some(parquet) => parquet.finish(&summary)?,
                        None => self.aside(|encoder, text| encoder.summary(&summary, text))?,
                    };
                    self.joiner.end(&mut last);
                    self.summary = Some(summary);
                    return Ok((!last.is_empty()).then(|| last.into()));
                }
            }
        }
        Ok(None)
    }

    /// Bytes that may be sent between any two pieces without changing the answer. CSV has none
    /// until its header is out.
    pub fn heartbeat(&mut self) -> Result<Option<Bytes>, Fault> {
        if let Some(parquet) = &self.pipeline.work.parquet {
            return Ok(Some(parquet.heartbeat()?.into()));
        }
        if self.pipeline.work.options.format == Format::Csv && !self.has_begun {
            return Ok(None);
        }
        let progress = self.summary_so_far(None);
        let text = self.aside(|encoder, text| encoder.heartbeat(&progress, text))?;
        Ok((!text.is_empty()).then(|| text.into()))
    }

    /// The last line of an answer that can't be finished.
    pub fn aborted(&mut self, fault: &Fault) -> Bytes {
        self.aside(|encoder, text| encoder.aborted(fault, text)).unwrap_or_default().into()
    }

    fn summary_so_far(&self, input: Option<DetectedFormat>) -> Summary {
        Summary::new(self.totals, self.started.elapsed().as_micros() as f64 / 1e3, input)
    }

    /// A short piece that is written here and not by a worker.
    fn aside(&mut self, write: impl FnOnce(&Encoder, &mut Vec<u8>)) -> Result<Vec<u8>, Fault> {
        let options = &self.pipeline.work.options;
        let mut text = Vec::new();
        write(
            self.pipeline
                .encoder
                .get()
                .unwrap_or(&Encoder::new(options.clone(), DetectedFormat::default())),
            &mut text,
        );
        let checksum =
            Packer::default().pack(options.coding, &mut text).map_err(|_| Fault::internal())?;
        self.joiner.join(&mut text, &checksum);
        Ok(text)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.pipeline.cancel();
    }
}
