//! Finds the boards in lines of text, and what names them.

use ninefold_core::unstable::{self as core, AnyBoard, Blanks, Code, LineKind, Notation, Role};
use ninefold_core::{Grid, ReadError};

use super::cut::{self, Cut};
use super::fragments::Fragments;
use super::window::{COMMENT, GridRow, NAME, Window};
use crate::read::table::{BoardResult, Mention, is_comment, names_solution};
use crate::read::table::{read_board, shortened, trim_note};

/// Fewer lines of digits are no board, unless they are written like the rows beside them.
const FEWEST_ROWS: usize = 3;

/// A first line, and how many there are.
pub type Lines = (u64, u64);

/// A board, or what was meant as one.
#[derive(Clone)]
pub struct Finding {
    pub board: BoardResult,
    pub text: String,
    /// Where it starts, and how many lines it takes with its name.
    pub line: u64,
    pub lines: u64,
    pub name: Option<String>,
    pub is_named_solution: bool,
    /// The text after it, on a line that it starts.
    pub note: String,
}

#[derive(Clone, Default)]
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
    pub row_length: usize,
    /// The letters of the last lines of text, while each has one for every cell of a row.
    labels: Vec<char>,
}

impl Scanner {
    pub fn new(blanks: Blanks, reads_comments: bool) -> Self {
        let (window, notation) = (Window { blanks, ..Window::default() }, *blanks.notation());
        Self { notation, reads_comments, window, ..Self::default() }
    }

    /// Returns false if the line has only ended a board, and must be pushed again.
    pub fn push(&mut self, line: u64, written: &str) -> bool {
        let text = &*core::normalized(written);
        let (is_remark, is_marks) = (is_comment(text), core::is_row_of_marks(text, &self.notation));
        if (if is_remark { self.reads_comments } else { !is_marks }) && self.push_boards(line, text)
        {
            return true;
        } else if is_remark {
            self.end_fragments();
            return self.push_gap(written, COMMENT);
        }
        match if is_marks { LineKind::Row } else { self.window.blanks.kind_of(text) } {
            LineKind::Text => self.push_gap(written, NAME) && self.push_labels(line, text),
            LineKind::Blank if assigns_solution(text) => self.push_gap(written, NAME),
            LineKind::Blank | LineKind::Rule | LineKind::Labels => {
                self.push_gap("", widened(self.gap))
            }
            kind @ (LineKind::Row | LineKind::Doubtful | LineKind::Hollow) => {
                let (gap, name) = (std::mem::take(&mut self.gap), self.name.take());
                let (text, board) = (text.to_owned(), Default::default());
                self.window.rows.push_back(GridRow { line, text, kind, gap, name, board });
                // One more plain row shows nothing new, until it makes up another board.
                let are_whole = self.window.rows.len().is_multiple_of(self.notation.size());
                if are_whole || gap > 0 || kind != LineKind::Row {
                    self.cut();
                }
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
        let is_mark = |it: char| it.is_whitespace() || "#*/%=-`\",;:[]{".contains(it);
        let name = Some(text.trim_matches(is_mark)).filter(|it| !it.is_empty()).map(shortened);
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
                let lines = size as u64;
                self.find((line + 1 - lines.min(line), lines), Ok(AnyBoard::Cells(map)), "", "");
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
        self.find((line, 1), board, link, text.split(link).next().unwrap_or_default());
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
        let notation = self.notation;
        let read = |text| read_board(&notation, text, Role::Puzzle);
        if may_be_board && let Ok(board) = read(text) {
            let lead = text.split(['[', '{']).next().filter(|it| it.contains('='));
            self.close();
            self.find((line, 1), Ok(board), text.trim(), lead.unwrap_or_default());
            return true;
        }
        let goes_on = self.fragments.cells > 0 && self.fragments.take(&notation, line, text);
        if !goes_on || self.fragments.are_whole(&notation) {
            self.end_fragments();
        }
        if goes_on || self.fragments.take(&notation, line, text) {
            return true;
        }
        let (boards, mut end) = (notation.boards_on(text), 0);
        let Some(first) = boards.first() else { return false };
        self.close_window();
        let place = self.found.len();
        for run in &boards {
            self.find((line, 1), read(run.text), run.text, &text[end..run.start]);
            end = run.end();
        }
        if !text[..first.start].contains(char::is_alphanumeric) {
            self.found[place].note = trim_note(&text[end..]).to_owned();
        }
        true
    }

    fn end_fragments(&mut self) {
        let Fragments { lines, text, cells, lead, .. } = std::mem::take(&mut self.fragments);
        if cells >= self.notation.telling_cells() {
            self.close_window();
            self.find(lines, read_board(&self.notation, &text, Role::Puzzle), &text, &lead);
        } else if cells > 0 {
            self.gap = NAME;
        }
    }

    /// `lead` is the text before it on its line.
    fn find(&mut self, lines: Lines, board: BoardResult, text: &str, lead: &str) {
        self.gap = 0;
        self.found.push(Finding::new(lines, board, text.to_owned(), self.name.take(), lead));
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
                Cut::Bad(rows, boards) => self.take_bad(rows, boards),
                Cut::Unclear(rows) => {
                    let detail = "empty rows above and below leave it unclear where the board \
                                  starts; write 0 or . for a blank";
                    self.take(rows, Err(ReadError::ambiguous(detail)));
                }
                Cut::Drop(index) => self.drop_row(index),
            }
        }
    }

