//! What must hold on every back end.

use super::random_boards::{COUNT_LIMIT, Case, cases};
use super::{
    Answer, Backend, Board, Count, Marks, Solver, Status, Unhurried, is_legal_grid, reference,
};

/// Hands the properties' names to another macro.
macro_rules! with_properties {
    ($then:ident) => {
        $then! {
            answers_agree_with_the_oracle,
            counts_agree_with_the_oracle,
            marks_agree_with_the_oracle,
            answers_depend_on_neither_neighbours_nor_back_end,
            a_batch_that_is_sifted_gets_the_same_answers,
            a_low_work_limit_gives_the_same_honest_answers_on_every_route
        }
    };
}
pub(super) use with_properties;

pub fn solve(solver: Solver, board: &Board) -> Answer {
    solver.solve(board, &Unhurried).unwrap()
}

pub fn solve_all(solver: Solver, boards: &[Board]) -> Vec<Answer> {
    let mut answers = vec![Answer::Invalid];
    solver.solve_all(boards, &mut answers, &Unhurried).unwrap();
    assert_eq!(answers.len(), boards.len());
    answers
}

pub fn count(solver: Solver, board: &Board, limit: u64) -> Count {
    solver.count(board, limit, &Unhurried).unwrap()
}

pub fn boards_of(cases: &[Case]) -> Vec<Board> {
    cases.iter().map(|case| case.board).collect()
}

#[track_caller]
pub fn assert_right(board: &Board, answer: &Answer, status: Status) {
    assert_eq!(answer.status(), status, "{board}");
    let solutions = match answer {
        Answer::Unique(solution) => vec![*solution],
        Answer::Multiple(two) => two.to_vec(),
        _ => Vec::new(),
    };
    assert!(solutions.len() < 2 || solutions[0] != solutions[1], "{board}");
    for solution in solutions {
        assert!(is_legal_grid(&solution) && solution.keeps_clues_of(board), "{board}: {solution}");
    }
}

pub fn answers_agree_with_the_oracle(solver: Solver) {
    for (case, answer) in cases().iter().zip(solve_all(solver, &boards_of(cases()))) {
        assert_right(&case.board, &answer, case.status);
    }
}

pub fn counts_agree_with_the_oracle(solver: Solver) {
    for (Case { board, solutions, .. }, limit) in
        cases()[..60].iter().zip([COUNT_LIMIT, 2, COUNT_LIMIT, 1, 7].into_iter().cycle())
    {
        let expected = Count { found: limit.min(*solutions), exact: *solutions < limit };
        assert_eq!(count(solver, board, limit), expected, "{board} up to {limit}");
    }
}

pub fn answers_depend_on_neither_neighbours_nor_back_end(solver: Solver) {
    let boards = boards_of(&cases()[..81]);
    let expected = solve_all(Solver::default(), &boards);
    let mut start = 0;
    for length in [0, 1, 2, 3, 5, 7, 13, 17, 33] {
        let part = start..start + length;
        assert_eq!(solve_all(solver, &boards[part.clone()]), expected[part]);
        start += length;
    }
    for (board, expected) in boards.iter().zip(&expected).take(24) {
        assert_eq!(solve(solver, board), *expected, "{board}");
    }
}

pub fn a_batch_that_is_sifted_gets_the_same_answers(solver: Solver) {
    let boards = boards_of(cases());
    let in_small_batches = boards.chunks(29).flat_map(|few| solve_all(Solver::default(), few));
    let expected: Vec<_> = in_small_batches.collect();
    // Mostly easy boards, so that the sieve goes on, and more than the widest group holds.
    let is_easy = |&at: &usize| cases()[at].status == Status::Unique;
    let easy = (0..boards.len()).filter(is_easy).cycle();
    let others = (0..boards.len()).cycle();
    let order = easy.zip(others).enumerate().map(|(at, it)| if at % 4 == 0 { it.1 } else { it.0 });
    let (boards, expected): (Vec<_>, Vec<_>) =
        order.take(803).map(|at| (boards[at], expected[at].clone())).unzip();
    assert!(solve_all(solver, &boards) == expected);
}

pub fn a_low_work_limit_gives_the_same_honest_answers_on_every_route(solver: Solver) {
    let cases = &cases()[..30];
    let mut undecided = 0;
    for work_limit in [0, 3, 9] {
        let best = Solver::new(Backend::best(), work_limit);
        let solver = Solver::new(solver.backend(), work_limit);
        for (Case { board, status, .. }, answer) in
            cases.iter().zip(solve_all(solver, &boards_of(cases)))
        {
            assert_eq!(answer, solve(best, board), "{board} within {work_limit}");
            let counted = count(solver, board, 3);
            assert_eq!(counted, count(best, board, 3), "{board} within {work_limit}");
            assert_eq!(answer == Answer::Undecided, !counted.exact && counted.found < 2, "{board}");
            if answer == Answer::Undecided {
                undecided += 1;
            } else {
                assert_right(board, &answer, *status);
            }
        }
    }
    assert!(undecided >= 5, "the limit was met only {undecided} times");
}

pub fn marks_agree_with_the_oracle(solver: Solver) {
    let cases = cases().iter().filter(|case| case.solutions < COUNT_LIMIT).take(60);
    let (mut all_marks, mut expected) = (Vec::new(), Vec::new());
    for (number, Case { board, .. }) in cases.enumerate() {
        let mut masks = *Marks::from(board).masks();
        for cell in (number % 9..81).step_by(13).filter(|&cell| board.digits()[cell] == 0) {
            masks[cell] &= !(1 << ((cell + number) % 9));
        }
        let marks = Marks::new(masks);
        let mut solutions = reference::solutions(board, COUNT_LIMIT as usize);
        solutions.retain(|grid| (0..81).all(|at| masks[at] >> (grid.digits()[at] - 1) & 1 == 1));
        solutions.sort();

        let mut listed = solver.solutions(&marks, COUNT_LIMIT as usize, &Unhurried).unwrap();
        listed.found.sort();
        assert_eq!((&listed.found, listed.complete), (&solutions, true), "{marks:?}");
        let first = solver.solutions(&marks, 1, &Unhurried).unwrap();
        assert_eq!(first.found.len(), solutions.len().min(1));
        assert_eq!(first.complete, solutions.is_empty());
        let counted = solver.count(&marks, COUNT_LIMIT, &Unhurried).unwrap();
        assert_eq!(counted, Count { found: solutions.len() as u64, exact: true }, "{marks:?}");

        let answer = solver.solve(&marks, &Unhurried).unwrap();
        match &answer {
            Answer::Unique(only) => assert_eq!(solutions, [*only]),
            Answer::Multiple([one, other]) => {
                assert!(one != other && solutions.contains(one) && solutions.contains(other));
            }
            none => assert!(solutions.is_empty() && *none != Answer::Undecided, "{marks:?}"),
        }
        all_marks.push(marks);
        expected.push(answer);
    }
    let mut answers = Vec::new();
    solver.solve_all(&all_marks, &mut answers, &Unhurried).unwrap();
    assert_eq!(answers, expected);
}
