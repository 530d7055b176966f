//! The public puzzle sets, on every back end that the machine has.

use super::*;
use crate::shared_sets::lines_of;

/// The answers, which must be the same on every back end, and alone as in a batch.
fn agreed_answers(boards: &[Board]) -> Vec<Answer> {
    let answers = solve_all(Solver::default(), boards);
    for solver in every_solver() {
        assert!(solve_all(solver, boards) == answers, "{solver:?}");
        for (board, answer) in boards.iter().zip(&answers).step_by(boards.len().div_ceil(1_000)) {
            assert_eq!(solve(solver, board), *answer, "{board} with {solver:?}");
        }
    }
    answers
}

#[test]
#[ignore = "reads ../shared"]
fn each_set_has_its_known_status() {
    for (file, size, status) in [
        ("clue17.txt", 49_158, Status::Unique),
        ("top1465.txt", 1_465, Status::Unique),
        ("hardest_11plus.txt", 48_766, Status::Unique),
        ("hardest_1106.txt", 375, Status::Unique),
        ("rated.txt", 3_450, Status::Unique),
        ("multiple.txt", 10_000, Status::Multiple),
    ] {
        let boards = crate::shared_sets::boards_of(file);
        assert_eq!(boards.len(), size, "{file}");
        for (board, answer) in boards.iter().zip(agreed_answers(&boards)) {
            assert_right(board, &answer, status);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_challenge_file_gets_its_given_solutions() {
    let (boards, expected): (Vec<_>, Vec<_>) = lines_of("challenge_50k.csv")
        .iter()
        .map(|line| (Board::of(&line[..81]), Answer::Unique(Board::of(&line[82..]))))
        .unzip();
    assert_eq!(boards.len(), 50_000);
    assert!(agreed_answers(&boards) == expected);
}

#[test]
#[ignore = "reads ../shared"]
fn counts_are_the_known_ones() {
    let lines = lines_of("counts.txt");
    assert_eq!(lines.len(), 43);
    for line in lines {
        let fields: Vec<_> = line.split(':').collect();
        let expected = Count { found: fields[1].parse().unwrap(), exact: true };
        for solver in every_solver() {
            assert_eq!(count(solver, &Board::of(fields[0]), 1_000), expected, "{line}");
        }
    }
}

/// The hard ones outlast several turns of the shared search's schedule.
#[test]
#[ignore = "reads ../shared"]
fn pencil_mark_puzzles_get_their_given_solutions() {
    for (file, size) in [("pencil_low_clue.txt", 1_000), ("pencil_hard.txt", 20)] {
        let (marks, expected): (Vec<_>, Vec<_>) = lines_of(&format!("../variants/{file}"))
            .iter()
            .map(|line| {
                let cells = line.as_bytes().as_chunks::<9>().0;
                let mask =
                    |cell: usize| (0..9).map(move |at| u16::from(cells[cell][at] != b'.') << at);
                let marks = Marks::new(std::array::from_fn(|cell| mask(cell).sum()));
                (marks, Answer::Unique(Board::of(&line[730..])))
            })
            .unzip();
        assert_eq!(marks.len(), size);
        let mut answers = Vec::new();
        Solver::default().solve_all(&marks, &mut answers, &Unhurried).unwrap();
        assert!(answers == expected, "{file}");
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn awkward_boards_take_the_same_steps_on_every_back_end() {
    let boards: Vec<_> = awkward_boards().map(|(board, _)| board).collect();
    agreed_answers(&boards);
    for board in &boards {
        let steps = |solver: Solver| (solver.effort(board, false), count(solver, board, 5_000));
        let expected = steps(Solver::default());
        assert!(every_solver().all(|solver| steps(solver) == expected), "{board}");
    }
}
