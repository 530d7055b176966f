//! What single characters and words mean in a written board.

/// The digit that a character stands for, or 0 for a blank. A space is left to the caller.
#[inline]
pub fn cell_of_char(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '-' | 'x' | 'X' | '*' | '·' | '•' => Some(0),
        _ => None,
    }
}

/// [`cell_of_char`] for one byte of UTF-8.
#[inline]
pub fn cell_of_byte(byte: u8) -> Option<u8> {
    cell_of_char(char::from(byte)).filter(|_| byte.is_ascii())
}

/// The value of a cell that is written on its own, between separators.
pub fn cell_of_word(word: &str) -> Option<u8> {
    match word.as_bytes() {
        // A data frame with missing values writes its digits as `5.0`.
        [symbol] | [symbol @ b'0'..=b'9', b'.', b'0'] | [symbol @ b'0'..=b'9', b'.'] => {
            cell_of_char(char::from(*symbol))
        }
        b"" | b"-1" | b"-1.0" => Some(0),
        _ if matches!(word, "·" | "•") => Some(0),
        _ => is_missing_value(word).then_some(0),
    }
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
pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || is_bar(symbol) || matches!(symbol, ',' | ';' | ':' | '/' | '#')
}

/// The length of the longest run of cell characters in `text`.
pub fn longest_cell_run(text: &str) -> usize {
    let runs = text.as_bytes().split(|&byte| cell_of_byte(byte).is_none());
    runs.map(<[u8]>::len).max().unwrap_or(0)
}

/// Whether `text` is what a spreadsheet leaves of a long run of digits, such as `4.3E+78`.
pub fn is_spreadsheet_number(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    mantissa.starts_with(|symbol: char| symbol.is_ascii_digit())
        && mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
        && exponent.parse::<u8>().is_ok_and(|power| (40..=81).contains(&power))
}
