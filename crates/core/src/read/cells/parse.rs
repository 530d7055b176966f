//! A board as text, in any of the forms that people type or paste.

use super::drawing::{Blanks, LineKind};
use super::line::run_of_cells;
use super::runs::CellRun;
use super::symbols::{is_separator, normalized};
use super::{Notation, to_board};
use crate::model::{Board, Grid, ReadError};
use crate::read::Role;

/// Reads one 9×9 board: 81 cells on a line, or nine lines.
pub fn parse_text(text: &str, role: Role) -> Result<Board, ReadError> {
    run_of_cells(text).map_or_else(|| to_board(Notation::NINE.read_text(text, role)), Ok)
}

impl Notation {
    /// Reads one board: all its cells on a line, or a line for each row.
    pub fn read_text(&self, text: &str, role: Role) -> Result<Grid, ReadError> {
        let text = normalized(text);
        let text = text.trim_matches(['\r', '\n']);
        if !text.contains(['\r', '\n']) {
            return self.read_line_with_note(text, role);
        }
        // NumPy wraps a flat list wherever the line is full.
        let is_flat_list = text.starts_with('[') && text.matches('[').count() == 1;
        if is_flat_list && (text.lines().count() < self.size() || self.size() > 9) {
            return self.read_line(&text.replace(['\r', '\n'], " "), role);
        }
        let lines = text.lines().flat_map(|line| line.trim_matches('\r').split('\r'));
        let blanks = Blanks::on(self, lines.clone());
        let lines: Vec<_> = lines.map(|line| (line, blanks.kind_of(line))).collect();

        let longest_run = |line| self.cell_runs(line).into_iter().max_by_key(|run| run.cells);
        let runs = lines.iter().filter_map(|(line, _)| longest_run(line));
        let runs = runs.map(|run| (run.text, run.cells)).skip_while(|it| it.1 <= self.widest_row());
        if let Some(line) = self.unwrap_lines(&runs.collect::<Vec<_>>()) {
            return self.read_line(&line, role);
        }

        let (cells, half) = (self.cell_count(), self.telling_cells());
        let is_row = |kind| matches!(kind, LineKind::Row | LineKind::Doubtful);
        let is_board = |line: &str| {
            self.longest_run(line) >= half && self.has_digit(line)
                || !self.boards_on(line).is_empty()
        };
        let rows: Vec<_> = lines.iter().filter(|it| is_row(it.1) || is_board(it.0)).collect();
        match rows[..] {
            [] => Err(self.not_a_board(role, text.trim())),
            [(line, _)] if line.len() >= half => self.read_line_with_note(line, role),
            _ if rows.iter().all(|(line, _)| is_board(line)) && rows[0].0.len() >= cells => {
                Err(several_boards())
            }
            _ => blanks.read_rows(&self.pick_rows(&lines), role),
        }
    }

    /// Tells a board's cells from a level line of dashes or dots.
    pub fn has_digit(&self, line: &str) -> bool {
        line.contains(|it: char| it.is_numeric() || self.has_letters() && it.is_alphabetic())
    }

    fn read_line_with_note(&self, line: &str, role: Role) -> Result<Grid, ReadError> {
        let Some((codes, note)) = self.split_leading_board(line) else {
            // Whatever is around a board, such as tags or the rest of a link, is not at fault.
            let is_most = |run: &CellRun| run.cells >= self.cell_count() * 3 / 4;
            return self.read_line(line, role).or_else(|error| match &self.boards_on(line)[..] {
                [run] if is_most(run) && !run.text.contains(",,") => self.read_line(run.text, role),
                [one, other, ..] if is_most(one) && is_most(other) => Err(several_boards()),
                _ => Err(error),
            });
        };
        let board = self.grid(codes)?;
        let mut others = note.split(is_separator).filter_map(|it| self.grid(self.run(it)?).ok());
        if others.any(|other| other != board && !other.is_complete()) {
            return Err(several_boards());
        }
        Ok(board)
    }

    /// Picks the board's rows from among titles, labels and rules.
    fn pick_rows<'a>(&self, lines: &[(&'a str, LineKind)]) -> Vec<&'a str> {
        let is_row = |it: &(&str, LineKind)| {
            matches!(it.1, LineKind::Row | LineKind::Doubtful | LineKind::Hollow)
        };
        let first = lines.iter().position(is_row).unwrap_or(0);
        let last = lines.iter().rposition(is_row).unwrap_or(0);
        // Text among the rows is a row gone wrong, unless it is a comment.
        let is_damaged = |it: &(&str, LineKind)| {
            it.1 == LineKind::Text && !it.0.trim_start().starts_with(['#', '/'])
        };
        let mut rows: Vec<_> =
            lines[first..=last].iter().filter(|it| is_row(it) || is_damaged(it)).copied().collect();

        if rows.len() > self.size() && rows[0].1 == LineKind::Doubtful {
            let (labels, _) = rows.remove(0);
            if rows.len() > self.size() && rows[rows.len() - 1].0.trim() == labels.trim() {
                rows.pop();
            }
        }
        if rows.len() > self.size() {
            rows.retain(|it| it.1 != LineKind::Hollow);
        }
        rows.into_iter().map(|(line, _)| line).collect()
    }
}

fn several_boards() -> ReadError {
    ReadError::ambiguous("there is more than one board here; send one, or send them as a batch")
}
