//! Makes a row's puzzle of its board and its terms: those of the whole file, and its record's own.

use std::sync::Arc;

use ninefold_core::unstable::{AnyBoard, Code, GivenRef, Notation, Role, Size, Unapplied};
use ninefold_core::{ReadError, Status, Terms};

use super::value::Found;
use super::{BoardResult, Sink, Value, read_stated};
use crate::puzzle::Setup;
use crate::rows::{FieldName, Written};

/// Reading a rule takes about as long as this many bytes of a table.
const WORK_PER_RULE: usize = 96;

/// The terms of the last record. Most records repeat them.
#[derive(Default)]
pub struct RowTerms {
    /// Its fields about rules, by name.
    stated: Vec<(String, String)>,
    /// What they make with the file's terms, or why they make none.
    pub terms: Terms,
    error: Option<ReadError>,
    notation: Option<Notation>,
    /// What those made of the last board that was nothing but cells.
    shared: Option<(Arc<Setup>, Option<Arc<Unapplied>>)>,
    /// Whether a classic board is known to stay one.
    is_classic: bool,
    /// False before the first record, and once the file has named another rule.
    pub is_current: bool,
}

/// Refuses terms that no board could meet, so that they do not spoil every row.
pub fn check(file: &Terms) -> Result<(), ReadError> {
    let check = |size| file.clone().size(size).read_source(None).map(drop);
    match file.stated_size() {
        _ if file.is_empty() => Ok(()),
        Some(Size::Fixed(size)) => check(size),
        _ => check(9).or_else(|error| Notation::SIZES.flat_map(check).next().ok_or(error)),
    }
}

/// What `size` or `symbols` says that the boards are.
pub fn notation_of(terms: &Terms) -> Option<Notation> {
    let symbols = terms.alphabet().unwrap_or_default();
    match terms.stated_size() {
        Some(Size::Fixed(size)) => Some(Notation::new(size, symbols)),
        _ => symbols.map(|symbols| Notation::new(symbols.size(), Some(symbols))),
    }
}

impl RowTerms {
    #[inline]
    fn are<'a>(&self, stated: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        let mut known = self.stated.iter();
        let is_next = |(name, value)| known.next().is_some_and(|it| it.0 == name && it.1 == value);
        self.is_current && { stated }.all(is_next) && known.next().is_none()
    }
}

