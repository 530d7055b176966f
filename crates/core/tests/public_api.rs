//! The crate as its users have it: no value that they can build makes it panic or mislead.

use ninefold_core::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn puzzle() -> Board {
    PUZZLE.parse().unwrap()
}

#[test]
fn a_board_holds_only_digits() {
    for (place, value) in (0..81).flat_map(|place| [9, 10, 128, 255].map(|value| (place, value))) {
        let mut digits = [0; 81];
        digits[place] = value;
        assert_eq!(Board::from_digits(digits).is_ok(), value == 9);
    }
    assert_eq!(puzzle().with_digit(1, 1, 10).unwrap_err().code, "bad_character");
}

#[test]
fn a_place_off_the_board_is_an_error() {
    let mut game = Game::new(puzzle());
    for (row, col) in [(0, 1), (1, 0), (1, 10), (10, 1), (255, 255)] {
        assert_eq!(puzzle().digit(row, col), None);
        assert!(puzzle().with_digit(row, col, 1).is_err());
        assert!(game.play(row, col, 1).is_err() && game.mark(row, col, &[1]).is_err());
        let rule = Rule::Odd { cells: vec![Cell { row, col }] };
        assert_eq!(Terms::new().rule(rule).read("").unwrap_err().code, "bad_rule");
    }
    for digit in [10, 33, 255] {
        assert!(game.play(1, 3, digit).is_err() && game.mark(1, 3, &[1, digit]).is_err());
    }
    assert_eq!(game, Game::new(puzzle()));
}

#[test]
fn extreme_numbers_are_refused_or_obeyed() {
    for size in [0, 1, 3, 26, 1 << 16, usize::MAX] {
        assert!(Terms::new().size(size).read("").is_err());
        assert!(Terms::new().size(size).read(PUZZLE).is_err());
        assert!(Terms::new().boxes(size, usize::MAX).read(PUZZLE).is_err());
        assert!(generate(&GenerateRequest::new().size(size)).is_err());
    }
    assert!(generate(&GenerateRequest::new().count(u64::MAX)).is_err());
    assert_eq!(generate(&GenerateRequest::new().count(0)).unwrap().puzzles, []);
    assert_eq!(generate(&GenerateRequest::new().seed(u64::MAX)).unwrap().puzzles.len(), 1);

    let small = Terms::new().size(4).read("").unwrap();
    for puzzle in [&small, &Board::EMPTY.into()] {
        for limit in 0..4 {
            let count = count(puzzle, limit);
            assert_eq!((count.found, count.exact), (limit, false));
        }
        assert_eq!(Solver::new().work_limit(0).solve(puzzle).status, Status::Undecided);
    }
    assert_eq!(Solver::new().work_limit(u64::MAX).count(&small, u64::MAX).found, 288);
    assert_eq!(repair(&small).unwrap_err().code, "classic_only");
}

#[test]
fn any_game_gets_a_sound_hint() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let killer = GenerateRequest::new().size(6).variant(Variant::Killer).seed(1);
    let killer = generate(&killer).unwrap().puzzles.remove(0).puzzle;
    for puzzle in [puzzle().into(), killer] {
        let (size, solution) = (puzzle.size() as u8, solve(&puzzle).solution.unwrap());
        let right = |row: u8, col: u8| solution.digits()[usize::from((row - 1) * size + col - 1)];
        for _ in 0..100 {
            let mut game = Game::new(&puzzle);
            for _ in 0..random.random_range(0..6) {
                let [row, col, digit] = [(); 3].map(|()| random.random_range(1..=size));
                match random.random_range(0..8) {
                    0 => game.play(row, col, digit - 1),
                    1 => game.mark(row, col, &[]),
                    2..5 => game.play(row, col, right(row, col)),
                    _ => game.mark(row, col, &[digit, right(row, col)]),
                }
                .unwrap();
            }
            let advice = hint(&game);
            assert_ne!(advice.mistakes.is_some(), advice.steps.is_some());
            for placed in advice.steps.iter().flatten().flat_map(|step| &step.placements) {
                assert_eq!(placed.digit, right(placed.row, placed.col));
            }
            assert!(validate(&game).valid || advice.mistakes.is_some());
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_board_is_read_back_from_json_and_a_bad_one_is_not() {
    let text = serde_json::to_string(&puzzle()).unwrap();
    assert_eq!(serde_json::from_str::<Board>(&text).unwrap(), puzzle());
    assert!(serde_json::from_value::<Board>(vec![10; 81].into()).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn a_verdict_that_needs_a_missing_rule_is_withheld() {
    use ninefold_core::{Status, Terms, count, repair, solve};

    let text = format!(r#"{{"board": "{}", "variant": "thermo"}}"#, ".".repeat(81));
    let puzzle = Terms::new().read(&text).unwrap();
    let answer = solve(&puzzle);
    assert_eq!((answer.status, answer.solution), (Status::Undecided, None));
    assert_eq!(answer.warnings[0].code, "bad_rule");
    assert_eq!((count(&puzzle, 5).found, count(&puzzle, 5).exact), (0, false));
    assert_eq!(repair(&puzzle).unwrap_err().code, "bad_rule");

    let ignoring = Terms::new().ignore_unknown_rules(true).read(&text).unwrap();
    assert_eq!(solve(ignoring).status, Status::Multiple);
}

#[test]
fn only_a_draft_gets_steps_without_a_unique_solution() {
    let (solver, open) = (Solver::new(), Terms::new().size(4).read("1234341.2.......").unwrap());
    assert_eq!(solver.hint(open.clone()).steps, None);
    assert_eq!(solver.explain(open.clone()).steps, None);

    let (hint, way) = (solver.hint_draft(open.clone()), solver.explain_draft(open));
    assert_eq!((hint.status, way.status), (Status::Multiple, Status::Multiple));
    for steps in [hint.steps, way.steps] {
        let placed = &steps.unwrap()[0].placements[0];
        assert_eq!((placed.row, placed.col, placed.digit), (2, 4, 2));
    }
}
