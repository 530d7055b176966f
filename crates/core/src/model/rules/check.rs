//! The pieces that each type's check is made of.
//!
//! A rule is broken at the latest when its cells are full and it does not hold, and never while
//! it could still hold.

use std::fmt;

use crate::model::{Alphabet, Cell, MAX_SIZE, Rulebook, Shape};

pub struct Check<'a> {
    pub rulebook: &'a Rulebook,
    pub grid: &'a [u8],
    pub alphabet: &'a Alphabet,
    /// Hears of each fault: its cells, and what is wrong.
    pub report: &'a mut dyn FnMut(&[Cell], fmt::Arguments<'_>),
}

impl<'a> Check<'a> {
    pub fn shape(&self) -> &'a Shape {
        self.rulebook.shape()
    }

    pub fn size(&self) -> u64 {
        self.shape().size() as u64
    }

    /// A digit as the puzzle writes it.
    pub fn symbol(&self, digit: u64) -> char {
        self.alphabet.symbol(digit as u8)
    }

    pub fn require(&mut self, holds: bool, cells: &[Cell], fault: fmt::Arguments<'_>) {
        if !holds {
            (self.report)(cells, fault);
        }
    }

    pub fn digit(&self, cell: Cell) -> Option<u64> {
        Some(self.grid[self.rulebook.shape().index(cell)].into()).filter(|&digit| digit != 0)
    }

    /// Nothing while a cell is blank.
    pub fn sum(&self, cells: &[Cell]) -> Option<u64> {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    pub fn adds_up(&mut self, cells: &[Cell], value: u64) {
        if let Some(sum) = self.sum(cells) {
            self.require(sum == value, cells, format_args!("the sum is {sum}, not {value}"));
        } else {
            let least: u64 = cells.iter().map(|&cell| self.digit(cell).unwrap_or(1)).sum();
            self.require(least <= value, cells, format_args!("the sum will be more than {value}"));
        }
    }

    /// Sums that are not known yet are `None`.
    pub fn same_sums(&mut self, cells: &[Cell], sums: Vec<Option<u64>>) {
        let mut known = sums.into_iter().flatten();
        if let Some(first) = known.next()
            && let Some(other) = known.find(|&sum| sum != first)
        {
            (self.report)(cells, format_args!("one sum is {first}, and another {other}"));
        }
    }

    /// How many of the cells hold `digit`, or are blank.
    pub fn count(&self, cells: &[Cell], digit: Option<u64>) -> usize {
        cells.iter().filter(|&&cell| self.digit(cell) == digit).count()
    }

    pub fn distinct(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut holders = [None; MAX_SIZE + 1];
        for cell in cells {
            let Some(digit) = self.digit(cell) else { continue };
            if let Some(other) = holders[digit as usize].replace(cell) {
                let digit = self.symbol(digit);
                (self.report)(&[other, cell], format_args!("{digit} repeats"));
            }
        }
    }

    pub fn each(&mut self, cells: &[Cell], holds: impl Fn(u64) -> bool, fault: &str) {
        for &cell in cells {
            let Some(digit) = self.digit(cell) else { continue };
            let symbol = self.symbol(digit);
            self.require(holds(digit), &[cell], format_args!("{symbol} {fault}"));
        }
    }

    pub fn pair(&mut self, cells: [Cell; 2], holds: impl Fn(u64, u64) -> bool, fault: &str) {
        if let [Some(a), Some(b)] = cells.map(|cell| self.digit(cell))
            && !holds(a, b)
        {
            let [a, b] = [a, b].map(|digit| self.symbol(digit));
            (self.report)(&cells, format_args!("{a} and {b} {fault}"));
        }
    }

    /// Checks each cell of a line with the one `gap` further on.
    pub fn steps(
        &mut self,
        line: &[Cell],
        gap: usize,
        holds: impl Fn(u64, u64) -> bool,
        fault: &str,
    ) {
        for stretch in line.windows(gap + 1) {
            self.pair([stretch[0], stretch[gap]], &holds, fault);
        }
    }

    /// Checks all cells that are one of the `moves` apart, unless they are excused. Half of a
    /// piece's moves are enough, since a pair is met from one of its ends.
    pub fn moves(
        &mut self,
        moves: &[(i8, i8)],
        is_excused: impl Fn([Cell; 2]) -> bool,
        holds: impl Fn(u64, u64) -> bool,
        fault: &str,
    ) {
        let shape = self.shape();
        for from in shape.cells() {
            for to in moves.iter().filter_map(|&(down, right)| shape.step(from, down, right)) {
                let is_excused = || is_excused([from, to]) || is_excused([to, from]);
                self.pair([from, to], |a, b| holds(a, b) || is_excused(), fault);
            }
        }
    }
}
