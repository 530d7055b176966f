//! What is said beside a board, and the puzzle that the two make.

use std::sync::Arc;

#[cfg(feature = "serde")]
use serde_json::Value;

use super::cells::{Notation, run_of_cells};
use super::{AnyBoard, Described, Given, GivenRef, likely_sizes, marks};
use crate::model::{
    About, Alphabet, Code, Digits, Grid, ReadError, Rule, Rulebook, Shape, Sudoku, Unapplied,
    excerpt, labels_in,
};
use crate::read::Role;

/// How to read a board: its size, regions, pencil marks, further rules and symbols.
///
/// ```
/// use ninefold_core::{Rule, Terms};
///
/// let terms = Terms::new().size(4).rule(Rule::Diagonal { which: None });
/// let puzzle = terms.read("12.. .... .... ..1.")?;
/// assert_eq!((puzzle.size(), puzzle.grid().clue_count()), (4, 3));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terms {
    pub(super) size: Option<Size>,
    pub(super) box_size: Option<(usize, usize)>,
    pub(super) regions: Option<Given>,
    pub(super) candidates: Option<Given>,
    #[cfg(feature = "serde")]
    pub(super) unread_rules: Vec<super::rules::RuleList>,
    pub(super) rules: Vec<Rule>,
    pub(super) symbols: Option<String>,
    #[cfg(feature = "serde")]
    pub(super) cages: Option<Value>,
    /// Names in `variant` that are no rule of their own. The other terms may spell them out.
    #[cfg(feature = "serde")]
    pub(super) other_variants: Vec<String>,
    pub(super) unapplied: Unapplied,
}

/// The member `size`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Size {
    Fixed(usize),
    Auto,
}

impl Terms {
    /// The terms of classic 9×9. Any that are wrong show when a board is read.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many cells a row has: 4 to 25.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(Size::Fixed(size)), ..self }
    }

    /// Takes the size from each board.
    pub fn any_size(self) -> Self {
        Self { size: Some(Size::Auto), ..self }
    }

    /// The shape of a box, if it is not the most nearly square one that is no taller than wide.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { box_size: Some((rows, columns)), ..self }
    }

    /// Regions in place of boxes: a label for each cell, or `none` for a Latin square.
    pub fn regions(self, labels: impl Into<String>) -> Self {
        Self { regions: Some(Given::Text(labels.into())), ..self }
    }

    /// The digits that each cell may hold, as text in any form of pencil marks.
    pub fn candidates(self, marks: impl Into<String>) -> Self {
        Self { candidates: Some(Given::Text(marks.into())), ..self }
    }

    /// Adds a rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// The character of each digit, in order.
    pub fn symbols(self, symbols: impl Into<String>) -> Self {
        Self { symbols: Some(symbols.into()), ..self }
    }

    /// Whether to answer for a puzzle without the rules that it states and that can't be applied,
    /// such as a link's drawings. Otherwise, unless it is unique without them, it is
    /// [undecided](crate::Status::Undecided), with the warning `bad_rule`.
    pub fn ignore_unknown_rules(mut self, ignore: bool) -> Self {
        self.unapplied.is_ignored = ignore;
        self
    }

    /// The puzzle that `board` is on these terms. An empty text is a board with no clues.
    pub fn read(&self, board: &str) -> Result<Sudoku, ReadError> {
        self.read_source(Some(GivenRef::Text(board)).filter(|_| !board.is_empty()))
    }
}

#[doc(hidden)]
impl Terms {
    /// Whether they say nothing of a board.
    pub fn is_empty(&self) -> bool {
        *self == Self::new().ignore_unknown_rules(self.unapplied.is_ignored)
    }

    pub fn has_candidates(&self) -> bool {
        self.candidates.is_some()
    }

    pub fn has_regions(&self) -> bool {
        self.box_size.is_some() || self.regions.is_some()
    }

    /// How many rules a puzzle gets from them, which is what it costs to make one.
    #[cfg(feature = "serde")]
    pub fn rule_count(&self) -> usize {
        use super::rules::RuleList;

        let length = |list: &Value| list.as_array().map_or(0, Vec::len);
        let listed = self.unread_rules.iter().map(|list| match list {
            RuleList::Json(list) => length(list),
            RuleList::Cages(cages) => cages.len(),
        });
        self.rules.len() + listed.chain(self.cages.iter().map(length)).sum::<usize>()
    }

    /// Whether a status that was found on the `earlier` terms may not be given on these.
    pub fn binds_beyond(&self, earlier: &Self) -> bool {
        let applied = |terms: &Self| Self { unapplied: Unapplied::default(), ..terms.clone() };
        !self.unapplied.is_ignored
            && (applied(self) != applied(earlier)
                || self.unapplied.binding_rules() != earlier.unapplied.binding_rules())
    }

