//! A board's size, and its boxes or regions.

use super::{Cell, ReadError, Unit, UnitKind};

pub const MIN_SIZE: usize = 4;
pub const MAX_SIZE: usize = 25;

/// A square board, divided into boxes, into irregular regions or not at all.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Shape {
    size: usize,
    box_size: Option<(usize, usize)>,
    /// Each cell's region, from 0, numbered in reading order. Empty for a Latin square.
    regions: Vec<u8>,
}

impl Shape {
    /// With the most nearly square boxes that are no taller than wide.
    pub fn new(size: usize) -> Result<Self, ReadError> {
        check_size(size)?;
        match usual_box_rows(size) {
            Some(rows) => Self::with_boxes(size, rows, size / rows),
            None => Err(ReadError::bad_rule(format!(
                "a {size}×{size} board has no boxes; give `regions`, or \"none\" for a Latin square"
            ))),
        }
    }

    pub fn with_boxes(size: usize, rows: usize, columns: usize) -> Result<Self, ReadError> {
        check_size(size)?;
        if rows.checked_mul(columns) != Some(size) {
            let detail = format!("a box of {rows} by {columns} cells does not hold {size} digits");
            return Err(ReadError::bad_rule(detail));
        }
        let across: Vec<_> = (0..size).map(|column| (column / columns) as u8).collect();
        let mut regions = Vec::with_capacity(size * size);
        for first in (0..size).map(|row| (row / rows * rows) as u8) {
            regions.extend(across.iter().map(|place| first + place));
        }
        Ok(Self { size, box_size: Some((rows, columns)), regions })
    }

    /// A jigsaw: cells with equal labels make a region. Regions that are boxes count as boxes.
    pub fn with_regions<Label: PartialEq>(
        size: usize,
        labels: &[Label],
    ) -> Result<Self, ReadError> {
        check_size(size)?;
        if labels.len() != size * size {
            let (found, cells) = (labels.len(), size * size);
            let detail = format!("`regions` has {found} labels, and the board {cells} cells");
            return Err(ReadError::bad_rule(detail));
        }
        let (mut seen, mut regions) = (Vec::new(), Vec::new());
        for (index, label) in labels.iter().enumerate() {
            if !seen.contains(&label) {
                let cells = labels.iter().filter(|&other| other == label).count();
                if cells != size {
                    let (row, col) = (index / size + 1, index % size + 1);
                    return Err(ReadError::bad_rule(format!(
                        "the region of r{row}c{col} has {cells} cells, and each must have {size}"
                    )));
                }
                seen.push(label);
            }
            regions.push(seen.iter().take_while(|&&other| other != label).count() as u8);
        }
        let boxes = (2..size).filter_map(|rows| Self::with_boxes(size, rows, size / rows).ok());
        let same = boxes.into_iter().find(|boxes| boxes.regions == regions);
        Ok(same.unwrap_or(Self { size, box_size: None, regions }))
    }

    /// A Latin square: rows and columns only.
    pub fn without_regions(size: usize) -> Result<Self, ReadError> {
        check_size(size)?;
        Ok(Self { size, box_size: None, regions: Vec::new() })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn cell_count(&self) -> usize {
        self.size * self.size
    }

    /// A box's rows and columns, if the regions are boxes.
    pub fn box_size(&self) -> Option<(usize, usize)> {
        self.box_size
    }

    /// Each cell's box or region, from 0. Nothing for a Latin square.
    pub fn regions(&self) -> Option<&[u8]> {
        (!self.regions.is_empty()).then_some(&self.regions)
    }

    /// Whether it has the boxes of [`Self::new`].
    pub fn is_usual(&self) -> bool {
        self.box_size.is_some_and(|(rows, _)| Some(rows) == usual_box_rows(self.size))
    }

    /// Whether this is 9×9 with boxes of 3×3.
    pub fn is_classic(&self) -> bool {
        self.box_size == Some((3, 3))
    }

    /// The cell at `index` in reading order.
    pub fn cell(&self, index: usize) -> Cell {
        Cell::on(self.size, index)
    }

    /// The place in reading order of a cell that is on the board.
    pub fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) - 1) * self.size + usize::from(cell.col) - 1
    }

    pub fn contains(&self, cell: Cell) -> bool {
        [cell.row, cell.col].iter().all(|&place| (1..=self.size).contains(&place.into()))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    /// The cell so many rows down and columns to the right, if it is on the board.
    pub fn step(&self, cell: Cell, down: i8, right: i8) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let col = cell.col.checked_add_signed(right)?;
        Some(Cell { row, col }).filter(|&cell| self.contains(cell))
    }

    /// The rows, the columns, then the regions, each with its cells in reading order.
    pub fn units(&self) -> Vec<(Unit, Vec<Cell>)> {
        let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
        let kinds = &kinds[..if self.regions.is_empty() { 2 } else { 3 }];
        let mut units = Vec::new();
        for &kind in kinds {
            let first = units.len();
            let unit = |index| (Unit { kind, index }, Vec::with_capacity(self.size));
            units.extend((1..=self.size as u8).map(unit));
            for (index, cell) in self.cells().enumerate() {
                let unit = match kind {
                    UnitKind::Row => cell.row - 1,
                    UnitKind::Column => cell.col - 1,
                    UnitKind::Box => self.regions[index],
                };
                units[first + usize::from(unit)].1.push(cell);
            }
        }
        units
    }
}

/// The `expected` number of regions' labels, written apart or in one run.
pub fn labels_in(text: &str, expected: usize) -> Vec<String> {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|');
    let words = text.split(separates).filter(|word| !word.is_empty());
    if words.clone().count() == expected {
        return words.map(String::from).collect();
    }
    words.flat_map(str::chars).map(String::from).collect()
}

fn usual_box_rows(size: usize) -> Option<usize> {
    (2..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows))
}

fn check_size(size: usize) -> Result<(), ReadError> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) {
        return Ok(());
    }
    Err(ReadError::bad_rule(format!("`size` must be {MIN_SIZE} to {MAX_SIZE}, not {size}")))
}
