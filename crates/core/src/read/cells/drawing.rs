//! Tells apart the lines of a board that is written out row by row.

use super::line::without_code;
use super::notation::{EMPTY, Notation, count_upwards};
use super::split::{LineCells, is_decoration, plain_cells};
use super::symbols::{is_bar, is_stroke};

/// What a line is, in or around a board that has a line for each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum LineKind {
    Blank,
    /// A level line of the drawing.
    Rule,
    /// Letters or names over the columns.
    Labels,
    /// A row only if the board needs it: the digits in order, which may be labels over the columns,
    /// or cells among words, which may be a title with a number.
    Doubtful,
    /// A row of cells, whole or damaged.
    Row,
    /// Nothing but separators or spaces, where a row of blanks would look the same.
    Hollow,
    /// A name, a title or a comment.
    Text,
}

/// How blanks are written, which decides what some lines are.
#[derive(Debug, Clone, Copy, Default)]
#[doc(hidden)]
pub struct Blanks {
    notation: Notation,
    dashes: bool,
    empties: bool,
    spaces: bool,
    /// Whether rows may have lost the spaces at their ends.
    trimmed: bool,
}

impl Blanks {
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self::on(&Notation::NINE, lines)
    }

    pub fn on<'a>(notation: &Notation, lines: impl IntoIterator<Item = &'a str>) -> Self {
        let size = notation.size();
        let (mut dashed, mut marked, mut delimited, mut short, mut full) = (0, 0, 0, 0, 0);
        let (mut has_hole, mut trimmed) = (false, false);
        for line in lines {
            let cells = LineCells::on(notation, notation.row_text(line));
            if cells.clues == 0 || cells.strays > 0 || is_date(line) || notation.is_prose(line) {
                continue;
            }
            let is_long = cells.count + 1 >= size;
            dashed += usize::from(is_long && cells.dashes > 0);
            marked += usize::from(is_long && cells.marks > 0 && !is_counting(&cells, size));
            delimited += usize::from(is_long && cells.delimited);
            short += usize::from(!is_long);
            full += usize::from(is_long);
            trimmed |= line.len() < size && (line.len() > size / 3 || line.contains(' '));
            has_hole |=
                (size / 2..size).contains(&cells.count) && !cells.delimited && line.len() >= size;
        }
        let unmarked = dashed + marked == 0;
        Self {
            notation: *notation,
            dashes: dashed > 0,
            empties: delimited > 2 * (dashed + marked),
            spaces: unmarked && (short > full || has_hole && delimited == 0),
            trimmed,
        }
    }

    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    pub fn are_spaces(&self) -> bool {
        self.spaces
    }

    pub fn kind_of(&self, line: &str) -> LineKind {
        let (notation, size) = (&self.notation, self.notation.size());
        // A plain row with a clue is no rule, and this one does not count upwards.
        let is_plain = |cells: [u8; 9]| cells != [0; 9] && cells[1] != cells[0] + 1;
        if notation.is_nine() && plain_cells(line).is_some_and(is_plain) {
            return LineKind::Row;
        }
        let trimmed = line.trim();
        if trimmed.starts_with('#') || trimmed.starts_with("//") {
            return LineKind::Text;
        }
        if notation.is_lettering(trimmed) || notation.is_totals(trimmed) {
            return LineKind::Labels;
        }
        let row = notation.row_text(line);
        if notation.is_prose(row) || is_date(row) {
            return LineKind::Text;
        }
        let cells = LineCells::on(notation, row);
        if cells.clues + cells.marks + cells.dashes + cells.strays == 0 {
            return self.kind_without_cells(row, &cells);
        }
        if self.is_rule(row.trim(), &cells) {
            return LineKind::Rule;
        }
        let written = cells.clues + cells.marks + cells.dashes;
        let most_of_a_row = (2 * size).div_ceil(3);
        let is_among_words = || {
            line.replacen(row, "", 1).contains(char::is_alphabetic)
                && notation.row_beside_label(line) != row
        };
        let is_row = match cells.strays {
            0 if is_counting(&cells, size) || row.len() < line.len() && is_among_words() => {
                return LineKind::Doubtful;
            }
            0 => {
                self.spaces && (self.trimmed || row.len() + 2 >= size)
                    || cells.count >= most_of_a_row
                    || row.contains(is_bar)
            }
            1 if cells.count > size && cells.stray_at(0).parse::<u64>().is_ok() => true,
            _ if cells.delimited => cells.count + 1 >= size && written > cells.strays,
            // Such as `No. 123456`.
            _ if !cells.is_worded && !notation.has_letters() && starts_with_word(trimmed) => false,
            _ if cells.count + 1 < size || cells.count > notation.widest_row() => false,
            strays => written >= most_of_a_row && strays <= 2 || written >= 3 * strays + size / 3,
        };
        if is_row { LineKind::Row } else { LineKind::Text }
    }

    fn kind_without_cells(&self, row: &str, cells: &LineCells) -> LineKind {
        let has_bars = row.contains(is_bar);
        if row.contains('+') {
            LineKind::Rule
        } else if has_bars && self.spaces {
            LineKind::Row
        } else if self.empties && cells.count >= self.notation.size()
            || self.spaces && (self.trimmed || row.len() >= self.notation.size())
        {
            LineKind::Hollow
        } else if has_bars {
            LineKind::Rule
        } else {
            LineKind::Blank
        }
    }

    fn is_rule(&self, line: &str, cells: &LineCells) -> bool {
        if line.contains(|symbol: char| symbol.is_alphanumeric()) {
            return false;
        }
        let is_blank_row = cells.dashes + cells.marks == self.notation.size()
            && cells.strays == 0
            && !line.contains('+');
        match cells.dashes {
            _ if line.contains(is_stroke) => true,
            0 => cells.count > self.notation.size() + 1 && line.contains(['_', '*']),
            _ => !(self.dashes && is_blank_row),
        }
    }
}

