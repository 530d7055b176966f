//! Which cells must differ.

use super::positions::Index;

use super::meter::{Meter, Stop};
use crate::model::Shape;

/// For each cell, a bit for each other cell that it cannot share a digit with.
#[derive(Clone)]
pub struct Peers {
    words_per_cell: usize,
    words: Vec<u64>,
}

impl Peers {
    /// A group that is too large to hold is left out.
    pub fn new(groups: &[Vec<Index>], shape: &Shape, meter: &mut Meter) -> Result<Self, Stop> {
        let words_per_cell = shape.cell_count().div_ceil(64);
        let mut peers =
            Self { words_per_cell, words: vec![0; shape.cell_count() * words_per_cell] };
        for group in groups.iter().filter(|group| group.len() <= shape.size()) {
            meter.spend(20 + 2 * group.len() * group.len())?;
            peers.change_group(group, |word, bit| *word |= bit);
        }
        Ok(peers)
    }

    pub fn cell_count(&self) -> usize {
        self.words.len() / self.words_per_cell
    }

    pub fn remove_group(&mut self, cells: &[Index]) {
        self.change_group(cells, |word, bit| *word &= !bit);
    }

    fn change_group(&mut self, cells: &[Index], change: impl Fn(&mut u64, u64)) {
        for &cell in cells {
            for &peer in cells.iter().filter(|&&peer| peer != cell) {
                let word = usize::from(cell) * self.words_per_cell + usize::from(peer / 64);
                change(&mut self.words[word], 1 << (peer % 64));
            }
        }
    }

    #[inline(always)]
    pub fn differ(&self, a: Index, b: Index) -> bool {
        self.words[usize::from(a) * self.words_per_cell + usize::from(b / 64)] >> (b % 64) & 1 != 0
    }

    pub fn of(&self, cell: Index) -> impl Iterator<Item = Index> {
        let words = &self.words[usize::from(cell) * self.words_per_cell..][..self.words_per_cell];
        words.iter().zip((0..).step_by(64)).flat_map(|(&word, first): (_, Index)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| first + word.trailing_zeros() as Index)
        })
    }
}
