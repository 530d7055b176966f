//! What the rules' pictures are made of. A figure that does not suit its cells draws nothing.

use super::{GREY, ORANGE, RulePainter};
use crate::drawing::geometry::{
    CELL, Point, are_beside, area, chevron, direction, is_line, is_one_piece, outline, polyline,
    through, touch,
};
use crate::drawing::svg::{PAPER, text_width};
use crate::model::Cell;

pub const THIN: &str = r#"stroke="currentColor" stroke-width="2.5""#;
const ARROW: &str = r##"stroke="#8b8f9a" stroke-width="5""##;
pub const BULB_RADIUS: i32 = 39;

/// How far from the board's edge a clue outside it stands.
const CLUE_DISTANCE: i32 = 40;

impl RulePainter<'_> {
    pub(super) fn side(&self) -> i32 {
        self.shape.size() as i32 * CELL
    }

    /// Claims the places, unless one is taken.
    pub(super) fn take(&mut self, places: Vec<Point>) -> Option<Vec<Point>> {
        let are_free = places.iter().all(|place| !self.taken.contains(place));
        are_free.then(|| self.taken.extend(&places))?;
        Some(places)
    }

    pub(super) fn shade(&mut self, cells: &[Cell], colour: &str) {
        self.under.path(&area(cells), format_args!(r#"fill="{colour}" opacity=".25""#));
    }

    pub(super) fn line(&mut self, cells: &[Cell], paint: String) -> Option<()> {
        is_line(cells).then(|| self.under.path(&through(cells), paint))
    }

    /// Small text that hides the lines behind it.
    pub(super) fn badge(&mut self, at: Point, text: &str) {
        self.over.rectangle(at, Point::new(text_width(text, 28) / 2 + 2, 14), PAPER);
        self.over.label(at, 28, text);
    }

    /// The edges between each cell and the next.
    pub(super) fn edges(&mut self, cells: &[Cell]) -> Option<Vec<Point>> {
        let have_edges = cells.len() > 1 && cells.windows(2).all(|two| are_beside(two[0], two[1]));
        have_edges.then(|| self.take(cells.windows(2).map(Point::middle).collect()))?
    }

    pub(super) fn dots(
        &mut self,
        cells: &[Cell],
        [colour, ink]: [&str; 2],
        value: Option<u32>,
    ) -> Option<()> {
        for edge in self.edges(cells)? {
            let radius = if value.is_some() { 15 } else { 11 };
            self.over.circle(edge, radius, format_args!(r#"fill="{colour}" {THIN}"#));
            if let Some(value) = value {
                self.over.open(format_args!(r#"g color="{ink}""#));
                self.over.label(edge, 20, &value.to_string());
                self.over.close("g");
            }
        }
        Some(())
    }

    pub(super) fn edge_sum(&mut self, cells: &[Cell], value: u32) -> Option<&'static str> {
        let edge = (cells.len() == 2).then(|| self.edges(cells))??[0];
        let (text, key) = match value {
            5 => ("V".into(), "V: the two digits add up to 5."),
            10 => ("X".into(), "X: the two digits add up to 10."),
            _ => (value.to_string(), "A number between two cells is their sum."),
        };
        self.badge(edge, &text);
        Some(key)
    }

    pub(super) fn quadruple(&mut self, cells: &[Cell], digits: &[u8]) -> Option<&'static str> {
        let all_touch = |&one: &Cell| cells.iter().all(|&other| one == other || touch(one, other));
        let fits = cells.len() == 4 && cells.iter().all(all_touch) && digits.len() <= 4;
        let corner = fits.then(|| self.take(vec![Point::middle(cells)]))??[0];
        self.over.circle(corner, 26, format_args!("{PAPER} {THIN}"));
        let top = if digits.len() > 2 { -10 } else { 0 };
        for (row, y) in digits.chunks(2).zip([top, 10]) {
            self.over.label(corner + Point::new(0, y), 21, &self.alphabet.text(row.to_vec()));
        }
        Some("The digits in a circle at a corner are among the four cells around it.")
    }

    pub(super) fn cage(&mut self, cells: &[Cell], value: Option<u32>) -> Option<&'static str> {
        // Cages that overlap could not be told apart, so each claims its cells' corners.
        let corners = cells.iter().map(|&cell| Point::corner(cell) + Point::new(5, 15));
        is_one_piece(cells).then(|| self.take(corners.collect()))??;
        let dashes =
            r#"stroke="currentColor" stroke-width="1.8" stroke-dasharray="5 5" opacity=".8""#;
        self.over.path(&outline(cells, 8), dashes);
        if let Some(text) = value.map(|value| value.to_string()) {
            let half = Point::new(text_width(&text, 25) / 2 + 1, 12);
            let at = Point::corner(*cells.iter().min()?) + Point::new(4, 4) + half;
            self.over.rectangle(at, half, PAPER);
            self.over.label(at, 25, &text);
        }
        Some("Killer: no digit repeats in a dashed cage, and its digits add up to its number.")
    }

    pub(super) fn thermometer(&mut self, cells: &[Cell], slow: bool) -> Option<&'static str> {
        if let (&[low, high], false) = (cells, slow)
            && let Some(edges) = self.edges(cells)
        {
            let direction = Point::step(high, low);
            let sign = chevron(edges[0] + direction * 6, direction, 12);
            self.over.circle(edges[0], 15, PAPER);
            self.over.path(&sign, r#"stroke="currentColor" stroke-width="4""#);
            return Some("A sign between two cells points at the lower digit.");
        }
        is_line(cells).then_some(())?;
        let (colour, key) = match slow {
            false => (GREY, "Thermometer: digits increase from a grey bulb."),
            true => (ORANGE, "Slow thermometer: digits never decrease from an orange bulb."),
        };
        // As a group, so that the bulb and the stem are not darker where they overlap.
        self.under.open(r#"g opacity=".45""#);
        self.under.path(&through(cells), format_args!(r#"stroke="{colour}" stroke-width="26""#));
        self.under.circle(Point::centre(cells[0]), BULB_RADIUS, format_args!(r#"fill="{colour}""#));
        self.under.close("g");
        Some(key)
    }

    pub(super) fn arrow(&mut self, bulb: &[Cell], cells: &[Cell]) -> Option<&'static str> {
        let reads_well =
            matches!(direction(bulb), Some(Point { x: 1, y: 0 } | Point { x: 0, y: 1 }));
        let starts = bulb.iter().filter(|&&start| touch(start, cells[0]));
        let start = starts.max_by_key(|&&start| are_beside(start, cells[0]))?;
        let shaft = [&[*start], cells].concat();
        (is_line(&shaft) && (bulb.len() == 1 || reads_well)).then_some(())?;

        let (before, last) = (shaft[shaft.len() - 2], shaft[shaft.len() - 1]);
        let head = chevron(Point::centre(last), Point::step(before, last), 16);
        self.under.path(&(through(&shaft) + &head), ARROW);
        let reach = Point::step(bulb[0], bulb[bulb.len() - 1]) * (CELL / 2);
        let half = reach + Point::new(BULB_RADIUS, BULB_RADIUS);
        let paint = format_args!(r#"rx="{BULB_RADIUS}" {PAPER} {ARROW}"#);
        self.under.rectangle(Point::middle(bulb), half, paint);
        Some("Arrow: the digits along it add up to the number in its bulb.")
    }

    /// Writes a clue before the first of some cells that run straight from edge to edge.
    pub(super) fn outside(&mut self, cells: &[Cell], value: u32) -> Option<Point> {
        let step = direction(cells)?;
        let is_off =
            |cell: Cell, step: Point| self.shape.step(cell, step.y as i8, step.x as i8).is_none();
        (is_off(cells[0], step * -1) && is_off(cells[cells.len() - 1], step)).then_some(())?;
        // The place of the cell that would come before, which no two clues may share.
        let place = self.take(vec![Point::centre(cells[0]) - step * CELL])?[0];
        let near = |at: i32| at.clamp(-CLUE_DISTANCE, self.side() + CLUE_DISTANCE);
        let at = Point::new(near(place.x), near(place.y));
        self.over.label(at, 34, &value.to_string());
        Some(at)
    }

    pub(super) fn little_killer(&mut self, cells: &[Cell], value: u32) -> Option<&'static str> {
        direction(cells).filter(|step| step.x != 0 && step.y != 0)?;
        let cells = [cells.to_vec(), reversed(cells)]
            .into_iter()
            .find(|cells| self.outside(cells, value).is_some())?;
        let step = Point::step(cells[0], cells[1]);
        let tip = Point::centre(cells[0]) - step * (CELL / 2 + 6);

        self.over.path(&(polyline([tip - step * 15, tip]) + &chevron(tip, step, 7)), THIN);
        Some(
            "Little killer: a number with an arrow is the sum of that diagonal, where digits may repeat.",
        )
    }
}

pub fn reversed(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().rev().copied().collect()
}
