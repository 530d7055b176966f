//! A reply's words, without the Markdown, LaTeX, HTML and punctuation around them.

use ninefold_core::unstable::Notation;

/// No tag of a table's markup is longer.
const LONGEST_TAG: usize = 128;
/// LaTeX's commands whose first argument is a setting, and no part of the text.
const SETTINGS: [&str; 9] =
    ["begin", "end", "cline", "color", "textcolor", "cellcolor", "rowcolor", "hspace", "vspace"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A digit, or 0 for a blank.
    Cell(u8),
    /// A word of which each character is a cell.
    Cells(&'a str),
    /// `Row 3` or `R3`, counted from 1.
    RowName(usize),
    /// `r1c3` or `row 1, column 3`, as its place in reading order.
    CellName(usize),
    /// Any other word, or a sign that denies.
    Prose,
    /// What parts one list of cells from the next: a colon, an arrow, a full stop.
    Stop,
    /// What says that a list of cells goes on, perhaps on the next line.
    Comma,
    LineEnd,
}

pub struct Tokens<'a> {
    rest: &'a str,
    notation: &'a Notation,
    /// The second of two tokens that one word made.
    queued: Option<Token<'a>>,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut token = self.queued.take();
        while token.is_none() {
            let symbol = self.rest.chars().next()?;
            token = if is_in_word(symbol) { Some(self.word()) } else { self.sign(symbol) };
        }
        token
    }
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str, notation: &'a Notation) -> Self {
        Self { rest: text, notation, queued: None }
    }

    fn sign(&mut self, symbol: char) -> Option<Token<'a>> {
        self.rest = &self.rest[symbol.len_utf8()..];
        match symbol {
            '\r' if self.rest.starts_with('\n') => None,
            '\n' | '\r' => Some(Token::LineEnd),
            ',' => Some(Token::Comma),
            ':' | '：' | '=' | '>' | '→' | '⇒' => Some(Token::Stop),
            '≠' => Some(Token::Prose),
            '!' if self.rest.starts_with('=') => Some(Token::Prose),
            '\\' => self.latex(),
            '<' => self.html(),
            _ => None,
        }
    }

    /// What follows a backslash. JSON inside other text has `\n` for a line's end.
    fn latex(&mut self) -> Option<Token<'a>> {
        if let Some(rest) = self.rest.strip_prefix('\\') {
            self.rest = after_group(rest, '[', ']').filter(|_| is_length(rest)).unwrap_or(rest);
            return Some(Token::LineEnd);
        }
        let name;
        (name, self.rest) = split_while(self.rest, |it| it.is_ascii_alphabetic());
        match name {
            "n" | "newline" | "cr" => return Some(Token::LineEnd),
            "cdot" | "square" => return Some(Token::Cell(0)),
            "to" | "rightarrow" | "Rightarrow" => return Some(Token::Stop),
            "ne" | "neq" => return Some(Token::Prose),
            _ => {}
        }
        // An array's second argument lays out its columns.
        let has_layout = ["{array}", "{tabular}"].iter().any(|it| self.rest.starts_with(it));
        let settings =
            usize::from(SETTINGS.contains(&name)) + usize::from(name == "begin" && has_layout);
        for _ in 0..settings {
            self.rest = after_group(self.rest, '{', '}').unwrap_or(self.rest);
        }
        None
    }

    /// What follows a `<`.
    fn html(&mut self) -> Option<Token<'a>> {
        let is_tag = self.rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/');
        let mut head = self.rest.bytes().take(LONGEST_TAG);
        let end = head.position(|it| b"<>\n".contains(&it));
        let Some(end) = end.filter(|&end| is_tag && self.rest[end..].starts_with('>')) else {
            return Some(Token::Prose);
        };
        let tag = self.rest[..end].trim_end_matches(['/', ' ']);
        self.rest = &self.rest[end + 1..];
        match tag {
            "/td" | "/th" => Some(Token::Comma),
            "/tr" | "/p" | "/li" | "br" => Some(Token::LineEnd),
            _ => None,
        }
    }

    fn word(&mut self) -> Token<'a> {
        if let Some((name, rest)) = self.name() {
            self.rest = rest;
            return name;
        }
        let word;
        (word, self.rest) = split_while(self.rest, is_in_word);
        // `r1c3 is 4` places a digit, and `r1c3 is 4 or 5` lists two.
        match word {
            "is" => return Token::Stop,
            "or" => return Token::Comma,
            _ => {}
        }
        let stem = word.strip_suffix('.').filter(|it| it.ends_with(char::is_alphanumeric));
        if let Some(cell) = self.notation.code_of_word(without_underline(stem.unwrap_or(word))) {
            self.queued = stem.map(|_| Token::Stop);
            return Token::Cell(cell);
        }
        if self.is_cells(word) { Token::Cells(word) } else { Token::Prose }
    }

    /// The name of a row or a cell that starts here, and the text after it.
    fn name(&self) -> Option<(Token<'a>, &'a str)> {
        let (row, rest) = self.numbered(self.rest, &["row"], "r")?;
        let after_comma = rest.trim_start_matches([',', ' ']);
        // A `C` by itself may be a cell.
        let may_be_cell = after_comma.len() < rest.len() && self.notation.has_letters();
        let (letter, size) = (if may_be_cell { "col" } else { "c" }, self.notation.size());
        let (name, rest) = match self.numbered(after_comma, &["column", "col"], letter) {
            Some((col, rest)) => (Token::CellName((row - 1) * size + col - 1), rest),
            None => (Token::RowName(row), rest),
        };
        let rest = rest.strip_prefix(". ").unwrap_or(rest);
        (!rest.starts_with(char::is_alphanumeric)).then_some((name, rest))
    }

    /// A number up to the size that follows one of the `words`, or touches the `letter`.
    fn numbered(&self, text: &'a str, words: &[&str], letter: &str) -> Option<(usize, &'a str)> {
        let spelt = words.iter().find_map(|word| strip_word(text, word));
        let rest = spelt.map(|it| it.trim_start_matches([' ', '_']));
        let (digits, rest) =
            split_while(rest.or_else(|| strip_word(text, letter))?, |it| it.is_ascii_digit());
        Some((digits.parse().ok().filter(|it| (1..=self.notation.size()).contains(it))?, rest))
    }

    /// Where cells may be letters, `face` is still a word and `C7` a column's name.
    fn is_cells(&self, word: &'a str) -> bool {
        let (alphabet, size) = (self.notation.alphabet(), self.notation.size());
        let is_as_written = |it| alphabet.digit(it, size).is_some_and(|d| alphabet.symbol(d) == it);
        let is_word = || word.chars().all(char::is_alphabetic) && !word.chars().all(is_as_written);
        let is_column = || self.numbered(word, &[], "c").is_some_and(|(_, rest)| rest.is_empty());
        word.chars().all(|it| self.notation.code_of_char(it).is_some())
            && !(word.len() < size && is_word() || is_column())
    }
}