    /// Whether these terms could be a puzzle with no clues.
    pub fn can_replace_board(&self) -> bool {
        #[cfg(feature = "serde")]
        if !self.unread_rules.is_empty() || self.cages.is_some() {
            return true;
        }
        self.has_candidates() || self.regions.is_some()
    }

    pub fn stated_size(&self) -> Option<Size> {
        self.size
    }

    pub fn read_source(&self, board: Option<GivenRef<'_>>) -> Result<Sudoku, ReadError> {
        let Some(board) = board else { return self.apply(self.empty_board()?) };
        if let Some(board) = board.text().and_then(run_of_cells).filter(|_| self.is_empty()) {
            return Ok(board.into());
        }
        #[cfg(feature = "serde")]
        if let Some(puzzle) = self.read_object(board) {
            return puzzle;
        }
        self.apply(self.board(board, Role::Board)?)
    }

    /// What the board itself says, at the size that these terms allow.
    pub fn board(&self, board: GivenRef<'_>, role: Role) -> Result<AnyBoard, ReadError> {
        let size = match self.size {
            Some(Size::Auto) => return AnyBoard::read_any_size(board, self.alphabet()?, role),
            Some(Size::Fixed(size)) => size,
            None => 9,
        };
        let notation = self.notation(size);
        notation.and_then(|notation| AnyBoard::read(board, &notation, role)).map_err(|error| {
            let is_of_size = error.cause.may_be_of_size();
            match is_of_size.then(|| AnyBoard::at_other_size(board, size, role)).flatten() {
                Some((other, Err(mut error))) if error.cause == Code::WrongLength => {
                    error.detail += &format!("; for a {other}×{other} board, add size={other}");
                    error
                }
                Some((other, _)) => other_size(role, size, other),
                None => error,
            }
        })
    }

    pub fn notation(&self, size: usize) -> Result<Notation, ReadError> {
        Shape::without_regions(size)?;
        match self.alphabet()? {
            Some(symbols) if symbols.size() != size => {
                let count = symbols.size();
                let detail = format!("`symbols` has {count} characters, but `size` is {size}");
                Err(ReadError::new(Code::BadOption, detail))
            }
            symbols => Ok(Notation::new(size, symbols)),
        }
    }

    pub fn alphabet(&self) -> Result<Option<Alphabet>, ReadError> {
        let read = |symbols: &String| {
            Alphabet::new(symbols).ok_or_else(|| {
                let need = "4 to 25 different letters or digits";
                ReadError::new(
                    Code::BadOption,
                    format!("`symbols` is `{}`; it must be {need}", excerpt(symbols)),
                )
            })
        };
        self.symbols.as_ref().map(read).transpose()
    }

    /// What stands for a board that was left out.
    pub fn empty_board(&self) -> Result<AnyBoard, ReadError> {
        let size = match self.size {
            Some(Size::Fixed(size)) => Some(size),
            Some(Size::Auto) => self.size_without_board(),
            None => (!self.is_empty()).then_some(9),
        };
        let missing = "there is no board; send {\"board\": …} or the board alone";
        let notation =
            self.notation(size.ok_or_else(|| ReadError::new(Code::NoBoard, missing))?)?;
        Ok(AnyBoard::Cells(Grid::new(vec![0; notation.cell_count()], notation.alphabet())))
    }

    fn size_without_board(&self) -> Option<usize> {
        let fits = |&size: &usize| {
            let notation = Notation::new(size, self.alphabet().unwrap_or_default());
            self.shape(size).is_ok() && self.notation(size).is_ok() && self.marks(&notation).is_ok()
        };
        let terms = [&self.candidates, &self.regions].into_iter().flatten();
        terms.flat_map(|term| likely_sizes(term.view())).find(fits)
    }

