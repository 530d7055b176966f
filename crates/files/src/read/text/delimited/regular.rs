//! The fast path: rows of plain boards and short ASCII fields, read in place.
//!
//! It takes a row only where the general path would read it the same way, and leaves every other
//! row untouched.

use std::sync::Arc;

use wide::u8x16;

use super::TableReader;
use super::split::Separator;
use crate::puzzle::Setup;
use crate::read::fast_path::FastPath;
use crate::read::table::columns::Slot;
use crate::read::table::sink::Sink;
use crate::read::text::lines::Cursor;
use crate::read::text::pattern::is_full;
use crate::rows::FieldName;

const MOST_FIELDS: usize = 16;

/// A longer field may be a board.
const LONGEST_FIELD: usize = 80;

pub struct Regular {
    slots: Vec<Slot>,
    separator: u8,
    is_padded: bool,
    /// Whether a full grid in the puzzle's column is the solution of the row before.
    pairs: bool,
    boards: Boards,
    /// The fields about rules: each one's index among those that pass through, and its term.
    terms: Vec<(usize, String)>,
}

enum Boards {
    Whole,
    /// A cell to a field.
    Spread,
    /// Whole, and below 9×9 or with the file's rules.
    Small(Arc<Setup>),
}

impl Regular {
    pub fn of(table: &TableReader, sink: &Sink) -> Option<Self> {
        let TableReader { columns, spread, is_padded, .. } = table;
        let (slots, separator) = (columns.slots.clone(), table.splitter.separator);
        let is_plain =
            matches!(separator, Separator::Byte(b',' | b';' | b'\t') | Separator::Spaces);
        let is_by_cell =
            spread.is_by_cell(1 + usize::from(slots.contains(&Slot::Solution)), slots.len());
        let field =
            |index: usize| slots[..index].iter().filter(|it| matches!(it, Slot::Column(_))).count();
        let terms: Vec<_> =
            columns.terms.iter().map(|(at, term)| (field(*at), term.clone())).collect();
        let setup =
            (slots.len() <= MOST_FIELDS && sink.has_fast_paths()).then(|| file_setup(sink))??;
        let boards = match (setup.is_classic(), spread.is_empty()) {
            (true, true) => Boards::Whole,
            (true, false) if is_plain && is_by_cell => Boards::Spread,
            (false, true) if terms.is_empty() => Boards::Small(setup),
            _ => return None,
        };
        let separator = match separator {
            Separator::Byte(byte) => byte,
            Separator::Spaces => b' ',
            Separator::None => b'\n',
        };
        Some(Self { slots, separator, is_padded: *is_padded, pairs: columns.pairs, boards, terms })
    }
}

impl FastPath for Regular {
    fn read(&self, cursor: &mut Cursor, sink: &mut Sink) -> u64 {
        let first_line = cursor.line;
        // The two commonest shapes each get a copy of the loop with its slots built in.
        match (&self.boards, &self.slots[..]) {
            (Boards::Whole, [Slot::Puzzle]) => {
                read_bare::<82>(self, cursor, sink);
                read_slots::<false>(&[Slot::Puzzle], self, cursor, sink)
            }
            (Boards::Whole, [Slot::Puzzle, Slot::Solution]) => {
                read_bare::<164>(self, cursor, sink);
                read_slots::<false>(&[Slot::Puzzle, Slot::Solution], self, cursor, sink)
            }
            (Boards::Whole, slots) => read_slots::<false>(slots, self, cursor, sink),
            (Boards::Spread, slots) => read_slots::<true>(slots, self, cursor, sink),
            (Boards::Small(setup), _) => read_small(self, setup, cursor, sink),
        }
        cursor.line - first_line
    }

    fn last_byte(&self) -> Option<u8> {
        matches!(self.boards, Boards::Spread).then_some(b'\n')
    }
}

/// What the rows share, if their boards are plain digits.
fn file_setup(sink: &Sink) -> Option<Arc<Setup>> {
    let (terms, size) = (&sink.options.asked.terms, sink.notation.size());
    (size <= 9 && !sink.notation.has_letters() && !terms.has_candidates()).then_some(())?;
    let terms =
        sink.detected.boxes.iter().fold(terms.clone(), |terms, it| terms.boxes(it[0], it[1]));
    let empty = terms.size(size).read_source(None).ok().filter(|it| it.unapplied().is_none())?;
    Some(Arc::new(Setup::of(&empty)))
}

