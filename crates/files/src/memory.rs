//! One budget for the memory of all the files that a process reads at once.
//!
//! Whoever is about to hold much memory reserves it first. Nobody waits for memory, so nobody can
//! wait for ever: a claim is granted or refused at once, by how badly it is needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::fault::{Fault, FaultKind};

/// Why memory is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To go faster. All such claims together get a sixth of the budget, so that they never keep
    /// a file out.
    Speed,
    /// To start on a file. These leave a sixteenth of the budget for the files that are under way.
    Start,
    /// To finish a file whose answer has begun.
    Finish,
}

/// Its clones share one account. The default has no limit.
#[derive(Debug, Clone)]
pub struct Budget(Arc<Account>);

#[derive(Debug)]
struct Account {
    limit: usize,
    used: AtomicUsize,
    used_for_speed: AtomicUsize,
}

/// Bytes of a [`Budget`], which go back to it when this is dropped.
#[derive(Debug)]
pub struct Reservation {
    budget: Budget,
    bytes: usize,
    need: Need,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        let (used, used_for_speed) = (AtomicUsize::new(0), AtomicUsize::new(0));
        Self(Arc::new(Account { limit, used, used_for_speed }))
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    /// Reserves `bytes`, or gives the fault that the file is refused with.
    pub fn reserve(&self, bytes: usize, need: Need) -> Result<Reservation, Fault> {
        let mut reservation = Reservation { budget: self.clone(), bytes: 0, need };
        reservation.resize(bytes).map(|()| reservation)
    }

    /// The same, for a caller that can do without.
    pub fn try_reserve(&self, bytes: usize, need: Need) -> Option<Reservation> {
        self.take(bytes, need).then(|| Reservation { budget: self.clone(), bytes, need })
    }

    fn ceiling(&self, need: Need) -> usize {
        let limit = self.0.limit;
        if need == Need::Finish { limit } else { limit - limit / 16 }
    }

    fn take(&self, bytes: usize, need: Need) -> bool {
        let add = |counter: &AtomicUsize, ceiling| {
            let grown = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= ceiling);
            counter.fetch_update(Relaxed, Relaxed, grown).is_ok()
        };
        if !add(&self.0.used, self.ceiling(need)) {
            return false;
        }
        if need == Need::Speed && !add(&self.0.used_for_speed, self.0.limit / 6) {
            self.0.used.fetch_sub(bytes, Relaxed);
            return false;
        }
        true
    }

    fn give_back(&self, bytes: usize, need: Need) {
        self.0.used.fetch_sub(bytes, Relaxed);
        if need == Need::Speed {
            self.0.used_for_speed.fetch_sub(bytes, Relaxed);
        }
    }

    fn refusal(&self, bytes: usize, need: Need) -> Fault {
        let (needed, limit) = (bytes.div_ceil(1 << 20), self.ceiling(need) >> 20);
        if bytes > self.ceiling(need) {
            let detail = format!(
                "reading this file takes {needed} MiB of memory, and {limit} MiB is the most that \
                 it can have (max_memory); split it, or send it as CSV"
            );
            return Fault::new(FaultKind::TooLarge, "needs_too_much_memory", detail);
        }
        let detail = format!(
            "other files leave no room for the {needed} MiB of memory that this one takes \
             (max_memory); try again shortly"
        );
        Fault::new(FaultKind::Busy, "memory_full", detail)
    }
}

impl Reservation {
    /// Grows or shrinks to `bytes`. Shrinking can't fail, and a failure changes nothing.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Fault> {
        if bytes > self.bytes {
            if !self.budget.take(bytes - self.bytes, self.need) {
                return Err(self.budget.refusal(bytes, self.need));
            }
            self.bytes = bytes;
        }
        self.shrink_to(bytes);
        Ok(())
    }

    /// Gives back whatever it holds beyond `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            self.budget.give_back(self.bytes - bytes, self.need);
            self.bytes = bytes;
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
        assert_eq!(file.resize(75).unwrap_err().code, "memory_full");
        assert_eq!(budget.used(), 90);

        file.mark_started();
        file.resize(80).unwrap();
        assert_eq!(file.resize(81).unwrap_err().kind, FaultKind::Busy);
        drop((ahead, file));
        assert_eq!(budget.used(), 0);
        assert!(budget.try_reserve(16, Need::Speed).is_some());
    }

    #[test]
    fn what_could_never_fit_is_too_large_and_not_worth_a_retry() {
        let fault = Budget::new(16 << 20).reserve(20 << 20, Need::Start).unwrap_err();
        assert_eq!((fault.kind, fault.code), (FaultKind::TooLarge, "needs_too_much_memory"));
        assert!(fault.detail.contains("takes 20 MiB of memory, and 15 MiB"), "{fault}");
    }
}