impl Notation {
    /// A row without its label, its trailing comment, and the words or tags around it.
    pub fn row_text<'a>(&self, line: &'a str) -> &'a str {
        let row = self.row_beside_label(line);
        self.row_among_words(row).unwrap_or(row)
    }

    fn row_beside_label<'a>(&self, line: &'a str) -> &'a str {
        // LaTeX ends a table's row with two backslashes, and a sudoku's with a full stop.
        let end = line.find('#').or_else(|| line.find("//")).or_else(|| line.find(r"\\"));
        let line = end.map_or(line, |end| &line[..end]);
        let is_framed =
            |row: &&str| row.ends_with('|') && row.matches('|').count() == self.size() + 1;
        let line = line.trim_end().strip_suffix('.').filter(is_framed).unwrap_or(line);
        let line = without_code(line);
        let start = line.trim_start_matches(is_decoration);
        let label = &start[..self.label_length(start)];
        if label.is_empty() {
            return line;
        }
        let rest = &start[label.len()..];
        let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
        let row = rest.strip_prefix([',', ';', '\t', ':', ')']).unwrap_or(rest);
        let count = |row| LineCells::on(self, row).count;
        let may_be_cell = label.len() == 1 && self.has_letters();
        let unlabelled = row.trim_end_matches(' ').strip_suffix(label);
        let row = unlabelled.filter(|_| !may_be_cell || count(row) > self.size()).unwrap_or(row);
        // In `a . . 5 . . . . . 1` the letter is a cell, if perhaps one gone wrong.
        let is_cell = match may_be_cell {
            true => count(row) < self.size(),
            false => label.len() == 1 && count(row) + 1 == self.size() && !row.contains("   "),
        };
        if is_cell { line } else { row }
    }

    /// The length of the `A`, `r1` or `Row 1` at the start of `text`.
    fn label_length(&self, text: &str) -> usize {
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (word, rest) = text.split_at(letters);
        let number = rest.strip_prefix([' ', '_']).filter(|_| letters > 1).unwrap_or(rest);
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        let is_row_word = ["r", "row", "line"].iter().any(|name| word.eq_ignore_ascii_case(name));
        let length = match word.as_bytes() {
            _ if is_row_word && (digits == 1 || digits == 2 && self.size() > 9) => {
                text.len() - number.len() + digits
            }
            // Labels may skip `I` and `J`.
            [letter] if usize::from(letter.to_ascii_lowercase() - b'a') < self.size() + 2 => 1,
            _ => return 0,
        };
        if text[length..].starts_with(is_decoration) { length } else { 0 }
    }

    /// Whether the line is a name for each column, starting with a letter, after at most a corner.
    fn is_lettering(&self, line: &str) -> bool {
        let size = self.size();
        let words = || line.split(is_decoration).filter(|word| !word.is_empty());
        if !words().all(|word| word.starts_with(char::is_alphabetic)) {
            return false;
        }
        let names: Vec<_> = words().take(size + 2).collect();
        let stems: Vec<_> = names.iter().map(|it| it.trim_end_matches(char::is_numeric)).collect();
        let numbered = (size..=size + 1).contains(&names.len())
            && stems[1..].iter().all(|stem| *stem == stems[1])
            && names[1] != names[2];
        let joined = names.concat().to_ascii_lowercase();
        let ends_with = |letters: &str| joined.ends_with(&letters[..size]);
        let alphabets = ["abcdefghijklmnopqrstuvwxy", "abcdefghjklmnopqrstuvwxyz"];
        numbered || !self.has_letters() && alphabets.into_iter().any(ends_with)
    }

    /// Whether the line is a sheet's sums of the columns, most of which are too large for a cell.
    fn is_totals(&self, line: &str) -> bool {
        let size = self.size();
        let words = || line.split(is_decoration).filter(|word| !word.is_empty());
        let sums = size + 1..=size * (size + 1) / 2;
        let is_sum = |word: &&str| word.parse().is_ok_and(|sum| sums.contains(&sum));
        line.len() > 2 * size
            && line.contains([',', ';', '\t'])
            && (size..=size + 2).contains(&words().count())
            && words().filter(is_sum).count() * 3 > size * 2
    }

    /// Where letters are cells, other text still shows itself: by a word in both cases, by one in
    /// which letters repeat as a row's don't, or by a checksum, which is far too long for a row.
    fn is_prose(&self, line: &str) -> bool {
        let is_word = |word: &str| {
            let repeats = |(at, letter): (usize, char)| word[..at].contains(letter);
            let is_spelled =
                word.len() > 3 && word.chars().all(|it| it.is_lowercase() && it != 'x');
            is_spelled && word.len() != self.size() && word.char_indices().any(repeats)
        };
        let is_checksum = |word: &str| {
            word.len() > self.size() * 5 / 4 && word.chars().all(|it| it.is_ascii_alphanumeric())
        };
        let is_capitalised = |word: &str| {
            let mut letters = word.chars();
            letters.next().is_some_and(char::is_uppercase)
                && word.len() > 2
                && letters.all(|letter| letter.is_lowercase() && letter != 'x')
                && self.code_of_word(word).is_none()
        };
        let is_text = |word: &str| {
            word.len() < self.telling_cells()
                && (is_capitalised(word) || is_word(word) || is_checksum(word))
        };
        self.has_letters() && line.split(is_decoration).any(is_text)
    }
}

fn is_counting(cells: &LineCells, size: usize) -> bool {
    let codes = cells.values().iter().copied().filter(|&code| code != EMPTY);
    cells.dashes == 0 && count_upwards(codes, size)
}

fn starts_with_word(line: &str) -> bool {
    line.chars().take(2).all(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'))
}

/// A date or a time would otherwise pass for ten cells with dashes for blanks.
fn is_date(line: &str) -> bool {
    let digit_or = |byte: u8| if byte.is_ascii_digit() { b'd' } else { byte };
    let line = line.trim_matches(is_decoration);
    let shape = || line.bytes().map(digit_or).take_while(|byte| !matches!(byte, b' ' | b'T'));
    let shapes = ["dddd-dd-dd", "dd.dd.dddd", "dd/dd/dddd", "dddd/dd/dd", "dd:dd:dd"];
    shapes.iter().any(|it| shape().eq(it.bytes()))
}
