//! Any request's puzzle is refused, or is written as it was read and answered without a panic.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold_core::unstable::{Caller, FromOptions, HintRequest, Options, Unhurried};
use ninefold_core::{Solver, Status, Sudoku};

/// A few milliseconds' worth.
const WORK_LIMIT: u64 = 300;

fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::of::<HintRequest>(Caller::Remote);
    if options.add_body(&String::from_utf8_lossy(bytes)).is_err() {
        return;
    }
    let solver = Solver::new().work_limit(WORK_LIMIT);
    if let Ok(asked) = HintRequest::from_options(&options) {
        drop(solver.ask(&asked, &Unhurried).unwrap());
    }
    let Ok(puzzle) = options.sudoku() else { return };
    let again: Sudoku = serde_json::from_value(serde_json::json!(puzzle)).unwrap();
    assert_eq!(again.rulebook(), puzzle.rulebook());

    let Ok(verdict) = solver.verdicts(&[&puzzle], &Unhurried).unwrap().remove(0) else { return };
    assert!(verdict.solutions.iter().all(|it| puzzle.view().is_solved_by(it.digits())));
    if verdict.status != Status::Undecided {
        assert_eq!(verdict.status == Status::Invalid, !puzzle.view().conflicts().is_empty());
    }
});