    /// The puzzle that a board makes with these terms.
    pub fn apply(&self, board: AnyBoard) -> Result<Sudoku, ReadError> {
        let size = board.size();
        if let Some(Size::Fixed(stated)) = self.size.filter(|&it| it != Size::Fixed(size)) {
            return Err(other_size(Role::Puzzle, stated, size));
        }
        let mut alphabet = self.notation(size)?.alphabet();
        let (mut unapplied, mut own_shape) = (self.unapplied.clone(), None);
        let mut about = About::default();
        let mut rules = self.all_rules(size, &mut unapplied)?;
        let (mut clues, mut candidates) = match board {
            AnyBoard::Cells(grid) => {
                alphabet = *grid.alphabet();
                (grid.digits().to_vec(), None)
            }
            AnyBoard::Classic(board) => (board.digits().to_vec(), None),
            AnyBoard::Marks(marks) => (marks::clues_of(&marks).collect(), Some(marks)),
            AnyBoard::Described(described) => {
                let Described { shape, rules: own_rules, clues, candidates, .. } = *described;
                (own_shape, about) = (Some(shape), described.about);
                unapplied.add_all(described.unapplied);
                rules.extend(own_rules);
                (clues, candidates)
            }
        };
        if let Some(marks) = self.marks(&Notation::new(size, Some(alphabet)))? {
            let is_text = self.candidates.as_ref().is_some_and(|it| it.view().text().is_some());
            let gives_clues = is_text || clues.iter().all(|&clue| clue == 0);
            let known = candidates.get_or_insert_with(|| vec![Digits::all(size); marks.len()]);
            for ((clue, known), marks) in clues.iter_mut().zip(known).zip(marks) {
                // Programs leave a filled cell without marks.
                if *clue == 0 || !marks.is_empty() {
                    *known = *known & marks;
                }
                if *clue == 0 && gives_clues {
                    *clue = marks.single().unwrap_or(0);
                }
            }
        }
        let rulebook = Rulebook::new(self.shape_beside(own_shape, size)?, rules)?;
        let candidates = candidates.filter(|marks| say_more(marks, &clues, size));
        let puzzle = Sudoku::new(rulebook, clues, candidates)?.with_about(about);
        #[cfg(feature = "serde")]
        self.note_other_variants(&puzzle, &mut unapplied);
        Ok(puzzle.written_with(alphabet, (!unapplied.is_empty()).then(|| Arc::new(unapplied))))
    }

    /// The member `candidates`.
    pub fn marks(&self, notation: &Notation) -> Result<Option<Vec<Digits>>, ReadError> {
        self.candidates.as_ref().map(|marks| marks::read(marks.view(), notation)).transpose()
    }

    pub fn without_candidates(&self) -> Self {
        Self { candidates: None, ..self.clone() }
    }

    /// The shape, where the board may have come with one of its own.
    fn shape_beside(&self, own: Option<Shape>, size: usize) -> Result<Shape, ReadError> {
        let Some(own) = own else { return self.shape(size) };
        if !self.has_regions() {
            return Ok(own);
        }
        let stated = self.shape(size)?;
        let clash = "the puzzle has other regions of its own; leave out `box` and `regions`";
        match own == stated || own.is_usual() {
            true => Ok(stated),
            false => Err(ReadError::new(Code::BadRule, clash)),
        }
    }

    fn shape(&self, size: usize) -> Result<Shape, ReadError> {
        match (self.box_size, &self.regions) {
            (None, None) => Shape::new(size),
            (Some((rows, columns)), None) => Shape::with_boxes(size, rows, columns),
            (Some(_), Some(_)) => Err(ReadError::bad_rule("give `box` or `regions`, not both")),
            (None, Some(Given::Text(text))) if text == "none" => Shape::without_regions(size),
            (None, Some(Given::Text(text))) => {
                Shape::with_regions(size, &labels_in(text, size * size))
            }
            #[cfg(feature = "serde")]
            (None, Some(Given::Json(labels))) => Shape::from_json(size, None, Some(labels)),
        }
    }

    /// Those of `rules` first, so that an error or a conflict names each by its own place.
    #[cfg(feature = "serde")]
    fn all_rules(&self, size: usize, unapplied: &mut Unapplied) -> Result<Vec<Rule>, ReadError> {
        let mut rules = Vec::new();
        for list in &self.unread_rules {
            rules.extend(list.read(size)?);
        }
        rules.extend_from_slice(&self.rules);
        match self.cages.as_ref().map(|cages| super::cages::read(cages, size)) {
            Some(Ok(cages)) => rules.extend(cages),
            Some(Err(doubt)) => unapplied.add_rule(format!("cages: {doubt}")),
            None => {}
        }
        Ok(rules)
    }

    #[cfg(not(feature = "serde"))]
    fn all_rules(&self, _: usize, _: &mut Unapplied) -> Result<Vec<Rule>, ReadError> {
        Ok(self.rules.clone())
    }
}

/// Whether the marks rule out anything that the clues alone do not.
fn say_more(marks: &[Digits], clues: &[u8], size: usize) -> bool {
    marks.iter().zip(clues).any(|(&marks, &clue)| match clue {
        0 => marks != Digits::all(size),
        _ => !marks.contains(clue),
    })
}

fn other_size(role: Role, size: usize, other: usize) -> ReadError {
    let (found, needed) = (other * other, size * size);
    let detail = format!(
        "the {role} has {found} cells; it needs {needed}; for a {other}×{other} board, add size={other}"
    );
    ReadError::new(Code::WrongLength, detail)
}
