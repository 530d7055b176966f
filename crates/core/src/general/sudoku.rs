//! A puzzle of any kind, as it was read: the one place that chooses between the two engines.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::{Digits, Grid, Puzzle, Rulebook, Shape, Terms, Unapplied};
use crate::classic::Board;
use crate::classic::solver::Status;
use crate::text::{Alphabet, ReadError, Warning};

/// A puzzle of any size and rules. A classic one goes to the same solver as a [`Board`] does.
///
/// It parses from what a board parses from, and from pencil marks, JSudoku killers and, with the
/// feature `serde`, f-puzzles links and our own JSON. [`Terms`] reads other sizes and adds rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sudoku {
    form: Form,
    alphabet: Alphabet,
    /// Never empty.
    unapplied: Option<Arc<Unapplied>>,
    warnings: Vec<Warning>,
}

/// Which engine a puzzle is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Classic(Board),
    General(Puzzle),
}

impl Sudoku {
    #[doc(hidden)]
    pub fn new(puzzle: Puzzle, alphabet: Alphabet, unapplied: Option<Arc<Unapplied>>) -> Self {
        let is_classic = puzzle.rulebook().is_classic() && puzzle.candidates().is_none();
        let form = match puzzle.clues().try_into() {
            Ok(digits) if is_classic => Form::Classic(Board::from_valid_digits(digits)),
            _ => Form::General(puzzle),
        };
        let warning = unapplied.as_ref().and_then(|it| it.warning(Status::Undecided));
        Self { form, alphabet, unapplied, warnings: warning.into_iter().collect() }
    }

    #[doc(hidden)]
    pub fn form(&self) -> &Form {
        &self.form
    }

    #[doc(hidden)]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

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
        match &self.form {
            Form::Classic(board) => Some(board),
            Form::General(_) => None,
        }
    }

    /// For work that has nothing to say of other sizes or rules.
    #[doc(hidden)]
    pub fn only_classic(&self) -> Result<Board, ReadError> {
        let detail = "this is for classic 9×9 boards, without further rules or pencil marks";
        self.classic().copied().ok_or_else(|| ReadError::new("classic_only", detail))
    }

    /// What its written form held that was not applied, such as rules in words.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    #[doc(hidden)]
    pub fn unapplied(&self) -> Option<&Arc<Unapplied>> {
        self.unapplied.as_ref()
    }

    /// The board, if its 81 cells are all there is to the puzzle's verdict.
    #[doc(hidden)]
    pub fn bare_board(&self) -> Option<&Board> {
        self.classic().filter(|_| self.binding_rules().is_empty())
    }

    fn binding_rules(&self) -> &[String] {
        self.unapplied.as_ref().map_or(&[], |unapplied| unapplied.binding_rules())
    }

    /// The clues in reading order.
    #[doc(hidden)]
    pub fn digits(&self) -> &[u8] {
        match &self.form {
            Form::Classic(board) => board.digits(),
            Form::General(puzzle) => puzzle.clues(),
        }
    }

    #[doc(hidden)]
    pub fn candidates(&self) -> Option<&[Digits]> {
        match &self.form {
            Form::Classic(_) => None,
            Form::General(puzzle) => puzzle.candidates(),
        }
    }

    internal! {
        /// The same rules with other clues and candidates. Those that do not fit leave it as it is.
        fn with_cells(&self, clues: &[u8], candidates: Option<&[Digits]>) -> Self {
            let rulebook = self.puzzle().rulebook().clone();
            match Puzzle::new(rulebook, clues.into(), candidates.map(Vec::from)) {
                Ok(puzzle) => Self::new(puzzle, self.alphabet, self.unapplied.clone()),
                Err(_) => self.clone(),
            }
        }
    }

    internal! {
        /// Cells of this puzzle's size, in its symbols.
        fn grid_of(&self, digits: &[u8]) -> Grid {
            Grid::new(digits, self.alphabet)
        }
    }

    /// The puzzle in the second engine's form, even if it is classic.
    #[doc(hidden)]
    pub fn puzzle(&self) -> Cow<'_, Puzzle> {
        static CLASSIC: LazyLock<Arc<Rulebook>> =
            LazyLock::new(|| Arc::new(Shape::new(9).expect("9×9 has boxes").into()));
        match &self.form {
            Form::General(puzzle) => Cow::Borrowed(puzzle),
            Form::Classic(board) => Cow::Owned(
                Puzzle::new(CLASSIC.clone(), board.digits().into(), None).expect("a board is 9×9"),
            ),
        }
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
        Self {
            form: Form::Classic(board),
            alphabet: Alphabet::FROM_ONE,
            unapplied: None,
            warnings: Vec::new(),
        }
    }
}

impl From<&Board> for Sudoku {
    fn from(board: &Board) -> Self {
        Self::from(*board)
    }
}

impl From<Puzzle> for Sudoku {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Alphabet::FROM_ONE, None)
    }
}

impl FromStr for Sudoku {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Terms::new().read(text)
    }
}

/// A classic board as its 81 characters, and any other as the object that a request takes. Rules
/// that were not applied stay named, as `constraints`, so that it gets the same verdict again.
#[cfg(feature = "serde")]
impl serde::Serialize for Sudoku {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            puzzle: &'a Puzzle,
            constraints: &'a [String],
        }
        match (&self.form, self.binding_rules()) {
            (Form::Classic(board), []) => board.serialize(serializer),
            (Form::General(puzzle), []) => puzzle.serialize(serializer),
            (_, constraints) => Whole { puzzle: &self.puzzle(), constraints }.serialize(serializer),
        }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sudoku {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let source = crate::text::Source::Json(&value);
        Terms::new().read_source(Some(source)).map_err(serde::de::Error::custom)
    }
}
