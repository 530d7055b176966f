//! Tells apart the lines of a board that is written out row by row.

use super::cells::{Cells, EMPTY, is_decoration, plain_cells};
use super::line::without_code;
use super::symbols::{is_bar, is_stroke};

/// What a line is, in or around a board of nine lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    /// A level line of the drawing.
    Rule,
    /// Letters or names over the columns.
    Labels,
    /// 1 to 9 or 0 to 8 in order: labels over the columns, or a row.
    Counting,
    /// A row of cells, whole or damaged.
    Row,
    /// Nothing but separators or spaces, where a row of blanks would look the same.
    Hollow,
    /// A name, a title or a comment.
    Text,
}

/// How blanks are written, which decides what some lines are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Blanks {
    dashes: bool,
    empties: bool,
    spaces: bool,
    /// Whether rows may have lost the spaces at their ends.
    trimmed: bool,
}

impl Blanks {
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut dashed, mut marked, mut delimited, mut short, mut full) = (0, 0, 0, 0, 0);
        let (mut has_hole, mut trimmed) = (false, false);
        for line in lines {
            let cells = Cells::of(row_text(line));
            if cells.clues == 0 || cells.strays > 0 || is_date(line) {
                continue;
            }
            let is_long = cells.count >= 8;
            dashed += usize::from(is_long && cells.dashes > 0);
            marked += usize::from(is_long && cells.marks > 0 && !is_counting(&cells));
            delimited += usize::from(is_long && cells.delimited);
            short += usize::from(!is_long);
            full += usize::from(is_long);
            trimmed |= line.len() < 9 && (line.len() > 3 || line.contains(' '));
            has_hole |= (4..9).contains(&cells.count) && !cells.delimited && line.len() >= 9;
        }
        let unmarked = dashed + marked == 0;
        Self {
            dashes: dashed > 0,
            empties: delimited > 2 * (dashed + marked),
            spaces: unmarked && (short > full || has_hole && delimited == 0),
            trimmed,
        }
    }

    pub fn are_spaces(self) -> bool {
        self.spaces
    }

    pub fn kind_of(self, line: &str) -> LineKind {
        // A plain row with a clue is no rule, and this one does not count upwards.
        if plain_cells::<9>(line).is_some_and(|cells| cells != [0; 9] && cells[1] != cells[0] + 1) {
            return LineKind::Row;
        }
        let trimmed = line.trim();
        if trimmed.starts_with('#') || trimmed.starts_with("//") || is_date(trimmed) {
            return LineKind::Text;
        }
        if is_lettering(trimmed) {
            return LineKind::Labels;
        }
        let row = row_text(line);
        let cells = Cells::of(row);
        if cells.clues + cells.marks + cells.dashes + cells.strays == 0 {
            return self.kind_without_cells(row, &cells);
        }
        if self.is_rule(trimmed, &cells) {
            return LineKind::Rule;
        }
        let written = cells.clues + cells.marks + cells.dashes;
        let is_row = match cells.strays {
            0 if is_counting(&cells) => return LineKind::Counting,
            0 => {
                self.spaces && (self.trimmed || row.len() >= 7)
                    || cells.count >= 6
                    || row.contains(is_bar)
            }
            1 if cells.count >= 10 && cells.stray_at(0).parse::<u64>().is_ok() => true,
            _ if cells.delimited => cells.count >= 8 && written > cells.strays,
            // Such as `No. 123456`.
            _ if !cells.is_worded && starts_with_word(trimmed) => false,
            strays => written >= 6 && strays <= 2 || written >= 3 * strays + 3,
        };
        if is_row { LineKind::Row } else { LineKind::Text }
    }

    fn kind_without_cells(self, row: &str, cells: &Cells) -> LineKind {
        let has_bars = row.contains(is_bar);
        if has_bars && self.spaces {
            LineKind::Row
        } else if self.empties && cells.count >= 9
            || self.spaces && (self.trimmed || row.len() >= 9)
        {
            LineKind::Hollow
        } else if has_bars {
            LineKind::Rule
        } else {
            LineKind::Blank
        }
    }

    fn is_rule(self, line: &str, cells: &Cells) -> bool {
        if line.contains(|symbol: char| symbol.is_alphanumeric()) {
            return false;
        }
        let is_blank_row =
            cells.dashes + cells.marks == 9 && cells.strays == 0 && !line.contains('+');
        match cells.dashes {
            _ if line.contains(is_stroke) => true,
            0 => cells.count > 10 && line.contains(['_', '*']),
            _ => !(self.dashes && is_blank_row),
        }
    }
}

/// A row without its trailing comment and its lettered label.
pub fn row_text(line: &str) -> &str {
    let line = line.find('#').or_else(|| line.find("//")).map_or(line, |end| &line[..end]);
    let line = without_code(line);
    let start = line.trim_start_matches(is_decoration);
    let label = &start[..label_length(start)];
    if label.is_empty() {
        return line;
    }
    let rest = &start[label.len()..];
    let rest = rest.trim_end_matches(' ').strip_suffix(label).unwrap_or(rest);
    let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
    let row = rest.strip_prefix([',', ';', '\t', ':', ')']).unwrap_or(rest);
    // In `a . . 5 . . . . . 1` the letter is a cell gone wrong.
    let count = Cells::of(row).count;
    if count == 8 && label.len() == 1 && !row.contains("   ") { line } else { row }
}

/// The length of the `A`, `r1` or `Row 1` at the start of `text`.
fn label_length(text: &str) -> usize {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (word, rest) = text.split_at(letters);
    let number = rest.strip_prefix([' ', '_']).filter(|_| letters > 1).unwrap_or(rest);
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    let is_row_word = ["r", "row", "line"].iter().any(|name| word.eq_ignore_ascii_case(name));
    let length = match word.as_bytes() {
        _ if is_row_word && digits == 1 => text.len() - number.len() + 1,
        [b'a'..=b'k' | b'A'..=b'K'] => 1,
        _ => return 0,
    };
    if text[length..].starts_with(is_decoration) { length } else { 0 }
}

/// Whether the line is nine different names that start with a letter, after at most a corner.
fn is_lettering(line: &str) -> bool {
    let words = || line.split(is_decoration).filter(|word| !word.is_empty());
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    if !words().all(is_name) {
        return false;
    }
    let names: Vec<_> = words().take(11).collect();
    let joined = names.concat().to_ascii_lowercase();
    let stems: Vec<_> = names.iter().map(|name| name.trim_end_matches(char::is_numeric)).collect();
    let numbered = (9..=10).contains(&names.len())
        && stems[1..].iter().all(|stem| *stem == stems[1])
        && names[1] != names[2];
    numbered || joined.ends_with("abcdefghi") || joined.ends_with("abcdefghj")
}

fn is_counting(cells: &Cells) -> bool {
    let values = || cells.values().iter().copied().filter(|&value| value != EMPTY);
    values().eq(1..=9) || values().eq(0..=8) && cells.dashes == 0
}

fn starts_with_word(line: &str) -> bool {
    line.chars().take(2).all(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'))
}

/// A date would otherwise pass for ten cells with dashes for blanks.
fn is_date(line: &str) -> bool {
    let digit_or = |byte: u8| if byte.is_ascii_digit() { b'd' } else { byte };
    let line = line.trim_matches(is_decoration);
    let shape = || line.bytes().map(digit_or);
    ["dddd-dd-dd", "dd.dd.dddd", "dd/dd/dddd", "dddd/dd/dd"].iter().any(|it| shape().eq(it.bytes()))
}
