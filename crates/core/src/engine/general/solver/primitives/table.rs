//! Narrows cells by the digits that they may hold together with one other.

use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::positions::{Index, Positions};
use crate::model::Table;

/// The cells that one table ties to one cell.
pub struct Partners {
    pub cell: Index,
    pub others: Vec<Index>,
    pub table: Table,
    /// The table's different rows: the cell's digits that have the row, and the row.
    rows: Vec<(u32, u32)>,
}

impl Partners {
    pub fn new(cell: Index, others: Vec<Index>, table: Table) -> Self {
        let mut rows: Vec<(u32, u32)> = Vec::new();
        for (digit, &row) in table.0.iter().enumerate().filter(|&(_, &row)| row != 0) {
            match rows.iter_mut().find(|(_, other)| *other == row) {
                Some((digits, _)) => *digits |= 1 << digit,
                None => rows.push((1 << digit, row)),
            }
        }
        Self { cell, others, table, rows }
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, positions: &mut Positions<V>) -> (V, usize) {
        let (own, mut partners) = (positions.get(self.cell), V::zero());
        for &(digits, row) in &self.rows {
            partners = partners | V::splat(row) & !(own & V::splat(digits)).is_zero();
        }
        positions.keep_in_all(&self.others, partners);
        (V::zero(), 4 + self.rows.len() + self.others.len())
    }
}
