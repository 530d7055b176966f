//! Runs work without the GIL, on one thread or several, and stops it for Ctrl-C.
//!
//! No thread outlives its call, so a forked process inherits no pool whose threads are gone.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use ninefold_core::unstable::{Cancelled, Pace};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::Settings;

/// Soon enough for a person, and seldom enough that waiting 5 ms for a busy GIL costs little.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Python's objects are read and made with the GIL held: a few milliseconds for this many.
const ITEMS_BETWEEN_SIGNALS: usize = 1 << 14;

/// The pace of the calling thread, which alone can run Python's signal handlers.
#[derive(Default)]
pub struct Interruptible {
    next_check: Cell<Option<Instant>>,
    raised: RefCell<Option<PyErr>>,
}

impl Pace for Interruptible {
    fn pause(&self) -> Result<(), Cancelled> {
        if self.raised.borrow().is_some() {
            return Err(Cancelled);
        }
        let now = Instant::now();
        match self.next_check.get() {
            Some(due) if now < due => return Ok(()),
            Some(_) => self.call(|py| py.check_signals())?,
            None => {}
        }
        self.next_check.set(Some(now + SIGNAL_INTERVAL));
        Ok(())
    }
}

impl Interruptible {
    /// Runs Python code in the midst of the work. What it raises ends the work.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Cancelled> {
        Python::attach(code).map_err(|error| {
            self.raised.replace(Some(error));
            Cancelled
        })
    }

    /// Gives each piece to `work` on one of `threads` threads, this one among them. Each thread
    /// has one `State` for all its pieces.
    pub fn share<Piece, State: Default>(
        &self,
        threads: usize,
        pieces: impl Iterator<Item = Piece> + Send,
        work: impl Fn(Piece, &mut State, &dyn Pace) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        let (pieces, stop) = (Mutex::new(pieces), Stop::default());
        let next = || crate::lock(&pieces).next();
        let take_pieces = |pace: &dyn Pace| {
            let mut state = State::default();
            std::iter::from_fn(next).try_for_each(|piece| {
                pace.pause()?;
                work(piece, &mut state, pace)
            })
        };
        thread::scope(|scope| {
            let (working, all_done) = channel::<()>();
            for _ in 1..threads {
                let (working, take_pieces, stop) = (working.clone(), &take_pieces, &stop);
                // If the system has no more threads to give, the others do this one's share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _working = working;
                    take_pieces(stop)
                });
            }
            drop(working);
            let outcome = take_pieces(self).and_then(|()| {
                while all_done.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    self.pause()?;
                }
                Ok(())
            });
            stop.0.store(true, Relaxed);
            outcome
        })
    }

    /// What `work` gives for each piece, in the pieces' order.
    pub fn gather<Piece, T: Send>(
        &self,
        threads: usize,
        pieces: impl Iterator<Item = Piece> + Send,
        work: impl Fn(Piece, &dyn Pace) -> Result<T, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let done = Mutex::new(BTreeMap::new());
        self.share(threads, pieces.enumerate(), |(number, piece), (), pace| {
            work(piece, pace).map(|result| drop(crate::lock(&done).insert(number, result)))
        })?;
        Ok(std::mem::take(&mut *crate::lock(&done)).into_values().collect())
    }

    /// One result for each of so many rows. `work` gives those of a run of them.
    pub fn map<T: Send>(
        &self,
        rows: usize,
        settings: &Settings,
        work: impl Fn(Range<usize>, &dyn Pace) -> Result<Vec<T>, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let (threads, length) = settings.share(rows);
        let pieces = (0..rows).step_by(length).map(|first| first..rows.min(first + length));
        Ok(self.gather(threads, pieces, work)?.into_iter().flatten().collect())
    }
}

/// The pace of the other threads.
#[derive(Default)]
struct Stop(AtomicBool);

impl Pace for Stop {
    fn pause(&self) -> Result<(), Cancelled> {
        if self.0.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

/// For a loop that holds the GIL: now and then lets other threads run, and Ctrl-C end it.
pub fn heed_signals(py: Python<'_>, index: usize) -> PyResult<()> {
    if !(index + 1).is_multiple_of(ITEMS_BETWEEN_SIGNALS) {
        return Ok(());
    }
    py.detach(|| ());
    py.check_signals()
}

pub fn without_gil<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Interruptible) -> Result<T, Cancelled> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let pace = Interruptible::default();
        let outcome = work(&pace);
        match pace.raised.take() {
            Some(raised) => Err(raised),
            None => outcome.map_err(|why| PyRuntimeError::new_err(why.to_string())),
        }
    })
}
