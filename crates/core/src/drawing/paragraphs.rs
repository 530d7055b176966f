//! The words above and below the board. SVG does not break lines itself.

use super::geometry::Point;
use super::svg::{Svg, text_width};
use crate::pace::{Cancelled, Pace};

/// Writes the title above `bottom`, and returns its top.
pub fn write_title(svg: &mut Svg, title: &str, width: i32, bottom: i32, font: i32) -> i32 {
    let lines = wrap(title, width, font);
    let top = bottom - block_height(&lines, font);
    svg.open(r#"g class="title" font-weight="600""#);
    write_lines(svg, &lines, Point::new(width / 2, top), font);
    top
}

/// Writes each sentence from a new line below `top`, and returns their bottom.
pub fn write_caption<'a>(
    svg: &mut Svg,
    sentences: impl Iterator<Item = &'a String>,
    width: i32,
    top: i32,
    font: i32,
    pace: &dyn Pace,
) -> Result<i32, Cancelled> {
    let mut lines = Vec::new();
    for sentence in sentences {
        pace.pause()?;
        lines.extend(wrap(sentence, width, font));
    }
    svg.open(r#"g class="caption" text-anchor="start""#);
    write_lines(svg, &lines, Point::new(0, top), font);
    Ok(top + block_height(&lines, font))
}

fn line_height(font: i32) -> i32 {
    font * 7 / 5
}

fn block_height(lines: &[String], font: i32) -> i32 {
    if lines.is_empty() { 0 } else { lines.len() as i32 * line_height(font) + font / 2 }
}

/// Writes the lines, and closes the group that they are in.
fn write_lines(svg: &mut Svg, lines: &[String], top: Point, font: i32) {
    for (line, number) in lines.iter().zip(0..) {
        svg.label(top + Point::new(0, font + number * line_height(font)), font, line);
    }
    svg.close("g");
}

/// Breaks between words, and inside one only if it is longer than a line.
fn wrap(text: &str, width: i32, font: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // Widths are in hundredths of the font's size.
    let (room, mut used) = (width * 100 / font, 0);
    for word in text.split_whitespace() {
        used += text_width(word, 100) + text_width(" ", 100);
        match lines.last_mut() {
            Some(line) if used <= room => *line += &format!(" {word}"),
            _ => {
                used = room;
                for letter in word.split_inclusive(|_| true) {
                    if used + text_width(letter, 100) > room {
                        lines.push(String::new());
                        used = 0;
                    }
                    used += text_width(letter, 100);
                    lines.last_mut().into_iter().for_each(|line| *line += letter);
                }
            }
        }
    }
    lines
}
