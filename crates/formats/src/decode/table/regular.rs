//! The fast path: rows of plain boards and short ASCII fields, read in place.
//!
//! It takes a row only where the general path would read it the same way, and leaves every other
//! row untouched.

use std::sync::Arc;

use super::TableReader;
use super::split::Separator;
use crate::decode::columns::Slot;
use crate::decode::lines::Cursor;
use crate::decode::pattern::is_full;
use crate::decode::sink::Sink;
use crate::puzzle::Frame;
use crate::rows::FieldName;

const MOST_FIELDS: usize = 16;

/// A longer field may be a board.
const LONGEST_FIELD: usize = 80;

pub fn read(table: &TableReader, cursor: &mut Cursor, sink: &mut Sink) {
    let slots = table.columns.slots();
    let boards = 1 + usize::from(table.columns.roles.solution.is_some());
    let is_plain = matches!(
        table.splitter.separator,
        Separator::Byte(b',' | b';' | b'\t') | Separator::Spaces
    );
    // The two commonest shapes each get a copy of the loop with its slots built in.
    match (slots, table.spread.is_empty()) {
        _ if slots.len() > MOST_FIELDS => {}
        (_, is_whole) if !sink.side.is_nine() => {
            if let Some(frame) = table.frame.as_ref().filter(|_| is_whole) {
                read_small(table, frame, cursor, sink);
            }
        }
        ([Slot::Puzzle], true) => read_slots::<false>(&[Slot::Puzzle], table, cursor, sink),
        ([Slot::Puzzle, Slot::Solution], true) => {
            read_slots::<false>(&[Slot::Puzzle, Slot::Solution], table, cursor, sink)
        }
        (_, true) => read_slots::<false>(slots, table, cursor, sink),
        _ if is_plain && table.spread.is_by_cell(boards, slots.len()) => {
            read_slots::<true>(slots, table, cursor, sink)
        }
        _ => {}
    }
}

#[inline(always)]
fn read_slots<const IS_SPREAD: bool>(
    slots: &[Slot],
    table: &TableReader,
    cursor: &mut Cursor,
    sink: &mut Sink,
) {
    let separator = separator_of(table);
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
        && row.length <= sink.options.max_record_bytes
        && let Some(puzzle) = row.puzzle.as_array()
    {
        let solution = row.solution.and_then(<[u8]>::as_array);
        let is_grid = table.columns.pairs && is_full(puzzle);
        if is_grid && sink.is_open || !sink.rows.push_text(cursor.line, puzzle, solution) {
            return;
        }
        sink.is_open = table.columns.pairs && !is_grid;
        for &(column, value) in &fields[..row.fields] {
            sink.rows.push_field(FieldName::Column(column), value);
        }
        sink.spend(row.length);
        cursor.advance(row.length, 1);
    }
}

/// The same for boards below 9×9, which also come by the million.
fn read_small(table: &TableReader, frame: &Arc<Frame>, cursor: &mut Cursor, sink: &mut Sink) {
    let (slots, separator, cells) =
        (table.columns.slots(), separator_of(table), frame.size().pow(2));
    let (mut fields, mut gathered, mut digits) =
        ([(0, ""); MOST_FIELDS], [[0; 81]; 2], [[0; 81]; 2]);
    let read = |text: &[u8], digits: &mut [u8]| {
        let digit = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        digits.iter_mut().zip(text).for_each(|(cell, &byte)| *cell = digit(byte));
        usize::from(digits.iter().fold(0, |most, &digit| digit.max(most))) <= frame.size()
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
        && row.length <= sink.options.max_record_bytes
        && fields[..row.fields].iter().all(|(_, value)| value.len() < cells)
        && let [puzzle, solution] = digits.each_mut().map(|digits| &mut digits[..cells])
        && read(row.puzzle, puzzle)
        && row.solution.is_none_or(|text| read(text, solution))
    {
        let is_grid = table.columns.pairs && !puzzle.contains(&0);
        match is_grid && sink.is_open {
            true => return,
            false => {
                sink.rows.push_framed(cursor.line, frame, puzzle, row.solution.map(|_| &*solution))
            }
        }
        sink.is_open = table.columns.pairs && !is_grid;
        for &(column, value) in &fields[..row.fields] {
            sink.rows.push_field(FieldName::Column(column), value);
        }
        sink.spend(row.length);
        cursor.advance(row.length, 1);
    }
}

#[inline(always)]
fn separator_of(table: &TableReader) -> u8 {
    match table.splitter.separator {
        Separator::Byte(byte) => byte,
        Separator::Spaces => b' ',
        Separator::None => b'\n',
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
    // These may start a comment.
    if matches!(input.first()?, b'#' | b'/' | b'`' | ..=b' ') {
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

/// Gathers 81 fields of one character or none. No step branches on a cell.
#[inline(always)]
fn take_cells<'a>(
    rest: &mut &[u8],
    separator: u8,
    cells: &'a mut [u8; 81],
) -> Option<&'a [u8; 81]> {
    let pairs = rest.first_chunk::<160>().map(|text| text.as_chunks::<2>().0);
    let is_paired = |pairs: &&[[u8; 2]]| {
        pairs.iter().fold(true, |all, pair| all & (pair[0] != separator) & (pair[1] == separator))
    };
    if let Some(pairs) = pairs.filter(is_paired) {
        cells.iter_mut().zip(pairs).for_each(|(cell, pair)| *cell = pair[0]);
        (cells[80], *rest) = (b'0', &rest[160..]);
    } else {
        let (mut count, mut is_written, mut is_wide, mut bytes) =
            (0, false, separator == b' ', rest.iter());
        cells[0] = b'0';
        while count < 80 {
            let byte = *bytes.next()?;
            let ends_cell = byte == separator;
            count += usize::from(ends_cell);
            cells[count] = std::hint::select_unpredictable(ends_cell, b'0', byte);
            (is_wide, is_written) = (is_wide | is_written & !ends_cell, !ends_cell);
            if is_wide {
                return None;
            }
        }
        *rest = bytes.as_slice();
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
