//! What the two engines have in common: the work limit, and the count of failed checks.

use std::sync::atomic::{AtomicU64, Ordering};

/// Guesses since the last solution after which a search gives up: about a second's work. In a long
/// search, the cheap kind count for less than one each.
pub const DEFAULT_WORK_LIMIT: u64 = 250_000;

static FAILED_CHECKS: AtomicU64 = AtomicU64::new(0);

/// How many solutions this process has withheld because they did not fit their puzzle. Any at all
/// means a bug in the solver or a fault in the machine.
pub fn failed_checks() -> u64 {
    FAILED_CHECKS.load(Ordering::Relaxed)
}

#[cold]
pub fn record_failed_check(solution: &dyn std::fmt::Display) {
    FAILED_CHECKS.fetch_add(1, Ordering::Relaxed);
    debug_assert!(false, "the solver found {solution}, which does not fit its puzzle");
}
