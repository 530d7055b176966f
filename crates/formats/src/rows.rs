//! The rows decoded from a stretch of a file, in buffers that are reused for the next stretch.

use std::ops::Range;

use arrow_array::{Array, ArrayRef};
use ninefold_core::{Board, ReadError};

/// Decoded rows in the file's order. Only a row with an error allocates.
#[derive(Default)]
pub struct Rows {
    entries: Vec<Entry>,
    puzzles: Boards<ReadError>,
    solutions: Boards<UnreadSolution>,
    fields: Vec<(NameSpan, Range<usize>)>,
    written: Vec<WrittenSpans>,
    text: String,
    /// For each run of rows from a file with types, the columns that pass through.
    typed: Vec<Vec<Option<ArrayRef>>>,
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
    /// Kept with `prediction_column`. Of a chat or other nested value, the strings in it.
    Prediction,
    /// The whole record, where it has no puzzle to show.
    Record,
}

type WrittenSpans = [Range<usize>; 4];

/// Boards are kept apart from the entries, so that the solver gets one slice of them.
struct Boards<E> {
    read: Vec<Board>,
    unread: Vec<E>,
}

/// An index into [`Boards::read`] or [`Boards::unread`].
type Place = Result<usize, usize>;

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
    pub puzzle: Result<&'a Board, &'a ReadError>,
    /// The solution that the file gives, if it gives one.
    pub solution: Option<Result<&'a Board, &'a UnreadSolution>>,
    fields: &'a [(NameSpan, Range<usize>)],
    written: Option<&'a WrittenSpans>,
    text: &'a str,
}

impl Rows {
    /// Starts a row. Its solution and fields follow.
    #[inline(always)]
    pub fn push(&mut self, line: u64, puzzle: Result<Board, ReadError>) {
        let puzzle = self.puzzles.store(puzzle);
        let fields = self.fields.len()..self.fields.len();
        self.entries.push(Entry { line, puzzle, solution: None, fields, written: usize::MAX });
    }

    /// Starts a row from boards of 81 characters, read where they will stay. Adds nothing, and
    /// returns false, if one of them has a character that is no cell.
    #[inline(always)]
    pub fn push_text(&mut self, line: u64, puzzle: &[u8; 81], solution: Option<&[u8; 81]>) -> bool {
        let Some(puzzle) = self.puzzles.store_text(puzzle) else { return false };
        let solution = solution.map(|text| self.solutions.store_text(text));
        if solution == Some(None) {
            self.puzzles.read.pop();
            return false;
        }
        let (puzzle, solution) = (Ok(puzzle), solution.flatten().map(Ok));
        let fields = self.fields.len()..self.fields.len();
        self.entries.push(Entry { line, puzzle, solution, fields, written: usize::MAX });
        true
    }

    /// Gives the last row its solution.
    #[inline(always)]
    pub fn set_solution(&mut self, solution: Result<Board, UnreadSolution>) {
        if let Some(entry) = self.entries.last_mut() {
            entry.solution = Some(self.solutions.store(solution));
        }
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
        let span = self.keep(text);
        let Some(entry) = self.entries.last_mut() else { return };
        if entry.written >= self.written.len() {
            entry.written = self.written.len();
            self.written.push(WrittenSpans::default());
        }
        self.written[entry.written][which as usize] = span;
    }

    /// Gives the rows that were added since the last call their typed columns.
    pub fn push_typed(&mut self, columns: Vec<Option<ArrayRef>>) {
        self.typed.push(columns);
    }

    /// One typed column of all the rows, run after run.
    pub fn typed(&self, column: usize) -> impl Iterator<Item = Option<&dyn Array>> {
        self.typed.iter().map(move |run| run.get(column)?.as_deref())
    }

    /// They may keep a file's whole dictionary alive.
    pub fn drop_typed(&mut self) {
        self.typed.clear();
    }

