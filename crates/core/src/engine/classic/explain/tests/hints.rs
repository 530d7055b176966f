//! Plays whole games by hints, and checks each step against the marks that a player has by then.

use super::*;
use crate::model::{CellDigit, Digits, Unit};

fn mistakes(board: &Board, givens: &Board, marks: Option<&Marks>, solution: &Board) -> Vec<Cell> {
    let marks = marks.map(|marks| marks.map(|mask| Digits(mask.into())));
    let marks = marks.as_ref().map(|marks| &marks[..]);
    crate::model::mistakes(board.digits(), givens.digits(), marks, &(*solution).into())
}

/// A candidate, as a cell's index and a digit.
type Mark = (usize, u8);

fn mark(&CellDigit { row, col, digit }: &CellDigit) -> Mark {
    (Cell { row, col }.index(), digit)
}

fn are_rivals(one: Mark, other: Mark) -> bool {
    let units = |mark: Mark| Cell::at(mark.0).units();
    let see = units(one).iter().any(|unit| units(other).contains(unit));
    one != other && (one.0 == other.0 || one.1 == other.1 && see)
}

/// Every candidate that the board's digits leave.
fn pencil_in(board: &Board) -> BTreeSet<Mark> {
    let digits: Vec<Mark> = board.digits().iter().copied().enumerate().collect();
    let blanks = digits.iter().filter(|(_, digit)| *digit == 0);
    let all = blanks.flat_map(|&(cell, _)| (1..=9).map(move |digit| (cell, digit)));
    let is_free =
        |&mark: &Mark| !digits.iter().any(|&placed| placed.1 == mark.1 && are_rivals(placed, mark));
    all.filter(is_free).collect()
}

/// The groups that must each hold one true mark: a cell's digits, and a digit's places in a unit.
fn needs(marks: &BTreeSet<Mark>) -> Vec<Vec<Mark>> {
    let cells = (0..81).map(|cell| (1..=9).map(|digit| (cell, digit)).collect::<Vec<_>>());
    let places = (0..27).flat_map(|unit| {
        (1..=9).map(move |digit| Unit::at(unit).cells().map(|cell| (cell.index(), digit)).to_vec())
    });
    let left = |need: Vec<Mark>| need.into_iter().filter(|mark| marks.contains(mark)).collect();
    cells.chain(places).map(left).filter(|need: &Vec<Mark>| !need.is_empty()).collect()
}

fn can_meet(needs: &[Vec<Mark>], chosen: &mut Vec<Mark>) -> bool {
    let is_free = |&&mark: &&Mark| !chosen.iter().any(|&other| are_rivals(mark, other));
    let unmet = needs.iter().filter(|need| !need.iter().any(|mark| chosen.contains(mark)));
    let choices = unmet.map(|need| need.iter().filter(is_free).copied().collect::<Vec<_>>());
    let Some(choices) = choices.min_by_key(Vec::len) else { return true };
    choices.into_iter().any(|mark| {
        chosen.push(mark);
        let is_met = can_meet(needs, chosen);
        chosen.pop();
        is_met
    })
}

/// The step must follow from the cells and units that lie within its own pattern.
fn check_step(step: &Step, marks: &BTreeSet<Mark>) {
    let all = needs(marks);
    for link in &step.links {
        let [from, to] = [&link.from, &link.to].map(|end| Vec::from_iter(end.iter().map(mark)));
        let ends = BTreeSet::from_iter(from.iter().chain(&to).copied());
        assert!(ends.is_subset(marks), "{step:?}");
        let is_strong = all.iter().any(|need| need.iter().eq(&ends));
        let is_weak = from.iter().all(|&one| to.iter().all(|&other| are_rivals(one, other)));
        assert!(if link.strong { is_strong } else { is_weak }, "{link:?} of {step:?}");
    }

    let linked = step.links.iter().flat_map(|link| &link.to).map(|end| mark(end).0);
    let cells = BTreeSet::from_iter(step.cells.iter().map(|cell| cell.index()).chain(linked));
    let placed = step.placements.first().map(mark);
    let is_own = |need: &Vec<Mark>| {
        need.iter().all(|mark| cells.contains(&mark.0) || Some(*mark) == placed)
            || placed.is_some_and(|placed| need.contains(&placed))
    };
    let mut own: Vec<_> = all.into_iter().filter(is_own).collect();
    match step.technique {
        Technique::TrialAndError => {}
        Technique::UniqueRectangle | Technique::UniqueLoop | Technique::BivalueUniversalGrave => {
            // Each cell has two digits that could be swapped, and the ways out that are named.
            for &cell in &cells {
                let in_cell = marks.range((cell, 1)..=(cell, 9));
                let name = |(_, digit): &Mark| format!("{digit} in {}", words::cell(cell));
                let unnamed = in_cell.filter(|mark| !step.explanation.contains(&name(mark)));
                assert_eq!(unnamed.count(), 2, "{step:?}");
            }
        }
        _ if placed.is_some() => {
            own.iter_mut().for_each(|need| need.retain(|&mark| Some(mark) != placed));
            assert!(!can_meet(&own, &mut Vec::new()), "{step:?}");
        }
        _ => {
            for removed in &step.eliminations {
                assert!(!can_meet(&own, &mut vec![mark(removed)]), "{removed:?} of {step:?}");
            }
        }
    }
}

