//! Each rule's picture, as setters usually draw it. A rule whose cells don't suit its picture,
//! such as a line that jumps, is spelt out in the legend instead.

mod figures;

use figures::{BULB_RADIUS, THIN, reversed};

use super::geometry::{CELL, Point, polyline};
use super::legend;
use super::svg::{PAPER, Svg, text_width};
use crate::model::{Along, Alphabet, Cell, Diagonal, Rule, Rulebook, Shape};
use crate::pace::{Cancelled, Pace};

const GREY: &str = "#8b8f9a";
const BLUE: &str = "#2f9bff";
const GREEN: &str = "#19b34b";
const PURPLE: &str = "#b45cf0";
const ORANGE: &str = "#ff9419";
const RED: &str = "#f0474f";
const TEAL: &str = "#12b5b0";

/// Extra regions are told apart by colour, so there can be only so many.
const REGION_COLOURS: [&str; 6] = [GREY, BLUE, ORANGE, GREEN, PURPLE, "#e6c800"];

pub struct RulePainter<'a> {
    shape: &'a Shape,
    alphabet: Alphabet,
    /// What goes under the grid's lines, and what goes over them.
    pub under: Svg,
    pub over: Svg,
    /// A sentence for each kind of picture, and for each rule that has none.
    pub legend: Vec<String>,
    /// The places that hold a dot, a sign or a clue. No second one may hide it.
    taken: Vec<Point>,
    regions_shaded: usize,
}

impl<'a> RulePainter<'a> {
    pub fn paint(
        rulebook: &'a Rulebook,
        alphabet: Alphabet,
        pace: &dyn Pace,
    ) -> Result<Self, Cancelled> {
        let mut painter = Self {
            shape: rulebook.shape(),
            alphabet,
            under: Svg::default(),
            over: Svg::default(),
            legend: Vec::new(),
            taken: Vec::new(),
            regions_shaded: 0,
        };
        for (_, rule) in rulebook.rules_without_repeats() {
            pace.pause()?;
            let sentence = match painter.draw(rule) {
                Some(key) => key.to_owned(),
                None => legend::spell_out(rule, alphabet),
            };
            if !painter.legend.contains(&sentence) {
                painter.legend.push(sentence);
            }
        }
        Ok(painter)
    }

    /// Top, right, bottom and left.
    pub fn sides_with_clues(&self) -> [bool; 4] {
        let any = |is_there: &dyn Fn(&Point) -> bool| self.taken.iter().any(is_there);
        let side = self.side();
        [any(&|at| at.y < 0), any(&|at| at.x > side), any(&|at| at.y > side), any(&|at| at.x < 0)]
    }

