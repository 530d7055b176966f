use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::budget::with_digit;
use super::*;
use crate::engine::classic::solver::reference;
use crate::pace::Unhurried;
use crate::shared_sets;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Checks what holds for every answer, against plain backtracking.
fn checked_repair(board: &Board) -> Repairs {
    let found = repair(board, &Board::EMPTY, Solver::default(), &Unhurried).unwrap();
    assert!(found.repairs.len() <= MOST_REPAIRS);
    assert!(found.repairs.is_sorted_by_key(|repair| repair.changes.len()));
    assert_eq!(found.detail.is_some(), found.stopped_early || found.repairs.is_empty());
    for (index, repair) in found.repairs.iter().enumerate() {
        let mut repaired = *board;
        for &Change { row, col, from, to } in &repair.changes {
            assert!(from == board.get(Cell { row, col }) && from != to);
            assert_eq!(from == 0, found.status == Status::Multiple);
            repaired.set(Cell { row, col }, to);
        }
        assert_eq!(repaired, repair.board);
        assert!(!found.repairs[..index].contains(repair));
        let status = [Status::Unsolvable, Status::Unique, Status::Multiple];
        assert_eq!(repair.status, status[reference::solutions(&repaired, 2).len()]);
    }
    found
}

fn changed(board: &str, changes: &[(u8, u8, u8)]) -> Board {
    let change = |board, &(row, col, digit)| with_digit(board, Cell { row, col }, digit);
    changes.iter().fold(Board::of(board), change)
}

fn boards(found: &Repairs) -> Vec<Board> {
    found.repairs.iter().map(|repair| repair.board).collect()
}

fn repair_game(board: &Board, givens: &Board) -> Repairs {
    repair(board, givens, Solver::default(), &Unhurried).unwrap()
}

#[test]
fn a_game_has_its_wrong_digits_corrected_or_removed_however_many() {
    let givens = Board::of(PUZZLE);
    let entries = |[a, b, c, d]: [u8; 4]| {
        changed(PUZZLE, &[(1, 3, a), (1, 4, b), (2, 2, c), (9, 1, d), (5, 5, 5)])
    };
    let found = repair_game(&entries([1, 2, 2, 1]), &givens);
    assert_eq!(boards(&found), [entries([4, 6, 7, 3]), entries([0; 4])]);
    assert_eq!(boards(&repair_game(&changed(PUZZLE, &[(1, 1, 1)]), &givens)), [givens]);
    assert_eq!(repair_game(&entries([4, 6, 7, 3]), &givens).repairs, []);
}

#[test]
fn no_repair_touches_a_given() {
    let board = changed(PUZZLE, &[(1, 3, 5)]);
    let givens = changed(&".".repeat(81), &[(1, 3, 5)]);
    let found = repair_game(&board, &givens);
    assert!(!found.repairs.is_empty());
    assert!(boards(&found).iter().all(|board| board.get(Cell { row: 1, col: 3 }) == 5));

    let found = repair_game(&board, &board);
    assert_eq!((found.status, found.repairs.len()), (Status::Invalid, 0));
    assert!(found.detail.unwrap().contains("the givens have no solution"));
}

#[test]
fn lists_every_single_change_that_gives_one_solution() {
    let cases = [
        ((1, 1, 3), Status::Invalid),
        ((1, 1, 1), Status::Unsolvable),
        ((4, 3, 2), Status::Unsolvable),
    ];
    for (change, status) in cases {
        let board = changed(PUZZLE, &[change]);
        let clues = Cell::all().filter(|&cell| board.get(cell) != 0);
        let tries = clues.flat_map(|cell| (0..=9).map(move |digit| with_digit(board, cell, digit)));
        let mut expected: Vec<_> =
            tries.filter(|board| reference::solutions(board, 2).len() == 1).collect();
        let found = checked_repair(&board);
        let mut listed = boards(&found);
        listed.sort();
        expected.sort();
        assert!(listed.contains(&Board::of(PUZZLE)));
        assert_eq!((found.status, listed, found.stopped_early), (status, expected, false));
    }
}

