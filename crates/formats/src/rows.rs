//! The rows decoded from a stretch of a file, in buffers that are reused for the next stretch.

use std::ops::Range;

use ninefold_core::{Board, ReadError};

/// Decoded rows in the file's order. Only a row with an error allocates.
#[derive(Default)]
pub struct Rows {
    entries: Vec<Entry>,
    puzzles: Boards<ReadError>,
    solutions: Boards<UnreadSolution>,
    fields: Vec<(NameSpan, Range<usize>)>,
    text: String,
}

struct Entry {
    line: u64,
    puzzle: Place,
    solution: Option<Place>,
    fields: Range<usize>,
}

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
    text: &'a str,
}

impl Rows {
    /// Starts a row. Its solution and fields follow.
    #[inline(always)]
    pub fn push(&mut self, line: u64, puzzle: Result<Board, ReadError>) {
        let puzzle = self.puzzles.store(puzzle);
        let fields = self.fields.len()..self.fields.len();
        self.entries.push(Entry { line, puzzle, solution: None, fields });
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
        self.entries.push(Entry { line, puzzle, solution, fields });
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
        self.text.clear();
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
        self.entries.iter().map(
            #[inline(always)]
            |entry| Row {
                line: entry.line,
                puzzle: self.puzzles.fetch(entry.puzzle),
                solution: entry.solution.map(|place| self.solutions.fetch(place)),
                fields: &self.fields[entry.fields.clone()],
                text: &self.text,
            },
        )
    }
}

impl<'a> Row<'a> {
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

    fn clear(&mut self) {
        self.read.clear();
        self.unread.clear();
    }
}