/// Dashes and stars can be blanks too, but in a reply they are rules, bullets and emphasis.
fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '.' | '_' | '?' | '·')
}

/// Markdown's `_4_` and `__4__`.
fn without_underline(word: &str) -> &str {
    let inside = |mark| word.strip_prefix(mark)?.strip_suffix(mark);
    let inside = inside("__").or_else(|| inside("_"));
    inside.filter(|it| it.starts_with(char::is_alphanumeric)).unwrap_or(word)
}

/// Whether it starts like the `[2pt]` that may follow LaTeX's line break.
fn is_length(text: &str) -> bool {
    let unit = text.trim_start_matches(|it: char| it.is_ascii_digit() || "[-.".contains(it));
    ["pt]", "ex]", "em]", "mm]", "cm]"].iter().any(|it| unit.starts_with(it))
}

/// The text after a short group in brackets, if it starts with one.
fn after_group(text: &str, opening: char, closing: char) -> Option<&str> {
    let mut depth = 0_usize;
    let mut head = text.char_indices().take(LONGEST_TAG).filter(|_| text.starts_with(opening));
    let (end, _) = head.find(|&(_, symbol)| {
        depth = depth + usize::from(symbol == opening) - usize::from(symbol == closing);
        depth == 0
    })?;
    Some(&text[end + closing.len_utf8()..])
}

fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|it| !test(it)).unwrap_or(text.len()))
}

/// The text after `word`, if it starts with that in either case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
