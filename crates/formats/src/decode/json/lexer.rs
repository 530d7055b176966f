//! Cuts JSON into tokens as it arrives. Comments and Python's quotes are let through.

use crate::decode::charset::text_of;
use crate::decode::sink::{BITE, Sink};

pub enum Token {
    /// One of `[]{}:,`.
    Mark(u8),
    Text(String),
    /// The commonest word by far.
    Digit(u8),
    /// Anything unquoted: a number, `true`, or rubbish.
    Word(String),
    /// A string or word over the limit for a record.
    TooLong,
    LineEnd,
    Bad(&'static str),
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    InText {
        quote: u8,
        is_escaped: bool,
    },
    InWord,
    /// Up to the end of the line.
    Skipping,
}

#[derive(Default)]
pub struct Lexer {
    state: State,
    /// The token so far, up to one byte over the limit.
    held: Vec<u8>,
    after_cr: bool,
    /// How many lines have ended.
    pub lines: u64,
    /// How many bytes have been taken.
    pub offset: u64,
}

impl Lexer {
    /// Takes from `input` up to the end of the next token, or a bite if there is none.
    pub fn next(&mut self, input: &mut &[u8], sink: &mut Sink) -> Option<Token> {
        let bite = &input[..input.len().min(BITE)];
        let mut rest = bite;
        let mut token = None;
        while token.is_none() && !rest.is_empty() {
            token = self.step(&mut rest, sink);
        }
        let taken = bite.len() - rest.len();
        self.offset += taken as u64;
        sink.spend(taken);
        *input = &input[taken..];
        token
    }

    /// The token that the end of the file ends.
    pub fn finish(&mut self, sink: &mut Sink) -> Option<Token> {
        match std::mem::take(&mut self.state) {
            State::InText { .. } => Some(Token::Bad("the file ends inside a string")),
            State::InWord => Some(self.word(sink)),
            State::Between | State::Skipping => None,
        }
    }

    pub fn skip_line(&mut self) {
        self.state = State::Skipping;
    }

    fn step(&mut self, rest: &mut &[u8], sink: &mut Sink) -> Option<Token> {
        match self.state {
            State::Between => self.between(rest),
            State::Skipping => {
                *rest = &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..];
                if !rest.is_empty() {
                    self.state = State::Between;
                }
                None
            }
            State::InWord => {
                self.hold(rest, rest.iter().position(|&byte| ends_word(byte)), sink)?;
                self.state = State::Between;
                Some(self.word(sink))
            }
            State::InText { quote, is_escaped } => self.in_text(rest, quote, is_escaped, sink),
        }
    }

    fn between(&mut self, rest: &mut &[u8]) -> Option<Token> {
        let (&byte, after) = rest.split_first()?;
        let follows_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        *rest = after;
        self.held.clear();
        match byte {
            b'\n' if follows_cr => {}
            b'\n' | b'\r' => {
                self.lines += 1;
                return Some(Token::LineEnd);
            }
            // Joined files bring their byte order marks along.
            b' ' | b'\t' | 0x1a | 0xef | 0xbb | 0xbf => {}
            b'[' | b']' | b'{' | b'}' | b':' | b',' => return Some(Token::Mark(byte)),
            b'/' | b'#' | b'`' => self.state = State::Skipping,
            b'"' | b'\'' => self.state = State::InText { quote: byte, is_escaped: false },
            _ => {
                self.held.push(byte);
                self.state = State::InWord;
            }
        }
        None
    }

    fn in_text(
        &mut self,
        rest: &mut &[u8],
        quote: u8,
        is_escaped: bool,
        sink: &mut Sink,
    ) -> Option<Token> {
        if is_escaped && !matches!(rest[0], b'\n' | b'\r') {
            self.hold(rest, Some(1), sink);
            self.state = State::InText { quote, is_escaped: false };
            return None;
        }
        let is_special = |&byte: &u8| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r');
        self.hold(rest, rest.iter().position(is_special), sink)?;
        if rest[0] == b'\\' {
            self.hold(rest, Some(1), sink);
            self.state = State::InText { quote, is_escaped: true };
            return None;
        }
        self.state = State::Between;
        if rest[0] != quote {
            return Some(Token::Bad("the line ends inside a string"));
        }
        *rest = &rest[1..];
        Some(self.text(quote, sink))
    }

    /// Moves `rest` up to `end`, or all of it, into the token. Returns `end`.
    fn hold(&mut self, rest: &mut &[u8], end: Option<usize>, sink: &Sink) -> Option<usize> {
        let (taken, after) = rest.split_at(end.unwrap_or(rest.len()));
        let room = sink.options.max_record_bytes.saturating_add(1).saturating_sub(self.held.len());
        self.held.extend_from_slice(&taken[..taken.len().min(room)]);
        *rest = after;
        end
    }

    fn word(&self, sink: &mut Sink) -> Token {
        match self.held[..] {
            [digit @ b'0'..=b'9'] => Token::Digit(digit - b'0'),
            _ if self.held.len() > sink.options.max_record_bytes => Token::TooLong,
            _ => Token::Word(text_of(&self.held, sink.reading).into_owned()),
        }
    }

    fn text(&self, quote: u8, sink: &mut Sink) -> Token {
        if self.held.len() > sink.options.max_record_bytes {
            return Token::TooLong;
        }
        let mut text = text_of(&self.held, sink.reading).into_owned();
        if !text.contains('\\') {
            return Token::Text(text);
        }
        if quote == b'\'' {
            text = text.replace("\\'", "'").replace('"', "\\\"");
        }
        serde_json::from_str(&format!("\"{text}\""))
            .map_or(Token::Bad("a string has a bad escape"), Token::Text)
    }
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'{' | b'}' | b':' | b',' | b'"' | b' ' | b'\t' | b'\n' | b'\r')
}
