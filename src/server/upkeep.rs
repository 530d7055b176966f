//! What the server does by the clock: it measures its memory, and gives back what is free.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use ninefold_core::Solver;
use ninefold_files::memory::Need;

use crate::heap;
use crate::http::App;

/// Workers measure as their jobs grow. This is for what the connections take in meanwhile.
const MEASURE_INTERVAL: Duration = Duration::from_millis(20);
/// Often enough that a new round of uploads can't fill the budget on top of the last one's pages.
const MEASURES_IN_A_ROUND: u32 = 5;
/// What the process may hold beyond its reservations before free pages are looked for.
const SLACK_BYTES: usize = 16 << 20;

/// On a thread of its own, since trimming takes milliseconds.
pub fn start(app: Arc<App>) -> io::Result<()> {
    let upkeep = move || {
        let budget = &app.setup.memory;
        while !app.shutdown.overdue.is_cancelled() {
            let mut held = 0;
            for _ in 0..MEASURES_IN_A_ROUND {
                std::thread::sleep(MEASURE_INTERVAL);
                held = budget.measure();
            }
            if held > budget.used() + SLACK_BYTES || !budget.has_room(SLACK_BYTES, Need::Start) {
                heap::trim();
                budget.measure();
            }
            app.metrics.note_failed_checks(Solver::failed_checks());
        }
    };
    std::thread::Builder::new().name("upkeep".into()).spawn(upkeep).map(drop)
}
