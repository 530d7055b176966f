//! Splits one line of text into cells, whatever stands between them.

use super::symbols::{cell_of_byte, cell_of_char, cell_of_word, is_bar, is_separator, is_wrapping};

/// Stands for a cell with nothing in it, which may also be a separator too many.
pub const EMPTY: u8 = 10;

/// Stands for what is neither a digit nor a blank.
pub const STRAY: u8 = 11;

/// Enough for a board on one line; any more cells are only counted.
const KEPT: usize = 84;

/// The cells found on a line.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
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

impl<'a> Cells<'a> {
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
        Self::between_delimiters(line)
            .or_else(|| Self::between_bars(line))
            .or_else(|| Self::between_spaces(line))
            .unwrap_or_else(|| Self::by_character(line))
    }

    pub fn values(&self) -> &[u8] {
        &self.values[..self.count.min(KEPT)]
    }

    /// What is written at `place`, if that is the first or second stray.
    pub fn stray_at(&self, place: usize) -> &'a str {
        let before = self.values().iter().take(place).filter(|&&value| value == STRAY).count();
        self.written_strays[before.min(1)]
    }

    fn between_delimiters(line: &'a str) -> Option<Self> {
        let delimiter = [',', ';', '\t'].into_iter().find(|&symbol| line.contains(symbol))?;
        // In `[1, 2, 3],` the last comma belongs to the list of rows.
        let listed = line.trim_end().strip_suffix([',', ';']);
        let line = listed.filter(|row| row.ends_with([']', ')', '}'])).unwrap_or(line);
        Self::of_words(line.split(delimiter))
    }

    /// A grid with a line around every cell, or a table separated by bars or colons.
    fn between_bars(line: &'a str) -> Option<Self> {
        let is_wall = |symbol| is_bar(symbol) || symbol == ':';
        let walls = line.matches(is_wall).count();
        if walls < 8 {
            return None;
        }
        let line = line.trim();
        let framed = line.strip_prefix(is_wall).and_then(|rest| rest.strip_suffix(is_wall));
        let inside = framed.filter(|_| walls >= 10 && walls != 80).unwrap_or(line);
        // Where blanks take up room, `||` is one thick line.
        let roomy = inside.contains([' ', '.', '0', '_']);
        Self::of_words(inside.split(is_wall).filter(|word| !(roomy && word.is_empty())))
    }

    /// Needed for cells of several characters, such as `-1` and `5.0`.
    fn between_spaces(line: &'a str) -> Option<Self> {
        let words = line.split(is_decoration).filter(|word| !word.is_empty());
        let cells = Self::of_words(words)?;
        (cells.count >= 8 && cells.strays * 4 <= cells.count)
            .then_some(Self { delimited: false, ..cells })
    }

    /// Gives up if the words are groups of cells, such as the three of a box.
    fn of_words(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut cells = Self { delimited: true, is_worded: true, ..Self::NONE };
        let (mut groups, mut in_threes, mut longest) = (0, true, 0);
        for word in words {
            let word = word.trim_matches(|symbol: char| {
                symbol.is_whitespace() || is_wrapping(symbol) || is_bar(symbol)
            });
            match cell_of_word(word) {
                Some(_) if word.is_empty() => cells.push(EMPTY),
                Some(value) => cells.push_cell(value, word == "-"),
                None => {
                    let group = Self::by_character(word);
                    if group.count > 2 * group.strays {
                        groups += 1;
                        longest = longest.max(group.count);
                        in_threes &= group.count.is_multiple_of(3);
                    }
                    cells.push_stray(word);
                }
            }
        }
        let singles = cells.clues + cells.marks + cells.dashes;
        let is_grouped =
            groups > 0 && (in_threes && singles <= 1 || singles == 0 && cells.strays == 1);
        // A row number before cells that are nearly all empty is no group.
        let is_row_number = cells.count > 8 && groups == 1 && longest < 9;
        (!is_grouped || is_row_number).then_some(cells)
    }

    fn by_character(line: &'a str) -> Self {
        let mut cells = Self::NONE;
        for (place, symbol) in line.char_indices() {
            match cell_of_char(symbol) {
                Some(value) => cells.push_cell(value, symbol == '-'),
                None if is_decoration(symbol) => {}
                None => cells.push_stray(&line[place..place + symbol.len_utf8()]),
            }
        }
        cells
    }

    fn push_cell(&mut self, value: u8, is_dash: bool) {
        match value {
            0 if is_dash => self.dashes += 1,
            0 => self.marks += 1,
            _ => self.clues += 1,
        }
        self.push(value);
    }

    fn push_stray(&mut self, written: &'a str) {
        if let Some(slot) = self.written_strays.get_mut(self.strays) {
            *slot = written;
        }
        self.strays += 1;
        self.push(STRAY);
    }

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

/// What may stand among the cells of a line without being one.
pub fn is_decoration(symbol: char) -> bool {
    (is_separator(symbol) && symbol != '#') || is_wrapping(symbol) || symbol == '+'
}
