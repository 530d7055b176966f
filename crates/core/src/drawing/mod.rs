//! Draws any puzzle as SVG.
//!
//! A cell is [`CELL`] units wide, and the board's top left corner is the origin, so a caller can
//! lay things over the picture. Colours are attributes, which any viewer reads and any style sheet
//! overrides. Ink is `currentColor`, shapes in the background's colour have the class `paper`, and
//! a player's digits the class `entries`; the [`Style`] gives every other colour.

mod geometry;
mod paragraphs;
mod rules;
mod style;
mod svg;
#[cfg(test)]
mod tests;

use geometry::{CELL, Point, outline};
use paragraphs::{write_caption, write_title};
pub use rules::RulePainter;
pub use style::Style;
use svg::Svg;

use crate::model::{Alphabet, Cell, Digits, Rule, Rulebook, Shape};
use crate::pace::{Cancelled, Pace};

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
    pub style: Style,
}

impl Drawing<'_> {
    pub fn to_svg(&self, pace: &dyn Pace) -> Result<String, Cancelled> {
        let shape = self.rulebook.shape();
        let side = shape.size() as i32 * CELL;
        let painted = RulePainter::paint(self.rulebook, self.alphabet, self.style, |_| true, pace)?;
        let legend = [self.preamble(), painted.legend.clone()].concat();
        let [top, right, bottom, left] = painted
            .sides_with_clues()
            .map(|has_clues| if has_clues { CLUE_MARGIN } else { MARGIN });

        // Words keep their size beside the board, however many cells that has.
        let font = self.style.font(side.max(7 * CELL) / 34);
        let mut words = Svg::default();
        let above =
            write_title(&mut words, self.title.unwrap_or_default(), side, -top, font * 3 / 2);
        let shown = legend.iter().filter(|_| self.caption).chain(self.remarks);
        let below = write_caption(&mut words, shown, side, side + bottom, font, pace)?;

        let (x, y, width, height) = (-left, above, left + side + right, below - above);
        let mut svg = Svg::default();
        svg.open(format_args!(
            r#"svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{}" height="{}" role="img" color="{}" fill="none" font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round""#,
            width / SCALE,
            height / SCALE,
            self.style.inks()[0],
        ));
        let unnamed = format!("A {0}×{0} sudoku", shape.size());
        svg.words("title", self.title.unwrap_or(&unnamed));
        svg.words("desc", &legend.join("\n"));
        svg.empty(format_args!(
            r##"rect class="paper background" x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff""##,
        ));
        svg.append(&painted.faint);
        svg.append(&painted.under);
        draw_grid(&mut svg, shape, self.style);
        svg.append(&painted.over);
        self.draw_digits(&mut svg);
        svg.append(&words);
        svg.close("svg");
        Ok(svg.finish())
    }

    /// What the legend says before the rules.
    fn preamble(&self) -> Vec<String> {
        let (shape, rules) = (self.rulebook.shape(), self.rulebook.rules());
        let is_jigsaw = shape.regions().is_some() && shape.box_size().is_none();
        let jigsaw = is_jigsaw.then(|| "Jigsaw: no digit repeats within a bold outline.".into());
        let has_other_symbol =
            |digit: &u8| self.alphabet.symbol(*digit).to_digit(10) != Some((*digit).into());
        let value = |digit: u8| format!("{} is {digit}", self.alphabet.symbol(digit));
        let values = Vec::from_iter((1..=shape.size() as u8).filter(has_other_symbol).map(value));
        // Only rules that are more than groups care what a digit is worth.
        let do_count =
            rules.iter().any(|rule| rule.value().is_some() || rule.groups(shape).is_empty());
        let values =
            (do_count && !values.is_empty()).then(|| format!("As numbers, {}.", values.join(", ")));
        jigsaw.into_iter().chain(values).collect()
    }

    fn has_cages(&self) -> bool {
        self.rulebook.rules().iter().any(|rule| matches!(rule, Rule::Cage { .. }))
    }

    fn draw_digits(&self, svg: &mut Svg) {
        let shape = self.rulebook.shape();
        let cells = || shape.cells().zip(self.clues.iter().zip(self.entries));
        // Printed totals are large, and the digits make way for them.
        let shift = if self.style == Style::Print && self.has_cages() { 10 } else { 0 };
        let write = |svg: &mut Svg, cell: Cell, digit: u8| {
            svg.label(
                Point::centre(cell) + Point::new(shift / 2, shift),
                58,
                &self.alphabet.symbol(digit).to_string(),
            );
        };
        svg.open(r#"g class="clues" font-weight="600""#);
        for (cell, (&clue, _)) in cells().filter(|(_, (clue, _))| **clue != 0) {
            write(svg, cell, clue);
        }
        svg.close("g");
        svg.open(format_args!(r#"g class="entries" color="{}""#, self.style.inks()[1]));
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
        let keypad = (size - 1).isqrt() + 1;
        let (top, edge, columns) = match (self.has_cages(), self.style) {
            (false, _) => (7, 7, keypad as i32),
            (true, Style::Screen) => (28, 11, keypad as i32),
            (true, Style::Print) => (36, 3, size.div_ceil(2).min(5) as i32),
        };
        let rows = (size as i32 + columns - 1) / columns;
        let (width, height) = ((CELL - 2 * edge) / columns, (CELL - top - edge) / rows);
        for digit in marks.iter() {
            let (row, column) = (i32::from(digit - 1) / columns, i32::from(digit - 1) % columns);
            let within =
                Point::new(edge + column * width + width / 2, top + row * height + height / 2);
            let font = (width.min(height) * 9 / 10).min(28);
            // A cell has no room for more than nine of the larger type.
            let font = if size <= 9 { self.style.font(font) } else { font };
            svg.label(Point::corner(cell) + within, font, &self.alphabet.symbol(digit).to_string());
        }
    }
}

fn draw_grid(svg: &mut Svg, shape: &Shape, style: Style) {
    let side = shape.size() as i32 * CELL;
    let lines =
        (CELL..side).step_by(CELL as usize).map(|at| format!("M{at} 0V{side}M0 {at}H{side}"));
    let lines: String = lines.collect();
    svg.empty(format_args!(
        r#"path d="{lines}" stroke="currentColor" stroke-width="1.6"{}"#,
        style.opacity(30)
    ));
    let mut borders = format!("M0 0H{side}V{side}H0Z");
    for (_, cells) in shape.units().into_iter().skip(2 * shape.size()) {
        borders += &outline(&cells, 0);
    }
    // In print the other lines are black too, and only width tells them apart.
    let width = if style == Style::Print { 7.5 } else { 4.5 };
    svg.empty(format_args!(
        r#"path class="regions" d="{borders}" stroke="currentColor" stroke-width="{width}""#
    ));
}
