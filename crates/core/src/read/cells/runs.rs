//! Finds the cells among other text: a board in a sentence or a link, a row between two tags.

use super::notation::{Notation, is_blank};
use super::split::{is_decoration, is_one_plain_word, is_word_gap};
use super::symbols::is_wrapping;

/// A word is a damaged board, and no hash or name, if at most one character in this many is no cell.
const CELLS_PER_STRAY: usize = 8;

/// Neighbouring words that are all cells.
#[derive(Debug, Clone, Copy)]
pub struct CellRun<'a> {
    pub text: &'a str,
    /// Where `text` starts in its line.
    pub start: usize,
    pub cells: usize,
    clues: usize,
    /// The cells in its last word.
    group: usize,
    /// How often that number changes from word to word: never in a board, often in a timestamp.
    unevenness: usize,
}

impl CellRun<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether its words are as alike as a board's, one slip allowed.
    pub fn is_regular(&self) -> bool {
        self.clues > 0 && self.unevenness <= 2
    }
}

impl Notation {
    /// Text with this many cells was meant as a board.
    pub fn telling_cells(&self) -> usize {
        self.cell_count() / 2
    }

    /// The runs of cells on a line, in order.
    pub fn cell_runs<'a>(&self, line: &'a str) -> Vec<CellRun<'a>> {
        if is_one_plain_word(line) && !line.is_empty() {
            return Vec::from_iter(self.word_as_run(line, line));
        }
        let mut runs: Vec<CellRun> = Vec::new();
        let mut follows_cells = false;
        for word in without_bullet(line).split(is_boundary).filter(|word| !word.is_empty()) {
            let word = self.word_as_run(line, word);
            match (word, runs.last_mut().filter(|_| follows_cells)) {
                (Some(word), Some(run))
                    if self.continues(run, &line[run.end()..word.start], &word) =>
                {
                    let empties =
                        line[run.end()..word.start].matches(',').count().saturating_sub(1);
                    run.text = &line[run.start..word.end()];
                    run.cells += word.cells + empties;
                    run.clues += word.clues;
                    run.unevenness += usize::from(run.group != word.cells);
                    run.group = word.cells;
                }
                _ => runs.extend(word),
            }
            follows_cells = word.is_some();
        }
        runs
    }

    /// The runs on a line that were meant as boards, whole or damaged.
    pub fn boards_on<'a>(&self, line: &'a str) -> Vec<CellRun<'a>> {
        if line.len() < self.telling_cells() {
            return Vec::new();
        }
        let mut runs = self.cell_runs(line);
        // A rule or a leader of dots may have a number in it, but not a row's worth of digits.
        runs.retain(|run| {
            run.is_regular() && run.cells >= self.telling_cells() && run.clues + 1 >= self.size()
                || run.cells == self.cell_count()
                    && run.unevenness == 0
                    && run.text.contains(char::is_numeric)
        });
        runs.retain(|run| self.may_be_cells(run.text));
        runs
    }

    /// Tells a small board, even a damaged one, from a score, a date or an id of about its length.
    /// Those have digits that are too large, or one digit too often.
    pub fn may_be_cells(&self, text: &str) -> bool {
        if self.size() >= 9 || self.has_letters() {
            return true;
        }
        let mut counts = [0; 10];
        text.chars().filter_map(|it| it.to_digit(10)).for_each(|it| counts[it as usize] += 1);
        let (fitting, too_large) = counts[1..].split_at(self.size());
        too_large.iter().sum::<usize>() <= self.size() / 4
            && fitting.iter().all(|&count| count <= 2 * self.size())
    }

    /// The one row of a line that also has words, tags or a bullet.
    pub(super) fn row_among_words<'a>(&self, line: &'a str) -> Option<&'a str> {
        let is_other = |symbol: char| symbol.is_alphabetic() || matches!(symbol, '>' | '`');
        if self.has_letters() {
            // Words look like cells then, so only a tag or a bullet sets a row apart.
            let tagged =
                line.trim().strip_prefix('<').and_then(|rest| rest.split(['>', '<']).nth(1));
            let row = tagged.unwrap_or(without_bullet(line));
            let cells = || self.cell_runs(row).iter().map(|run| run.cells).sum::<usize>();
            return (row.len() < line.len() && cells() == self.size()).then_some(row);
        } else if !line.contains(is_other) && without_bullet(line).len() == line.len() {
            return None;
        }
        let is_row = |run: &CellRun| run.cells == self.size() && run.unevenness == 0;
        let mut rows = self.cell_runs(line).into_iter().filter(is_row);
        let (row, None) = (rows.next()?, rows.next()) else { return None };
        // In `easy,5,3,…` the word is a column, which only the nine rows together tell from a cell.
        let before = line[..row.start].trim_end_matches([' ', '"', '\'']);
        (!before.ends_with([',', ';']) && !before.trim_start().ends_with('\t')).then_some(row.text)
    }

    /// The one line that `runs` were before a mail or NumPy wrapped it, if they add up to a board.
    pub fn unwrap_lines(&self, runs: &[(&str, usize)]) -> Option<String> {
        let (&(first, width), rest) = runs.split_first()?;
        let cells = width + rest.iter().map(|(_, cells)| cells).sum::<usize>();
        let is_wrapped =
            !rest.is_empty() && width > self.widest_row() && cells == self.cell_count();
        let texts = runs.iter().map(|(text, _)| *text).collect::<Vec<_>>();
        let gap = first.chars().find(|&symbol| is_word_gap(symbol)).map(String::from);
        is_wrapped.then(|| texts.join(&gap.unwrap_or_default()))
    }

    /// A line with more cells is no row, even of two boards side by side, or with labels.
    pub fn widest_row(&self) -> usize {
        2 * self.size() + 2
    }

    fn word_as_run<'a>(&self, line: &'a str, word: &'a str) -> Option<CellRun<'a>> {
        let text = self.without_punctuation(word);
        let (mut cells, mut clues, mut strays) = (0, 0, 0);
        let mut count = |code: Option<u8>| {
            cells += 1;
            clues += usize::from(code.is_some_and(|code| !is_blank(code)));
            strays += usize::from(code.is_none());
        };
        match self.code_of_word(text) {
            Some(code) => count(Some(code)),
            None => {
                text.chars().filter(|&it| it != '+').for_each(|it| count(self.code_of_char(it)))
            }
        }
        let is_damaged = cells >= self.cell_count() * 3 / 4 && strays * CELLS_PER_STRAY <= cells;
        let start = text.as_ptr().addr() - line.as_ptr().addr();
        let run = CellRun { text, start, cells, clues, group: cells, unevenness: 0 };
        (cells > 0 && strays == 0 || is_damaged).then_some(run)
    }

    /// In `**5346…79**.` the stars and the full stop are no blanks, as the board has none like them.
    fn without_punctuation<'a>(&self, word: &'a str) -> &'a str {
        ['.', '?', '*', '_', '.'].into_iter().fold(word, |word, mark| {
            let inner = word.trim_matches(mark);
            if inner.len() >= self.cell_count() && !inner.contains(mark) { inner } else { word }
        })
    }

    fn continues(&self, run: &CellRun, gap: &str, word: &CellRun) -> bool {
        let is_whole = run.cells == self.cell_count() && gap.contains(is_wrapping);
        !is_whole
            && run.group.max(word.cells) < self.telling_cells()
            && gap.chars().all(is_decoration)
            && ![": ", "[[", "{{"].iter().any(|end| gap.contains(end))
    }
}

fn is_boundary(symbol: char) -> bool {
    is_word_gap(symbol) || matches!(symbol, '=' | '<' | '>' | '&' | '#' | '`')
}

/// Takes off the `- ` or `1. ` of a list, unless the same stands among the cells after it.
fn without_bullet(line: &str) -> &str {
    let Some((bullet, rest)) = line.trim_start().split_once(' ') else { return line };
    let is_bullet = match bullet.as_bytes() {
        b"-" | b"*" => rest.starts_with("- [") || !rest.replace("-1", "").contains(bullet),
        [b'0'..=b'9', b'.'] => !rest.contains(". "),
        _ => false,
    };
    match rest.strip_prefix("- ") {
        _ if !is_bullet => line,
        inner => inner.unwrap_or(rest),
    }
}
