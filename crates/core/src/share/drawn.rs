//! A rule's figure, in the free lines, shapes and texts that f-puzzles has.

use serde_json::{Value, json};

use super::{names, place_before};
use crate::model::picture::{Colour, Figure, Frame, Line, Mark, Trim};
use crate::model::{Alphabet, Cell, Rule};

const BLACK: &str = "#000000";
const WHITE: &str = "#ffffff";

/// The member that lists it, and the drawing.
type Drawing = (&'static str, Value);

pub struct Canvas {
    letters: std::ops::RangeInclusive<char>,
}

impl Canvas {
    pub fn new() -> Self {
        Self { letters: 'a'..='z' }
    }

    /// The figure suits the rule's cells.
    pub fn drawings(&mut self, figure: &Figure, rule: &Rule) -> Vec<Drawing> {
        let (cells, value) = (rule.cells(), rule.number().to_string());
        let digits = Alphabet::FROM_ONE.text(rule.digits().iter().copied());
        let outside = || Vec::from_iter(place_before(cells));
        match *figure {
            Figure::Line(line) => lined(cells, line),
            Figure::Thermometer(colour) => {
                vec![path(cells, colour, 15), circle(&cells[..1], colour.hex(), colour.hex(), 0.8)]
            }
            Figure::Arrow => {
                let shaft = [&rule.bulb()[..1], cells].concat();
                let bulb =
                    rule.bulb().chunks(1).map(|it| circle(it, WHITE, Colour::Grey.hex(), 0.8));
                [path(&shaft, Colour::Grey, 3)].into_iter().chain(bulb).collect()
            }
            Figure::Shade(colour) => vec![cage(cells, colour.map_or(BLACK, Colour::hex), "")],
            Figure::Cage { ref label, .. } => {
                vec![cage(cells, BLACK, label.as_deref().unwrap_or(""))]
            }
            Figure::Sets { colour, are_numbered } => {
                let letter = self.letters.next().unwrap_or_default();
                let label =
                    |number| if are_numbered { format!("{letter}{number}") } else { letter.into() };
                rule.sets()
                    .iter()
                    .zip(1..)
                    .map(|(set, it)| cage(set, colour.hex(), &label(it)))
                    .collect()
            }
            Figure::InEachCell(mark) => cells.chunks(1).map(|cell| marked(cell, mark)).collect(),
            Figure::Foot => cells.chunks(1).map(|cell| text(cell, &digits, 0.3)).collect(),
            Figure::Edge(ref label) => vec![text(cells, label, 0.4)],
            Figure::Dots { is_black, label } => {
                let [fill, ink] = if is_black { [BLACK, WHITE] } else { [WHITE, BLACK] };
                let dot = |pair| {
                    let (member, mut dot) = circle(pair, fill, BLACK, 0.3);
                    dot["value"] = label.map(|it| it.to_string()).unwrap_or_default().into();
                    dot["fontC"] = ink.into();
                    (member, dot)
                };
                cells.windows(2).map(dot).collect()
            }
            Figure::Outside(frame) => {
                let frame = match frame {
                    Frame::None => None,
                    Frame::Square => Some("▢"),
                    Frame::Circle => Some("◯"),
                    Frame::Diamond => Some("◇"),
                };
                let frame = frame.map(|frame| text(&outside(), frame, 1.2));
                frame.into_iter().chain([text(&outside(), &value, 0.7)]).collect()
            }
            // f-puzzles states every rule that these suit.
            Figure::Diagonals(_)
            | Figure::Windows
            | Figure::Corner
            | Figure::Aslant
            | Figure::Sign => Vec::new(),
        }
    }
}

fn lined(cells: &[Cell], Line { colour, width, trim }: Line) -> Vec<Drawing> {
    let ends = [&cells[..1], &cells[cells.len() - 1..]];
    let trims = match trim {
        Trim::None => Vec::new(),
        Trim::Number(number) => vec![text(&cells[..2], &number.to_string(), 0.4)],
        Trim::SpotInMiddle => {
            let middle = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
            vec![circle(middle, colour.hex(), colour.hex(), 0.35)]
        }
        Trim::CirclesAtEnds => ends.map(|end| circle(end, WHITE, colour.hex(), 0.8)).into(),
        Trim::DiamondsAtEnds => ends.map(|end| diamond(end, colour)).into(),
    };
    [vec![path(cells, colour, width)], trims].concat()
}

fn marked(cell: &[Cell], mark: Mark) -> Drawing {
    match mark {
        Mark::Ring => circle(cell, WHITE, BLACK, 0.84),
        Mark::Outward => cage(cell, BLACK, "max"),
        Mark::Inward => cage(cell, BLACK, "min"),
        Mark::Disc => text(cell, "●", 1.0),
        Mark::Square => text(cell, "■", 1.0),
    }
}

/// A width of 1 there is half a cell.
fn path(cells: &[Cell], colour: Colour, width: i32) -> Drawing {
    let width = f64::from(width) / 50.0;
    ("line", json!({"lines": [names(cells)], "outlineC": colour.hex(), "width": width}))
}

/// It stands in the middle of its cells, as a text does.
fn circle(cells: &[Cell], fill: &str, outline: &str, size: f64) -> Drawing {
    let cells = names(cells);
    (
        "circle",
        json!({"cells": cells, "baseC": fill, "outlineC": outline, "width": size, "height": size}),
    )
}

fn diamond(cells: &[Cell], colour: Colour) -> Drawing {
    let (_, mut square) = circle(cells, WHITE, colour.hex(), 0.6);
    square["angle"] = 45.into();
    ("rectangle", square)
}

fn text(cells: &[Cell], text: &str, size: f64) -> Drawing {
    ("text", json!({"cells": names(cells), "value": text, "fontC": BLACK, "size": size}))
}

fn cage(cells: &[Cell], colour: &str, label: &str) -> Drawing {
    ("cage", json!({"cells": names(cells), "value": label, "outlineC": colour, "fontC": colour}))
}
