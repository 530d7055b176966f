//! Gives each new row its terms: those of the whole file, and those among its own fields.
//!
//! The readers know nothing of rules. They pass a `rules` or `regions` column through like any
//! other, and this one pass applies it or warns of it, whatever the file's format.

use std::sync::Arc;

use ninefold_core::unstable::{
    Alphabet, AnyBoard, Code, GivenRef, Notation, Role, Size, Unapplied,
};
use ninefold_core::{Grid, ReadError, Status, Terms};

use super::DetectedFormat;
use super::table::stated::{is_about_rules, read_stated, warn_unapplied};
use super::table::value::read_value;
use crate::fault::{Fault, FaultKind};
use crate::puzzle::{RowGrid, RowPuzzle, Setup};
use crate::rows::{FieldName, Row, Rows, UnreadSolution, Written};

pub struct RowTerms {
    file: Terms,
    /// The fields about rules in the last row, by name. Most rows repeat them.
    stated: Vec<(String, String)>,
    /// What they make with the file's terms.
    terms: Result<Terms, ReadError>,
    /// What those made of the last board that was nothing but cells.
    setup: Option<Arc<Setup>>,
    /// What the last puzzle that was put together states, and is not applied.
    unapplied: Option<Arc<Unapplied>>,
    /// The last row's symbols, if they are its own.
    symbols: Option<Alphabet>,
}

impl RowTerms {
    /// Refuses terms that no board could meet, so that they do not spoil every row.
    pub fn new(file: &Terms) -> Result<Self, Fault> {
        let check = |size| file.clone().size(size).read_source(None).map(drop);
        let checked = match file.stated_size() {
            _ if file.is_empty() => Ok(()),
            Some(Size::Fixed(size)) => check(size),
            _ => check(9).or_else(|error| {
                Notation::SIZES.map(check).find(Result::is_ok).unwrap_or(Err(error))
            }),
        };
        checked.map_err(|error| Fault::new(FaultKind::Unprocessable, error.cause, error.detail))?;
        Ok(Self {
            file: file.clone(),
            stated: Vec::new(),
            terms: Ok(file.clone()),
            setup: None,
            unapplied: None,
            symbols: None,
        })
    }

    /// Settles the rows from the index `first` on.
    pub fn apply(&mut self, rows: &mut Rows, first: usize, detected: &mut DetectedFormat) {
        // A part of an archive or a workbook has had a decoder of its own.
        if detected.member.is_some() || detected.sheet.is_some() {
            return;
        }
        for name in detected.members_skipped.clone().iter().filter(|name| is_about_rules(name)) {
            warn_unapplied(name, detected);
        }
        let mut loose = rows.take_loose().into_iter().peekable();
        let columns: Vec<_> = detected.columns.iter().map(|name| is_about_rules(name)).collect();
        let has_stated = rows.has_extras() || columns.contains(&true);
        let may_change =
            |rows: &Rows| rows.other_puzzles(0).len() < rows.len() && !self.file.is_empty();
        if !has_stated && loose.peek().is_none() && !may_change(rows) {
            return;
        }
        let mut has_replaced = false;
        for index in first..rows.len() {
            self.restate(&rows.get(index), &columns, detected);
            let board = loose.next_if(|&(place, _)| place == index).map(|(_, board)| board);
            has_replaced |= self.settle(rows, index, board, detected);
            if let Some(unapplied) =
                self.unapplied.as_ref().filter(|_| rows.get(index).puzzle.is_ok())
            {
                rows.note_unapplied(index, unapplied);
            }
            // Only rows that share a setup share what is not applied.
            self.unapplied.take_if(|_| self.setup.is_none());
        }
        if has_replaced {
            rows.drop_replaced();
        }
    }

