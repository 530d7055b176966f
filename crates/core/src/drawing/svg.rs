//! Writes SVG. Tags and attributes are ours; words are anyone's, and are always escaped.

use std::fmt::{Display, Write};

use super::geometry::Point;

/// The attributes of a shape in the background's colour.
pub const PAPER: &str = r##"class="paper" fill="#fff""##;

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    /// `tag` is the element's name and its attributes, here and below.
    pub fn open(&mut self, tag: impl Display) {
        let _ = write!(self.0, "<{tag}>");
    }

    pub fn close(&mut self, name: &str) {
        let _ = writeln!(self.0, "</{name}>");
    }

    pub fn empty(&mut self, tag: impl Display) {
        let _ = writeln!(self.0, "<{tag}/>");
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    /// Puts `other` under all that is here.
    pub fn prepend(&mut self, other: &Self) {
        self.0.insert_str(0, &other.0);
    }

    pub fn finish(self) -> String {
        self.0
    }

    /// An element that holds only text.
    pub fn words(&mut self, name: &str, text: &str) {
        self.open(name);
        self.escape(text);
        self.close(name);
    }

    /// Text whose digits are level with `at`.
    pub fn label(&mut self, at: Point, font: i32, text: &str) {
        // Not every viewer has `dominant-baseline`. Digits are about 0.72 of the font's size.
        let (x, y) = (at.x, at.y + font * 36 / 100);
        self.open(format_args!(r#"text x="{x}" y="{y}" font-size="{font}" fill="currentColor""#));
        self.escape(text);
        self.close("text");
    }

    pub fn circle(&mut self, Point { x, y }: Point, radius: i32, paint: impl Display) {
        self.empty(format_args!(r#"circle cx="{x}" cy="{y}" r="{radius}" {paint}"#));
    }

    /// A rectangle that reaches `half` each way from its centre.
    pub fn rectangle(&mut self, centre: Point, half: Point, paint: impl Display) {
        let (Point { x, y }, width, height) = (centre - half, 2 * half.x, 2 * half.y);
        self.empty(format_args!(
            r#"rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}"#
        ));
    }

    pub fn path(&mut self, path: &str, paint: impl Display) {
        self.empty(format_args!(r#"path d="{path}" {paint}"#));
    }

    fn escape(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '&' => self.0 += "&amp;",
                '<' => self.0 += "&lt;",
                '>' => self.0 += "&gt;",
                '\n' | '\t' => self.0.push(letter),
                // XML has no way to write most of these, and a terminal would obey them.
                _ if letter.is_control() => self.0.push(char::REPLACEMENT_CHARACTER),
                '\u{FFFE}' | '\u{FFFF}' => self.0.push(char::REPLACEMENT_CHARACTER),
                _ => self.0.push(letter),
            }
        }
    }
}

/// A generous guess, since the viewer chooses the font.
pub fn text_width(text: &str, font: i32) -> i32 {
    let hundredths = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 't' | 'f' | 'r' => 38,
        'm' | 'w' | 'M' | 'W' => 95,
        'A'..='Z' => 75,
        ..'\u{250}' => 62,
        _ => 100,
    };
    text.chars().map(hundredths).sum::<i32>() * font / 100
}
