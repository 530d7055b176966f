//! One worker's part in a batch: chunk after chunk, each from its bytes to its piece of the answer.

use std::sync::Arc;
use std::time::Instant;

use ninefold_core::unstable::{Cancelled, Pace};

use super::chunk::Chunk;
use super::pipeline::Pipeline;
use crate::Fault;

/// A chunk comes with its slot in the window, which keeps the answer in the file's order.
pub(super) enum Stage {
    Start,
    Read,
    Solve(u64, Box<Chunk>),
    Write(u64, Box<Chunk>),
    Retired,
    /// The stage of a job that is in the middle of a step, or that never finished one.
    Broken,
}

pub struct Job {
    pub(super) pipeline: Arc<Pipeline>,
    pub(super) stage: Stage,
}

impl Job {
    /// Does the next bit of work, and says whether there is more. If `pace` cancels, the same bit
    /// is next again.
    pub fn step(&mut self, pace: &dyn Pace) -> bool {
        let pipeline = &self.pipeline;
        let next = match std::mem::replace(&mut self.stage, Stage::Broken) {
            _ if pipeline.is_cancelled() => Ok(Stage::Retired),
            Stage::Start => {
                crate::lock(&pipeline.window).starting -= 1;
                pipeline.read()
            }
            Stage::Read => pipeline.read(),
            Stage::Solve(slot, mut chunk) => {
                match chunk.work_more(&pipeline.work, &WhileWanted { pace, pipeline }) {
                    Ok(true) | Err(Cancelled) => Ok(Stage::Solve(slot, chunk)),
                    Ok(false) => Ok(Stage::Write(slot, chunk)),
                }
            }
            Stage::Write(slot, chunk) => pipeline.write(slot, chunk).map(|()| Stage::Read),
            over @ (Stage::Retired | Stage::Broken) => Ok(over),
        };
        self.stage = next.unwrap_or_else(|fault| {
            pipeline.fail(fault);
            Stage::Retired
        });
        !matches!(self.stage, Stage::Retired | Stage::Broken)
    }
}

impl Drop for Job {
    /// A job that panicked leaves a gap, which must end the answer and not be skipped.
    fn drop(&mut self) {
        if matches!(self.stage, Stage::Broken) {
            self.pipeline.fail(Fault::internal());
        }
    }
}

/// The executor's pace, which also cancels once the batch has been dropped.
struct WhileWanted<'a> {
    pace: &'a dyn Pace,
    pipeline: &'a Pipeline,
}

impl Pace for WhileWanted<'_> {
    fn pause(&self) -> Result<(), Cancelled> {
        if self.pipeline.is_cancelled() { Err(Cancelled) } else { self.pace.pause() }
    }

    fn now(&self) -> Instant {
        self.pace.now()
    }
}
