//! One budget for the memory of all that a process does at once.
//!
//! Whoever is about to hold much memory reserves it first. Nobody waits here, so nobody can wait
//! for ever: a claim is granted or refused at once, by how badly it is needed.
//!
//! Much is held without a reservation, such as a reply that its client is slow to read. So a
//! server's budget also measures the process, and refuses a claim that would take that too far.

mod allocator;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ninefold_core::unstable::Code;

use crate::Fault;
pub(crate) use allocator::ask_before_growing;
pub use allocator::{CountingAllocator, held_by_this_thread};

/// Why memory is wanted. All but the last leave a sixteenth of the budget for that one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To go faster. All such claims together get a sixth of the budget, so that they never keep
    /// a file out.
    Speed,
    /// For a solver, which can wait. These get half, for the same reason.
    Solver,
    /// To start on a file or a request.
    Start,
    /// To finish a file whose answer has begun.
    Finish,
}

/// Its clones share one account. The default has no limit.
#[derive(Clone)]
pub struct Budget(Arc<Account>);

struct Account {
    limit: usize,
    used: AtomicUsize,
    used_for_speed: AtomicUsize,
    used_by_solvers: AtomicUsize,
    /// Gives the bytes that the process holds, beyond those that are none of the budget's concern.
    measure: Box<dyn Fn() -> usize + Send + Sync>,
    /// What it gave last.
    measured: AtomicUsize,
    /// The bytes of the reservations that it can't see.
    unseen: AtomicUsize,
}

/// Bytes of a [`Budget`], which go back to it when this is dropped.
pub struct Reservation {
    budget: Budget,
    bytes: usize,
    need: Need,
    is_unseen: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl Budget {
    /// One that goes by its reservations alone.
    pub fn new(limit: usize) -> Self {
        Self::measured(limit, || 0)
    }

    /// One that also holds what `measure` gives to the limit.
    pub fn measured(limit: usize, measure: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        let measure = Box::new(measure);
        let [used, used_for_speed, used_by_solvers, measured, unseen] = Default::default();
        let account =
            Account { limit, used, used_for_speed, used_by_solvers, measure, measured, unseen };
        Self(Arc::new(account))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    /// The bytes that are reserved.
    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    /// Takes a new measure of the process, and returns it. That costs a few microseconds.
    pub fn measure(&self) -> usize {
        let measured = (self.0.measure)();
        self.0.measured.store(measured, Relaxed);
        measured
    }

    /// Whether the process, as last measured, may grow by `bytes`.
    pub fn has_room(&self, bytes: usize, need: Need) -> bool {
        let held = self.0.measured.load(Relaxed).saturating_add(self.0.unseen.load(Relaxed));
        held.saturating_add(bytes) <= self.ceiling(need)
    }

    /// Reserves `bytes`, or gives the fault that the file is refused with.
    pub fn reserve(&self, bytes: usize, need: Need) -> Result<Reservation, Fault> {
        let mut reservation = self.open(need);
        reservation.resize(bytes).map(|()| reservation)
    }

    /// The same, for a caller that can do without.
    pub fn try_reserve(&self, bytes: usize, need: Need) -> Option<Reservation> {
        let mut reservation = self.open(need);
        reservation.grow(bytes).then_some(reservation)
    }

    /// A reservation of nothing yet.
    pub fn open(&self, need: Need) -> Reservation {
        Reservation { budget: self.clone(), bytes: 0, need, is_unseen: false }
    }

    /// The refusal of a request that would fit if others held less.
    pub fn full() -> Fault {
        let detail = "other requests leave no room for the memory that this one takes \
                      (max_memory); try again shortly";
        Fault::new(Code::MemoryFull, detail)
    }

    fn ceiling(&self, need: Need) -> usize {
        let limit = self.0.limit;
        if need == Need::Finish { limit } else { limit - limit / 16 }
    }

    /// For a need that gets only a share: what all such claims hold, and the most that they may.
    fn share(&self, need: Need) -> Option<(&AtomicUsize, usize)> {
        match need {
            Need::Speed => Some((&self.0.used_for_speed, self.0.limit / 6)),
            Need::Solver => Some((&self.0.used_by_solvers, self.0.limit / 2)),
            Need::Start | Need::Finish => None,
        }
    }

    fn take(&self, bytes: usize, need: Need) -> bool {
        let add = |counter: &AtomicUsize, ceiling| {
            let grown = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= ceiling);
            counter.fetch_update(Relaxed, Relaxed, grown).is_ok()
        };
        if !self.has_room(bytes, need) || !add(&self.0.used, self.ceiling(need)) {
            return false;
        }
        if self.share(need).is_some_and(|(used, most)| !add(used, most)) {
            self.0.used.fetch_sub(bytes, Relaxed);
            return false;
        }
        true
    }

    fn refusal(&self, bytes: usize, need: Need) -> Fault {
        if bytes <= self.ceiling(need) {
            return Self::full();
        }
        let (needed, limit) = (bytes.div_ceil(1 << 20), self.ceiling(need) >> 20);
        let detail = format!(
            "reading this file takes {needed} MiB of memory, and {limit} MiB is the most that it \
             can have (max_memory); split it, or send it as CSV"
        );
        Fault::new(Code::NeedsTooMuchMemory, detail)
    }
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Grows or shrinks to `bytes`. Shrinking can't fail, and a failure changes nothing.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Fault> {
        self.shrink_to(bytes);
        if self.grow(bytes - self.bytes) {
            Ok(())
        } else {
            Err(self.budget.refusal(bytes, self.need))
        }
    }

