//! The fast path: rows of plain boards and short ASCII fields, read in place.
//!
//! It takes a row only where the general path would read it the same way, and leaves every other
//! row untouched.

use std::sync::Arc;

use wide::u8x16;

use super::TableReader;
use crate::puzzle::Setup;
use crate::read::table::Slot;
use crate::read::text::pattern::{Filling, MOST_FIELDS, is_full};
use crate::read::{FastPath, Sink, text::Cursor};
use crate::rows::FieldName;

/// A longer field may be a board.
const LONGEST_FIELD: usize = 80;

pub struct Regular {
    slots: Vec<Slot>,
    separator: u8,
    is_padded: bool,
    /// Whether a full grid in the puzzle's column is the solution of the row before.
    pairs: bool,
    /// Whether each cell has a field.
    is_spread: bool,
    /// What the rows share if they are below 9×9, or have the file's rules.
    setup: Option<Arc<Setup>>,
    cells: usize,
    /// The fields about rules: each one's index, and its term.
    terms: Vec<(usize, String)>,
}

impl Regular {
    pub fn of(table: &TableReader, sink: &Sink) -> Option<Self> {
        let TableReader { columns, spread, is_padded, .. } = table;
        let (slots, terms, pairs) = (columns.slots.clone(), columns.terms.clone(), columns.pairs);
        let setup =
            (slots.len() <= MOST_FIELDS && sink.has_fast_paths()).then(|| file_setup(sink))??;
        let (cells, is_spread) = (setup.size().pow(2), !spread.is_empty());
        let setup = (!setup.is_classic()).then(|| Arc::new(setup));
        let separator = table.splitter.separator.symbol().map_or(b'\n', |symbol| symbol as u8);
        let is_by_cell = b",;\t ".contains(&separator)
            && spread.is_by_cell(1 + usize::from(slots.contains(&Slot::Solution)), slots.len());
        let fits =
            if setup.is_some() { !is_spread && terms.is_empty() } else { !is_spread || is_by_cell };
        let is_padded = *is_padded;
        fits.then_some(Self { slots, separator, is_padded, pairs, is_spread, setup, cells, terms })
    }

    /// A short cut for lines of `LENGTH` bytes: a puzzle, perhaps a separator and a solution, and
    /// their `end`. It stops at the first that might need a closer look.
    #[inline(always)]
    fn read_bare<const LENGTH: usize>(&self, end: &[u8], cursor: &mut Cursor, sink: &mut Sink) {
        let (room, mut count) = (sink.room_for(LENGTH), 0);
        for line in cursor.rest.as_chunks::<LENGTH>().0.iter().take(room) {
            let Some((puzzle, rest)) = line.split_first_chunk() else { break };
            let solution = rest[1..].first_chunk();
            let is_bare = line.ends_with(end)
                && solution.is_none_or(|_| rest[0] == self.separator)
                && puzzle[0] != b'-'
                && !(self.pairs && is_full(puzzle));
            if !is_bare || !sink.rows.push_text(cursor.line + count as u64, puzzle, solution) {
                break;
            }
            (count, sink.is_open) = (count + 1, self.pairs);
        }
        sink.spend(count * LENGTH);
        cursor.advance(count * LENGTH, count as u64);
    }