    /// Returns the sentence that explains the picture, or nothing if there is no picture.
    fn draw(&mut self, rule: &Rule) -> Option<&'static str> {
        let cells = rule.cells();
        Some(match *rule {
            Rule::Diagonal { which } => {
                let side = self.side();
                for (diagonal, start) in [(Diagonal::Main, 0), (Diagonal::Anti, side)] {
                    if which.is_none_or(|which| which == diagonal) {
                        let ends = [Point::new(start, 0), Point::new(side - start, side)];
                        self.under.path(&polyline(ends), stroke(BLUE, 4));
                    }
                }
                "Diagonal: no digit repeats along a thin blue line."
            }
            Rule::Windoku => {
                let period = self.shape.size().isqrt() as u8 + 1;
                let is_in = |cell: &Cell| cell.row % period != 1 && cell.col % period != 1;
                self.shade(&Vec::from_iter(self.shape.cells().filter(is_in)), GREY);
                "Windoku: no digit repeats in a grey window."
            }
            Rule::Distinct { .. } => {
                self.shade(cells, REGION_COLOURS.get(self.regions_shaded)?);
                self.regions_shaded += 1;
                "Extra regions: no digit repeats in cells shaded alike."
            }
            Rule::Indexer { along: Along::Row, .. } => {
                self.shade(cells, RED);
                "Red cells: a digit d in column c puts the digit c in column d of its row."
            }
            Rule::Indexer { along: Along::Column, .. } => {
                self.shade(cells, TEAL);
                "Teal cells: a digit d in row r puts the digit r in row d of its column."
            }
            Rule::Odd { .. } => {
                for &cell in cells {
                    self.under.circle(Point::centre(cell), 38, fill(GREY));
                }
                "A grey disc holds an odd digit."
            }
            Rule::Even { .. } => {
                for &cell in cells {
                    self.under.rectangle(Point::centre(cell), Point::new(36, 36), fill(GREY));
                }
                "A grey square holds an even digit."
            }
            Rule::OneOf { ref digits, .. } => {
                let text = self.alphabet.text(digits.iter().copied());
                let feet = cells.iter().map(|&cell| Point::centre(cell) + Point::new(0, 39));
                let fits = !text.is_empty() && text_width(&text, 15) < CELL;
                for foot in self.take(feet.collect()).filter(|_| fits)? {
                    self.over.label(foot, 15, &text);
                }
                "A cell holds one of the digits at its foot."
            }
            Rule::Contains { ref digits, .. } => self.quadruple(cells, digits)?,
            Rule::Cage { value, .. } => self.cage(cells, value)?,
            Rule::Sum { value, .. } => {
                self.edge_sum(cells, value).or_else(|| self.little_killer(cells, value))?
            }
            Rule::Arrow { ref bulb, .. } => self.arrow(bulb, cells)?,
            Rule::Thermo { slow, .. } => self.thermometer(cells, slow)?,
            Rule::Difference { value, .. } => {
                self.dots(cells, ["#fff", "#000"], (value != 1).then_some(value))?;
                "White dot: the digits differ by 1, or by the number in it."
            }
            Rule::Ratio { value, .. } => {
                self.dots(cells, ["#000", "#fff"], (value != 2).then_some(value))?;
                "Black dot: one digit is 2 times the other, or as many times as the dot says."
            }
            Rule::Palindrome { .. } => {
                self.line(cells, stroke(GREY, 14))?;
                "Palindrome: a grey line reads the same both ways."
            }
            Rule::Whisper { value, .. } => {
                let is_usual = value as usize == self.shape.size().div_ceil(2);
                self.line(cells, stroke(GREEN, 20))?;
                if !is_usual {
                    self.badge(Point::middle(&cells[..2]), &value.to_string());
                }
                "Whisper: neighbours on a green line differ by at least the number on it, or \
                 else by at least half the highest digit."
            }
            Rule::Renban { .. } => {
                self.line(cells, stroke(PURPLE, 20))?;
                "Renban: a purple line holds a run of consecutive digits, in any order."
            }
            Rule::Entropic { .. } => {
                self.line(cells, stroke(ORANGE, 20))?;
                "Entropic: any three in a row on an orange line are a low (1–3), a middle (4–6) \
                 and a high digit (7–9)."
            }
            Rule::RegionSum { .. } => {
                self.line(cells, stroke(BLUE, 20))?;
                "Region sum: a wide blue line has the same sum in each stretch within a region."
            }
            Rule::Zipper { .. } => {
                self.line(cells, stroke(RED, 12))?;
                let middle = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
                self.under.circle(Point::middle(middle), 18, fill(RED));
                "Zipper: on a red line, digits equally far from its spot have the same sum, which \
                 is the digit on the spot if there is one."
            }
            Rule::Between { .. } => {
                let paint = format!(r#"stroke="{TEAL}" stroke-width="5""#);
                self.line(cells, paint.clone())?;
                for end in [cells[0], cells[cells.len() - 1]] {
                    self.under.circle(Point::centre(end), BULB_RADIUS, format!("{PAPER} {paint}"));
                }
                "Between: the digits on a teal line lie strictly between those in its two circles."
            }
            Rule::Sandwich { value, .. } => {
                self.outside(cells, value).or_else(|| self.outside(&reversed(cells), value))?;
                "Sandwich: a plain number outside is the sum of the digits between the lowest and \
                 the highest of its line."
            }
            Rule::Skyscraper { value, .. } => {
                let at = self.outside(cells, value)?;
                self.over.rectangle(at, Point::new(27, 27), THIN);
                "Skyscrapers: a number in a square counts the digits that are higher than all \
                 before them."
            }
            Rule::XSum { value, .. } => {
                let at = self.outside(cells, value)?;
                self.over.circle(at, 31, THIN);
                "X-sum: a circled number outside is the sum of the first x digits, where x is the \
                 first."
            }
            Rule::DisjointGroups
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::NonConsecutive
            | Rule::NoDifferenceOf { .. }
            | Rule::NoRatio
            | Rule::NoRatioOf { .. }
            | Rule::NoXv => return None,
        })
    }
}

fn stroke(colour: &str, width: i32) -> String {
    format!(r#"stroke="{colour}" stroke-width="{width}" opacity=".55""#)
}

fn fill(colour: &str) -> String {
    format!(r#"fill="{colour}" opacity=".4""#)
}
