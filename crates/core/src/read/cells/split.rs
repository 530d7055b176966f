//! Splits one line of text into cells, whatever stands between them.

use super::notation::{EMPTY, Notation, STRAY, is_blank};
use super::symbols::{cell_of_byte, is_bar, is_separator, is_wrapping};
use crate::model::MAX_SIZE;

/// Enough for the largest board on one line; any more cells are only counted.
const KEPT: usize = MAX_SIZE * MAX_SIZE + 3;

/// The cells found on a line.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct LineCells<'a> {
    values: [u8; KEPT],
    /// How many there are, counting each stray as one.
    pub count: usize,
    /// How many are neither a digit nor a blank.
    pub strays: usize,
    /// The first two of those, as written: a label may come before the one that matters.
    written_strays: [&'a str; 2],
    pub clues: usize,
    pub dashes: usize,
    /// Blanks that are written as anything but a dash or nothing.
    pub marks: usize,
    /// Whether each cell has a separator of its own, so that a cell can be empty.
    pub delimited: bool,
    /// Whether a cell is a word, and not a character.
    pub is_worded: bool,
}

impl<'a> LineCells<'a> {
    const NONE: Self = Self {
        values: [0; KEPT],
        count: 0,
        strays: 0,
        written_strays: [""; 2],
        clues: 0,
        dashes: 0,
        marks: 0,
        delimited: false,
        is_worded: false,
    };

    pub fn of(line: &'a str) -> Self {
        Self::on(&Notation::NINE, line)
    }

    pub fn on(notation: &Notation, line: &'a str) -> Self {
        let mut cells = Self::NONE;
        if is_one_plain_word(line) {
            cells.by_byte(notation, line);
        } else if !(cells.between_delimiters(notation, line)
            || cells.between_bars(notation, line)
            || cells.between_spaces(notation, line))
        {
            cells.by_character(notation, line);
        }
        cells
    }

    pub fn values(&self) -> &[u8] {
        &self.values[..self.count.min(KEPT)]
    }

    /// What is written at `place`, if that is the first or second stray.
    pub fn stray_at(&self, place: usize) -> &'a str {
        let before = self.values().iter().take(place).filter(|&&value| value == STRAY).count();
        self.written_strays[before.min(1)]
    }

    fn between_delimiters(&mut self, notation: &Notation, line: &'a str) -> bool {
        let Some(delimiter) = [',', ';', '\t', '&'].into_iter().find(|&it| line.contains(it))
        else {
            return false;
        };
        // In `[1, 2, 3],` the last comma belongs to the list of rows.
        let listed = line.trim_end().strip_suffix([',', ';']);
        let line = listed.filter(|row| row.ends_with([']', ')', '}'])).unwrap_or(line);
        self.by_word(notation, line.split(delimiter))
    }

    /// A grid with a line around every cell, or a table separated by bars or colons.
    fn between_bars(&mut self, notation: &Notation, line: &'a str) -> bool {
        let is_wall = |symbol| is_bar(symbol) || symbol == ':';
        let words = line.matches(is_wall).count() + 1;
        if words < notation.size() {
            return false;
        }
        let line = line.trim();
        // Walls at both ends are a frame, unless the empty words outside them complete a row or
        // a board.
        let framed = line.strip_prefix(is_wall).and_then(|rest| rest.strip_suffix(is_wall));
        let has_frame = words >= notation.size() + 2 && words != notation.cell_count();
        let inside = framed.filter(|_| has_frame).unwrap_or(line);
        // Where blanks take up room, `||` is one thick line.
        let roomy = inside.contains([' ', '.', '0', '_']) && words != notation.size() + 2;
        self.by_word(notation, inside.split(is_wall).filter(|word| !(roomy && word.is_empty())))
    }

    /// Needed for cells of several characters, such as `-1`, `5.0` and `16`.
    fn between_spaces(&mut self, notation: &Notation, line: &'a str) -> bool {
        let is_read = self.by_word(notation, words(line));
        self.delimited = false;
        // Above 9, a short row must not be made up to length by splitting its numbers.
        let is_long = self.count + 1 >= notation.size() || notation.size() > 9 && self.count > 1;
        is_read && is_long && self.strays * 4 <= self.count
    }

    /// Gives up if the words are groups of cells, such as the three of a box.
    fn by_word(&mut self, notation: &Notation, words: impl Iterator<Item = &'a str>) -> bool {
        self.restart(true);
        let size = notation.size();
        let (mut groups, mut in_boxes, mut longest) = (0, true, 0);
        for word in words {
            let word = word.trim_matches(|symbol: char| {
                symbol.is_whitespace() || is_wrapping(symbol) || is_bar(symbol)
            });
            match notation.code_of_word(word) {
                Some(_) if word.is_empty() => self.push(EMPTY),
                Some(code) => self.push_cell(code, matches!(word, "-" | "--")),
                None => {
                    let mut group = Self::NONE;
                    if size <= 9 || !group.between_spaces_only(notation, word) {
                        group.by_character(notation, word);
                    }
                    if group.count > 2 * group.strays {
                        groups += 1;
                        longest = longest.max(group.count);
                        let divides =
                            |it| size.is_multiple_of(it) && group.count.is_multiple_of(it);
                        in_boxes &= (2..=size).any(divides);
                    }
                    self.push_stray(word);
                }
            }
        }
        let singles = self.clues + self.marks + self.dashes;
        let is_grouped =
            groups > 0 && (in_boxes && singles <= 1 || singles == 0 && self.strays == 1);
        // A row number before cells that are nearly all empty is no group.
        let is_row_number = self.count >= size && groups == 1 && longest < size;
        !is_grouped || is_row_number
    }

    /// A box's worth of numbers, such as `1 12 . 16`.
    fn between_spaces_only(&mut self, notation: &Notation, group: &'a str) -> bool {
        group
            .split_whitespace()
            .all(|word| notation.code_of_word(word).map(|it| self.push(it)).is_some())
    }

    fn by_character(&mut self, notation: &Notation, line: &'a str) {
        self.restart(false);
        for (place, symbol) in line.char_indices() {
            match notation.code_of_char(symbol) {
                Some(code) => self.push_cell(code, symbol == '-'),
                None if is_decoration(symbol) => {}
                None => self.push_stray(&line[place..place + symbol.len_utf8()]),
            }
        }
    }

    /// The same for [one plain word](is_one_plain_word), with no branch for each cell.
    fn by_byte(&mut self, notation: &Notation, word: &'a str) {
        let code = |byte: u8| notation.code_of_char(byte.into()).unwrap_or(STRAY);
        let (mut marks, mut strays) = (0, 0);
        for (place, code) in word.bytes().map(code).enumerate() {
            marks += usize::from(is_blank(code));
            strays += usize::from(code == STRAY);
            if let Some(value) = self.values.get_mut(place) {
                *value = code;
            }
        }
        (self.count, self.marks, self.strays) = (word.len(), marks, strays);
        self.clues = word.len() - marks - strays;
        let places = (0..word.len()).filter(|&place| code(word.as_bytes()[place]) == STRAY);
        for (written, place) in self.written_strays.iter_mut().take(strays).zip(places) {
            *written = &word[place..=place];
        }
    }

    /// Forgets an earlier reading, without the cost of clearing its values.
    fn restart(&mut self, is_worded: bool) {
        (self.count, self.strays, self.clues, self.dashes, self.marks) = (0, 0, 0, 0, 0);
        (self.written_strays, self.delimited, self.is_worded) = ([""; 2], is_worded, is_worded);
    }

    #[inline]
    fn push_cell(&mut self, code: u8, is_dash: bool) {
        self.dashes += usize::from(is_blank(code) & is_dash);
        self.marks += usize::from(is_blank(code) & !is_dash);
        self.clues += usize::from(!is_blank(code));
        self.push(code);
    }

    fn push_stray(&mut self, written: &'a str) {
        if let Some(slot) = self.written_strays.get_mut(self.strays) {
            *slot = written;
        }
        self.strays += 1;
        self.push(STRAY);
    }

    #[inline]
    fn push(&mut self, value: u8) {
        if let Some(slot) = self.values.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }
}

