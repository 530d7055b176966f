//! The rows decoded from a stretch of a file, in buffers that are reused for the next stretch.

mod boards;
mod revise;

use std::ops::Range;
use std::sync::Arc;

use ninefold_core::unstable::{Alphabet, Unapplied};
use ninefold_core::{Board, Grid, ReadError};

use crate::puzzle::{RowGrid, RowPuzzle, Setup};
use boards::{Boards, Place};

/// Decoded rows in the file's order. Only a row with an error or with rules of its own allocates.
#[derive(Default)]
pub struct Rows {
    entries: Vec<Entry>,
    puzzles: Boards<Arc<Setup>, ReadError>,
    solutions: Boards<Alphabet, UnreadSolution>,
    /// The rules that rows state and that are not applied, each after its row's index.
    pub(crate) unapplied: Vec<(usize, Arc<Unapplied>)>,
    fields: Vec<(NameSpan, Range<usize>)>,
    written: Vec<WrittenSpans>,
    text: String,
    /// The columns that pass through from a file with types, for a Parquet answer: an Arrow stream
    /// for each run of rows, whose columns are named by their `FieldName::Column`.
    pub(crate) typed: Vec<u8>,
    /// How many rows of `typed` come before these.
    pub(crate) typed_before: u32,
}

struct Entry {
    line: u64,
    puzzle: Place,
    solution: Option<Place>,
    fields: Range<usize>,
    /// An index into [`Rows::written`], or past its end for a row that keeps no such text.
    written: usize,
}

/// A value that is kept as the file has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// Kept for a row that can't be read, and for all with `keep_input`.
    Puzzle,
    /// Kept with `keep_input`.
    Solution,
    /// Kept with `prediction_column`. A nested value is kept as JSON.
    Prediction,
    /// The whole record, where it has no puzzle to show.
    Record,
}

type WrittenSpans = [Range<usize>; 4];

#[derive(Clone)]
enum NameSpan {
    Column(usize),
    Extra(Range<usize>),
}

/// What a passed-through value is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldName<'a> {
    /// An index into the columns that the decoder fixed before its first row.
    Column(usize),
    /// A field that has no column, such as one beyond the header's last.
    Extra(&'a str),
}

/// A solution that the file gives, but that is no board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnreadSolution {
    /// As it was written.
    pub text: String,
    pub error: ReadError,
}

/// One row of the file.
pub struct Row<'a> {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub puzzle: Result<RowPuzzle<'a>, &'a ReadError>,
    /// The puzzle's place among those of its kind, classic or other.
    pub place: usize,
    /// The solution that the file gives, if it gives one.
    pub solution: Option<Result<RowGrid<'a>, &'a UnreadSolution>>,
    fields: &'a [(NameSpan, Range<usize>)],
    written: Option<&'a WrittenSpans>,
    text: &'a str,
}

impl Rows {
    /// Starts a row. Its solution and fields follow.
    #[inline(always)]
    pub fn push(&mut self, line: u64, puzzle: Result<Board, ReadError>) {
        let puzzle = self.puzzles.store(puzzle);
        self.start(line, puzzle, None);
    }

    /// Starts a row from boards of 81 characters, read where they will stay. Adds nothing, and
    /// returns false, if one of them has a character that is no cell.
    #[inline(always)]
    pub fn push_text(&mut self, line: u64, puzzle: &[u8; 81], solution: Option<&[u8; 81]>) -> bool {
        let Some(puzzle) = self.puzzles.store_text(puzzle) else { return false };
        let solution = solution.map(|text| self.solutions.store_text(text));
        if solution == Some(None) {
            self.puzzles.classic.pop();
            return false;
        }
        self.start(line, puzzle, solution.flatten());
        true
    }

    /// The same for the digits of boards that share a `setup`.
    #[inline]
    pub fn push_digits(
        &mut self,
        line: u64,
        setup: &Arc<Setup>,
        clues: &[u8],
        solution: Option<&[u8]>,
    ) -> bool {
        let largest = |digits: &[u8]| usize::from(digits.iter().fold(0, |most, &it| it.max(most)));
        if largest(clues).max(solution.map_or(0, largest)) > setup.size() {
            return false;
        }
        let puzzle = self.puzzles.store_other(clues, setup);
        let solution = solution.map(|digits| self.solutions.store_other(digits, &setup.alphabet));
        self.start(line, puzzle, solution);
        true
    }

    #[inline(always)]
    fn start(&mut self, line: u64, puzzle: Place, solution: Option<Place>) {
        let fields = self.fields.len()..self.fields.len();
        self.entries.push(Entry { line, puzzle, solution, fields, written: usize::MAX });
    }

    /// Gives the last row its solution.
    #[inline]
    pub fn set_solution(&mut self, solution: Result<Grid, UnreadSolution>) {
        let Some(entry) = self.entries.last_mut() else { return };
        entry.solution = Some(match solution {
            Ok(grid) => match grid.to_board().filter(|_| *grid.alphabet() == Alphabet::FROM_ONE) {
                Some(board) => self.solutions.store(Ok(board)),
                None => self.solutions.store_other(grid.digits(), grid.alphabet()),
            },
            Err(unread) => self.solutions.store(Err(unread)),
        });
    }

