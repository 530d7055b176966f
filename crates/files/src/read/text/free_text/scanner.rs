//! Finds the boards in lines of text, and what names them.

use ninefold_core::unstable::{
    AnyBoard, Blanks, LineKind, Notation, Role, is_row_of_marks, normalized,
};
use ninefold_core::{Grid, ReadError};

use super::cut::{self, Cut};
use super::fragments::Fragments;
use super::window::{COMMENT, GridRow, NAME, Window};
use crate::read::faults;
use crate::read::table::roles::{Mention, names_solution, shortened};
use crate::read::table::value::{BoardResult, is_comment, read_board, trim_note};

/// Fewer lines of digits are no board, unless they are written like the rows beside them.
const FEWEST_ROWS: usize = 3;

/// A board, or what was meant as one.
#[derive(Clone)]
pub struct Finding {
    pub board: BoardResult,
    pub text: String,
    /// Where it starts, and how many lines it takes.
    pub line: u64,
    pub lines: u64,
    pub name: Option<String>,
    pub has_name_line: bool,
    pub is_named_solution: bool,
    /// The text after it, on a line that it starts.
    pub note: String,
}

#[derive(Clone)]
pub struct Scanner {
    pub found: Vec<Finding>,
    notation: Notation,
    reads_comments: bool,
    window: Window,
    fragments: Fragments,
    /// What has come since the last row.
    gap: u32,
    name: Option<String>,
    /// The length of the last board's last row.
    row_length: usize,
    /// The letters of the last lines of text, while each has one for every cell of a row.
    labels: Vec<char>,
}

impl Scanner {
    pub fn new(blanks: Blanks, reads_comments: bool) -> Self {
        let (window, notation) = (Window { blanks, ..Window::default() }, *blanks.notation());
        let (found, fragments) = Default::default();
        Self {
            found,
            notation,
            reads_comments,
            window,
            fragments,
            gap: 0,
            name: None,
            row_length: 0,
            labels: Vec::new(),
        }
    }

    /// Returns false if the line has only ended a board, and must be pushed again.
    pub fn push(&mut self, line: u64, written: &str) -> bool {
        let text = &*normalized(written);
        if is_comment(text) && !(self.reads_comments && self.push_boards(line, text)) {
            self.end_fragments();
            return self.push_gap(written, COMMENT);
        }
        let is_marks = is_row_of_marks(text, &self.notation);
        if is_comment(text) || !is_marks && self.push_boards(line, text) {
            return true;
        }
        match if is_marks { LineKind::Row } else { self.window.blanks.kind_of(text) } {
            LineKind::Text => self.push_gap(written, NAME) && self.push_labels(line, text),
            LineKind::Blank if assigns_solution(text) => self.push_gap(written, NAME),
            LineKind::Blank | LineKind::Rule | LineKind::Labels => {
                self.push_gap("", widened(self.gap))
            }
            kind @ (LineKind::Row | LineKind::Doubtful | LineKind::Hollow) => {
                let (gap, name) = (std::mem::take(&mut self.gap), self.name.take());
                self.window.rows.push_back(GridRow {
                    line,
                    text: text.to_owned(),
                    kind,
                    gap,
                    name,
                    board: Default::default(),
                });
                self.cut();
                true
            }
        }
    }

    /// No more lines will join those that wait.
    pub fn close(&mut self) {
        self.end_fragments();
        self.close_window();
    }

    fn close_window(&mut self) {
        self.window.is_closed = true;
        self.cut();
        (self.window.is_closed, self.window.follows_board) = (false, false);
    }

    /// The last line of text before a board is its name. So is a comment, if it stands alone.
    fn push_gap(&mut self, text: &str, weight: u32) -> bool {
        if self.window.is_ended_by(weight) {
            self.take_board();
            return false;
        }
        let name =
            text.trim_matches(|it: char| it.is_whitespace() || "#*/%=-`\",;:[]{".contains(it));
        let name = (!name.is_empty()).then(|| shortened(name));
        match (self.gap, weight) {
            (NAME, COMMENT) => {}
            (COMMENT, COMMENT) if !text.is_empty() => self.name = None,
            _ => self.name = name.or(self.name.take()),
        }
        self.gap = self.gap.max(weight);
        true
    }

    /// Finds a jigsaw's map that is written in letters.
    fn push_labels(&mut self, line: u64, text: &str) -> bool {
        let (size, before) = (self.notation.size(), self.labels.len());
        self.labels.extend(text.chars().filter(|it| it.is_alphanumeric()).take(size + 1));
        if self.labels.len() != before + size {
            self.labels.clear();
        } else if self.labels.len() == size * size {
            if let Some(map) = Grid::of_regions(size, &self.labels) {
                self.close_window();
                self.name = None;
                self.find(
                    line + 1 - (size as u64).min(line),
                    size as u64,
                    Ok(AnyBoard::Cells(map)),
                    "",
                    "",
                );
                self.labels.clear();
            }
            self.labels.drain(..size.min(self.labels.len()));
        }
        true
    }

