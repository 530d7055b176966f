//! The fast path: rows of plain boards and short ASCII fields, read in place.
//!
//! It takes a row only where the general path would read it the same way, and leaves every other
//! row untouched.

use super::plan::{Plan, Slot};
use super::split::Separator;
use crate::decode::sink::Sink;
use crate::rows::FieldName;

const MOST_FIELDS: usize = 16;

/// A longer field may be a board.
const LONGEST_FIELD: usize = 80;

pub fn read(plan: &Plan, input: &mut &[u8], lines: &mut u64, sink: &mut Sink) {
    // The two commonest shapes each get a copy of the loop with its slots built in.
    let separator = plan.separator;
    match &plan.slots[..] {
        [Slot::Puzzle] => read_slots(&[Slot::Puzzle], separator, input, lines, sink),
        [Slot::Puzzle, Slot::Solution] => {
            read_slots(&[Slot::Puzzle, Slot::Solution], separator, input, lines, sink)
        }
        slots if slots.len() <= MOST_FIELDS => read_slots(slots, separator, input, lines, sink),
        _ => {}
    }
}

#[inline(always)]
fn read_slots(
    slots: &[Slot],
    separator: Separator,
    input: &mut &[u8],
    lines: &mut u64,
    sink: &mut Sink,
) {
    let separator = match separator {
        Separator::Byte(byte) => byte,
        Separator::Spaces => b' ',
        Separator::None => b'\n',
    };
    let mut fields = [(0, ""); MOST_FIELDS];
    while !sink.is_full()
        && let Some(row) = scan(slots, separator, input, &mut fields)
        && row.length <= sink.options.max_record_bytes
        && sink.rows.push_text(*lines + 1, row.puzzle, row.solution)
    {
        *lines += 1;
        for &(column, value) in &fields[..row.fields] {
            sink.rows.push_field(FieldName::Column(column), value);
        }
        sink.spend(row.length);
        *input = &input[row.length..];
    }
}

struct Row<'a> {
    puzzle: &'a [u8; 81],
    solution: Option<&'a [u8; 81]>,
    fields: usize,
    /// With its line end.
    length: usize,
}

/// Finds the parts of the row that starts `input`. The boards' cells are left to be checked.
#[inline(always)]
fn scan<'a>(
    slots: &[Slot],
    separator: u8,
    input: &'a [u8],
    fields: &mut [(usize, &'a str); MOST_FIELDS],
) -> Option<Row<'a>> {
    // These may start a comment.
    if matches!(input.first()?, b'#' | b'/' | b'`' | ..=b' ') {
        return None;
    }
    let (mut puzzle, mut solution, mut count) = (None, None, 0);
    let mut rest = input;
    for &slot in slots {
        match slot {
            Slot::Puzzle => puzzle = Some(take_board(&mut rest)?),
            Slot::Solution => solution = Some(take_board(&mut rest)?),
            Slot::Column(column) => {
                fields[count] = (column, take_field(&mut rest, separator)?);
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
        let puzzle =
            puzzle.filter(|cells| cells[0] != b'-' || cells.iter().any(|&it| it != b'-'))?;
        return Some(Row {
            puzzle,
            solution,
            fields: count,
            length: input.len() - rest.len() + line_end,
        });
    }
    None
}

#[inline(always)]
fn take_board<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8; 81]> {
    let quoted = rest.strip_prefix(b"\"");
    let (cells, after) = quoted.unwrap_or(rest).split_first_chunk()?;
    *rest = if quoted.is_some() { after.strip_prefix(b"\"")? } else { after };
    Some(cells)
}

#[inline(always)]
fn take_field<'a>(rest: &mut &'a [u8], separator: u8) -> Option<&'a str> {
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
    str::from_utf8(field.trim_ascii()).ok()
}

#[inline(always)]
fn split_plain(text: &[u8], end: u8) -> (&[u8], &[u8]) {
    let is_plain = |byte: &&u8| matches!(byte, b' ' | b'!' | b'#'..=b'~') && **byte != end;
    text.split_at(text.iter().take(LONGEST_FIELD).take_while(is_plain).count())
}