    /// Takes `more`, if there is room.
    pub fn grow(&mut self, more: usize) -> bool {
        if more > 0 && !self.budget.take(more, self.need) {
            return false;
        }
        self.budget.0.unseen.fetch_add(if self.is_unseen { more } else { 0 }, Relaxed);
        self.bytes += more;
        true
    }

    /// Gives back whatever it holds beyond `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            self.give_back(self.bytes - bytes);
        }
    }

    pub fn give_back(&mut self, less: usize) {
        let account = &self.budget.0;
        let share = self.budget.share(self.need).map(|(used, _)| used);
        for counter in [Some(&account.used), share, self.is_unseen.then_some(&account.unseen)] {
            counter.inspect(|counter| _ = counter.fetch_sub(less, Relaxed));
        }
        self.bytes -= less;
    }

    /// Says whether a measure of this process misses these bytes: they are not in use yet, or they
    /// are another process's.
    pub fn set_unseen(&mut self, is_unseen: bool) {
        let unseen = &self.budget.0.unseen;
        match (std::mem::replace(&mut self.is_unseen, is_unseen), is_unseen) {
            (false, true) => _ = unseen.fetch_add(self.bytes, Relaxed),
            (true, false) => _ = unseen.fetch_sub(self.bytes, Relaxed),
            _ => {}
        }
    }

    /// Says that the file's answer has begun, so that a [`Need::Start`] is now a [`Need::Finish`].
    pub fn mark_started(&mut self) {
        if self.need == Need::Start {
            self.need = Need::Finish;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_need_stops_at_its_own_share() {
        let budget = Budget::new(96);
        let ahead = budget.reserve(16, Need::Speed).unwrap();
        assert!(budget.try_reserve(1, Need::Speed).is_none());
        let mut file = budget.reserve(74, Need::Start).unwrap();
        assert_eq!(file.resize(75).err().unwrap().code, Code::MemoryFull);
        assert_eq!(budget.used(), 90);

        file.mark_started();
        file.resize(80).unwrap();
        assert_eq!(file.resize(81).err().unwrap().code, Code::MemoryFull);
        drop((ahead, file));
        assert_eq!(budget.used(), 0);
        assert!(budget.try_reserve(16, Need::Speed).is_some());
    }

    #[test]
    fn what_is_measured_counts_without_a_reservation_and_so_does_what_cannot_be_seen() {
        let budget = Budget::measured(96, || 60);
        assert!(budget.has_room(90, Need::Start));
        assert_eq!(budget.measure(), 60);
        assert_eq!(budget.reserve(31, Need::Start).err().unwrap().code, Code::MemoryFull);

        let mut child = budget.reserve(20, Need::Start).unwrap();
        assert!(budget.has_room(30, Need::Start));
        child.set_unseen(true);
        child.resize(25).unwrap();
        assert!(budget.has_room(5, Need::Start) && !budget.has_room(6, Need::Start));
        drop(child);
        assert!(budget.has_room(30, Need::Start));
    }

    #[test]
    fn what_could_never_fit_is_too_large_and_not_worth_a_retry() {
        let fault = Budget::new(16 << 20).reserve(20 << 20, Need::Start).err().unwrap();
        assert_eq!(fault.code, Code::NeedsTooMuchMemory);
        assert!(fault.detail.contains("takes 20 MiB of memory, and 15 MiB"), "{fault}");
    }
}
