//! Boards whose lines are not their rows: wrapped at some width, or with a line for each cell.

use ninefold_core::unstable::{Notation, is_wrapping};

/// The lines of such a board so far.
#[derive(Clone, Default)]
pub struct Fragments {
    pub lines: super::scanner::Lines,
    /// Their cells, as one line.
    pub text: String,
    pub cells: usize,
    /// The text before them on their first line.
    pub lead: String,
    are_single: bool,
}

impl Fragments {
    /// Whether they are a board with nothing to come. Single cells go on until something ends them.
    pub fn are_whole(&self, notation: &Notation) -> bool {
        !self.are_single && self.cells == notation.cell_count()
    }

    /// Takes the line if it starts such a board, or goes on with this one.
    pub fn take(&mut self, notation: &Notation, number: u64, line: &str) -> bool {
        let is_first = self.cells == 0;
        let single =
            single_cell(notation, line, self.are_single).filter(|_| is_first || self.are_single);
        let part = single.map(|cell| (cell, 1)).or_else(|| self.wrapped(notation, line));
        let Some((text, cells)) = part else {
            // The brackets and tags between the rows end nothing.
            let is_tag = |it: &str| it.starts_with('<') && it.find('>') == Some(it.len() - 1);
            let is_inside = self.are_single && self.cells != notation.cell_count();
            return is_inside && (is_tag(line.trim()) || !line.contains(char::is_alphanumeric));
        };
        if is_first {
            (self.lines.0, self.are_single) = (number, single.is_some());
            self.lead.extend(line.split(text).next().filter(|_| single.is_none()));
        } else if line.trim_start().starts_with("- - - ") {
            // YAML starts the next board with a third dash.
            return false;
        }
        if self.cells <= notation.cell_count() {
            let space = (!is_first && self.are_single || self.text.contains(' ')).then_some(' ');
            self.text.extend(self.text.contains(',').then_some(',').or(space));
            self.text += text;
        }
        (self.cells, self.lines.1) = (self.cells + cells, self.lines.1 + 1);
        true
    }

    fn wrapped<'a>(&self, notation: &Notation, line: &'a str) -> Option<(&'a str, usize)> {
        if self.are_single || self.cells == 0 && line.len() <= notation.widest_row() {
            return None;
        }
        let runs = notation.cell_runs(line);
        let run = if self.cells == 0 { runs.last()? } else { runs.first()? };
        let (before, after) = (&line[..run.start], &line[run.end()..]);
        let missing = notation.cell_count().checked_sub(self.cells + run.cells)?;
        // A short number under a short board is likelier the name of the next.
        let may_end =
            self.cells > 0 && (run.cells > notation.size() / 2 || after.starts_with(is_wrapping));
        let may_go_on = run.cells > notation.widest_row() && !after.contains(char::is_alphanumeric);
        let fits = if missing == 0 { may_end } else { may_go_on && run.is_regular() };
        let starts_well = match self.cells {
            0 => notation.boards_on(before).is_empty(),
            _ => !before.contains(char::is_alphanumeric),
        };
        (fits && starts_well).then_some((run.text, run.cells))
    }
}

/// The cell in `- 5`, `<td>5</td>` or `5,`, and after one of those also in `5`.
fn single_cell<'a>(notation: &Notation, line: &'a str, may_be_bare: bool) -> Option<&'a str> {
    let line = line.trim();
    let cell = match line.strip_prefix('<') {
        Some(tag) => tag.split_once('>')?.1.split('<').next()?,
        None if line.starts_with("- ") => line.trim_start_matches("- "),
        None => line.strip_suffix(',').or(may_be_bare.then_some(line))?,
    };
    let cell = cell.trim().trim_matches(['"', '\'']);
    // A row with dashes for blanks may have one clue, at its end.
    (!cell.is_empty() && line.matches("- ").count() <= 3 && notation.code_of_word(cell).is_some())
        .then_some(cell)
}