#[test]
fn corrects_three_clues_and_says_so_when_more_are_wrong() {
    let wrong = [(1, 1, 7), (5, 4, 4), (9, 9, 8), (3, 2, 6)];
    let found = checked_repair(&changed(PUZZLE, &wrong[..3]));
    assert!(boards(&found).contains(&Board::of(PUZZLE)));
    assert!(found.repairs.iter().all(|repair| repair.changes.len() == 3));

    for board in [changed(PUZZLE, &wrong), Board::of(&"1".repeat(81))] {
        let found = checked_repair(&board);
        assert!(found.repairs.is_empty() && !found.stopped_early);
        assert_eq!(found.detail.unwrap(), "no change to 3 clues or fewer gives a solution");
    }
}

#[test]
fn settles_for_several_solutions_when_nothing_gives_one() {
    let found = checked_repair(&changed(&".".repeat(81), &[(1, 1, 1), (1, 2, 1)]));
    let summary: Vec<_> = found.repairs.iter().map(|it| (it.changes.len(), it.status)).collect();
    assert_eq!(summary, [(1, Status::Multiple); 2]);
}

#[test]
fn adds_a_clue_to_a_board_with_two_solutions() {
    let found = checked_repair(&Board::of(
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
    ));
    // Either digit in any of the six blanks.
    assert_eq!((found.status, found.repairs.len()), (Status::Multiple, 12));
    assert!(found.repairs.iter().all(|it| it.changes.len() == 1 && it.status == Status::Unique));
}

#[test]
fn a_unique_board_needs_no_repair_and_an_undecided_one_gets_none() {
    let found = checked_repair(&Board::of(PUZZLE));
    assert_eq!(
        (found.status, found.repairs.len(), found.stopped_early),
        (Status::Unique, 0, false)
    );
    let hurried = Solver::new(Solver::default().backend(), 0);
    let found = repair(&Board::EMPTY, &Board::EMPTY, hurried, &Unhurried).unwrap();
    assert_eq!(
        (found.status, found.repairs.len(), found.stopped_early),
        (Status::Undecided, 0, true)
    );
}

#[test]
#[ignore = "reads ../shared"]
fn finds_the_original_after_one_mistyped_clue() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let puzzles = shared_sets::boards_of("challenge_50k.csv");
    let mut restored = 0;
    for puzzle in puzzles.iter().step_by(50).take(1000) {
        let mistype = || {
            let clue = Cell::all().filter(|&cell| puzzle.get(cell) != 0).choose(&mut random)?;
            Some(with_digit(*puzzle, clue, random.random_range(1..=9)))
        };
        let board =
            std::iter::from_fn(mistype).find(|board| reference::solutions(board, 1).is_empty());
        restored += usize::from(boards(&checked_repair(&board.unwrap())).contains(puzzle));
    }
    println!("the original is among the repairs for {restored} of 1000");
    assert!(restored >= 990);
}

#[test]
#[ignore = "reads ../shared"]
fn gives_boards_with_many_solutions_just_one() {
    let several = shared_sets::boards_of("multiple.txt").into_iter().step_by(100);
    for board in several.chain([Board::EMPTY]) {
        let found = checked_repair(&board);
        assert!(found.repairs[0].changes.len() <= 2 || found.stopped_early, "{board}");
        assert!(found.repairs.iter().all(|repair| repair.status == Status::Unique), "{board}");
    }
}

#[test]
#[ignore = "slow"]
fn says_so_when_it_runs_out_of_work() {
    let slow = Board::of(
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    );
    let found = repair(&slow, &Board::EMPTY, Solver::default(), &Unhurried).unwrap();
    assert!(found.stopped_early && found.detail.unwrap().contains("work limit"));
    assert_eq!(found.repairs[0].changes.len(), 1);
}
