//! A borrowed puzzle, and its checks against the rules.

use std::sync::Arc;

use super::{Alphabet, Board, Conflict, ConflictUnit, Digits, Rulebook, Status};

/// A puzzle as the engines take it: that of a [`Sudoku`](super::Sudoku), or one of many that share
/// their rules. The clues and the candidates must fit the rulebook's shape.
#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct SudokuRef<'a> {
    pub rulebook: &'a Arc<Rulebook>,
    pub clues: &'a [u8],
    /// The digits that each cell may hold, if the puzzle says.
    pub candidates: Option<&'a [Digits]>,
    pub alphabet: &'a Alphabet,
}

impl SudokuRef<'_> {
    /// The board, if this is classic 9×9 with no further rule and no pencil marks.
    pub fn classic(self) -> Option<Board> {
        let is_classic = self.rulebook.is_classic() && self.candidates.is_none();
        Some(Board::from_valid_digits(self.clues.try_into().ok().filter(|_| is_classic)?))
    }

    /// Whether `grid` is full, keeps the clues and candidates, and breaks no rule.
    pub fn is_solved_by(self, grid: &[u8]) -> bool {
        self.rulebook.solves(grid, self.clues, self.candidates)
    }

    /// The rules that the clues break, and then each clue that its cell's marks rule out.
    pub fn conflicts(self) -> Vec<Conflict> {
        if let Some(board) = self.classic() {
            return board.conflicts();
        }
        let mut conflicts = self.rulebook.conflicts(self.clues, self.alphabet);
        conflicts.extend(self.unmarked_clues().map(|index| {
            let cell = self.rulebook.shape().cell(index);
            let detail = Some(format!("{} is not among the marks at {cell}", self.clues[index]));
            let (unit, cells) = (ConflictUnit::Candidates, vec![cell]);
            Conflict { unit, index: index + 1, digit: None, cells, detail }
        }));
        conflicts
    }

    /// Whichever engine found no solution, the puzzle is `invalid` just if it has conflicts.
    #[inline]
    pub(crate) fn in_step_with_conflicts(self, status: Status) -> Status {
        match status {
            Status::Unsolvable | Status::Invalid if self.candidates.is_some() => {
                let is_legal =
                    self.rulebook.allows(self.clues) && self.unmarked_clues().next().is_none();
                if is_legal { Status::Unsolvable } else { Status::Invalid }
            }
            _ => status,
        }
    }

    fn unmarked_clues(self) -> impl Iterator<Item = usize> {
        let cells = self.clues.iter().zip(self.candidates.unwrap_or_default()).enumerate();
        cells.filter(|(_, (digit, marks))| **digit > 0 && !marks.contains(**digit)).map(|it| it.0)
    }
}

impl<'a> From<&'a Board> for SudokuRef<'a> {
    fn from(board: &'a Board) -> Self {
        let (rulebook, alphabet) = (Rulebook::classic(), &Alphabet::FROM_ONE);
        Self { rulebook, clues: board.digits(), candidates: None, alphabet }
    }
}