/// A short cut for the commonest lines: `N` cells side by side, or with one separator between them.
pub fn plain_cells<const N: usize>(line: &str) -> Option<[u8; N]> {
    let bytes = line.as_bytes();
    let is_separated = bytes.len() == 2 * N - 1
        && matches!(bytes[1], b' ' | b',' | b';' | b'\t')
        && bytes.iter().skip(1).step_by(2).all(|&byte| byte == bytes[1]);
    if !is_separated && bytes.len() != N {
        return None;
    }
    let mut cells = [0; N];
    for (cell, &byte) in cells.iter_mut().zip(bytes.iter().step_by(1 + usize::from(is_separated))) {
        *cell = cell_of_byte(byte)?;
    }
    Some(cells)
}

/// Whether there are only letters, digits and dots, so that no search for a separator can succeed.
pub fn is_one_plain_word(line: &str) -> bool {
    line.bytes().fold(true, |all, byte| all & (byte.is_ascii_alphanumeric() | (byte == b'.')))
}

/// The words of a line. A `+` ends none, as it belongs to `5.0e+00` and to HoDoKu's placed digits.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_word_gap).map(|word| word.trim_matches('+')).filter(|word| !word.is_empty())
}

pub fn is_word_gap(symbol: char) -> bool {
    is_decoration(symbol) && symbol != '+'
}

/// What may stand among the cells of a line without being one.
pub fn is_decoration(symbol: char) -> bool {
    (is_separator(symbol) && symbol != '#') || is_wrapping(symbol) || symbol == '+'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_word_is_read_alike_by_byte_and_by_character() {
        let long = "1.x0Gg".repeat(120);
        for (size, word) in [4, 9, 16, 25].into_iter().flat_map(|size| {
            ["", "5", "16", "5.0", "..", "null", "Z1.z0AaXx", &long].map(|word| (size, word))
        }) {
            let (notation, mut slow) = (Notation::new(size, None), LineCells::NONE);
            assert!(!slow.between_spaces(&notation, word), "{word}");
            slow.by_character(&notation, word);
            let [quick, slow] = [LineCells::on(&notation, word), slow].map(|it| {
                let counts = [it.count, it.strays, it.clues, it.dashes, it.marks];
                (it.values().to_vec(), counts, it.written_strays, it.delimited, it.is_worded)
            });
            assert_eq!(quick, slow, "{word} at {size}");
        }
    }
}
