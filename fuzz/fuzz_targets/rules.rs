//! Any request's puzzle is refused, or is written as it was read and answered without a panic.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold_core::Sudoku;
use ninefold_core::internals::pace::Unhurried;
use ninefold_core::internals::reply::{Caller, FromOptions, HintRequest, Options, Question};
use ninefold_core::internals::solver::{Backend, Solver, Status};

/// A few milliseconds' worth.
const WORK_LIMIT: u64 = 300;

fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::of::<HintRequest>(Caller::Remote);
    if options.add_body(&String::from_utf8_lossy(bytes)).is_err() {
        return;
    }
    let solver = Solver::new(Backend::best(), WORK_LIMIT);
    if let Ok(asked) = HintRequest::from_options(&options) {
        asked.reply(solver, &Unhurried).unwrap();
    }
    let Ok(puzzle) = options.sudoku() else { return };
    let again: Sudoku = serde_json::from_value(serde_json::json!(puzzle)).unwrap();
    assert_eq!(again.puzzle().rulebook(), puzzle.puzzle().rulebook());

    let verdict = puzzle.solve(solver, &Unhurried).unwrap();
    assert!(verdict.solutions.iter().all(|it| puzzle.puzzle().is_solved_by(it.digits())));
    if verdict.status != Status::Undecided {
        assert_eq!(verdict.status == Status::Invalid, !puzzle.conflicts().is_empty());
    }
});