    /// Takes the line if it has a link to a puzzle.
    fn push_link(&mut self, line: u64, text: &str) -> bool {
        let is_link = |word: &&str| AnyBoard::is_described(word) || AnyBoard::is_unread_link(word);
        // A killer or a line of HoDoKu's may have spaces in it.
        let is_whole = AnyBoard::is_described(text) && !text.contains('/');
        let is_gap = |it: char| !is_whole && (it.is_whitespace() || "\"'()<>[]".contains(it));
        let mut links = text.split(is_gap).filter(is_link);
        let Some(link) = links.next() else { return false };
        let board = match links.any(|other| other != link) {
            true => Err(ReadError::ambiguous("the line has several links; put each on its own")),
            false => read_board(&self.notation, link, Role::Puzzle),
        };
        self.close();
        self.find(line, 1, board, link, text.split(link).next().unwrap_or_default());
        true
    }

    /// Takes the line if it has whole boards on it, or part of one that is not written by rows.
    fn push_boards(&mut self, line: u64, text: &str) -> bool {
        if text.len() > self.notation.widest_row() && self.push_link(line, text) {
            return true;
        }
        // Only the whole line shows the cells of a board whose blanks are spaces, or nothing.
        let may_be_board = text.len() >= self.notation.cell_count()
            && text.contains(|it: char| it.is_ascii_digit());
        let whole = may_be_board.then(|| read_board(&self.notation, text, Role::Puzzle));
        if let Some(board) = whole.filter(Result::is_ok) {
            self.close();
            self.find(
                line,
                1,
                board,
                text.trim(),
                text.split(['[', '{']).next().filter(|it| it.contains('=')).unwrap_or_default(),
            );
            return true;
        }
        if self.fragments.cells > 0 && !self.fragments.take(&self.notation, line, text) {
            self.end_fragments();
        } else if self.fragments.cells > 0 {
            if self.fragments.are_whole(&self.notation) {
                self.end_fragments();
            }
            return true;
        }
        if self.fragments.take(&self.notation, line, text) {
            return true;
        }
        let (boards, mut end) = (self.notation.boards_on(text), 0);
        for run in &boards {
            self.close_window();
            self.find(
                line,
                1,
                read_board(&self.notation, run.text, Role::Puzzle),
                run.text,
                &text[end..run.start],
            );
            end = run.end();
        }
        if let Some(first) = self.found.iter_mut().rev().take(boards.len()).last()
            && !text[..boards[0].start].contains(char::is_alphanumeric)
        {
            first.note = trim_note(&text[end..]).to_owned();
        }
        !boards.is_empty()
    }

    fn end_fragments(&mut self) {
        let Fragments { first_line, lines, text, cells, lead, .. } =
            std::mem::take(&mut self.fragments);
        if cells >= self.notation.telling_cells() {
            self.close_window();
            self.find(
                first_line,
                lines,
                read_board(&self.notation, &text, Role::Puzzle),
                &text,
                &lead,
            );
        } else if cells > 0 {
            self.gap = NAME;
        }
    }

    /// `lead` is the text before it on its line.
    fn find(&mut self, line: u64, lines: u64, board: BoardResult, text: &str, lead: &str) {
        let name = self.name.take();
        self.gap = 0;
        self.found.push(Finding::new(line, lines, board, text.to_owned(), name, lead));
    }

    fn cut(&mut self) {
        while let Some(cut) = cut::next(&self.window) {
            match cut {
                Cut::Boards(count) => {
                    (0..count).for_each(|_| self.take_board());
                    if self.window.follows_board && self.window.is(0, LineKind::Row) {
                        self.window.usual_hollows.get_or_insert(0);
                    }
                }
                Cut::BoardAfter(hollows) => {
                    if self.window.follows_board && hollows > 0 {
                        self.window.usual_hollows = Some(hollows);
                    }
                    (0..hollows).for_each(|_| self.drop_row(0));
                    self.take_board();
                }
                Cut::Bad { rows, boards } => self.take_bad(rows, boards),
                Cut::Unclear { rows } => {
                    let detail = "empty rows above and below leave it unclear where the board \
                                  starts; write 0 or . for a blank";
                    self.take(rows, Err(ReadError::ambiguous(detail)));
                }
                Cut::Drop(index) => self.drop_row(index),
            }
        }
    }

