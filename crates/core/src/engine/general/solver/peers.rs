//! Which cells must differ.

use super::positions::Index;

use super::meter::{Meter, Stop};
use crate::model::{MAX_SIZE, Shape};

/// A bit for each cell of the largest board.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet([u64; (MAX_SIZE * MAX_SIZE).div_ceil(64)]);

impl CellSet {
    #[inline]
    pub fn has(&self, cell: Index) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 != 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl FromIterator<Index> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Index>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.0[usize::from(cell / 64)] |= 1 << (cell % 64));
        set
    }
}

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
            meter.spend(20 + group.len() * (4 + words_per_cell))?;
            peers.change_group(group, |word, bits| *word |= bits);
        }
        Ok(peers)
    }

    pub fn cell_count(&self) -> usize {
        self.words.len() / self.words_per_cell
    }

    pub fn remove_group(&mut self, cells: &[Index]) {
        self.change_group(cells, |word, bits| *word &= !bits);
    }

    fn change_group(&mut self, cells: &[Index], change: impl Fn(&mut u64, u64)) {
        let group: CellSet = cells.iter().copied().collect();
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            let words = &mut self.words[cell * self.words_per_cell..][..self.words_per_cell];
            words.iter_mut().zip(&group.0).for_each(|(word, &bits)| change(word, bits));
            words[cell / 64] &= !(1 << (cell % 64));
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