impl Sink {
    /// Takes the fields about rules of the record whose row comes next.
    pub fn restate<'a>(&mut self, stated: impl Iterator<Item = (&'a str, &'a str)> + Clone) {
        if self.terms.are(stated.clone()) {
            return;
        }
        let stated: Vec<_> = stated.map(|(name, value)| (name.into(), value.into())).collect();
        let read = read_stated(&self.options.asked.terms, &stated, &self.detected);
        let (error, terms) = (read.as_ref().err().cloned(), read.unwrap_or_default());
        let (notation, is_classic) = (notation_of(&terms), error.is_none() && terms.is_empty());
        self.spend(terms.rule_count() * WORK_PER_RULE);
        self.terms =
            RowTerms { stated, terms, error, notation, shared: None, is_classic, is_current: true };
    }

    /// Whether a classic board beside these fields is known to need nothing more.
    #[inline]
    pub fn is_classic_with<'a>(&self, stated: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        self.terms.is_classic && self.terms.are(stated)
    }

    /// Reads a value at its record's own size, and in its symbols.
    pub fn read(&self, value: &Value, role: Role) -> Found {
        let notation = self.terms.notation.unwrap_or(self.notation);
        let found = value.read(&notation, role);
        let (size, plain) = (notation.size(), Notation::new(notation.size(), None));
        // A board that has none of the symbols is in digits, and they are only for showing it.
        let is_symbol = |symbol| notation.alphabet().digit(symbol, size).is_some();
        let is_plain = found.board.is_err() && notation != plain && !value.text.contains(is_symbol);
        if is_plain { value.read(&plain, role) } else { found }
    }

    /// A board that the record's terms stand in for, or that has another size than the file.
    pub(super) fn reread(&mut self, mut error: ReadError, text: &str) -> BoardResult {
        let RowTerms { stated, terms, notation, .. } = &self.terms;
        let is_any_size = terms.stated_size() == Some(Size::Auto);
        let has_own = is_any_size || stated.iter().any(|(_, value)| !value.is_empty());
        if error.cause == Code::MissingPuzzle && has_own && terms.can_replace_board() {
            return terms.empty_board();
        }
        let is_long = text.len() >= Notation::SIZES.start().pow(2);
        if !error.cause.may_be_of_size() || !is_long || self.is_trial && !is_any_size {
            return Err(error);
        }
        let json = text.starts_with('[').then(|| serde_json::from_str(text).ok()).flatten();
        let source = json.as_ref().map_or(GivenRef::Text(text), GivenRef::Json);
        let usual = notation.unwrap_or(self.notation).size();
        let Some((size, board)) = AnyBoard::at_other_size(source, usual, Role::Puzzle) else {
            return Err(error);
        };
        if board.is_ok() {
            error.detail +=
                &format!("; if it is {size}×{size}, add size=auto for a file of several sizes");
        }
        if is_any_size { board } else { Err(error) }
    }

    /// Makes `board`, on the last record's terms, the last row's puzzle.
    pub(super) fn place(&mut self, board: AnyBoard) {
        let (mut terms, clues) = (std::mem::take(&mut self.terms), board.clues());
        if let Err(error) = self.place_on(&mut terms, board) {
            self.rows.replace_puzzle(Err(error), None);
            if !self.options.asked.keep_input {
                self.rows.set_written(Written::Puzzle, &clues.to_string());
            }
        }
        self.terms = terms;
    }

    fn place_on(&mut self, own: &mut RowTerms, board: AnyBoard) -> Result<(), ReadError> {
        let terms = own.error.clone().map_or(Ok(&own.terms), Err)?;
        let is_cells = matches!(board, AnyBoard::Classic(_) | AnyBoard::Cells(_));
        if let Some((setup, unapplied)) = own.shared.as_ref().filter(|_| is_cells)
            && let clues = board.clues()
            && (setup.size(), &setup.alphabet) == (clues.size(), clues.alphabet())
        {
            self.rows.replace_puzzle(Ok((clues.digits(), setup)), unapplied.as_ref());
            return Ok(());
        }
        self.spend(terms.rule_count() * WORK_PER_RULE);
        // The answer gives the clues alone as `puzzle`, so the rest of a link goes beside them.
        let own_terms = board.own_terms();
        let fits = |[rows, columns]: &[usize; 2]| rows * columns == board.size();
        let sudoku =
            match self.detected.boxes.filter(fits).filter(|_| is_cells && !terms.has_regions()) {
                Some([rows, columns]) => terms.clone().boxes(rows, columns).apply(board)?,
                None => terms.apply(board)?,
            };
        for (name, value) in own_terms {
            if !own.stated.iter().any(|(stated, _)| stated == name) {
                self.push_term(name, &value);
            }
        }
        // Rules in words are warned of later, by the row's status.
        if let Some(warning) = sudoku.unapplied().and_then(|it| it.warning(Status::Unique)) {
            self.detected.warn(warning);
        }
        let (setup, unapplied) = (Arc::new(Setup::of(&sudoku)), sudoku.unapplied());
        self.spend(setup.memory() + setup.rulebook.rules().len() * WORK_PER_RULE);
        self.rows.replace_puzzle(Ok((sudoku.digits(), &setup)), unapplied);
        if is_cells && !terms.has_candidates() {
            own.is_classic |= setup.is_classic()
                && unapplied.is_none()
                && own.notation.unwrap_or(self.notation).is_nine();
            own.shared = Some((setup, unapplied.cloned()));
        }
        Ok(())
    }

    fn push_term(&mut self, name: &str, value: &str) {
        let is_taken = self
            .rows
            .last()
            .is_some_and(|row| row.fields().any(|it| it.0 == FieldName::Extra(name)));
        self.push_extra(name, if is_taken { "" } else { value });
    }

    /// Gives the last row a jigsaw's regions.
    pub(super) fn place_in_regions(&mut self, board: AnyBoard, regions: &str) {
        let stated = std::mem::take(&mut self.terms).stated;
        let stated = stated.iter().map(|(name, value)| (&**name, &**value));
        self.restate(stated.chain([("regions", regions)]));
        self.place(board);
        self.push_term("regions", regions);
    }
}