    #[inline(always)]
    fn read_row<'a>(
        &self,
        row: &mut Filling<'a>,
        cursor: &mut Cursor<'a>,
        sink: &mut Sink,
    ) -> Option<()> {
        let (length, slots) = self.scan(cursor.rest, row)?;
        let (has_solution, fields) = (slots.contains(&Slot::Solution), &row.fields[..slots.len()]);
        let terms = self.terms.iter().map(|(at, term)| (&**term, *fields.get(*at).unwrap_or(&"")));
        let [puzzle, solution] = &row.boards;
        let is_grid = self.pairs && is_full(&puzzle[..self.cells]);
        let fits = length <= sink.options.limits.max_record_bytes
            && !(is_grid && sink.is_open)
            && (self.terms.is_empty() || sink.is_classic_with(terms));
        match fits.then_some(&self.setup)? {
            None => sink.rows.push_text(cursor.line, puzzle, has_solution.then_some(solution)),
            Some(setup) => {
                let digit = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
                let boards = row.boards.each_ref().map(|board| board.map(digit));
                let [puzzle, solution] = boards.each_ref().map(|board| &board[..self.cells]);
                let solution = has_solution.then_some(solution);
                fields.iter().all(|it| it.len() < self.cells.min(LONGEST_FIELD))
                    && sink.rows.push_digits(cursor.line, setup, puzzle, solution)
            }
        }
        .then_some(())?;
        sink.is_open = self.pairs && !is_grid;
        for (slot, value) in slots.iter().zip(fields) {
            if let Slot::Column(column) = *slot {
                sink.rows.push_field(FieldName::Column(column), value);
            }
        }
        sink.spend(length);
        cursor.advance(length, 1);
        Some(())
    }

    /// Fills `row` from the start of `input`, and gives its length and the slots that it has. The
    /// boards' cells are left to be checked.
    #[inline(always)]
    fn scan<'a>(&self, input: &'a [u8], row: &mut Filling<'a>) -> Option<(usize, &[Slot])> {
        // These may start a comment, or a line of HoDoKu's.
        input.first().filter(|it| !matches!(it, b':' | b'#' | b'/' | b'`' | ..=b' '))?;
        let (mut rest, separator) = (input, self.separator);
        for (index, &slot) in self.slots.iter().enumerate() {
            let board = &mut row.boards[usize::from(slot == Slot::Solution)];
            match slot {
                Slot::Column(_) => row.fields[index] = self.take_field(&mut rest)?,
                Slot::Unused => {}
                _ if self.is_spread => take_cells(&mut rest, separator, board)?,
                _ if self.cells == 81 => take_board(&mut rest, board)?,
                _ => take_board(&mut rest, &mut board[..self.cells])?,
            }
            let line_end = match rest {
                [b'\r', b'\n', ..] => 2,
                [b'\n', ..] | [b'\r', _, ..] => 1,
                [byte, after @ ..] if *byte == separator => {
                    rest = &after
                        [after.iter().take_while(|&&it| it == b' ' && it == separator).count()..];
                    continue;
                }
                _ => return None,
            };
            // Dashes alone are a rule, and a field too few may have shifted a spread board.
            let (slots, puzzle) = (&self.slots[..=index], &row.boards[0][..self.cells]);
            let is_row = slots.contains(&Slot::Puzzle)
                && puzzle.iter().any(|&cell| cell != b'-')
                && (!self.is_spread || slots.len() == self.slots.len());
            return is_row.then_some((input.len() - rest.len() + line_end, slots));
        }
        None
    }

    #[inline(always)]
    fn take_field<'a>(&self, rest: &mut &'a [u8]) -> Option<&'a str> {
        let quoted = rest.strip_prefix(b"\"");
        let (text, end) = quoted.map_or((*rest, self.separator), |text| (text, b'"'));
        let is_plain = |byte: &&u8| matches!(byte, b' ' | b'!' | b'#'..=b'~') && **byte != end;
        let (field, after) =
            text.split_at(text.iter().take(LONGEST_FIELD).take_while(is_plain).count());
        *rest = if quoted.is_some() { after.strip_prefix(b"\"")? } else { after };
        // A run of spaces has no empty field after it.
        let field = str::from_utf8(field).ok().filter(|it| end != b' ' || !it.is_empty())?;
        Some(if self.is_padded && quoted.is_none() { field.trim_ascii() } else { field })
    }
}

impl FastPath for Regular {
    fn read(&self, cursor: &mut Cursor, sink: &mut Sink) -> u64 {
        let (first_line, has_room) = (cursor.line, sink.options.limits.max_record_bytes >= 165);
        let is_crlf = |length: usize| cursor.rest.get(length) == Some(&b'\r');
        match self.slots[..] {
            _ if self.is_spread || self.setup.is_some() || !has_room => {}
            [Slot::Puzzle] if is_crlf(81) => self.read_bare::<83>(b"\r\n", cursor, sink),
            [Slot::Puzzle] => self.read_bare::<82>(b"\n", cursor, sink),
            _ if self.separator == b'\n' => {}
            [Slot::Puzzle, Slot::Solution] if is_crlf(163) => {
                self.read_bare::<165>(b"\r\n", cursor, sink)
            }
            [Slot::Puzzle, Slot::Solution] => self.read_bare::<164>(b"\n", cursor, sink),
            _ => {}
        }
        let mut row = Filling::EMPTY;
        while !sink.is_full() && self.read_row(&mut row, cursor, sink).is_some() {}
        cursor.line - first_line
    }

