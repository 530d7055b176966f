//! What single characters and words mean in a written board.

use std::borrow::Cow;

pub use crate::model::{cell_of_byte, cell_of_char};

/// The value of a cell that is written on its own, between separators.
pub fn cell_of_word(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [] => Some(0),
        [symbol] => cell_of_byte(*symbol),
        [digit @ b'0'..=b'9', rest @ ..] => is_zero_fraction(rest).then_some(digit - b'0'),
        [b'-', b'1', rest @ ..] => (rest.is_empty() || is_zero_fraction(rest)).then_some(0),
        _ => word.parse().map_or_else(|_| is_missing_value(word).then_some(0), cell_of_char),
    }
}

/// What data frames and NumPy write after a whole number: `.`, `.0` or `.000e+00`.
fn is_zero_fraction(text: &[u8]) -> bool {
    let zeros = text.iter().skip(1).take_while(|&&byte| byte == b'0').count();
    text.first() == Some(&b'.')
        && matches!(text[1 + zeros..], [] | [b'e' | b'E', b'+', b'0', b'0'] | [b'e' | b'E', b'0'])
}

/// Undoes what editors, web pages and East Asian keyboards do to a board: `…` for three dots,
/// characters without width, and full-width forms.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '…' => plain.push_str("..."),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{3000}' => plain.push(' '),
            '！'..='～' => plain.push(char::from((symbol as u32 - '！' as u32) as u8 + b'!')),
            _ => plain.push(symbol),
        }
    }
    Cow::Owned(plain)
}

/// Whether `word` is how some program writes "no value".
pub fn is_missing_value(word: &str) -> bool {
    ["null", "none", "nil", "nan", "na", "n/a"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// An upright line of a drawn grid.
pub fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '‖' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// A character that only a level line of a drawn grid has.
pub fn is_stroke(symbol: char) -> bool {
    matches!(symbol, '=' | '~' | '–' | '—' | '‾' | '\u{2500}'..='\u{257f}') && !is_bar(symbol)
}

/// Brackets and quotes, as around the rows of a board in source code.
pub fn is_wrapping(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
}

/// What may stand between cells, or between a board and the text after it.
#[inline]
pub fn is_separator(symbol: char) -> bool {
    // One lookup for ASCII: tests in turn would be mispredicted between digits and dots.
    const ASCII: u128 = {
        let (symbols, mut set, mut at) = (b" \t\n\x0b\x0c\r|!,;:/#", 0, 0);
        while at < symbols.len() {
            set |= 1 << symbols[at];
            at += 1;
        }
        set
    };
    match symbol.is_ascii() {
        true => ASCII >> symbol as u32 & 1 == 1,
        false => symbol.is_whitespace() || is_bar(symbol),
    }
}

/// Whether `text` is what a spreadsheet leaves of a long run of digits, such as `4.3E+78`.
pub fn is_spreadsheet_number(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    mantissa.starts_with(|symbol: char| symbol.is_ascii_digit())
        && mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
        && exponent.parse::<u8>().is_ok_and(|power| (40..=81).contains(&power))
}
