//! Which cells must differ.

use super::marks::Index;

/// For each cell, a bit for each other cell that it cannot share a digit with.
pub struct Peers {
    words_per_cell: usize,
    words: Vec<u64>,
}

impl Peers {
    pub fn new(cell_count: usize) -> Self {
        let words_per_cell = cell_count.div_ceil(64);
        Self { words_per_cell, words: vec![0; cell_count * words_per_cell] }
    }

    pub fn add_group(&mut self, cells: &[Index]) {
        for (at, &a) in cells.iter().enumerate() {
            for &b in cells[..at].iter().filter(|&&b| b != a) {
                for (cell, peer) in [(a, b), (b, a)] {
                    let word = usize::from(cell) * self.words_per_cell + usize::from(peer / 64);
                    self.words[word] |= 1 << (peer % 64);
                }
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
