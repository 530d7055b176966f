//! The size and symbols that a board is read in, and what its cells mean there.
//!
//! Above 9, a character's digit depends on the rest of the board: `A` is 10 beside `1` to `9`, and
//! 1 among letters alone. So the readers gather *codes*, and [`Notation::grid`] settles them together.

use std::ops::RangeInclusive;

use super::symbols::{cell_of_char, cell_of_word};
use crate::model::{Alphabet, Cell, Grid, MAX_SIZE, MIN_SIZE, ReadError};

/// A blank's code is 0, and a number's is the number. This is `0`, which may be a blank or a digit.
const ZERO: u8 = 32;
/// The codes of `A` and of `a`; the other letters follow.
const UPPER: u8 = 64;
const LOWER: u8 = 96;
/// The code of a cell with nothing in it, which may also be a separator too many.
pub const EMPTY: u8 = 254;
/// The code of what is neither a digit nor a blank.
pub const STRAY: u8 = 255;

/// By size, the codes of characters where no symbols are named. A table spares a mispredicted
/// branch at nearly every cell.
static ASCII_CODES: [[u8; 128]; MAX_SIZE + 1] = {
    let (mut codes, mut entry) = ([[STRAY; 128]; MAX_SIZE + 1], 0);
    while entry < 128 * codes.len() {
        let (size, byte) = ((entry / 128) as u8, (entry % 128) as u8);
        codes[entry / 128][entry % 128] = match (byte, cell_of_char(byte as char)) {
            (b'0', _) if size > 9 => ZERO,
            (b'A'..=b'Z', _) if size > 9 && byte - b'A' < size => UPPER + (byte - b'A'),
            (b'a'..=b'z', _) if size > 9 && byte - b'a' < size => LOWER + (byte - b'a'),
            (_, Some(code)) => code,
            (_, None) => STRAY,
        };
        entry += 1;
    }
    codes
};

/// How many cells a row has, and the symbols if the caller named them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub struct Notation {
    size: usize,
    symbols: Option<Alphabet>,
}

impl Notation {
    pub const SIZES: RangeInclusive<usize> = MIN_SIZE..=MAX_SIZE;
    pub const NINE: Self = Self { size: 9, symbols: None };

    /// `size` is 4 to 25, and `symbols` has at least as many.
    pub fn new(size: usize, symbols: Option<Alphabet>) -> Self {
        Self { size, symbols }
    }

    /// The notation in which to read another board of the same puzzle as `grid`.
    pub fn of(grid: &Grid) -> Self {
        Self::like(grid.size(), *grid.alphabet())
    }

    pub fn like(size: usize, alphabet: Alphabet) -> Self {
        Self::new(size, Some(alphabet).filter(|_| size > 9 || alphabet != Alphabet::FROM_ONE))
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.size * self.size
    }

    #[inline]
    pub fn is_nine(&self) -> bool {
        self.size == 9 && self.symbols.is_none()
    }

    /// Whether a letter may be a cell.
    #[inline]
    pub fn has_letters(&self) -> bool {
        self.size > 9 || self.symbols.is_some()
    }

    pub fn alphabet(&self) -> Alphabet {
        self.symbols.unwrap_or_default()
    }

    /// The cell at `index` in reading order.
    pub fn cell(&self, index: usize) -> Cell {
        Cell::on(self.size, index)
    }

    /// The code of a character in a run of cells. A space is left to the caller.
    #[inline(always)]
    pub fn code_of_char(&self, symbol: char) -> Option<u8> {
        match &self.symbols {
            None => match ASCII_CODES[self.size.min(MAX_SIZE)].get(symbol as usize) {
                Some(&code) => (code != STRAY).then_some(code),
                None => cell_of_char(symbol),
            },
            Some(symbols) => {
                symbols.digit(symbol, self.size).or(cell_of_char(symbol).filter(|&code| code == 0))
            }
        }
    }

    /// The code of a cell that is written on its own, where it may also be a number.
    #[inline]
    pub fn code_of_word(&self, word: &str) -> Option<u8> {
        if !self.has_letters() {
            return cell_of_word(word);
        }
        let mut symbols = word.chars();
        let symbol = symbols.next().filter(|_| symbols.next().is_none());
        symbol.and_then(|symbol| self.code_of_char(symbol)).or_else(|| cell_of_word(word)).or_else(
            || match word.strip_suffix(".0").unwrap_or(word).as_bytes() {
                _ if self.size <= 9 => None,
                [tens @ b'0'..=b'2', units @ b'0'..=b'9'] => {
                    Some((tens - b'0') * 10 + (units - b'0')).filter(|&it| it <= MAX_SIZE as u8)
                }
                // A number that is padded with the blank's dot.
                [b'.', units @ b'1'..=b'9'] => Some(units - b'0'),
                b".." | b"--" | b"__" => Some(0),
                _ => None,
            },
        )
    }

