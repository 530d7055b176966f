//! The figures that run from cell to cell. One whose cells jump draws nothing.

use super::RulePainter;
use crate::drawing::geometry::{
    CELL, Point, are_beside, chevron, diamond, direction, is_line, polyline, through, touch,
};
use crate::drawing::svg::PAPER;
use crate::model::picture::{Colour, Line, Trim};
use crate::model::{Cell, Diagonal};

const BULB_RADIUS: i32 = 39;
/// A wider line is faint, so that digits show on it.
const WIDEST_SOLID: i32 = 5;

impl RulePainter<'_> {
    pub(super) fn diagonals(&mut self, which: Option<Diagonal>) -> Option<()> {
        let side = self.side();
        for (diagonal, start) in [(Diagonal::Main, 0), (Diagonal::Anti, side)] {
            if which.is_none_or(|which| which == diagonal) {
                let ends = [Point::new(start, 0), Point::new(side - start, side)];
                self.under.path(&polyline(ends), self.stroke(Colour::Blue, 4, 55));
            }
        }
        Some(())
    }

    pub(super) fn line(
        &mut self,
        cells: &[Cell],
        Line { colour, width, trim }: Line,
    ) -> Option<()> {
        is_line(cells).then_some(())?;
        let is_wide = width > WIDEST_SOLID;
        let paint = self.stroke(colour, width, if is_wide { 55 } else { 100 });
        let layer = if is_wide { &mut self.faint } else { &mut self.under };
        layer.path(&through(cells), &paint);
        let ends = [cells[0], cells[cells.len() - 1]];
        let (ends, bulb) = (ends.map(Point::centre), format!("{PAPER} {paint}"));
        match trim {
            Trim::None => {}
            Trim::Number(number) => self.badge(Point::middle(&cells[..2]), &number.to_string()),
            Trim::SpotInMiddle => {
                let middle = Point::middle(&cells[(cells.len() - 1) / 2..=cells.len() / 2]);
                self.faint.circle(middle, 18, self.paint_of("fill", colour, 55));
            }
            Trim::CirclesAtEnds => {
                ends.iter().for_each(|&it| self.under.circle(it, BULB_RADIUS, &bulb))
            }
            Trim::DiamondsAtEnds => {
                ends.iter().for_each(|&it| self.under.path(&diamond(it, 45), &bulb))
            }
        }
        Some(())
    }

    pub(super) fn thermometer(&mut self, cells: &[Cell], colour: Colour) -> Option<()> {
        is_line(cells).then_some(())?;
        // As a group, so that the bulb and the stem are not darker where they overlap.
        let ink = self.style.colour(colour, 45);
        self.faint.open(format_args!("g{}", self.style.opacity(45)));
        self.faint.path(&through(cells), format_args!(r#"stroke="{ink}" stroke-width="26""#));
        self.faint.circle(Point::centre(cells[0]), BULB_RADIUS, format_args!(r#"fill="{ink}""#));
        self.faint.close("g");
        Some(())
    }

    pub(super) fn arrow(&mut self, bulb: &[Cell], cells: &[Cell]) -> Option<()> {
        let reads_well =
            matches!(direction(bulb), Some(Point { x: 1, y: 0 } | Point { x: 0, y: 1 }));
        let starts = bulb.iter().filter(|&&start| touch(start, cells[0]));
        let start = starts.max_by_key(|&&start| are_beside(start, cells[0]))?;
        let shaft = [&[*start], cells].concat();
        (is_line(&shaft) && (bulb.len() == 1 || reads_well)).then_some(())?;

        let (before, last) = (shaft[shaft.len() - 2], shaft[shaft.len() - 1]);
        let head = chevron(Point::centre(last), Point::step(before, last), 16);
        let paint = self.stroke(Colour::Grey, 5, 100);
        self.under.path(&(through(&shaft) + &head), &paint);
        let reach = Point::step(bulb[0], bulb[bulb.len() - 1]) * (CELL / 2);
        let half = reach + Point::new(BULB_RADIUS, BULB_RADIUS);
        let paint = format_args!(r#"rx="{BULB_RADIUS}" {PAPER} {paint}"#);
        self.under.rectangle(Point::middle(bulb), half, paint);
        Some(())
    }

    pub(super) fn stroke(&self, colour: Colour, width: i32, percent: u8) -> String {
        format!(r#"{} stroke-width="{width}""#, self.paint_of("stroke", colour, percent))
    }
}
