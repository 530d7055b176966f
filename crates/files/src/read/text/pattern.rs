//! The fast path for JSON and for boards on nine lines.
//!
//! A program writes every record the same way. Once a reader has read one, its bytes become a
//! pattern with holes for the cells and the fields, and the next records need only be compared with
//! it. A hole takes only what cannot change the reader's view of the record, so the rows are the
//! same; any other record is left to the reader.

use std::ops::Range;
use std::sync::Arc;

use ninefold_core::Board;
use ninefold_core::unstable::AnyBoard;

use super::{Cursor, json::is_board_text};
use crate::puzzle::RowPuzzle;
use crate::read::{FastPath, Sink, fast_path};
use crate::rows::FieldName;

/// Longer records are mostly text, which no pattern fits.
pub const LONGEST_RECORD: usize = 8 << 10;
/// Blanks that no reader takes for a rule, a bullet or a word.
const BLANKS: [u8; 3] = *b".0_";
pub const MOST_FIELDS: usize = 16;

/// What may differ from record to record. A field has its index among the row's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    Puzzle,
    Solution,
    /// The inside of a JSON string without escapes.
    Text(usize),
    /// A short JSON number, `true` or `false`.
    Word(usize),
    /// A name, in which only the digits differ.
    Numbered,
}

/// Where a record has a hole.
pub type Holes = Vec<(Range<usize>, Hole)>;

enum Part {
    Literal(Vec<u8>),
    Board { is_solution: bool, stencil: Box<Stencil> },
    Field { hole: Hole, example: Vec<u8>, index: usize },
}

pub struct Pattern {
    parts: Vec<Part>,
    /// Each field's column, and its value in the record that was learnt from.
    fields: Vec<(usize, String)>,
    /// The line ends in a record, and those before its row.
    lines: u64,
    lines_before_row: u64,
    last_byte: u8,
    /// Whether a full grid in the puzzle's place is the solution of the record before.
    pairs: bool,
    /// Whether only the start of the next record shows that one has ended.
    pub needs_follower: bool,
}

/// What is in a record's holes.
pub struct Filling<'a> {
    pub boards: [[u8; 81]; 2],
    pub fields: [&'a str; MOST_FIELDS],
}

impl Filling<'_> {
    pub const EMPTY: Self = Self { boards: [[0; 81]; 2], fields: [""; MOST_FIELDS] };
}

impl Pattern {
    /// From a `record` that starts on `line` and gave the sink's last row. Its holes are in order.
    pub fn learn(record: &[u8], line: u64, holes: Holes, sink: &Sink) -> Option<Self> {
        let row = sink.rows.last().filter(|_| sink.has_fast_paths() && sink.notation.is_nine())?;
        let Ok(RowPuzzle::Classic(puzzle)) = row.puzzle else { return None };
        let is_plain = !puzzle.is_complete() && sink.rows.unapplied(sink.rows.len() - 1).is_none();
        // A solution that is no board has no hole, and the next rows would go unchecked.
        let fits = row.solution.is_some() == holes.iter().any(|it| it.1 == Hole::Solution)
            && record.len() <= LONGEST_RECORD
            && row.fields().len() <= MOST_FIELDS;
        let last_byte = *record.last().filter(|&&last| is_plain && fits && last != b'\r')?;
        let (mut parts, mut at) = (Vec::new(), 0);
        for (place, hole) in holes {
            parts.push(Part::Literal(record.get(at..place.start)?.to_vec()));
            at = place.end;
            let (example, is_solution) = (record.get(place)?.to_vec(), hole == Hole::Solution);
            let board = if is_solution { row.solution?.ok()?.to_board()? } else { *puzzle };
            parts.push(match hole {
                Hole::Text(index) | Hole::Word(index) => Part::Field { hole, example, index },
                Hole::Numbered => Part::Field { hole, example, index: 0 },
                _ => Part::Board { is_solution, stencil: Stencil::of(&example, &board)? },
            });
        }
        parts.push(Part::Literal(record[at..].to_vec()));
        let field = |(name, value): (FieldName, &str)| match name {
            FieldName::Column(column) => Some((column, value.to_owned())),
            FieldName::Extra(_) => None,
        };
        let fields: Vec<_> = row.fields().map(field).collect::<Option<_>>()?;
        let ends = memchr::memchr2_iter(b'\n', b'\r', record).count();
        let lines = (ends - memchr::memmem::find_iter(record, b"\r\n").count()) as u64;
        let (lines_before_row, pairs) = (row.line.checked_sub(line)?, sink.is_open);
        Some(Self {
            parts,
            fields,
            lines,
            lines_before_row,
            last_byte,
            pairs,
            needs_follower: false,
        })
    }