    fn restate(&mut self, row: &Row<'_>, columns: &[bool], detected: &DetectedFormat) {
        let stated = row.fields().filter_map(|(name, value)| match name {
            FieldName::Column(column) => {
                columns[column].then(|| (&*detected.columns[column], value))
            }
            FieldName::Extra(name) => is_about_rules(name).then_some((name, value)),
        });
        if !stated.clone().eq(self.stated.iter().map(|(name, value)| (&**name, &**value))) {
            self.stated = stated.map(|(name, value)| (name.into(), value.into())).collect();
            self.terms = read_stated(&self.file, &self.stated, detected);
            let symbols = |terms: &Terms| terms.alphabet().unwrap_or_default();
            self.symbols = self
                .terms
                .as_ref()
                .ok()
                .and_then(symbols)
                .filter(|&own| Some(own) != symbols(&self.file));
            (self.setup, self.unapplied) = (None, None);
        }
    }

    /// Says whether a classic board was replaced.
    fn settle(
        &mut self,
        rows: &mut Rows,
        index: usize,
        loose: Option<AnyBoard>,
        detected: &mut DetectedFormat,
    ) -> bool {
        let row = rows.get(index);
        let was_classic = matches!(row.puzzle, Ok(RowPuzzle::Classic(_)));
        let board = match (loose, row.puzzle) {
            (Some(board), _) => in_solutions_alphabet(board, &row),
            (None, Ok(RowPuzzle::Other(..))) => return false,
            (None, Ok(RowPuzzle::Classic(&board))) => match &self.setup {
                _ if self.terms.as_ref().is_ok_and(Terms::is_empty) => return false,
                _ if self.symbols.is_some() => AnyBoard::Cells(board.into()),
                Some(setup) if setup.size() == 9 && setup.alphabet == Default::default() => {
                    if !setup.is_classic() {
                        rows.revise_to_other(index, board.digits(), setup);
                    }
                    return !setup.is_classic();
                }
                _ => AnyBoard::Cells(board.into()),
            },
            (None, Err(error)) => match self.reread(&row, error) {
                Some(Ok(board)) => board,
                Some(Err(error)) => {
                    rows.revise_to_classic(index, Err(error));
                    return false;
                }
                None => return false,
            },
        };
        let shown = board.clues();
        let board = match self.symbols {
            Some(symbols) => in_symbols(board, row.written(Written::Puzzle), symbols),
            None => Ok(board),
        };
        if let Err(error) = board.and_then(|board| self.place(rows, index, board, detected)) {
            rows.refuse(index, &shown.to_string(), error);
        }
        reread_solution(rows, index, self.symbols);
        was_classic
    }

    /// A board that is left out, or that only its own record's size or symbols make readable.
    fn reread(&self, row: &Row<'_>, error: &ReadError) -> Option<Result<AnyBoard, ReadError>> {
        let is_wider =
            |terms: &&Terms| **terms != self.file || terms.stated_size() == Some(Size::Auto);
        let terms = self.terms.as_ref().ok().filter(is_wider)?;
        match error.cause {
            Code::MissingPuzzle => terms.can_replace_board().then(|| terms.empty_board()),
            cause if cause.may_be_of_size() => {
                let text = Some(row.written(Written::Puzzle)).filter(|text| !text.is_empty())?;
                Some(with_source(text, |source| terms.board(source, Role::Puzzle)))
            }
            _ => None,
        }
    }

    fn place(
        &mut self,
        rows: &mut Rows,
        index: usize,
        board: AnyBoard,
        detected: &mut DetectedFormat,
    ) -> Result<(), ReadError> {
        let terms = self.terms.as_ref().map_err(ReadError::clone)?;
        let is_plain = matches!(board, AnyBoard::Cells(_)) && !terms.has_candidates();
        if let (AnyBoard::Cells(grid), Some(setup), None) = (&board, &self.setup, board.classic())
            && (setup.size(), &setup.alphabet) == (grid.size(), grid.alphabet())
        {
            rows.revise_to_other(index, grid.digits(), setup);
            return Ok(());
        }
        // The answer gives the clues alone as `puzzle`, so the rest of a link goes beside them.
        let own_terms = board.own_terms();
        let sudoku = terms.apply(board)?;
        for (name, value) in own_terms {
            if !self.stated.iter().any(|(stated, _)| stated == name) {
                rows.add_field(index, name, &value);
            }
        }
        self.unapplied = sudoku.unapplied().cloned();
        // Rules in words are warned of later, by the row's status.
        if let Some(warning) = sudoku.unapplied().and_then(|it| it.warning(Status::Unique)) {
            detected.warn(warning);
        }
        let setup = Arc::new(Setup::of(&sudoku));
        match sudoku.classic().filter(|_| setup.alphabet == Default::default()) {
            Some(&board) => rows.revise_to_classic(index, Ok(board)),
            None => rows.revise_to_other(index, sudoku.digits(), &setup),
        }
        self.setup = is_plain.then_some(setup);
        Ok(())
    }
}

