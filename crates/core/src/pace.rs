//! How long work shares its thread and learns that nobody is waiting for it.

use std::fmt;
use std::time::Instant;

/// Whoever asked for the work has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the work was cancelled")
    }
}

impl std::error::Error for Cancelled {}

/// Long work calls [`Pace::pause`] every few hundred microseconds, so that the pool can run
/// more urgent jobs on the same thread.
pub trait Pace {
    /// May run other jobs before it returns, so hold no lock or thread-local borrow across it.
    fn pause(&self) -> Result<(), Cancelled>;
}

/// The pace of work that has its thread to itself.
pub struct Unhurried;

impl Pace for Unhurried {
    fn pause(&self) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// Another pace, which also cancels at a deadline.
pub struct Impatient<'a> {
    pub pace: &'a dyn Pace,
    pub deadline: Instant,
}

impl Pace for Impatient<'_> {
    fn pause(&self) -> Result<(), Cancelled> {
        self.pace.pause()?;
        if Instant::now() < self.deadline { Ok(()) } else { Err(Cancelled) }
    }
}
