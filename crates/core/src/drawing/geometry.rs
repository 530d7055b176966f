//! Points, and the paths that cells make.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::model::Cell;

/// The width of a cell.
pub const CELL: i32 = 100;

/// A place in the picture, or a step from one cell to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell's top left corner.
    pub fn corner(cell: Cell) -> Self {
        Self::new(i32::from(cell.col) - 1, i32::from(cell.row) - 1) * CELL
    }

    pub fn centre(cell: Cell) -> Self {
        Self::corner(cell) + Self::new(CELL / 2, CELL / 2)
    }

    /// The middle of some cells, of which there must be one.
    pub fn middle(cells: &[Cell]) -> Self {
        let sum = cells.iter().map(|&cell| Self::centre(cell)).fold(Self::new(0, 0), Self::add);
        Self::new(sum.x / cells.len() as i32, sum.y / cells.len() as i32)
    }

    /// The columns and rows from one cell to another.
    pub fn step(from: Cell, to: Cell) -> Self {
        let apart = |from: u8, to: u8| i32::from(to) - i32::from(from);
        Self::new(apart(from.col, to.col), apart(from.row, to.row))
    }

    /// Turned a quarter, clockwise.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The same direction, at that length.
    pub fn at_length(self, length: i32) -> Self {
        let scale = f64::from(length) / f64::from(self.x).hypot(self.y.into());
        let scaled = |part: i32| (f64::from(part) * scale).round() as i32;
        Self::new(scaled(self.x), scaled(self.y))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.x, self.y)
    }
}

/// Up, right, down and left.
pub const SIDES: [Point; 4] =
    [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];

pub fn are_beside(one: Cell, other: Cell) -> bool {
    SIDES.contains(&Point::step(one, other))
}

/// Whether they share an edge or a corner.
pub fn touch(one: Cell, other: Cell) -> bool {
    one.row.abs_diff(other.row).max(one.col.abs_diff(other.col)) == 1
}

/// Whether a line through the cells would cross no others.
pub fn is_line(cells: &[Cell]) -> bool {
    cells.len() > 1 && cells.windows(2).all(|pair| touch(pair[0], pair[1]))
}

/// The step from each cell to the next, if they touch and all steps are the same.
pub fn direction(cells: &[Cell]) -> Option<Point> {
    let step = Point::step(*cells.first()?, *cells.get(1)?);
    let is_straight = cells.windows(2).all(|pair| Point::step(pair[0], pair[1]) == step);
    (is_straight && is_line(cells)).then_some(step)
}

/// Whether one outline goes round them all.
pub fn is_one_piece(cells: &[Cell]) -> bool {
    let mut left = cells.to_vec();
    let mut reached = Vec::from_iter(left.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(left.extract_if(.., |other| are_beside(cell, *other)));
    }
    left.is_empty()
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let commands = std::iter::once('M').chain(std::iter::repeat('L'));
    commands.zip(points).map(|(command, point)| format!("{command}{point}")).collect()
}

pub fn through(cells: &[Cell]) -> String {
    polyline(cells.iter().map(|&cell| Point::centre(cell)))
}

/// An arrowhead, or a greater-than sign, that points along `direction`.
pub fn chevron(tip: Point, direction: Point, size: i32) -> String {
    let (back, across) = (tip - direction.at_length(size), direction.turned().at_length(size));
    polyline([back + across, tip, back - across])
}

/// A square that stands on a corner.
pub fn diamond(centre: Point, reach: i32) -> String {
    polyline(SIDES.map(|side| centre + side * reach)) + "Z"
}

/// The cells as squares to fill.
pub fn area(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| format!("M{}h{CELL}v{CELL}h-{CELL}z", Point::corner(cell))).collect()
}

/// The edges between the cells and all others, moved inwards by `inset`.
pub fn outline(cells: &[Cell], inset: i32) -> String {
    let mut path = String::new();
    for &cell in cells {
        let has = |step: Point| cells.iter().any(|&other| Point::step(cell, other) == step);
        for side in SIDES.into_iter().filter(|&side| !has(side)) {
            // An edge stops short at an outer corner, and runs on to an inner one.
            let end = |along: Point| {
                let reach = if !has(along) { -inset } else { inset * i32::from(has(along + side)) };
                Point::centre(cell) + side * (CELL / 2 - inset) + along * (CELL / 2 + reach)
            };
            path += &polyline([end(side.turned() * -1), end(side.turned())]);
        }
    }
    path
}
