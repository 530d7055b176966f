//! Draws any puzzle as SVG.
//!
//! A cell is [`CELL`] units wide, and the board's top left corner is the origin, so a caller can
//! lay things over the picture. Colours are attributes, which any viewer reads and any style sheet
//! overrides. Ink is `currentColor`, shapes in the background's colour have the class `paper`, and
//! a player's digits the class `entries`; every other colour is translucent, and suits any paper.

mod geometry;
mod legend;
mod paragraphs;
mod rules;
mod svg;
#[cfg(test)]
mod tests;

use geometry::{CELL, Point, outline};
use paragraphs::{write_caption, write_title};
use rules::RulePainter;
use svg::Svg;

use crate::model::{Alphabet, Cell, Digits, Rule, Rulebook, Shape};
use crate::pace::{Cancelled, Pace};

const INK: &str = "#1b1e28";
const ENTRY_INK: &str = "#3450d2";

/// Room for the outer line, and for the clues on a side that has any.
const MARGIN: i32 = 4;
const CLUE_MARGIN: i32 = 76;

/// Units in a pixel, when nothing else gives the picture a size.
const SCALE: i32 = 2;

/// What to draw. Each slice has one item for each cell.
pub struct Drawing<'a> {
    pub rulebook: &'a Rulebook,
    pub alphabet: Alphabet,
    pub clues: &'a [u8],
    /// Drawn in another colour, where there is no clue.
    pub entries: &'a [u8],
    /// Drawn where there is no digit.
    pub marks: Option<&'a [Digits]>,
    /// Whether a cell that may hold anything shows every digit, or none.
    pub shows_full_marks: bool,
    pub title: Option<&'a str>,
    /// Whether to explain the rules under the board. The picture's `desc` always does.
    pub caption: bool,
    /// Sentences that go under the board in any case.
    pub remarks: &'a [String],
}

impl Drawing<'_> {
    pub fn to_svg(&self, pace: &dyn Pace) -> Result<String, Cancelled> {
        let shape = self.rulebook.shape();
        let side = shape.size() as i32 * CELL;
        let painted = RulePainter::paint(self.rulebook, self.alphabet, pace)?;
        let [top, right, bottom, left] = painted
            .sides_with_clues()
            .map(|has_clues| if has_clues { CLUE_MARGIN } else { MARGIN });

        // Words keep their size beside the board, however many cells that has.
        let font = side.max(7 * CELL) / 34;
        let mut words = Svg::default();
        let above =
            write_title(&mut words, self.title.unwrap_or_default(), side, -top, font * 3 / 2);
        let shown = painted.legend.iter().filter(|_| self.caption).chain(self.remarks);
        let below = write_caption(&mut words, shown, side, side + bottom, font, pace)?;

        let (x, y, width, height) = (-left, above, left + side + right, below - above);
        let mut svg = Svg::default();
        svg.open(format_args!(
            r#"svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{}" height="{}" role="img" color="{INK}" fill="none" font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round""#,
            width / SCALE,
            height / SCALE,
        ));
        let unnamed = format!("A {0}×{0} sudoku", shape.size());
        svg.words("title", self.title.unwrap_or(&unnamed));
        svg.words("desc", &painted.legend.join("\n"));
        svg.empty(format_args!(
            r##"rect class="paper background" x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff""##,
        ));
        svg.append(&painted.under);
        draw_grid(&mut svg, shape);
        svg.append(&painted.over);
        self.draw_digits(&mut svg);
        svg.append(&words);
        svg.close("svg");
        Ok(svg.finish())
    }

    fn draw_digits(&self, svg: &mut Svg) {
        let shape = self.rulebook.shape();
        let cells = || shape.cells().zip(self.clues.iter().zip(self.entries));
        let write = |svg: &mut Svg, cell: Cell, digit: u8| {
            svg.label(Point::centre(cell), 58, &self.alphabet.symbol(digit).to_string());
        };
        svg.open(r#"g class="clues" font-weight="600""#);
        for (cell, (&clue, _)) in cells().filter(|(_, (clue, _))| **clue != 0) {
            write(svg, cell, clue);
        }
        svg.close("g");
        svg.open(format_args!(r#"g class="entries" color="{ENTRY_INK}""#));
        for ((cell, digits), index) in cells().zip(0..) {
            match (digits, self.marks) {
                ((0, 0), Some(marks)) => self.draw_marks(svg, cell, marks[index]),
                ((0, &entry), _) if entry != 0 => write(svg, cell, entry),
                _ => {}
            }
        }
        svg.close("g");
    }

    /// Each digit has its own place in the cell, as on a keypad.
    fn draw_marks(&self, svg: &mut Svg, cell: Cell, marks: Digits) {
        let size = self.rulebook.shape().size();
        if marks == Digits::all(size) && !self.shows_full_marks {
            return;
        }
        let columns = (size - 1).isqrt() as i32 + 1;
        let rows = (size as i32 + columns - 1) / columns;
        let has_cages = self.rulebook.rules().iter().any(|rule| matches!(rule, Rule::Cage { .. }));
        let (top, edge) = if has_cages { (28, 11) } else { (7, 7) };
        let (width, height) = ((CELL - 2 * edge) / columns, (CELL - top - edge) / rows);
        for digit in marks.iter() {
            let (row, column) = (i32::from(digit - 1) / columns, i32::from(digit - 1) % columns);
            let within =
                Point::new(edge + column * width + width / 2, top + row * height + height / 2);
            let font = (width.min(height) * 9 / 10).min(28);
            svg.label(Point::corner(cell) + within, font, &self.alphabet.symbol(digit).to_string());
        }
    }
}

fn draw_grid(svg: &mut Svg, shape: &Shape) {
    let side = shape.size() as i32 * CELL;
    let lines =
        (CELL..side).step_by(CELL as usize).map(|at| format!("M{at} 0V{side}M0 {at}H{side}"));
    let lines: String = lines.collect();
    svg.empty(format_args!(
        r#"path d="{lines}" stroke="currentColor" stroke-width="1.6" opacity=".3""#
    ));
    let mut borders = format!("M0 0H{side}V{side}H0Z");
    for (_, cells) in shape.units().into_iter().skip(2 * shape.size()) {
        borders += &outline(&cells, 0);
    }
    svg.empty(format_args!(
        r#"path class="regions" d="{borders}" stroke="currentColor" stroke-width="4.5""#
    ));
}
