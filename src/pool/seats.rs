//! Which long jobs may be part-done, and those that wait to start again.
//!
//! A part-done job holds a thread and its memory. One that finds no seat, or no room in the budget,
//! is *set aside*: its pace cancels it, which frees all that it holds, and it starts again once
//! there is room for it. So that there always will be, one job at a time may overdraw the budget.

use std::collections::BTreeMap;
use std::time::Duration;

use ninefold_files::memory::{Budget, Need, Reservation};

use super::queue::Job;

pub const MAX_SEATED: usize = 128;

/// A long job's right to stay part-done, for one turn.
pub struct Seat {
    pub may_overdraw: bool,
    /// What was reserved for it while it waited.
    pub memory: Option<Reservation>,
}

#[derive(Default)]
pub struct Seats {
    taken: usize,
    is_overdrawn: bool,
    /// With the bytes that each held. Those whose flows have had the least time come first.
    aside: BTreeMap<(Duration, u64), (Job, usize)>,
    arrivals: u64,
}

impl Seats {
    pub fn waiting(&self) -> usize {
        self.aside.len()
    }

    pub fn take(&mut self) -> Option<Seat> {
        (self.taken < MAX_SEATED).then(|| {
            self.taken += 1;
            Seat { may_overdraw: false, memory: None }
        })
    }

    pub fn give_back(&mut self, seat: Option<Seat>) {
        if let Some(seat) = seat {
            self.taken -= 1;
            self.is_overdrawn &= !seat.may_overdraw;
        }
    }

    pub fn set_aside(&mut self, job: Job, bytes: usize) {
        self.arrivals += 1;
        self.aside.insert((job.flow.worked.get(), self.arrivals), (job, bytes));
    }

    /// The next job that can start again, with its seat.
    pub fn seat_next(&mut self, budget: &Budget) -> Option<Job> {
        let next = self.aside.first_entry().filter(|_| self.taken < MAX_SEATED)?;
        // Twice what it had, so that a job that keeps growing is set aside only a few times.
        let mut memory = budget.try_reserve(2 * next.get().1, Need::Solver);
        let may_overdraw = memory.is_none();
        if may_overdraw && std::mem::replace(&mut self.is_overdrawn, true) {
            return None;
        }
        memory.iter_mut().for_each(|memory| memory.set_unseen(true));
        self.taken += 1;
        Some(Job { seat: Some(Seat { may_overdraw, memory }), ..next.remove().0 })
    }
}