/// Takes one hint, checks it, and makes its changes.
fn take_hint(board: &mut Board, given: Option<&Marks>, solution: &Board) -> Advice {
    let advice = hint(board, given, solution, &Unhurried).unwrap();
    let mut marks = pencil_in(board);
    marks.retain(|&(cell, digit)| given.is_none_or(|given| given[cell] >> (digit - 1) & 1 == 1));
    for step in &advice.steps {
        check_step(step, &marks);
        assert!(step.eliminations.iter().all(|removed| marks.remove(&mark(removed))), "{step:?}");
    }
    let placements: Vec<_> = advice.steps.iter().flat_map(|step| &step.placements).collect();
    assert_eq!(placements, [&advice.steps.last().unwrap().placements[0]]);
    let placed = mark(placements[0]);
    board.set(Cell::at(placed.0), placed.1);
    marks.retain(|&mark| !are_rivals(mark, placed));

    let mut expected = board.digits().map(|digit| (1_u16 << digit) >> 1);
    marks.iter().for_each(|&(cell, digit)| expected[cell] |= 1 << (digit - 1));
    assert_eq!(advice.marks, expected);
    assert_eq!(mistakes(board, &Board::EMPTY, Some(&advice.marks), solution), []);
    advice
}

/// Plays until only `blanks` are left, with the marks that each hint returns.
pub fn play(puzzle: &Board, blanks: usize) {
    let (mut board, solution) = (*puzzle, solution_of(puzzle));
    let mut marks = None;
    while board.clue_count() + blanks < 81 {
        marks = Some(take_hint(&mut board, marks.as_ref(), &solution).marks);
    }
}

#[test]
fn each_step_of_a_hint_follows_from_the_steps_that_are_kept() {
    for (_, _, board, _) in examples() {
        play(&board, 78_usize.saturating_sub(board.clue_count()));
    }
}

#[test]
fn steps_that_the_placement_does_not_need_are_left_out() {
    let mut board = Board::of(
        ".58.2.3616273514981.386.7258...126.331.6..8.2276.381.958127693473..8.216.621.3587",
    );
    let solution = solution_of(&board);
    let path = analyse(&board, &solution, true, &Unhurried).unwrap().steps;
    assert_eq!(path.iter().position(|step| !step.placements.is_empty()), Some(3));
    let steps = take_hint(&mut board, None, &solution).steps;
    assert_eq!(steps, [0, 2, 3].map(|place| path[place].clone()));
}

#[test]
fn marks_that_the_player_removed_are_not_removed_again() {
    let board = Board::of(
        "..87......136528..657894213.9...51..5.61.94.2...26..8.37...864..69...32......67..",
    );
    let solution = solution_of(&board);
    let steps = hint(&board, None, &solution, &Unhurried).unwrap().steps;
    assert_eq!(steps.len(), 2);
    let mut marks = [0x1FF; 81];
    steps[0]
        .eliminations
        .iter()
        .map(mark)
        .for_each(|(cell, digit)| marks[cell] ^= 1 << (digit - 1));
    assert_eq!(hint(&board, Some(&marks), &solution, &Unhurried).unwrap().steps, steps[1..]);
}

#[test]
fn wrong_digits_erased_clues_and_lost_marks_are_mistakes() {
    let givens = Board::of(NEEDS_GUESS);
    let solution = solution_of(&givens);
    let (mut board, mut marks) = (givens, [0x1FF; 81]);
    board.set(Cell::at(0), solution.digits()[1]);
    board.set(Cell::at(1), solution.digits()[1]);
    marks[1] = 0;
    marks[2] ^= 1 << (solution.digits()[2] - 1);
    marks[3] = 1 << (solution.digits()[3] - 1);
    board.set(Cell::at(8), 0);
    assert_eq!(mistakes(&board, &givens, Some(&marks), &solution), [0, 2, 8].map(Cell::at));
}
