//! A puzzle in play.

use super::{Cell, Code, Digits, Grid, ReadError, Sudoku};

/// A puzzle with a player's digits and pencil marks, either of which may be wrong.
///
/// A function that takes a game also takes a bare [`Board`](crate::Board) or [`Sudoku`].
///
/// ```
/// use ninefold_core::{Cell, Game, hint};
///
/// # let puzzle: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut game = Game::new(puzzle);
/// game.play(1, 3, 2)?;
/// assert_eq!(hint(&game).mistakes, Some(vec![Cell { row: 1, col: 3 }]));
///
/// game.play(1, 3, 0)?;
/// game.mark(1, 3, &[1, 4])?;
/// assert!(hint(&game).steps.is_some());
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    /// The digits so far, of the size and rules of `givens`.
    #[doc(hidden)]
    pub board: Sudoku,
    /// The puzzle that the player began from. None for a bare board.
    #[doc(hidden)]
    pub givens: Option<Sudoku>,
    /// For each cell, the digits that the player has left there.
    pub(crate) candidates: Option<Vec<Digits>>,
}

impl Game {
    /// The start of a game, whose clues are the digits of `puzzle`.
    pub fn new(puzzle: impl Into<Sudoku>) -> Self {
        let givens = puzzle.into();
        Self {
            board: givens.with_cells(givens.digits(), None),
            givens: Some(givens),
            candidates: None,
        }
    }

    /// The clues, and the digits that have been played.
    pub fn grid(&self) -> Grid {
        self.board.grid()
    }

    /// Puts `digit`, or 0 for a blank, at `row` and `col`, which count from 1.
    pub fn play(&mut self, row: u8, col: u8, digit: u8) -> Result<(), ReadError> {
        let (index, mut digits) = (self.index(row, col)?, self.board.digits().to_vec());
        digits[index] = if digit == 0 { 0 } else { self.checked(digit)? };
        self.start();
        self.board = self.board.with_cells(&digits, None);
        Ok(())
    }

    /// Sets the pencil marks of a cell. Until then it may hold any digit.
    pub fn mark(&mut self, row: u8, col: u8, digits: &[u8]) -> Result<(), ReadError> {
        let (index, size) = (self.index(row, col)?, self.board.size());
        let add = |marks, &digit| Ok::<_, ReadError>(marks | Digits::only(self.checked(digit)?));
        let marks = digits.iter().try_fold(Digits::NONE, add)?;
        self.start();
        self.candidates.get_or_insert_with(|| vec![Digits::all(size); size * size])[index] = marks;
        Ok(())
    }

    /// The puzzle that is being played.
    pub(crate) fn puzzle(&self) -> &Sudoku {
        self.givens.as_ref().unwrap_or(&self.board)
    }

    /// The player's marks, where a filled cell has its digit alone.
    pub(crate) fn marks(&self) -> Option<Vec<Digits>> {
        let cells = self.board.digits().iter().zip(self.candidates.as_ref()?);
        let marks = |(&digit, &marks)| if digit == 0 { marks } else { Digits::only(digit) };
        Some(cells.map(marks).collect())
    }

    /// A bare board's digits become clues at the first move.
    fn start(&mut self) {
        if self.givens.is_none() {
            *self = Self::new(&self.board);
        }
    }

    fn index(&self, row: u8, col: u8) -> Result<usize, ReadError> {
        let size = self.board.size();
        match [row, col].map(|line| usize::from(line).checked_sub(1).filter(|&line| line < size)) {
            [Some(row), Some(col)] => Ok(row * size + col),
            _ => Err(ReadError::new(
                Code::BadCell,
                format!("{} is off the board", Cell { row, col }),
            )),
        }
    }

    fn checked(&self, digit: u8) -> Result<u8, ReadError> {
        let size = self.board.size();
        match (1..=size).contains(&digit.into()) {
            true => Ok(digit),
            false => Err(ReadError::new(
                Code::BadCharacter,
                format!("{digit} is no digit from 1 to {size}"),
            )),
        }
    }
}

impl<Puzzle: Into<Sudoku>> From<Puzzle> for Game {
    fn from(puzzle: Puzzle) -> Self {
        Self { board: puzzle.into(), givens: None, candidates: None }
    }
}

impl From<&Game> for Game {
    fn from(game: &Game) -> Self {
        game.clone()
    }
}

/// The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
pub fn mistakes(
    board: &[u8],
    givens: &[u8],
    marks: Option<&[Digits]>,
    solution: &Grid,
) -> Vec<Cell> {
    let is_wrong = |&(cell, &right): &(usize, &u8)| match board.get(cell).copied().unwrap_or(0) {
        0 => {
            let is_lost = |marks: &Digits| !marks.contains(right);
            givens[cell] != 0 || marks.and_then(|marks| marks.get(cell)).is_some_and(is_lost)
        }
        digit => digit != right,
    };
    let wrong = solution.digits().iter().enumerate().filter(is_wrong);
    wrong.map(|(index, _)| solution.cell(index)).collect()
}
