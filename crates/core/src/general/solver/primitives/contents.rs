//! Cells that must include some digits, perhaps more than once.

use super::group::{Overlaps, place_hidden_singles};
use crate::general::MAX_SIZE;
use crate::general::digits::bits;
use crate::general::solver::marks::{Index, Marks};

pub struct Contents {
    pub cells: Vec<Index>,
    digits: u32,
    times: [usize; MAX_SIZE],
    overlaps: Overlaps,
}

impl Contents {
    pub fn new(cells: Vec<Index>, listed: &[u8], overlaps: Overlaps) -> Self {
        let (mut digits, mut times) = (0, [0; MAX_SIZE]);
        for &digit in listed {
            digits |= 1 << (digit - 1);
            times[usize::from(digit - 1)] += 1;
        }
        Self { cells, digits, times, overlaps }
    }

    pub fn narrow(&self, marks: &mut Marks, ticks: &mut usize) -> bool {
        *ticks += 10 + 2 * self.cells.len() * (2 + self.digits.count_ones() as usize);
        let (mut lacking, mut lacking_count) = (0, 0);
        for digit in bits(self.digits) {
            let (bit, times) = (1 << digit, self.times[digit]);
            let masks = || self.cells.iter().map(|&cell| marks.get(cell));
            let placed = masks().filter(|&mask| mask == bit).count();
            if masks().filter(|mask| mask & bit != 0).count() < times {
                return false;
            }
            if placed < times {
                lacking |= bit;
                lacking_count += times - placed;
            }
        }
        let can_help = |mask: u32| mask & lacking != 0 && !mask.is_power_of_two();
        let helpers = self.cells.iter().filter(|&&cell| can_help(marks.get(cell))).count();
        if helpers == lacking_count {
            for &cell in &self.cells {
                if can_help(marks.get(cell)) {
                    marks.keep(cell, lacking);
                }
            }
        }
        self.overlaps.narrow(&self.cells, self.digits, marks, ticks);
        helpers >= lacking_count && place_hidden_singles(&self.cells, self.digits, marks)
    }
}
