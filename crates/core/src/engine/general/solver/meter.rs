//! Counts work without a clock, so that an answer does not depend on the machine or its load.

use crate::pace::{Cancelled, Pace};

/// A tick is about a nanosecond, and a unit of `work_limit` takes the classic solver about 4 µs.
pub const TICKS_PER_WORK_UNIT: u64 = 4_000;

const TICKS_BETWEEN_PAUSES: u64 = 250_000;

/// Why work ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    OutOfWork,
}

pub struct Meter<'a> {
    spent: u64,
    /// The part of `spent` that was done earlier.
    charged: u64,
    limit: u64,
    next_pause: u64,
    /// The earlier of `limit` and `next_pause`, so that spending is one comparison.
    next_look: u64,
    pace: &'a dyn Pace,
}

impl<'a> Meter<'a> {
    /// `unpaused` ticks of earlier work count towards the first pause.
    pub fn new(limit: u64, unpaused: u64, pace: &'a dyn Pace) -> Self {
        let next_pause = TICKS_BETWEEN_PAUSES.saturating_sub(unpaused);
        Self { spent: 0, charged: 0, limit, next_pause, next_look: limit.min(next_pause), pace }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Without what was only [charged](Self::charge).
    pub fn really_spent(&self) -> u64 {
        self.spent - self.charged
    }

    /// Ticks since the last pause.
    pub fn unpaused(&self) -> u64 {
        (self.spent + TICKS_BETWEEN_PAUSES).saturating_sub(self.next_pause)
    }

    #[inline(always)]
    pub fn spend(&mut self, ticks: usize) -> Result<(), Stop> {
        self.spent += ticks as u64;
        if self.spent < self.next_look { Ok(()) } else { self.look() }
    }

    /// Counts work that was done earlier against the limit. It needs no pause.
    pub fn charge(&mut self, ticks: u64) {
        self.spent += ticks;
        self.charged += ticks;
        self.next_pause += ticks;
        self.next_look = self.limit.min(self.next_pause);
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        if self.spent >= self.next_pause {
            self.next_pause = self.spent + TICKS_BETWEEN_PAUSES;
            self.next_look = self.limit.min(self.next_pause);
            self.pace.pause().map_err(|Cancelled| Stop::Cancelled)?;
        }
        if self.spent < self.limit { Ok(()) } else { Err(Stop::OutOfWork) }
    }
}
