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

/// Long work calls [`Pace::pause`] every few hundred microseconds, so that other work can
/// have a turn.
pub trait Pace {
    /// May wait while other work runs, so hold no lock across it.
    fn pause(&self) -> Result<(), Cancelled>;

    /// The time on a clock that stands still during pauses, for work that times itself.
    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// The pace of work that has its thread to itself.
pub struct Unhurried;

impl Pace for Unhurried {
    fn pause(&self) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// Another pace, which also cancels at a time on that pace's clock.
#[doc(hidden)]
pub struct Deadline<'a> {
    pub pace: &'a dyn Pace,
    pub at: Instant,
}

impl Pace for Deadline<'_> {
    fn pause(&self) -> Result<(), Cancelled> {
        self.pace.pause()?;
        if self.now() < self.at { Ok(()) } else { Err(Cancelled) }
    }

    fn now(&self) -> Instant {
        self.pace.now()
    }
}
