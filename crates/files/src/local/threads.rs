//! Workers for one batch, which end with it.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use ninefold_core::unstable::Unhurried;

use crate::batch::{Executor, Job};
use crate::lock;

struct Threads {
    count: usize,
    /// `None` once they are to end.
    jobs: Mutex<Option<VecDeque<Job>>>,
    changed: Condvar,
}

/// Lends `work` so many threads. None outlives the call, so a forked process misses none.
pub fn with_threads<T>(count: usize, work: impl FnOnce(Arc<dyn Executor>) -> T) -> io::Result<T> {
    let jobs = Mutex::new(Some(VecDeque::new()));
    let threads = Arc::new(Threads { count, jobs, changed: Condvar::new() });
    thread::scope(|scope| {
        let _ending = Ending(&threads);
        for _ in 0..count {
            thread::Builder::new().name("worker".into()).spawn_scoped(scope, || threads.serve())?;
        }
        Ok(work(threads.clone()))
    })
}

impl Executor for Threads {
    fn workers(&self) -> usize {
        self.count
    }

    fn spawn(&self, job: Job) {
        if let Some(jobs) = &mut *lock(&self.jobs) {
            jobs.push_back(job);
            self.changed.notify_one();
        }
    }
}

impl Threads {
    fn serve(&self) {
        let mut unfinished = None;
        while let Some(mut job) = self.next(unfinished) {
            // A panic drops the job, which fails its batch.
            let has_more = catch_unwind(AssertUnwindSafe(|| job.step(&Unhurried)));
            unfinished = has_more.unwrap_or(false).then_some(job);
        }
    }

    fn next(&self, unfinished: Option<Job>) -> Option<Job> {
        let mut jobs = lock(&self.jobs);
        jobs.as_mut()?.extend(unfinished);
        let is_idle =
            |jobs: &mut Option<VecDeque<_>>| jobs.as_ref().is_some_and(VecDeque::is_empty);
        let mut jobs =
            self.changed.wait_while(jobs, is_idle).unwrap_or_else(PoisonError::into_inner);
        jobs.as_mut()?.pop_front()
    }
}

/// Ends the threads when it is dropped, also by a panic, which would otherwise wait for them.
struct Ending<'a>(&'a Threads);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let _unfinished = lock(&self.0.jobs).take();
        self.0.changed.notify_all();
    }
}
