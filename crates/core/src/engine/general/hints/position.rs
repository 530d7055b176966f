//! A board with its pencil marks.

use std::rc::Rc;

use super::deduction::{Effect, Removals};
use super::sight::Sight;
use crate::model::{Digits, Rulebook};

#[derive(Clone)]
pub struct Position {
    pub sight: Rc<Sight>,
    /// A filled cell has its digit alone.
    pub marks: Vec<Digits>,
    is_filled: Vec<bool>,
    pub blank_count: usize,
    /// The cells that the last effect changed, and what each lost.
    pub losses: Removals,
}

impl Position {
    pub fn new(rulebook: &Rulebook, digits: &[u8], marks: Option<&[Digits]>) -> Self {
        let all = || vec![Digits::all(rulebook.shape().size()); digits.len()];
        let mut position = Self {
            sight: Rc::new(Sight::new(rulebook)),
            marks: marks.map_or_else(all, Vec::from),
            is_filled: vec![false; digits.len()],
            blank_count: digits.len(),
            losses: Vec::new(),
        };
        for (cell, &digit) in digits.iter().enumerate().filter(|(_, digit)| **digit > 0) {
            position.apply(&Effect::Place { cell, digit });
        }
        position
    }

    pub fn all_digits(&self) -> Digits {
        Digits::all(self.sight.size)
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        !self.is_filled[cell]
    }

    /// The digits that a blank may hold; none for a filled cell.
    pub fn options(&self, cell: usize) -> Digits {
        if self.is_filled[cell] { Digits::NONE } else { self.marks[cell] }
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.marks.len()).filter(|&cell| self.is_blank(cell))
    }

    pub fn blanks_among(&self, cells: &[usize]) -> impl Iterator<Item = usize> + Clone {
        cells.iter().copied().filter(|&cell| self.is_blank(cell))
    }

    /// The blanks among `cells` that may hold `digit`.
    pub fn places(&self, cells: &[usize], digit: u8) -> impl Iterator<Item = usize> + Clone {
        cells.iter().copied().filter(move |&cell| self.options(cell).contains(digit))
    }

    /// Nothing, if none of the cells has any of the digits.
    pub fn without(&self, cells: impl Iterator<Item = usize>, digits: Digits) -> Option<Effect> {
        Effect::eliminate(cells.map(|cell| (cell, self.options(cell) & digits)))
    }

    pub fn apply(&mut self, effect: &Effect) {
        self.losses.clear();
        match *effect {
            Effect::Place { cell, digit } => {
                let digit = Digits::only(digit);
                self.sight.seen_by_all(&[cell]).for_each(|peer| self.remove(peer, digit));
                self.losses.push((cell, self.marks[cell] - digit));
                (self.marks[cell], self.is_filled[cell]) = (digit, true);
                self.blank_count -= 1;
            }
            Effect::Eliminate(ref removals) => {
                removals.iter().for_each(|&(cell, digits)| self.remove(cell, digits));
            }
            Effect::Contradiction => {}
        }
    }

    fn remove(&mut self, cell: usize, digits: Digits) {
        let lost = self.options(cell) & digits;
        if !lost.is_empty() {
            self.marks[cell] = self.marks[cell] - lost;
            self.losses.push((cell, lost));
        }
    }
}