/// A value that was JSON is kept as its text.
fn with_source<T>(text: &str, read: impl FnOnce(GivenRef<'_>) -> T) -> T {
    match text.starts_with('[').then(|| serde_json::from_str(text).ok()).flatten() {
        Some(value) => read(GivenRef::Json(&value)),
        None => read(GivenRef::Text(text)),
    }
}

/// The readers do not know a record's `symbols`, and may have taken its board for usual digits.
fn in_symbols(board: AnyBoard, written: &str, symbols: Alphabet) -> Result<AnyBoard, ReadError> {
    let (size, clues) = (board.size(), board.clues());
    if symbols.size() != size || *clues.alphabet() == symbols {
        return Ok(board);
    }
    let (notation, shown) = (Notation::new(size, Some(symbols)), clues.to_string());
    let reread = match &board {
        AnyBoard::Cells(_) if written.is_empty() => {
            read_value(&notation, &shown, Role::Puzzle).board
        }
        AnyBoard::Cells(_) | AnyBoard::Marks(_) if !written.is_empty() => {
            with_source(written, |source| match source {
                GivenRef::Text(text) => read_value(&notation, text, Role::Puzzle).board,
                source => AnyBoard::read(source, &notation, Role::Puzzle),
            })
        }
        _ => return Ok(board),
    };
    // A board that has none of the symbols is in digits, and they are only for showing it.
    let uses_symbols = shown.chars().any(|symbol| symbols.digit(symbol, size).is_some());
    reread.or_else(|error| if uses_symbols { Err(error) } else { Ok(board) })
}

/// A solution may be readable only at its puzzle's size, or be in its record's own `symbols`.
fn reread_solution(rows: &mut Rows, index: usize, symbols: Option<Alphabet>) {
    let row = rows.get(index);
    let Ok(puzzle @ RowPuzzle::Other(_, setup)) = row.puzzle else { return };
    let read =
        |text: &str| with_source(text, |source| puzzle.notation().read(source, Role::Solution));
    match row.solution {
        Some(Err(unread)) if !unread.text.is_empty() => {
            let (grid, text) = (read(&unread.text), unread.text.clone());
            rows.revise_solution(index, grid.map_err(|error| UnreadSolution { text, error }));
        }
        Some(Ok(given)) if symbols == Some(setup.alphabet) => {
            let grid = match row.written(Written::Solution) {
                "" => read(&given.to_string()),
                written => read(written),
            };
            if let Ok(grid) = grid {
                rows.revise_solution(index, Ok(grid));
            }
        }
        _ => {}
    }
}

/// A puzzle may lack the symbols that would show its alphabet, such as `0` in `0`…`F`. Its
/// solution has them all.
fn in_solutions_alphabet(board: AnyBoard, row: &Row<'_>) -> AnyBoard {
    let (AnyBoard::Cells(grid), Some(Ok(RowGrid::Other(digits, alphabet)))) =
        (&board, row.solution)
    else {
        return board;
    };
    let fits =
        |grid: &Grid| grid.digits().iter().zip(digits).all(|(&it, &digit)| it == 0 || it == digit);
    if alphabet == grid.alphabet() || digits.len() != grid.digits().len() || fits(grid) {
        return board;
    }
    let reread = Notation::like(grid.size(), *alphabet).read_text(&grid.to_string(), Role::Board);
    reread.ok().filter(fits).map_or(board, AnyBoard::Cells)
}