    fn drop_row(&mut self, index: usize) {
        let Some(GridRow { text, kind, gap: dropped_gap, name: dropped_name, .. }) =
            self.window.rows.remove(index)
        else {
            return;
        };
        let title = text.contains(char::is_alphabetic).then(|| shortened(text.trim()));
        if kind == LineKind::Doubtful {
            self.window.labels = Some(text);
        }
        self.window.follows_board &= index > 0;
        self.window.rows.iter_mut().take(index).for_each(|row| row.board = Default::default());
        let (gap, name) = match self.window.rows.get_mut(index) {
            Some(next) => (&mut next.gap, &mut next.name),
            None => (&mut self.gap, &mut self.name),
        };
        *gap = widened((*gap).max(dropped_gap));
        *name = name.take().or(title).or(dropped_name);
    }

    fn take_board(&mut self) {
        let rows = self.window.rows.len().min(self.notation.size());
        let board = self.window.board(0).cloned();
        self.take(rows, board.unwrap_or_else(|| Err(self.notation.wrong_rows(Role::Board, rows))));
    }

    fn take_bad(&mut self, rows: usize, boards: usize) {
        let bad = || self.window.rows.iter().take(rows);
        let next_length =
            self.window.rows.get(rows).filter(|row| row.gap < COMMENT).map(|row| row.text.len());
        let is_alike =
            |row: &GridRow| [Some(self.row_length), next_length].contains(&Some(row.text.len()));
        if rows < FEWEST_ROWS && !bad().any(is_alike) {
            return (0..rows).for_each(|_| self.drop_row(0));
        }
        let (first, last) = (self.window.rows[0].line, self.window.rows[rows - 1].line);
        let error = match bad().skip(1).find(|row| row.gap == NAME) {
            Some(row) => faults::broken_record(format!(
                "the text before line {} stands among the board's rows",
                row.line
            )),
            None if boards == 1 => self.notation.wrong_rows(Role::Board, rows),
            None => ReadError::ambiguous(format!(
                "lines {first} to {last} hold {rows} rows for {boards} boards, \
                 and it is unclear which of them is the bad one"
            )),
        };
        (1..boards).for_each(|_| self.take(self.notation.size(), Err(error.clone())));
        self.take(rows - self.notation.size() * (boards - 1), Err(error));
    }

    fn take(&mut self, rows: usize, board: BoardResult) {
        let mut taken = self.window.rows.drain(..rows);
        let Some(GridRow { line, name, mut text, .. }) = taken.next() else { return };
        for row in taken {
            text.extend(["\n", &row.text]);
            self.row_length = row.text.len();
        }
        self.window.follows_board = self.window.rows.front().is_some_and(|row| row.gap == 0);
        let is_triple = |row: &str| {
            let numbers = row.split([' ', ',', '\t']).filter(|it| !it.is_empty());
            numbers.map(|it| it.len() < 3 && it.parse::<u8>().is_ok()).eq([true; 3])
        };
        // With spaces for blanks, such lines could even pass for rows, if not for lawful ones.
        let is_lawful = || board.as_ref().is_ok_and(AnyBoard::is_lawful);
        let are_triples = text.lines().skip(1).all(is_triple) && rows > 2 && !is_lawful();
        let board = if are_triples { Err(ReadError::triples(Role::Board)) } else { board };
        let lead = if assigns_solution(&text) { "solution" } else { "" };
        self.found.push(Finding::new(line, rows as u64, board, text, name, lead));
    }
}

impl Finding {
    fn new(
        line: u64,
        lines: u64,
        board: BoardResult,
        text: String,
        name: Option<String>,
        lead: &str,
    ) -> Self {
        let last_word = lead.rsplit(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty());
        let label = last_word.or(name.as_deref()).unwrap_or_default();
        let is_named_solution = !label.is_empty()
            && names_solution(label.trim_end_matches(char::is_numeric)) == Mention::Alone;
        // Tags say what a board is, but are no name for it.
        let name = name.filter(|name| !name.starts_with('<'));
        let has_name_line = name.is_some();
        let name = name.or_else(|| {
            (last_word.is_some() && !lead.contains('<')).then(|| shortened(trim_note(lead)))
        });
        Self {
            board,
            text,
            line,
            lines,
            name,
            has_name_line,
            is_named_solution,
            note: String::new(),
        }
    }
}

/// Whether source code starts `solution = `.
fn assigns_solution(code: &str) -> bool {
    code.split_once('=').is_some_and(|(name, _)| names_solution(name) == Mention::Alone)
}

fn widened(gap: u32) -> u32 {
    if gap >= COMMENT { gap } else { (gap + 1).min(COMMENT - 1) }
}