/// A short cut for lines of `LENGTH` bytes: a puzzle, perhaps a separator and a solution, and `\n`.
/// It stops at the first that might need a closer look.
fn read_bare<const LENGTH: usize>(table: &Regular, cursor: &mut Cursor, sink: &mut Sink) {
    if LENGTH > sink.options.limits.max_record_bytes || LENGTH > 82 && table.separator == b'\n' {
        return;
    }
    let (room, rows, mut count) = (sink.room_for(LENGTH), &mut *sink.rows, 0);
    for line in cursor.rest.as_chunks::<LENGTH>().0.iter().take(room) {
        let Some((puzzle, rest)) = line.split_first_chunk() else { break };
        let solution = rest[1..].first_chunk();
        let is_bare = line[LENGTH - 1] == b'\n'
            && solution.is_none_or(|_| rest[0] == table.separator)
            && puzzle[0] != b'-'
            && !(table.pairs && is_full(puzzle));
        if !is_bare || !rows.push_text(cursor.line + count as u64, puzzle, solution) {
            break;
        }
        count += 1;
    }
    if count > 0 {
        sink.is_open = table.pairs;
        sink.spend(count * LENGTH);
        cursor.advance(count * LENGTH, count as u64);
    }
}

#[inline(always)]
fn read_slots<const IS_SPREAD: bool>(
    slots: &[Slot],
    table: &Regular,
    cursor: &mut Cursor,
    sink: &mut Sink,
) {
    let separator = table.separator;
    let (mut fields, mut gathered) = ([(0, ""); MOST_FIELDS], [[0; 81]; 2]);
    while !sink.is_full()
        && let Some(row) = scan::<IS_SPREAD>(
            81,
            slots,
            separator,
            table.is_padded,
            cursor.rest,
            &mut fields,
            &mut gathered,
        )
        && row.length <= sink.options.limits.max_record_bytes
        && let Some(puzzle) = row.puzzle.as_array()
        && (table.terms.is_empty()
            || sink.is_classic_with(
                table.terms.iter().map(|(at, term)| {
                    (&**term, fields[..row.fields].get(*at).map_or("", |it| it.1))
                }),
            ))
    {
        let solution = row.solution.and_then(<[u8]>::as_array);
        let is_grid = table.pairs && is_full(puzzle);
        if is_grid && sink.is_open || !sink.rows.push_text(cursor.line, puzzle, solution) {
            return;
        }
        sink.is_open = table.pairs && !is_grid;
        for &(column, value) in &fields[..row.fields] {
            sink.rows.push_field(FieldName::Column(column), value);
        }
        sink.spend(row.length);
        cursor.advance(row.length, 1);
    }
}

/// The same for small boards and variants, which also come by the million.
fn read_small(table: &Regular, setup: &Arc<Setup>, cursor: &mut Cursor, sink: &mut Sink) {
    let (slots, separator, cells) = (&table.slots[..], table.separator, setup.size().pow(2));
    let (mut fields, mut gathered, mut digits) =
        ([(0, ""); MOST_FIELDS], [[0; 81]; 2], [[0; 81]; 2]);
    let read = |text: &[u8], digits: &mut [u8]| {
        let digit = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        digits.iter_mut().zip(text).for_each(|(cell, &byte)| *cell = digit(byte));
        usize::from(digits.iter().fold(0, |most, &digit| digit.max(most))) <= setup.size()
    };
    while !sink.is_full()
        && let Some(row) = scan::<false>(
            cells,
            slots,
            separator,
            table.is_padded,
            cursor.rest,
            &mut fields,
            &mut gathered,
        )
        && row.length <= sink.options.limits.max_record_bytes
        && fields[..row.fields].iter().all(|(_, value)| value.len() < cells.min(LONGEST_FIELD))
        && let [puzzle, solution] = digits.each_mut().map(|digits| &mut digits[..cells])
        && read(row.puzzle, puzzle)
        && row.solution.is_none_or(|text| read(text, solution))
    {
        let is_grid = table.pairs && !puzzle.contains(&0);
        match is_grid && sink.is_open {
            true => return,
            false => sink.rows.push_with_setup(
                cursor.line,
                setup,
                puzzle,
                row.solution.map(|_| &*solution),
            ),
        }
        sink.is_open = table.pairs && !is_grid;
        for &(column, value) in &fields[..row.fields] {
            sink.rows.push_field(FieldName::Column(column), value);
        }
        sink.spend(row.length);
        cursor.advance(row.length, 1);
    }
}

struct Row<'a> {
    puzzle: &'a [u8],
    solution: Option<&'a [u8]>,
    fields: usize,
    /// With its line end.
    length: usize,
}

