//! The next digit from where a player is, with only the reasoning that it needs.

use super::ladder::Ladder;
use super::position::{Candidate, Position};
use super::reason::Grounds;
use super::sets::{CellSet, DigitSet};
use crate::model::{Board, Cell, CellDigit, Step, Tenths};
use crate::pace::{Cancelled, Pace};

/// Pencil marks: for each cell, bit `d - 1` is set if it may hold `d`.
pub type Marks = [u16; 81];

/// The way to the next digit.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The last places a digit. There are none for a board with no blanks.
    pub steps: Vec<Step>,
    /// The marks after the steps. A filled cell has its digit alone.
    pub marks: Marks,
}

/// The board and its marks must agree with the solution. A mark that a digit on the board rules
/// out counts as removed.
///
/// Uniqueness techniques look only at blank cells, so they never take a clue for a free choice.
pub fn hint(
    board: &Board,
    marks: Option<&Marks>,
    solution: &Board,
    pace: &dyn Pace,
) -> Result<Advice, Cancelled> {
    let mut position = Position::new(board);
    if let Some(marks) = marks {
        let all = position.among(CellSet::ALL, DigitSet::DIGITS);
        let removed: Vec<_> = all.filter(|one| !allows(marks[one.cell], one.digit)).collect();
        removed.into_iter().for_each(|candidate| position.eliminate(candidate));
    }

    let mut ladder = Ladder::starting_at(position.clone(), solution);
    let mut path = Vec::new();
    while let Some((step, grounds)) = ladder.climb(Tenths::MAX, pace)?.map(Step::explain) {
        let is_last = !step.placements.is_empty();
        path.push((step, grounds));
        if is_last {
            break;
        }
    }

    let steps = needed(path);
    for step in &steps {
        step.eliminations.iter().for_each(|mark| position.eliminate(candidate(mark)));
        step.placements.iter().for_each(|digit| position.place(candidate(digit)));
    }
    let marks = std::array::from_fn(|cell| match position.options(cell) {
        DigitSet::NONE => 1 << (solution.digits()[cell] - 1),
        options => options.iter().map(|digit| 1 << (digit - 1)).sum(),
    });
    Ok(Advice { steps, marks })
}

/// The last step, the steps that removed a candidate which it speaks of, and so on backwards.
fn needed(path: Vec<(Step, Grounds)>) -> Vec<Step> {
    let mut wanted = Grounds::default();
    let mut steps = Vec::new();
    for (step, grounds) in path.into_iter().rev() {
        if steps.is_empty() || step.eliminations.iter().any(|mark| wanted.has(candidate(mark))) {
            wanted = wanted | grounds;
            steps.push(step);
        }
    }
    steps.reverse();
    steps
}

fn allows(marks: u16, digit: usize) -> bool {
    marks >> (digit - 1) & 1 == 1
}

fn candidate(&CellDigit { row, col, digit }: &CellDigit) -> Candidate {
    Candidate { cell: Cell { row, col }.index(), digit: digit.into() }
}