    /// Changes the line of each row from `first` on.
    pub fn renumber(&mut self, first: usize, line: impl Fn(u64) -> u64) {
        self.entries.iter_mut().skip(first).for_each(|entry| entry.line = line(entry.line));
    }

    /// Moves the rows from `first` on to the end of `other`.
    pub fn move_tail(&mut self, first: usize, other: &mut Self) {
        for row in self.entries[first..].iter().map(|entry| self.row(entry)) {
            other.push(row.line, row.puzzle.copied().map_err(ReadError::clone));
            if let Some(solution) = row.solution {
                other.set_solution(solution.copied().map_err(UnreadSolution::clone));
            }
            row.fields().for_each(|(name, value)| other.push_field(name, value));
            for which in [Written::Puzzle, Written::Solution, Written::Prediction, Written::Record]
            {
                row.written.into_iter().for_each(|_| other.set_written(which, row.written(which)));
            }
        }
        for entry in self.entries.drain(first..).rev() {
            self.puzzles.truncate(entry.puzzle);
            entry.solution.into_iter().for_each(|place| self.solutions.truncate(place));
            self.fields.truncate(entry.fields.start);
        }
        if first == 0 {
            self.clear();
        }
    }

    /// Roughly the bytes that it holds.
    pub fn memory(&self) -> usize {
        const ROW_BYTES: usize = size_of::<Entry>() + 2 * size_of::<Board>();
        self.entries.capacity() * ROW_BYTES
            + self.fields.capacity() * size_of::<(NameSpan, Range<usize>)>()
            + self.text.capacity()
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
        self.fields.clear();
        self.written.clear();
        self.text.clear();
        self.typed.clear();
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

    /// The puzzles of the rows that could be read, in order.
    pub fn puzzles(&self) -> &[Board] {
        &self.puzzles.read
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.iter_from(0)
    }

    pub fn iter_from(&self, first: usize) -> impl DoubleEndedIterator<Item = Row<'_>> {
        self.entries[first..].iter().map(
            #[inline(always)]
            |entry| self.row(entry),
        )
    }

    pub fn last(&self) -> Option<Row<'_>> {
        self.iter_from(0).next_back()
    }

    #[inline(always)]
    fn row(&self, entry: &Entry) -> Row<'_> {
        Row {
            line: entry.line,
            puzzle: self.puzzles.fetch(entry.puzzle),
            solution: entry.solution.map(|place| self.solutions.fetch(place)),
            fields: &self.fields[entry.fields.clone()],
            written: self.written.get(entry.written),
            text: &self.text,
        }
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

    pub fn fields(
        &self,
    ) -> impl ExactSizeIterator<Item = (FieldName<'a>, &'a str)> + Clone + use<'a> {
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

impl<E> Default for Boards<E> {
    fn default() -> Self {
        Self { read: Vec::new(), unread: Vec::new() }
    }
}

impl<E> Boards<E> {
    #[inline(always)]
    fn store(&mut self, board: Result<Board, E>) -> Place {
        match board {
            Ok(board) => {
                self.read.push(board);
                Ok(self.read.len() - 1)
            }
            Err(error) => {
                self.unread.push(error);
                Err(self.unread.len() - 1)
            }
        }
    }

    #[inline(always)]
    fn store_text(&mut self, text: &[u8; 81]) -> Option<usize> {
        let place = self.read.len();
        if self.read.push_mut(Board::EMPTY).set_text(text) {
            return Some(place);
        }
        self.read.pop();
        None
    }

    #[inline]
    fn fetch(&self, place: Place) -> Result<&Board, &E> {
        place.map(|place| &self.read[place]).map_err(|place| &self.unread[place])
    }

    fn truncate(&mut self, first: Place) {
        match first {
            Ok(first) => self.read.truncate(first),
            Err(first) => self.unread.truncate(first),
        }
    }

    fn clear(&mut self) {
        self.read.clear();
        self.unread.clear();
    }
}
