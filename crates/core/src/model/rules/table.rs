//! The digits that two cells may hold together.

use crate::model::{MAX_SIZE, bits};

/// For each digit of the first cell, the mask of those that the second may then hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table(pub [u32; MAX_SIZE]);

impl Table {
    pub fn new(size: usize, holds: impl Fn(u64, u64) -> bool) -> Self {
        Self::from_rows(size, |a| {
            (0..size).fold(0, |row, b| row | u32::from(holds(a as u64 + 1, b as u64 + 1)) << b)
        })
    }

    /// The first cell holds `first` just when the second holds `second`.
    pub fn together(size: usize, first: u8, second: u8) -> Self {
        let (only, all) = (1 << (second - 1), (1 << size) - 1);
        Self::from_rows(size, |a| if a + 1 == usize::from(first) { only } else { all & !only })
    }

    fn from_rows(size: usize, row: impl Fn(usize) -> u32) -> Self {
        Self(std::array::from_fn(|a| if a < size { row(a) } else { 0 }))
    }

    /// The same table, seen from the second cell.
    pub fn reversed(&self, size: usize) -> Self {
        Self::from_rows(size, |b| (0..size).fold(0, |row, a| row | (self.0[a] >> b & 1) << a))
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|a| self.0[a] & other.0[a]))
    }

    /// The digits that go with themselves.
    pub fn doubles(&self) -> u32 {
        (0..MAX_SIZE).fold(0, |doubles, a| doubles | self.0[a] & 1 << a)
    }

    pub fn without_doubles(&self) -> Self {
        Self(std::array::from_fn(|a| self.0[a] & !(1 << a)))
    }

    /// What the second cell may hold if the first holds one of `digits`.
    #[inline(always)]
    pub fn partners(&self, digits: u32) -> u32 {
        bits(digits).fold(0, |partners, a| partners | self.0[a])
    }
}