    /// Adds a field to the last row. No two of a row's fields may share a name.
    #[inline]
    pub fn push_field(&mut self, name: FieldName<'_>, value: &str) {
        let name = match name {
            FieldName::Column(column) => NameSpan::Column(column),
            FieldName::Extra(name) => NameSpan::Extra(self.keep(name)),
        };
        let value = self.keep(value);
        self.fields.push((name, value));
        if let Some(entry) = self.entries.last_mut() {
            entry.fields.end = self.fields.len();
        }
    }

    /// Keeps one of the last row's values as the file has it.
    pub fn set_written(&mut self, which: Written, text: &str) {
        self.revise_written(self.len().wrapping_sub(1), which, text);
    }

    fn revise_written(&mut self, index: usize, which: Written, text: &str) {
        let span = self.keep(text);
        let Some(entry) = self.entries.get_mut(index) else { return };
        if entry.written >= self.written.len() {
            entry.written = self.written.len();
            self.written.push(WrittenSpans::default());
        }
        self.written[entry.written][which as usize] = span;
    }

    /// Changes the line of each row from `first` on.
    pub fn renumber(&mut self, first: usize, line: impl Fn(u64) -> u64) {
        self.entries.iter_mut().skip(first).for_each(|entry| entry.line = line(entry.line));
    }

    /// Roughly the bytes that grow with a row's length: its fields, the values that are kept as
    /// written, and its rules.
    pub fn memory(&self) -> usize {
        self.text.len() + self.puzzles.setups.iter().map(|setup| setup.memory()).sum::<usize>()
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        let start = self.text.len();
        self.text.push_str(text);
        start..self.text.len()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.puzzles.clear();
        self.solutions.clear();
        self.unapplied.clear();
        self.fields.clear();
        self.written.clear();
        self.text.clear();
        self.typed.clear();
        self.typed_before = 0;
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many fields the rows have in all.
    pub fn field_count(&self) -> usize {
        self.fields.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The classic puzzles, in the order of their places.
    pub fn puzzles(&self) -> &[Board] {
        &self.puzzles.classic
    }

    /// The clues and setups of the other puzzles, from the place `first` on.
    #[inline]
    pub fn other_puzzles(&self, first: usize) -> impl ExactSizeIterator<Item = (&[u8], &Setup)> {
        let puzzles = (first..self.puzzles.others.len()).map(|place| self.puzzles.other(place));
        puzzles.map(|(clues, setup)| (clues, &**setup))
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.entries.iter().map(|entry| self.row(entry))
    }

    pub fn last(&self) -> Option<Row<'_>> {
        self.entries.last().map(|entry| self.row(entry))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Row<'_> {
        self.row(&self.entries[index])
    }

    #[inline(always)]
    pub fn puzzle(&self, index: usize) -> Result<RowPuzzle<'_>, &ReadError> {
        self.puzzle_at(self.entries[index].puzzle).0
    }

    /// The place of a classic puzzle and the solution given for it, unless the row has anything else.
    #[inline(always)]
    pub fn classic_row(&self, index: usize) -> Option<(usize, Option<&Board>)> {
        let entry = &self.entries[index];
        match (entry.puzzle, entry.solution) {
            (Place::Classic(place), None) => Some((place, None)),
            (Place::Classic(at), Some(Place::Classic(it))) => {
                Some((at, Some(&self.solutions.classic[it])))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn puzzle_at(&self, place: Place) -> (Result<RowPuzzle<'_>, &ReadError>, usize) {
        match place {
            Place::Classic(place) => (Ok(RowPuzzle::Classic(&self.puzzles.classic[place])), place),
            Place::Other(place) => {
                let (clues, setup) = self.puzzles.other(place);
                (Ok(RowPuzzle::Other(clues, setup)), place)
            }
            Place::Unread(place) => (Err(&self.puzzles.unread[place]), place),
        }
    }

    #[inline(always)]
    fn row(&self, entry: &Entry) -> Row<'_> {
        let (puzzle, place) = self.puzzle_at(entry.puzzle);
        let solution = entry.solution.map(|place| match place {
            Place::Classic(place) => Ok(RowGrid::Classic(&self.solutions.classic[place])),
            Place::Other(place) => {
                let (digits, alphabet) = self.solutions.other(place);
                Ok(RowGrid::Other(digits, alphabet))
            }
            Place::Unread(place) => Err(&self.solutions.unread[place]),
        });
        let (fields, written) =
            (&self.fields[entry.fields.clone()], self.written.get(entry.written));
        Row { line: entry.line, puzzle, place, solution, fields, written, text: &self.text }
    }
}

impl<'a> Row<'a> {
    /// Empty if the value is empty, is absent or was not kept.
    pub fn written(&self, which: Written) -> &'a str {
        self.written.map_or("", |spans| &self.text[spans[which as usize].clone()])
    }

    /// For a row that can't be read, the start of its text.
    pub fn unread_text(&self) -> Option<&'a str> {
        // Room for a drawn board, or for 729 pencil marks.
        const SHOWN_BYTES: usize = 1000;
        let record = self.puzzle.is_err().then(|| self.written(Written::Record))?;
        let text = if record.is_empty() { self.written(Written::Puzzle) } else { record };
        Some(&text[..text.floor_char_boundary(SHOWN_BYTES)])
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = (FieldName<'a>, &'a str)> + Clone {
        let text = self.text;
        self.fields.iter().map(move |(name, value)| {
            let name = match name {
                NameSpan::Column(column) => FieldName::Column(*column),
                NameSpan::Extra(span) => FieldName::Extra(&text[span.clone()]),
            };
            (name, &text[value.clone()])
        })
    }
}