    /// Whether `text` starts as a record does, up to its first board.
    pub fn may_start(&self, text: &[u8], sink: &Sink) -> bool {
        let mut filling = Filling::EMPTY;
        let start = self.parts.split(|part| matches!(part, Part::Board { .. })).next();
        start.and_then(|parts| fill(parts, text, &mut filling, sink)).is_some()
    }
}

impl FastPath for Pattern {
    fn last_byte(&self) -> Option<u8> {
        Some(self.last_byte)
    }

    fn read(&self, cursor: &mut Cursor, sink: &mut Sink) -> u64 {
        let has_solution =
            self.parts.iter().any(|it| matches!(it, Part::Board { is_solution: true, .. }));
        let (mut filling, mut count) = (Filling::EMPTY, 0);
        filling.fields.iter_mut().zip(&self.fields).for_each(|(field, usual)| *field = &usual.1);
        while !sink.is_full()
            && let Some(length) = fill(&self.parts, cursor.rest, &mut filling, sink)
            && length <= sink.options.limits.max_record_bytes
            && (!self.needs_follower || self.may_start(&cursor.rest[length..], sink))
        {
            let ([puzzle, solution], line) = (&filling.boards, cursor.line + self.lines_before_row);
            let is_row = match Some(puzzle).filter(|&it| is_full(it)).and_then(Board::from_text) {
                None => {
                    sink.is_open = self.pairs;
                    sink.rows.push_text(line, puzzle, has_solution.then_some(solution))
                }
                Some(grid) if self.pairs && !has_solution => {
                    let is_solution = sink.joins_neighbour(&Ok(AnyBoard::Classic(grid)), "");
                    sink.is_open = false;
                    !is_solution && sink.rows.push_text(line, puzzle, None)
                }
                Some(_) => break,
            };
            for ((column, _), value) in self.fields.iter().zip(filling.fields).filter(|_| is_row) {
                sink.rows.push_field(FieldName::Column(*column), value);
            }
            sink.spend(length);
            cursor.advance(length, self.lines);
            count += 1;
        }
        count
    }
}

/// The length of the record at the start of `text`, if it has these parts.
#[inline(always)]
fn fill<'a>(parts: &[Part], text: &'a [u8], into: &mut Filling<'a>, sink: &Sink) -> Option<usize> {
    let mut rest = text;
    for part in parts {
        rest = match part {
            Part::Literal(literal) => rest.strip_prefix(&literal[..])?,
            Part::Board { is_solution, stencil } => {
                let cells = &mut into.boards[usize::from(*is_solution)];
                stencil.read(rest, cells).filter(|_| !is_solution || is_full(cells))?
            }
            Part::Field { hole, example, index } => {
                let (value, rest) = rest.split_at_checked(field_length(*hole, example, rest)?)?;
                let is_plain =
                    |it: &&str| *hole == Hole::Numbered || !is_board_text(&sink.notation, it);
                into.fields[*index] = str::from_utf8(value).ok().filter(is_plain)?;
                rest
            }
        };
    }
    Some(text.len() - rest.len())
}

