//! A puzzle of any size and rules, as it was read.

use std::sync::Arc;

use super::{
    About, Alphabet, Board, Code, Digits, Grid, ReadError, Rulebook, Status, SudokuRef, Unapplied,
    Verdict, Warning,
};

/// A puzzle of any size and rules. A classic one goes to the same solver as a [`Board`] does.
///
/// It parses from what a board parses from, and from pencil marks, JSudoku killers and, with the
/// feature `serde`, the links of f-puzzles and SudokuMaker, and our own JSON. [`Terms`](crate::Terms) reads other sizes and
/// adds rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sudoku {
    content: Content,
    alphabet: Alphabet,
    /// Never empty.
    unapplied: Option<Arc<Unapplied>>,
    warnings: Vec<Warning>,
    about: Option<Arc<About>>,
}

/// A classic puzzle is kept apart so that it needs no allocation.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Content {
    Classic(Board),
    Other { rulebook: Arc<Rulebook>, clues: Vec<u8>, candidates: Option<Vec<Digits>> },
}

impl Sudoku {
    /// How many cells a row has.
    pub fn size(&self) -> usize {
        self.digits().len().isqrt()
    }

    /// The clues.
    pub fn grid(&self) -> Grid {
        self.grid_of(self.digits())
    }

    /// The board, if this is classic 9×9 with no further rule and no pencil marks.
    pub fn classic(&self) -> Option<&Board> {
        match &self.content {
            Content::Classic(board) => Some(board),
            Content::Other { .. } => None,
        }
    }

    /// What its written form held that was not applied, such as rules in words.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The title that its link gives it.
    pub fn title(&self) -> Option<&str> {
        self.about.as_ref()?.title.as_deref()
    }

    /// Its setter, as its link names them.
    pub fn author(&self) -> Option<&str> {
        self.about.as_ref()?.author.as_deref()
    }

    /// Its link's rules in words.
    pub fn ruleset(&self) -> Option<&str> {
        self.about.as_ref()?.ruleset.as_deref()
    }
}

#[doc(hidden)]
impl Sudoku {
    /// `clues` has a digit for each cell, or 0 for a blank. They may break the rules.
    pub fn new(
        rulebook: impl Into<Arc<Rulebook>>,
        clues: Vec<u8>,
        candidates: Option<Vec<Digits>>,
    ) -> Result<Self, ReadError> {
        let rulebook = rulebook.into();
        let shape = rulebook.shape();
        let (size, cells) = (shape.size(), shape.cell_count());
        let marks = candidates.as_deref();
        for (name, found) in
            [("board", clues.len()), ("candidates", marks.map_or(cells, <[_]>::len))]
        {
            if found != cells {
                let detail = format!("`{name}` has {found} cells, and {size}×{size} needs {cells}");
                return Err(ReadError::bad_rule(detail));
            }
        }
        let too_high = |&index: &usize| {
            usize::from(clues[index]) > size
                || marks.is_some_and(|marks| marks[index].0 >> size != 0)
        };
        if let Some(index) = (0..cells).find(too_high) {
            let detail = format!("{} has a digit above {size}", shape.cell(index));
            return Err(ReadError::bad_rule(detail));
        }
        let content = match clues[..].try_into() {
            Ok(digits) if rulebook.is_classic() && marks.is_none() => {
                Content::Classic(Board::from_valid_digits(digits))
            }
            _ => Content::Other { rulebook, clues, candidates },
        };
        Ok(Self { content, ..Self::default() })
    }

    /// Adds what its written form had besides: its symbols, and what was not applied.
    pub fn written_with(self, alphabet: Alphabet, unapplied: Option<Arc<Unapplied>>) -> Self {
        let warning = unapplied.as_ref().and_then(|it| it.warning(Status::Undecided));
        Self { alphabet, unapplied, warnings: warning.into_iter().collect(), ..self }
    }

    pub(crate) fn with_about(self, about: About) -> Self {
        Self { about: (about != About::default()).then(|| Arc::new(about)), ..self }
    }

    pub fn view(&self) -> SudokuRef<'_> {
        let alphabet = &self.alphabet;
        match &self.content {
            Content::Classic(board) => SudokuRef { alphabet, ..board.into() },
            Content::Other { rulebook, clues, candidates } => {
                SudokuRef { rulebook, clues, candidates: candidates.as_deref(), alphabet }
            }
        }
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        self.view().rulebook
    }

    /// The clues in reading order.
    pub fn digits(&self) -> &[u8] {
        self.view().clues
    }

    pub fn candidates(&self) -> Option<&[Digits]> {
        self.view().candidates
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn unapplied(&self) -> Option<&Arc<Unapplied>> {
        self.unapplied.as_ref()
    }

    /// The board, for work that has nothing to say of other sizes or rules.
    pub fn only_classic(&self) -> Result<Board, ReadError> {
        let detail = "this is for classic 9×9 boards, without further rules or pencil marks";
        self.classic().copied().ok_or_else(|| ReadError::new(Code::ClassicOnly, detail))
    }

    /// The board, if its 81 cells are all there is to the puzzle's verdict.
    pub(crate) fn bare_board(&self) -> Option<&Board> {
        self.classic().filter(|_| self.binding_rules().is_empty())
    }

    pub(crate) fn binding_rules(&self) -> &[String] {
        self.unapplied.as_ref().map_or(&[], |unapplied| unapplied.binding_rules())
    }

    /// The puzzle's rules with other clues and candidates. If they do not fit, nothing changes.
    pub fn with_cells(&self, clues: &[u8], candidates: Option<&[Digits]>) -> Self {
        match Self::new(self.rulebook().clone(), clues.into(), candidates.map(Vec::from)) {
            Ok(Self { content, .. }) => Self { content, ..self.clone() },
            Err(_) => self.clone(),
        }
    }

    /// Cells in this puzzle's symbols. They must be of its size.
    pub fn grid_of(&self, digits: &[u8]) -> Grid {
        Grid::new(digits, self.alphabet)
    }

    /// The verdict from what a solver found, unless a rule that was not applied withholds it.
    pub(crate) fn verdict<'a>(
        &self,
        status: Status,
        solutions: impl Iterator<Item = &'a [u8]>,
    ) -> Result<Verdict, ReadError> {
        let warnings = self.warnings_beside(status)?;
        Ok(Verdict { status, solutions: solutions.map(|it| self.grid_of(it)).collect(), warnings })
    }

    /// What to say beside `status`, or else why it can't be given as the puzzle's.
    pub(crate) fn warnings_beside(&self, status: Status) -> Result<Vec<Warning>, ReadError> {
        let Some(unapplied) = &self.unapplied else { return Ok(Vec::new()) };
        unapplied.refusal(status).map_or_else(|| Ok(Vec::from_iter(unapplied.warning(status))), Err)
    }
}

/// The classic board with no clues.
impl Default for Sudoku {
    fn default() -> Self {
        Board::EMPTY.into()
    }
}

impl From<Board> for Sudoku {
    fn from(board: Board) -> Self {
        let (content, alphabet) = (Content::Classic(board), Alphabet::FROM_ONE);
        Self { content, alphabet, unapplied: None, warnings: Vec::new(), about: None }
    }
}

impl From<&Board> for Sudoku {
    fn from(board: &Board) -> Self {
        Self::from(*board)
    }
}

impl From<&Sudoku> for Sudoku {
    fn from(puzzle: &Sudoku) -> Self {
        puzzle.clone()
    }
}
