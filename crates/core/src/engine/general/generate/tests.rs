use super::*;
use crate::model::Named;
use crate::pace::Unhurried;

fn any(order: &Order, index: u64) -> NewSudoku {
    order.puzzle(index, &mut |_, _| Ok(Fit::Right), &Unhurried).unwrap().expect("a puzzle")
}

fn clue_count(puzzle: &Sudoku) -> usize {
    puzzle.digits().iter().filter(|&&clue| clue != 0).count()
}

fn check_every_variant_at(size: usize) {
    for variant in Variant::ALL.iter().copied().map(Some).chain([None]) {
        let Ok(order) = Order::new(7, size, variant, Symmetry::None) else { continue };
        let NewSudoku { puzzle, solution } = any(&order, 0);
        assert!(puzzle.view().is_solved_by(&solution), "{size} {variant:?}");
        assert!(clue_count(&puzzle) < size * size / 2, "{size} {variant:?}");
        assert_eq!(
            puzzle.rulebook().shape().box_size().is_none(),
            variant == Some(Variant::Jigsaw)
        );
        let mut solver = Solver::new(puzzle.rulebook().clone(), DEFAULT_WORK_LIMIT);
        assert_eq!(solver.solve(puzzle.digits(), None, &Unhurried), Ok(Status::Unique));
        if variant == Some(Variant::Killer) {
            let caged: usize =
                puzzle.rulebook().rules().iter().map(|cage| cage.cells().len()).sum();
            assert_eq!(caged, size * size);
        }
    }
}

#[test]
fn small_puzzles_of_every_variant_are_unique() {
    [4, 6, 8, 9].into_iter().for_each(check_every_variant_at);
}

#[test]
#[ignore = "slow without optimisation"]
fn large_puzzles_of_every_variant_are_unique() {
    [12, 16].into_iter().for_each(check_every_variant_at);
}

#[test]
fn a_puzzle_depends_on_its_seed_and_index() {
    let order = |seed| Order::new(seed, 6, Some(Variant::Jigsaw), Symmetry::None).unwrap();
    assert_eq!(any(&order(1), 5), any(&order(1), 5));
    assert_ne!(
        any(&order(1), 5).puzzle.rulebook().shape(),
        any(&order(1), 6).puzzle.rulebook().shape()
    );
    assert_ne!(any(&order(1), 5).solution, any(&order(2), 5).solution);
}

#[test]
fn clues_keep_their_symmetry() {
    for symmetry in [Symmetry::Rotational, Symmetry::Mirror] {
        let puzzle = any(&Order::new(3, 6, None, symmetry).unwrap(), 0).puzzle;
        let is_clue = |row: usize, col: usize| puzzle.digits()[6 * row + col] != 0;
        for (row, col) in (0..36).map(|cell| (cell / 6, cell % 6)) {
            let twin_row = if symmetry == Symmetry::Mirror { row } else { 5 - row };
            assert_eq!(is_clue(row, col), is_clue(twin_row, 5 - col));
        }
    }
}

#[test]
fn a_draft_that_is_too_hard_gets_just_enough_clues_back() {
    let order = Order::new(3, 6, None, Symmetry::None).unwrap();
    let accept = &mut |puzzle: &Sudoku, _: &[u8]| {
        Ok(if clue_count(puzzle) < 20 { Fit::TooHard } else { Fit::Right })
    };
    assert_eq!(clue_count(&order.puzzle(0, accept, &Unhurried).unwrap().unwrap().puzzle), 20);
}

#[test]
fn an_order_that_cannot_be_met_ends() {
    let order = Order::new(3, 4, None, Symmetry::None).unwrap();
    assert_eq!(order.puzzle(0, &mut |_, _| Ok(Fit::TooEasy), &Unhurried), Ok(None));
}

#[test]
fn kinds_that_do_not_exist_are_refused() {
    let refusal =
        |size, variant| Order::new(0, size, variant, Symmetry::None).unwrap_err().to_string();
    assert_eq!(refusal(5, None), "puzzles are made at sizes 4, 6, 8, 9, 12 and 16, not 5");
    assert_eq!(refusal(6, Some(Variant::Windoku)), "`windoku` needs a size of 4, 9, 16 or 25");
    assert_eq!(refusal(4, Some(Variant::AntiKing)), "no 4×4 grid obeys `anti_king`");
}

#[test]
fn one_seed_gives_unrelated_grids_for_each_order() {
    let order = |variant, symmetry| Order::new(7, 6, variant, symmetry).unwrap();
    let killer = || order(Some(Variant::Killer), Symmetry::None);
    let mut orders: Vec<_> = Level::ALL.iter().map(|&it| killer().for_level(Some(it))).collect();
    orders.extend([killer(), order(None, Symmetry::None), order(None, Symmetry::Mirror)]);
    let grids: std::collections::HashSet<_> = orders.iter().map(|it| any(it, 0).solution).collect();
    assert_eq!(grids.len(), orders.len());
}
