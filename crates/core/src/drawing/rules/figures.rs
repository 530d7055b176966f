//! The figures in cells, on their edges and outside the board. One that does not suit its cells
//! draws nothing.

use super::RulePainter;
use crate::drawing::geometry::{
    CELL, Point, SIDES, are_beside, area, chevron, diamond, direction, is_one_piece, outline,
    polyline, touch,
};
use crate::drawing::svg::{PAPER, Svg, text_width};
use crate::model::Cell;
use crate::model::picture::{Colour, Frame, Mark};

const THIN: &str = r#"stroke="currentColor" stroke-width="2.5""#;

/// How far from the board's edge a clue outside it stands.
const CLUE_DISTANCE: i32 = 40;

/// Extra regions are told apart by colour, so there can be only so many.
const REGION_COLOURS: [Colour; 6] =
    [Colour::Grey, Colour::Blue, Colour::Orange, Colour::Green, Colour::Purple, Colour::Yellow];

impl RulePainter<'_> {
    pub(super) fn side(&self) -> i32 {
        self.shape.size() as i32 * CELL
    }

    /// The attributes of a `fill` or a `stroke` at `percent` of its strength.
    pub(super) fn paint_of(&self, part: &str, colour: Colour, percent: u8) -> String {
        format!(r#"{part}="{}"{}"#, self.style.colour(colour, percent), self.style.opacity(percent))
    }

    /// Claims the places, unless one is taken.
    fn take(&mut self, places: Vec<Point>) -> Option<Vec<Point>> {
        let are_free = places.iter().all(|place| !self.taken.contains(place));
        are_free.then(|| self.taken.extend(&places))?;
        Some(places)
    }

    /// Claims a place in each cell, so far from its centre.
    fn take_within(&mut self, cells: &[Cell], offset: Point) -> Option<Vec<Point>> {
        self.take(cells.iter().map(|&cell| Point::centre(cell) + offset).collect())
    }

    pub(super) fn shade(&mut self, cells: &[Cell], colour: Option<Colour>) -> Option<()> {
        let paint =
            self.paint_of("fill", colour.or(REGION_COLOURS.get(self.regions_shaded).copied())?, 25);
        self.regions_shaded += usize::from(colour.is_none());
        let mut shading = Svg::default();
        shading.path(&area(cells), paint);
        self.faint.prepend(&shading);
        Some(())
    }

    pub(super) fn marks(&mut self, cells: &[Cell], mark: Mark, is_first: bool) -> Option<()> {
        // Rings are counted together, so those of two rules must not be mixed.
        (is_first || mark != Mark::Ring).then_some(())?;
        let grey = self.paint_of("fill", Colour::Grey, 40);
        for &cell in cells {
            let centre = Point::centre(cell);
            let is_open = |side: &Point| {
                let next = self.shape.step(cell, side.y as i8, side.x as i8);
                next.is_some_and(|next| !cells.contains(&next))
            };
            let head = |side: Point| match mark {
                Mark::Outward => chevron(centre + side * 45, side, 9),
                _ => chevron(centre + side * 35, side * -1, 9),
            };
            match mark {
                Mark::Disc => self.faint.circle(centre, 38, &grey),
                Mark::Square => self.faint.rectangle(centre, Point::new(36, 36), &grey),
                Mark::Ring => self.over.circle(centre, 42, THIN),
                Mark::Outward | Mark::Inward => {
                    let heads: String = SIDES.into_iter().filter(is_open).map(head).collect();
                    self.shade(&[cell], Some(Colour::Grey));
                    self.over.path(&heads, THIN);
                }
            }
        }
        Some(())
    }

    pub(super) fn feet(&mut self, cells: &[Cell], digits: &[u8]) -> Option<()> {
        let text = self.alphabet.text(digits.iter().copied());
        let font = self.style.font(15);
        (!text.is_empty() && text_width(&text, font) < CELL).then_some(())?;
        for foot in self.take_within(cells, Point::new(0, 44 - font / 3))? {
            self.over.label(foot, font, &text);
        }
        Some(())
    }

    /// Small text that hides the lines behind it.
    pub(super) fn badge(&mut self, at: Point, text: &str) {
        let font = self.style.font(28);
        self.over.rectangle(at, Point::new(text_width(text, font) / 2 + 2, font / 2), PAPER);
        self.over.label(at, font, text);
    }

    /// The edges between each cell and the next.
    fn edges(&mut self, cells: &[Cell]) -> Option<Vec<Point>> {
        let have_edges = cells.len() > 1 && cells.windows(2).all(|two| are_beside(two[0], two[1]));
        have_edges.then(|| self.take(cells.windows(2).map(Point::middle).collect()))?
    }

    fn only_edge(&mut self, cells: &[Cell]) -> Option<Point> {
        Some((cells.len() == 2).then(|| self.edges(cells))??[0])
    }

    pub(super) fn dots(
        &mut self,
        cells: &[Cell],
        is_black: bool,
        label: Option<u32>,
    ) -> Option<()> {
        let [colour, ink] = if is_black { ["#000", "#fff"] } else { ["#fff", "#000"] };
        let font = self.style.font(20);
        for edge in self.edges(cells)? {
            let radius = if label.is_some() { 5 + font / 2 } else { 11 };
            self.over.circle(edge, radius, format_args!(r#"fill="{colour}" {THIN}"#));
            if let Some(label) = label {
                self.over.open(format_args!(r#"g color="{ink}""#));
                self.over.label(edge, font, &label.to_string());
                self.over.close("g");
            }
        }
        Some(())
    }

    pub(super) fn edge_text(&mut self, cells: &[Cell], text: &str) -> Option<()> {
        self.only_edge(cells).map(|edge| self.badge(edge, text))
    }

    pub(super) fn sign(&mut self, cells: &[Cell]) -> Option<()> {
        let (edge, direction) = (self.only_edge(cells)?, Point::step(cells[1], cells[0]));
        self.over.circle(edge, 15, PAPER);
        let sign = chevron(edge + direction * 6, direction, 12);
        self.over.path(&sign, r#"stroke="currentColor" stroke-width="4""#);
        Some(())
    }

    pub(super) fn quadruple(&mut self, cells: &[Cell], digits: &[u8]) -> Option<()> {
        let all_touch = |&one: &Cell| cells.iter().all(|&other| one == other || touch(one, other));
        let fits = cells.len() == 4 && cells.iter().all(all_touch) && digits.len() <= 4;
        let corner = fits.then(|| self.take(vec![Point::middle(cells)]))??[0];
        let font = self.style.font(21);
        self.over.circle(corner, font + 5, format_args!("{PAPER} {THIN}"));
        let top = if digits.len() > 2 { -font / 2 } else { 0 };
        for (row, y) in digits.chunks(2).zip([top, font / 2]) {
            self.over.label(corner + Point::new(0, y), font, &self.alphabet.text(row.to_vec()));
        }
        Some(())
    }

    pub(super) fn cage(
        &mut self,
        cells: &[Cell],
        label: Option<&str>,
        is_dashed: bool,
    ) -> Option<()> {
        let first = *cells.iter().min()?;
        let is_on_top = |&next: &u8| cells.contains(&Cell { col: next, ..first });
        let room = (first.col..).take_while(is_on_top).count() as i32 * CELL;
        let font = self.style.font(25);
        let width = text_width(label.unwrap_or_default(), font);
        // Cages that overlap could not be told apart, so each claims its cells' corners.
        (is_one_piece(cells) && width < room)
            .then(|| self.take_within(cells, Point::new(-45, -35)))??;
        // With round ends, each dash takes several curves in a PDF.
        let dashes =
            if is_dashed { r#" stroke-dasharray="7 5" stroke-linecap="butt""# } else { "" };
        let opacity = self.style.opacity(80);
        let paint = format_args!(r#"stroke="currentColor" stroke-width="1.8"{dashes}{opacity}"#);
        self.over.path(&outline(cells, 8), paint);
        if let Some(label) = label {
            let half = Point::new(width / 2 + 1, 2 + font * 2 / 5);
            let at = Point::corner(first) + Point::new(4, 4) + half;
            self.over.rectangle(at, half, PAPER);
            self.over.label(at, font, label);
        }
        Some(())
    }

    pub(super) fn sets(
        &mut self,
        sets: &[Vec<Cell>],
        colour: Colour,
        are_numbered: bool,
    ) -> Option<()> {
        let (letter, mut cells) = (('a'..='z').nth(self.letters_used.into())?, sets.concat());
        cells.sort_unstable();
        cells.windows(2).all(|two| two[0] != two[1]).then_some(())?;
        // A clone in pieces could not be told from several.
        (are_numbered || sets.iter().all(|set| is_one_piece(set))).then_some(())?;
        let font = self.style.font(22);
        let offset = Point::new(44 - font * 5 / 8, 42 - font * 2 / 5);
        self.take_within(&cells, offset)?;
        self.letters_used += 1;
        for (set, number) in sets.iter().zip(1..) {
            let paint = self.stroke(colour, 4, 100);
            self.under.path(&outline(set, 5), paint);
            let label = if are_numbered { format!("{letter}{number}") } else { letter.into() };
            set.iter()
                .for_each(|&cell| self.over.label(Point::centre(cell) + offset, font, &label));
        }
        Some(())
    }

    /// Writes a clue before the first of some cells that run straight from edge to edge.
    fn outside(&mut self, cells: &[Cell], value: u32) -> Option<Point> {
        let step = direction(cells)?;
        let is_off =
            |cell: Cell, step: Point| self.shape.step(cell, step.y as i8, step.x as i8).is_none();
        (is_off(cells[0], step * -1) && is_off(cells[cells.len() - 1], step)).then_some(())?;
        // The place of the cell that would come before, which no two clues may share.
        let place = self.take(vec![Point::centre(cells[0]) - step * CELL])?[0];
        let near = |at: i32| at.clamp(-CLUE_DISTANCE, self.side() + CLUE_DISTANCE);
        let at = Point::new(near(place.x), near(place.y));
        self.over.label(at, self.style.font(34), &value.to_string());
        Some(at)
    }

    /// Gives the cells, from the end that the clue got.
    pub(super) fn at_either_end(&mut self, cells: &[Cell], value: u32) -> Option<Vec<Cell>> {
        let both = [cells.to_vec(), cells.iter().rev().copied().collect()];
        both.into_iter().find(|cells| self.outside(cells, value).is_some())
    }

    pub(super) fn framed_clue(&mut self, cells: &[Cell], value: u32, frame: Frame) -> Option<()> {
        let at = self.outside(cells, value)?;
        match frame {
            Frame::None => {}
            Frame::Square => self.over.rectangle(at, Point::new(27, 27), THIN),
            Frame::Circle => self.over.circle(at, 31, THIN),
            Frame::Diamond => self.over.path(&diamond(at, 33), THIN),
        }
        Some(())
    }

    pub(super) fn little_killer(&mut self, cells: &[Cell], value: u32) -> Option<()> {
        direction(cells).filter(|step| step.x != 0 && step.y != 0)?;
        let cells = self.at_either_end(cells, value)?;
        let step = Point::step(cells[0], cells[1]);
        let tip = Point::centre(cells[0]) - step * (CELL / 2 + 6);
        self.over.path(&(polyline([tip - step * 15, tip]) + &chevron(tip, step, 7)), THIN);
        Some(())
    }
}