    fn drop_row(&mut self, index: usize) {
        let Some(row) = self.window.rows.remove(index) else { return };
        let title = row.text.contains(char::is_alphabetic).then(|| shortened(row.text.trim()));
        if row.kind == LineKind::Doubtful {
            self.window.labels = Some(row.text);
        }
        self.window.follows_board &= index > 0;
        self.window.rows.iter_mut().take(index).for_each(|row| row.board = Default::default());
        let (gap, name) = match self.window.rows.get_mut(index) {
            Some(next) => (&mut next.gap, &mut next.name),
            None => (&mut self.gap, &mut self.name),
        };
        *gap = widened((*gap).max(row.gap));
        *name = name.take().or(title).or(row.name);
    }

    fn take_board(&mut self) {
        let rows = self.window.rows.len().min(self.notation.size());
        let board = self.window.board(0).cloned();
        self.take(rows, board.unwrap_or_else(|| Err(self.notation.wrong_rows(Role::Board, rows))));
    }

    fn take_bad(&mut self, rows: usize, boards: usize) {
        let bad = || self.window.rows.iter().take(rows);
        let next = self.window.rows.get(rows).filter(|row| row.gap < COMMENT);
        let lengths = [Some(self.row_length), next.map(|row| row.text.len())];
        let is_alike = |row: &GridRow| lengths.contains(&Some(row.text.len()));
        if rows < FEWEST_ROWS && !bad().any(is_alike) {
            return (0..rows).for_each(|_| self.drop_row(0));
        }
        let (first, last) = (self.window.rows[0].line, self.window.rows[rows - 1].line);
        let error = match bad().skip(1).find(|row| row.gap == NAME) {
            Some(GridRow { line, .. }) => {
                let detail = format!("the text before line {line} stands among the board's rows");
                ReadError::new(Code::BrokenRecord, detail)
            }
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
        self.found.push(Finding::new((line, rows as u64), board, text, name, lead));
    }
}

impl Finding {
    fn new(at: Lines, board: BoardResult, text: String, name: Option<String>, lead: &str) -> Self {
        let last_word = lead.rsplit(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty());
        let label = last_word.or(name.as_deref()).unwrap_or_default();
        let is_named_solution = !label.is_empty()
            && names_solution(label.trim_end_matches(char::is_numeric)) == Mention::Alone;
        // Tags say what a board is, but are no name for it.
        let name = name.filter(|name| !name.starts_with('<'));
        let name_lines = u64::from(name.is_some());
        let is_name = last_word.is_some() && !lead.contains('<');
        let (name, note) =
            (name.or_else(|| is_name.then(|| shortened(trim_note(lead)))), String::new());
        Self { board, text, line: at.0, lines: at.1 + name_lines, name, is_named_solution, note }
    }
}

/// Whether source code starts `solution = `.
fn assigns_solution(code: &str) -> bool {
    code.split_once('=').is_some_and(|(name, _)| names_solution(name) == Mention::Alone)
}

fn widened(gap: u32) -> u32 {
    if gap >= COMMENT { gap } else { (gap + 1).min(COMMENT - 1) }
}