    fn last_byte(&self) -> Option<u8> {
        self.is_spread.then_some(b'\n')
    }
}

/// What the rows share, if their boards are plain digits.
fn file_setup(sink: &Sink) -> Option<Setup> {
    let (terms, size) = (&sink.options.asked.terms, sink.notation.size());
    (size <= 9 && !sink.notation.has_letters() && !terms.has_candidates()).then_some(())?;
    let terms = sink.detected.boxes.iter().fold(terms.clone(), |all, it| all.boxes(it[0], it[1]));
    let empty = terms.size(size).read_source(None).ok().filter(|it| it.unapplied().is_none())?;
    Some(Setup::of(&empty))
}

#[inline(always)]
fn take_board(rest: &mut &[u8], board: &mut [u8]) -> Option<()> {
    let quoted = rest.strip_prefix(b"\"");
    let (cells, after) = quoted.unwrap_or(rest).split_at_checked(board.len())?;
    *rest = if quoted.is_some() { after.strip_prefix(b"\"")? } else { after };
    board.copy_from_slice(cells);
    Some(())
}

/// Gathers 81 fields of one character or none.
#[inline(always)]
fn take_cells(rest: &mut &[u8], separator: u8, cells: &mut [u8; 81]) -> Option<()> {
    const EVERY_SECOND: u64 = 0xaaaa_aaaa_aaaa_aaaa;
    // A field and its separator take two bytes at most. A row at the very end is left over.
    let text = rest.first_chunk::<192>()?;
    let mut separators = [0; 3];
    for (run, &bytes) in text.as_chunks::<16>().0.iter().enumerate() {
        let bits = u8x16::from_array(bytes).simd_eq(u8x16::splat(separator)).to_bitmask();
        separators[run / 4] |= u64::from(bits) << (run % 4 * 16);
    }
    let [first, second, third] = separators.map(|bits| bits ^ EVERY_SECOND);
    if first | second | third << 32 == 0 {
        let pairs = text.as_chunks::<2>().0.iter().map(|&pair| u16::from_le_bytes(pair) as u8);
        cells.iter_mut().zip(pairs).for_each(|(cell, byte)| *cell = byte);
        (cells[80], *rest) = (b'0', &rest[160..]);
    } else {
        *rest = &rest[take_sparse(text, separators, cells).filter(|_| separator != b' ')?..];
    }
    match rest.split_first()? {
        (&last, after) if last != separator && last > b' ' => (cells[80], *rest) = (last, after),
        _ if separator == b' ' => return None,
        _ => {}
    }
    // With no clue it may be an empty row or a missing solution.
    cells.iter().fold(false, |any, cell| any | matches!(cell, b'1'..=b'9')).then_some(())
}

/// Gathers 80 fields of one character or none, and returns their length with their separators. It
/// visits only the bytes that are no `separators`, which are the clues.
#[inline(always)]
fn take_sparse(text: &[u8; 192], separators: [u64; 3], cells: &mut [u8; 81]) -> Option<usize> {
    *cells = [b'0'; 81];
    let (mut filled, mut next_cell) = (0, 0);
    for (block, separators) in separators.into_iter().enumerate() {
        let mut others = !separators;
        while others != 0 {
            let at = 64 * block + others.trailing_zeros() as usize;
            let cell = at - filled;
            if cell >= 80 {
                return Some(80 + filled);
            } else if cell < next_cell {
                return None;
            }
            cells[cell] = text[at];
            (others, filled, next_cell) = (others & (others - 1), filled + 1, cell + 1);
        }
    }
    None
}
