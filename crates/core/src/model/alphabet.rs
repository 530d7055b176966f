//! The characters that stand for a board's digits.

use std::fmt;

use super::{MAX_SIZE, MIN_SIZE};

/// A character for the blank, and one for each digit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Alphabet([char; MAX_SIZE + 1]);

impl Alphabet {
    pub const FROM_ONE: Self = Self::of_ascii(b".123456789ABCDEFGHIJKLMNOP");
    pub const FROM_ZERO: Self = Self::of_ascii(b".0123456789ABCDEFGHIJKLMNO");
    pub const LETTERS: Self = Self::of_ascii(b".ABCDEFGHIJKLMNOPQRSTUVWXY");

    const fn of_ascii(bytes: &[u8; MAX_SIZE + 1]) -> Self {
        let (mut symbols, mut digit) = (['.'; MAX_SIZE + 1], 0);
        while digit <= MAX_SIZE {
            symbols[digit] = bytes[digit] as char;
            digit += 1;
        }
        Self(symbols)
    }

    /// The caller's own: 4 to 25 different letters or digits, which need no escaping in JSON or CSV.
    pub fn new(symbols: &str) -> Option<Self> {
        let mut alphabet = Self(['.'; MAX_SIZE + 1]);
        for (digit, symbol) in (1..).zip(symbols.chars()) {
            if !symbol.is_alphanumeric() || alphabet.0.contains(&symbol) {
                return None;
            }
            *alphabet.0.get_mut(digit)? = symbol;
        }
        (alphabet.size() >= MIN_SIZE).then_some(alphabet)
    }

    /// How many digits it can write.
    pub fn size(&self) -> usize {
        self.0.iter().filter(|&&symbol| symbol != '.').count()
    }

    pub fn to_lowercase(self) -> Self {
        Self(self.0.map(|symbol| symbol.to_ascii_lowercase()))
    }

    /// The character of a digit, or `.` for 0.
    #[inline]
    pub fn symbol(&self, digit: u8) -> char {
        self.0[usize::from(digit)]
    }

    /// The digit up to `size` that `symbol` stands for, in its own case or else in the other.
    pub fn digit(&self, symbol: char, size: usize) -> Option<u8> {
        let place = |symbol| self.0[1..=size].iter().position(|&own| own == symbol);
        let other_case = || symbol.to_lowercase().chain(symbol.to_uppercase()).find_map(place);
        place(symbol)
            .or_else(|| symbol.is_alphabetic().then(other_case)?)
            .map(|place| place as u8 + 1)
    }

    /// Appends `digits` as UTF-8.
    #[inline]
    pub fn write(&self, digits: &[u8], text: &mut Vec<u8>) {
        // A board has no more digits than the square root of its cells.
        if self.0[..=digits.len().isqrt().min(MAX_SIZE)].iter().all(char::is_ascii) {
            text.extend(digits.iter().map(|&digit| self.symbol(digit) as u8));
        } else {
            text.extend_from_slice(self.text(digits.iter().copied()).as_bytes());
        }
    }

    pub fn text(&self, digits: impl IntoIterator<Item = u8>) -> String {
        digits.into_iter().map(|digit| self.symbol(digit)).collect()
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::FROM_ONE
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text(1..=self.size() as u8).fmt(formatter)
    }
}

/// The digit that a character stands for, or 0 for a blank. A space is left to the caller.
#[inline]
pub const fn cell_of_char(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '-' | 'x' | 'X' | '*' | '?' | '·' | '•' => Some(0),
        '０'..='９' => Some((symbol as u32 - '０' as u32) as u8),
        _ => None,
    }
}

/// [`cell_of_char`] for one byte of UTF-8.
#[inline]
pub fn cell_of_byte(byte: u8) -> Option<u8> {
    cell_of_char(char::from(byte)).filter(|_| byte.is_ascii())
}