#[inline(always)]
fn field_length(hole: Hole, example: &[u8], text: &[u8]) -> Option<usize> {
    let digits =
        |from: usize| from + text[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    match hole {
        Hole::Text(_) => text.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')),
        Hole::Word(_) if text.starts_with(b"true") => Some(4),
        Hole::Word(_) if text.starts_with(b"false") => Some(5),
        Hole::Word(_) => {
            let sign = usize::from(text.starts_with(b"-"));
            let whole = Some(digits(sign)).filter(|&end| end > sign)?;
            Some(if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole })
        }
        _ => {
            let is_alike = |(one, other): (&u8, &u8)| {
                one == other || one.is_ascii_digit() && other.is_ascii_digit()
            };
            example.iter().zip(text).all(is_alike).then_some(example.len())
        }
    }
}

#[inline(always)]
pub fn is_full(cells: &[u8]) -> bool {
    cells.iter().fold(true, |all, cell| all & matches!(cell, b'1'..=b'9'))
}

/// A board as one program writes it: 81 places for a character each, in a frame that stays the same.
struct Stencil {
    frame: Vec<u8>,
    /// All ones where the frame is, and zeros at the places.
    mask: Vec<u8>,
    places: [u16; 81],
    blank: u8,
}

impl Stencil {
    fn of(text: &[u8], board: &Board) -> Option<Box<Self>> {
        BLANKS.into_iter().find_map(|blank| {
            let is_cell = |byte: u8| byte == blank || matches!(byte, b'1'..=b'9');
            let places = (0..text.len() as u16).filter(|&at| is_cell(text[usize::from(at)]));
            let places: [u16; 81] = places.collect::<Vec<_>>().try_into().ok()?;
            let mask = text.iter().map(|&byte| if is_cell(byte) { 0 } else { u8::MAX }).collect();
            let is_right = Board::from_text(&places.map(|at| text[at as usize])) == Some(*board);
            is_right.then(|| Box::new(Self { frame: text.to_vec(), mask, places, blank }))
        })
    }

    /// Copies out the cells, and returns what follows the board. No step branches on a cell.
    #[inline(always)]
    fn read<'a>(&self, text: &'a [u8], cells: &mut [u8; 81]) -> Option<&'a [u8]> {
        let (text, rest) = text.split_at_checked(self.frame.len())?;
        let mut differences = 0;
        if let Ok(run) = text.try_into() {
            *cells = run;
        } else {
            let bytes = text.iter().zip(self.frame.iter().zip(&self.mask));
            differences = bytes.fold(0, |all, (byte, (usual, mask))| all | (byte ^ usual) & mask);
            cells.iter_mut().zip(&self.places).for_each(|(cell, &at)| *cell = text[at as usize]);
        }
        let is_cell = |byte: u8| (byte == self.blank) | matches!(byte, b'1'..=b'9');
        let are_cells = cells.iter().fold(true, |all, &byte| all & is_cell(byte));
        (differences == 0 && are_cells).then_some(rest)
    }
}

/// Learning costs as much as reading a record or two, so a file that no pattern fits seldom tries.
#[derive(Clone, Default)]
pub struct Learner<Context> {
    pub pattern: Option<Arc<Pattern>>,
    misses: u64,
    /// All that one record leaves in the reader which changes how the next is read.
    context: Context,
}

impl<Context: PartialEq> Learner<Context> {
    /// A new context ends the pattern, whose records bypass the reader and would not restore the old.
    pub fn follow(&mut self, context: Context) {
        self.pattern.take_if(|_| context != self.context);
        self.context = context;
    }

    /// How many records the pattern has read.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> u64 {
        let count = self.pattern.as_ref().map_or(0, |it| fast_path::read(it, cursor, sink));
        self.misses = if count > 1 { 0 } else { self.misses };
        count
    }

    /// Counts a record that the reader had to read, and says whether to learn from it.
    pub fn is_due(&mut self) -> bool {
        const LONGEST_WAIT: u64 = 255;
        self.misses += 1;
        self.misses > 1 && (self.misses < 8 || self.misses.is_multiple_of(LONGEST_WAIT))
    }
}
