//! Makes a row's puzzle of its board and its terms: those of the whole file, and its record's own.

use std::sync::Arc;

use ninefold_core::unstable::{AnyBoard, Code, GivenRef, Notation, Role, Size, Unapplied};
use ninefold_core::{ReadError, Status, Terms};

use super::table::sink::Sink;
use super::table::stated::read_stated;
use super::table::value::{BoardResult, Found, Value};
use crate::fault::{Fault, FaultKind};
use crate::puzzle::Setup;
use crate::rows::Written;

/// Reading a rule takes about as long as this many bytes of a table.
const WORK_PER_RULE: usize = 96;

/// The terms of the last record. Most records repeat them.
pub struct RowTerms {
    /// Its fields about rules, by name.
    stated: Vec<(String, String)>,
    /// What they make with the file's terms.
    terms: Result<Terms, ReadError>,
    notation: Notation,
    /// What those made of the last board that was nothing but cells.
    shared: Option<(Arc<Setup>, Option<Arc<Unapplied>>)>,
    /// Whether a classic board is known to stay one.
    is_classic: bool,
    /// Whether the file has named another rule since.
    pub is_stale: bool,
}

/// Refuses terms that no board could meet, so that they do not spoil every row.
pub fn check(file: &Terms) -> Result<(), Fault> {
    let check = |size| file.clone().size(size).read_source(None).map(drop);
    let checked = match file.stated_size() {
        _ if file.is_empty() => Ok(()),
        Some(Size::Fixed(size)) => check(size),
        _ => check(9)
            .or_else(|error| Notation::SIZES.map(check).find(Result::is_ok).unwrap_or(Err(error))),
    };
    checked.map_err(|error| Fault::new(FaultKind::Unprocessable, error.cause, error.detail))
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
    fn are<'a>(&self, stated: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        let mut known = self.stated.iter();
        let is_next = |(name, value)| known.next().is_some_and(|it| it.0 == name && it.1 == value);
        !self.is_stale && { stated }.all(is_next) && known.next().is_none()
    }
}

impl Sink<'_> {
    /// Takes the fields about rules of the record whose row comes next.
    pub fn restate<'a>(&mut self, stated: impl Iterator<Item = (&'a str, &'a str)> + Clone) {
        if self.backlog.terms.as_ref().is_some_and(|terms| terms.are(stated.clone())) {
            return;
        }
        let stated: Vec<_> = stated.map(|(name, value)| (name.into(), value.into())).collect();
        let terms = read_stated(&self.options.asked.terms, &stated, self.detected);
        let notation = terms.as_ref().ok().and_then(notation_of).unwrap_or(self.notation);
        let is_classic = terms.as_ref().is_ok_and(Terms::is_empty);
        self.spend(terms.as_ref().map_or(0, Terms::rule_count) * WORK_PER_RULE);
        self.backlog.terms =
            Some(RowTerms { stated, terms, notation, shared: None, is_classic, is_stale: false });
    }

    /// Whether a classic board beside these fields is known to need nothing more.
    #[inline]
    pub fn is_classic_with<'a>(&self, stated: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        self.backlog.terms.as_ref().is_some_and(|terms| terms.is_classic && terms.are(stated))
    }

    pub fn terms(&self) -> Option<&Terms> {
        self.backlog.terms.as_ref()?.terms.as_ref().ok()
    }

    /// Reads a value at its record's own size, and in its symbols.
    pub fn read(&self, value: &Value, role: Role) -> Found {
        let notation = self.backlog.terms.as_ref().map_or(self.notation, |it| it.notation);
        let found = value.read(&notation, role);
        let (size, plain) = (notation.size(), Notation::new(notation.size(), None));
        // A board that has none of the symbols is in digits, and they are only for showing it.
        let is_symbol = |symbol| notation.alphabet().digit(symbol, size).is_some();
        match found.board.is_err() && notation != plain && !value.text.contains(is_symbol) {
            true => value.read(&plain, role),
            false => found,
        }
    }

    /// A board that the record's terms stand in for, or that has another size than the file.
    pub(super) fn reread(&mut self, mut error: ReadError, text: &str) -> BoardResult {
        let Some(RowTerms { stated, terms: Ok(terms), notation, .. }) = &self.backlog.terms else {
            return Err(error);
        };
        let is_any_size = terms.stated_size() == Some(Size::Auto);
        let has_own = is_any_size || stated.iter().any(|(_, value)| !value.is_empty());
        if error.cause == Code::MissingPuzzle && has_own && terms.can_replace_board() {
            return terms.empty_board();
        } else if !error.cause.may_be_of_size()
            || self.is_trial() && !is_any_size
            || text.len() < Notation::SIZES.start().pow(2)
        {
            return Err(error);
        }
        let json = text.starts_with('[').then(|| serde_json::from_str(text).ok()).flatten();
        let source = json.as_ref().map_or(GivenRef::Text(text), GivenRef::Json);
        match AnyBoard::at_other_size(source, notation.size(), Role::Puzzle) {
            Some((_, board)) if is_any_size => return board,
            Some((size, Ok(_))) => {
                error.detail +=
                    &format!("; if it is {size}×{size}, add size=auto for a file of several sizes");
            }
            _ => {}
        }
        Err(error)
    }

    /// Makes `board`, on the last record's terms, the last row's puzzle.
    pub(super) fn place(&mut self, board: AnyBoard) {
        let Some(mut terms) = self.backlog.terms.take() else {
            return self
                .rows
                .replace_puzzle(Err(ReadError::new(Code::Internal, "the row has no terms")), None);
        };
        let clues = board.clues();
        if let Err(error) = self.place_on(&mut terms, board) {
            self.rows.replace_puzzle(Err(error), None);
            if !self.options.asked.keep_input {
                self.rows.set_written(Written::Puzzle, &clues.to_string());
            }
        }
        self.backlog.terms = Some(terms);
    }

    fn place_on(&mut self, own: &mut RowTerms, board: AnyBoard) -> Result<(), ReadError> {
        let terms = own.terms.as_ref().map_err(ReadError::clone)?;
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
        let sudoku = match self.detected.boxes {
            Some([rows, columns])
                if is_cells && !terms.has_regions() && rows * columns == board.size() =>
            {
                terms.clone().boxes(rows, columns).apply(board)?
            }
            _ => terms.apply(board)?,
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
            own.is_classic |= setup.is_classic() && unapplied.is_none() && own.notation.is_nine();
            own.shared = Some((setup, unapplied.cloned()));
        }
        Ok(())
    }

    fn push_term(&mut self, name: &str, value: &str) {
        let is_taken = self.rows.last().is_some_and(|row| row.has_extra(name));
        self.push_extra(name, if is_taken { "" } else { value });
    }

    /// Gives the last row a jigsaw's regions.
    pub(super) fn place_in_regions(&mut self, board: AnyBoard, regions: &str) {
        let stated = self.backlog.terms.take().map(|terms| terms.stated).unwrap_or_default();
        let stated = stated.iter().map(|(name, value)| (&**name, &**value));
        self.restate(stated.chain([("regions", regions)]));
        self.place(board);
        self.push_term("regions", regions);
    }
}
