//! A board as text, in any of the forms that people type or paste.

use super::ReadError;
use super::drawing::{Blanks, LineKind};
use super::line::{parse_line, run_of_cells, split_leading_board};
use super::nine_rows::parse_rows;
use super::symbols::{is_separator, longest_cell_run};
use crate::classic::Board;

/// Reads one board: 81 cells on a line, or nine lines.
pub fn parse_text(text: &str) -> Result<Board, ReadError> {
    parse_text_as(text, "board")
}

/// [`parse_text`], where `noun` is what an error calls the board.
pub fn parse_text_as(text: &str, noun: &str) -> Result<Board, ReadError> {
    if let Some(board) = run_of_cells(text) {
        return Ok(board);
    }
    let text = text.trim_start_matches('\u{feff}').trim_matches(['\r', '\n']);
    if !text.contains(['\r', '\n']) {
        return parse_line_with_note(text, noun);
    }
    // NumPy wraps a flat list wherever the line is full.
    if text.starts_with('[') && text.matches('[').count() == 1 && text.lines().count() < 9 {
        return parse_line(&text.replace(['\r', '\n'], " "), noun);
    }
    let lines: Vec<_> = text.lines().flat_map(|line| line.trim_matches('\r').split('\r')).collect();
    let blanks = Blanks::of(lines.iter().copied());
    let lines: Vec<_> = lines.into_iter().map(|line| (line, blanks.kind_of(line))).collect();

    let is_row = |kind| matches!(kind, LineKind::Row | LineKind::Counting);
    let is_board = |line: &str| longest_cell_run(line) >= 40 && line.contains(char::is_numeric);
    let rows: Vec<_> = lines.iter().filter(|it| is_row(it.1) || is_board(it.0)).collect();
    match rows[..] {
        [] => Err(ReadError::not_a_board(noun, text.trim())),
        [(line, _)] if line.len() >= 40 => parse_line_with_note(line, noun),
        _ if rows.iter().all(|(line, _)| is_board(line)) && rows[0].0.len() >= 81 => {
            Err(several_boards())
        }
        _ => parse_rows(nine_rows(&lines, noun)?, blanks),
    }
}

fn parse_line_with_note(line: &str, noun: &str) -> Result<Board, ReadError> {
    let Some((board, note)) = split_leading_board(line) else {
        return parse_line(line, noun).map_err(|error| {
            // The fault is in the board, not in the note after it.
            let first = line.trim_start().split(is_separator).next().filter(|it| it.len() >= 60);
            first.and_then(|first| parse_line(first, noun).err()).unwrap_or(error)
        });
    };
    let is_rival = |other: Board| other != board && !other.is_complete();
    if note.split(is_separator).filter_map(run_of_cells).any(is_rival) {
        return Err(several_boards());
    }
    Ok(board)
}

fn several_boards() -> ReadError {
    ReadError::ambiguous("there is more than one board here; send one, or send them as a batch")
}

/// Picks the board's rows from among titles, labels and rules.
fn nine_rows<'a>(lines: &[(&'a str, LineKind)], noun: &str) -> Result<[&'a str; 9], ReadError> {
    let is_row = |it: &(&str, LineKind)| {
        matches!(it.1, LineKind::Row | LineKind::Counting | LineKind::Hollow)
    };
    let first = lines.iter().position(is_row).unwrap_or(0);
    let last = lines.iter().rposition(is_row).unwrap_or(0);
    // Text among the rows is a row gone wrong, unless it is a comment.
    let is_damaged = |it: &(&str, LineKind)| {
        it.1 == LineKind::Text && !it.0.trim_start().starts_with(['#', '/'])
    };
    let mut rows: Vec<_> =
        lines[first..=last].iter().filter(|it| is_row(it) || is_damaged(it)).copied().collect();

    let is_counting =
        |row: Option<&(&str, LineKind)>| row.is_some_and(|it| it.1 == LineKind::Counting);
    if rows.len() > 9 && is_counting(rows.first()) {
        let (labels, _) = rows.remove(0);
        if rows.len() > 9 && rows.last().is_some_and(|it| it.0.trim() == labels.trim()) {
            rows.pop();
        }
    }
    if rows.len() > 9 {
        rows.retain(|it| it.1 != LineKind::Hollow);
    }
    let rows: Vec<_> = rows.into_iter().map(|(line, _)| line).collect();
    rows.try_into().map_err(|rows: Vec<_>| ReadError::wrong_rows(noun, rows.len()))
}
