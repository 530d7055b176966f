//! Pauses a search every few hundred microseconds, without reading a clock.

use crate::pace::{Cancelled, Pace};

/// A step is a vector's sweep or anything of like cost: 100 to 300 nanoseconds.
const STEPS_BETWEEN_PAUSES: usize = 1_000;

pub struct Pacer<'a> {
    pace: &'a dyn Pace,
    steps: usize,
}

impl<'a> Pacer<'a> {
    pub fn new(pace: &'a dyn Pace) -> Self {
        Self { pace, steps: 0 }
    }

    #[inline(always)]
    pub fn take_steps(&mut self, steps: usize) -> Result<(), Cancelled> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_PAUSES {
            return Ok(());
        }
        self.steps = 0;
        self.pace.pause()
    }
}