/// Finds the parts of the row that starts `input`. The boards' cells are left to be checked.
#[inline(always)]
fn scan<'a: 'b, 'b, const IS_SPREAD: bool>(
    cells: usize,
    slots: &[Slot],
    separator: u8,
    is_padded: bool,
    input: &'a [u8],
    fields: &mut [(usize, &'a str); MOST_FIELDS],
    gathered: &'b mut [[u8; 81]; 2],
) -> Option<Row<'b>> {
    // These may start a comment, or a line of HoDoKu's.
    if matches!(input.first()?, b':' | b'#' | b'/' | b'`' | ..=b' ') {
        return None;
    }
    let (mut puzzle, mut solution, mut count) = (None, None, 0);
    let (mut rest, mut gathered) = (input, gathered.iter_mut());
    for (index, &slot) in slots.iter().enumerate() {
        let mut board = || {
            if IS_SPREAD {
                take_cells(&mut rest, separator, gathered.next()?).map(|cells| &cells[..])
            } else {
                take_board(&mut rest, cells)
            }
        };
        match slot {
            Slot::Puzzle => puzzle = Some(board()?),
            Slot::Solution => solution = Some(board()?),
            Slot::Column(column) => {
                fields[count] = (column, take_field(&mut rest, separator, is_padded)?);
                count += 1;
            }
            Slot::Unused => {}
        }
        let line_end = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [b'\r', _, ..] => 1,
            [byte, after @ ..] if *byte == separator => {
                rest = after;
                while separator == b' ' && rest.first() == Some(&b' ') {
                    rest = &rest[1..];
                }
                continue;
            }
            _ => return None,
        };
        // Dashes alone are a rule, and a field too few may have shifted a spread board.
        let puzzle =
            puzzle.filter(|cells| cells[0] != b'-' || cells.iter().any(|&it| it != b'-'))?;
        let length = input.len() - rest.len() + line_end;
        return (!IS_SPREAD || index + 1 == slots.len()).then_some(Row {
            puzzle,
            solution,
            fields: count,
            length,
        });
    }
    None
}

#[inline(always)]
fn take_board<'a>(rest: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    let quoted = rest.strip_prefix(b"\"");
    let (cells, after) = quoted.unwrap_or(rest).split_at_checked(length)?;
    *rest = if quoted.is_some() { after.strip_prefix(b"\"")? } else { after };
    Some(cells)
}

/// Gathers 80 fields of one character or none, and returns their length with their separators. It
/// visits only the bytes that are no `separators`, which are the clues.
#[inline(always)]
fn take_sparse_cells(
    text: &[u8; 192],
    separators: [u64; 3],
    cells: &mut [u8; 81],
) -> Option<usize> {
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

/// Gathers 81 fields of one character or none.
#[inline(always)]
fn take_cells<'a>(
    rest: &mut &[u8],
    separator: u8,
    cells: &'a mut [u8; 81],
) -> Option<&'a [u8; 81]> {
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
        let pairs = text.as_chunks::<2>().0;
        cells
            .iter_mut()
            .zip(pairs)
            .for_each(|(cell, &pair)| *cell = u16::from_le_bytes(pair) as u8);
        (cells[80], *rest) = (b'0', &rest[160..]);
    } else {
        *rest =
            &rest[take_sparse_cells(text, separators, cells).filter(|_| separator != b' ')?..];
    }
    match rest.split_first()? {
        (&last, after) if last != separator && last > b' ' => (cells[80], *rest) = (last, after),
        _ if separator == b' ' => return None,
        _ => {}
    }
    // With no clue it may be an empty row or a missing solution.
    cells.iter().fold(false, |any, cell| any | matches!(cell, b'1'..=b'9')).then_some(cells)
}

#[inline(always)]
fn take_field<'a>(rest: &mut &'a [u8], separator: u8, is_padded: bool) -> Option<&'a str> {
    if let Some(quoted) = rest.strip_prefix(b"\"") {
        let (field, after) = split_plain(quoted, b'"');
        *rest = after.strip_prefix(b"\"")?;
        return str::from_utf8(field).ok();
    }
    let (field, after) = split_plain(rest, separator);
    *rest = after;
    // A run of spaces has no empty field after it.
    if separator == b' ' && field.is_empty() {
        return None;
    }
    str::from_utf8(if is_padded { field.trim_ascii() } else { field }).ok()
}

#[inline(always)]
fn split_plain(text: &[u8], end: u8) -> (&[u8], &[u8]) {
    let is_plain = |byte: &&u8| matches!(byte, b' ' | b'!' | b'#'..=b'~') && **byte != end;
    text.split_at(text.iter().take(LONGEST_FIELD).take_while(is_plain).count())
}