    /// The length of the longest run of cell characters in `text`.
    pub fn longest_run(&self, text: &str) -> usize {
        let extend = |(run, longest): (usize, usize), symbol| {
            let run = (run + 1) * usize::from(self.code_of_char(symbol).is_some());
            (run, longest.max(run))
        };
        text.chars().fold((0, 0), extend).1
    }

    /// The board that a code for each cell makes.
    pub fn grid(&self, mut codes: Vec<u8>) -> Result<Grid, ReadError> {
        let alphabet = self.settle(&mut codes)?;
        Ok(Grid::new(codes, alphabet))
    }

    /// Turns the codes of a whole board into digits, and says what alphabet they were in.
    pub fn settle(&self, codes: &mut [u8]) -> Result<Alphabet, ReadError> {
        let is_open = self.size > 9 && self.symbols.is_none();
        let alphabet = if is_open { self.alphabet_of(codes) } else { self.alphabet() };
        let is_lower = codes.iter().any(|code| matches!(code, LOWER..EMPTY))
            && !codes.iter().any(|code| matches!(code, UPPER..LOWER));
        for (index, code) in codes.iter_mut().enumerate() {
            let symbol = match *code {
                0 => continue,
                EMPTY => '.',
                1..=9 if is_open && alphabet == Alphabet::FROM_ZERO => char::from(b'0' + *code),
                number @ ..ZERO if usize::from(number) <= self.size => continue,
                number @ ..ZERO => return Err(self.bad_cell(&number.to_string(), self.cell(index))),
                ZERO => '0',
                letter => char::from(b'A' + (letter - UPPER) % (LOWER - UPPER)),
            };
            let digit = alphabet.digit(symbol, self.size).or(cell_of_char(symbol));
            *code =
                digit.ok_or_else(|| self.bad_character(&symbol.to_string(), self.cell(index)))?;
        }
        Ok(if is_lower && is_open { alphabet.to_lowercase() } else { alphabet })
    }

    /// The first of `1`…`9A`…, `0`…`9A`… and `A`… that fits the codes.
    fn alphabet_of(&self, codes: &[u8]) -> Alphabet {
        let count = |test: fn(u8) -> bool| codes.iter().filter(|&&code| test(code)).count();
        // An `X` among digits is a blank even where the letters reach that far.
        let has_digits = count(|code| matches!(code, 1..ZERO)) > 0;
        let letters = codes.iter().filter(|code| matches!(code, UPPER..EMPTY));
        let letters = letters.map(|code| usize::from((code - UPPER) % (LOWER - UPPER)) + 1);
        let x = usize::from(b'X' - b'A') + 1;
        let last_letter = letters.filter(|&it| !has_digits || it != x).max().unwrap_or(0);
        let zeros = count(|code| code == ZERO);
        let has_other_blanks = count(|code| matches!(code, 0 | EMPTY)) > 0;
        // A full board has `size` zeros, or a few more if it is wrong. As blanks they would leave
        // it nearly full, yet without its last digit anywhere.
        let is_full = zeros <= 2 * self.size && 9 + last_letter < self.size;
        match () {
            _ if 9 + last_letter > self.size && !has_digits => Alphabet::LETTERS,
            _ if count(|code| matches!(code, 10..ZERO)) > 0 => Alphabet::FROM_ONE,
            _ if zeros > 0 && (has_other_blanks || is_full) => Alphabet::FROM_ZERO,
            _ => Alphabet::FROM_ONE,
        }
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::NINE
    }
}

/// Whether the code is of a blank, or of a `0` that may be one.
#[inline]
pub fn is_blank(code: u8) -> bool {
    matches!(code, 0 | ZERO)
}

/// Whether the codes count upwards from 0, 1 or `A`, as labels over the columns do.
pub fn count_upwards(codes: impl Iterator<Item = u8> + Clone, size: usize) -> bool {
    let first = codes.clone().next().unwrap_or(0);
    let rank = |code: u8| match code {
        ZERO => 0,
        UPPER..EMPTY => (code - UPPER) % (LOWER - UPPER) + if first < UPPER { 10 } else { 1 },
        _ => code,
    };
    rank(first) <= 1 && codes.map(rank).eq(rank(first)..rank(first) + size as u8)
}
