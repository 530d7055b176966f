//! Draws a killer's cages around a full grid.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::beside;
use crate::model::{Digits, Rule, Rulebook, Shape, Symmetry};

/// No cage is larger, even one that has met its own image.
const LARGEST_CAGE: usize = 7;

/// Connected cages that cover a grid, with no digit twice in one. The image of each under the
/// symmetry is a cage too.
#[derive(Clone)]
pub struct Cages<'a> {
    shape: &'a Shape,
    grid: &'a [u8],
    symmetry: Symmetry,
    /// For each cell, the first cell of its cage.
    heads: Vec<Option<usize>>,
}

impl<'a> Cages<'a> {
    /// Each cage grows to one of the `sizes`, if it has room.
    pub fn new(
        shape: &'a Shape,
        grid: &'a [u8],
        symmetry: Symmetry,
        sizes: &[usize],
        random: &mut ChaCha8Rng,
    ) -> Self {
        Self { shape, grid, symmetry, heads: vec![None; grid.len()] }.filled(sizes, random)
    }

    /// The same, but for new cages in place of those of `cells`.
    pub fn redrawn(&self, cells: &[usize], sizes: &[usize], random: &mut ChaCha8Rng) -> Self {
        let gone: Vec<_> =
            cells.iter().flat_map(|&it| [it, self.twin(it)]).map(|it| self.heads[it]).collect();
        let heads = self.heads.iter().map(|&head| head.filter(|_| !gone.contains(&head))).collect();
        Self { heads, ..*self }.filled(sizes, random)
    }

    /// A random cell of another cage that touches the cage of `cell`.
    pub fn neighbour_of(&self, cell: usize, random: &mut ChaCha8Rng) -> usize {
        let around = self.cage_of(cell).into_iter().flat_map(|it| beside(self.shape, it));
        let others: Vec<_> = around.filter(|&it| self.heads[it] != self.heads[cell]).collect();
        *others.choose(random).expect("no cage fills the board")
    }

    /// The number of cells and the total of each cage.
    pub fn sums(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut sums = vec![(0, 0); self.grid.len()];
        for (&head, &digit) in self.heads.iter().flatten().zip(self.grid) {
            sums[head] = (sums[head].0 + 1, sums[head].1 + usize::from(digit));
        }
        sums.into_iter().filter(|&(cells, _)| cells > 0)
    }

    /// How many cages have one cell, which is as good as a clue.
    pub fn singles(&self) -> usize {
        self.sums().filter(|&(cells, _)| cells == 1).count()
    }

    /// In reading order.
    pub fn rulebook(&self) -> Rulebook {
        let heads = (0..self.grid.len()).filter(|&cell| self.heads[cell] == Some(cell));
        let rules = heads.map(|head| self.cage_of(head)).map(|cage| Rule::Cage {
            cells: cage.iter().map(|&cell| self.shape.cell(cell)).collect(),
            value: Some(cage.iter().map(|&cell| u32::from(self.grid[cell])).sum()),
        });
        Rulebook::new(self.shape.clone(), rules.collect()).expect("cages are well formed")
    }

    fn filled(mut self, sizes: &[usize], random: &mut ChaCha8Rng) -> Self {
        let mut starts: Vec<_> =
            (0..self.grid.len()).filter(|&it| self.heads[it].is_none()).collect();
        starts.shuffle(random);
        for start in starts {
            if self.heads[start].is_some() {
                continue;
            }
            let (mut cage, wanted) = (vec![start], *sizes.choose(random).expect("there are sizes"));
            while cage.len() < wanted {
                let mut free: Vec<_> = cage.iter().flat_map(|&it| beside(self.shape, it)).collect();
                free.retain(|cell| self.heads[*cell].is_none() && !cage.contains(cell));
                free.shuffle(random);
                let Some(larger) = free.into_iter().find_map(|it| self.with(&cage, it)) else {
                    break;
                };
                cage = larger;
            }
            if cage.len() == 1 {
                let hosts =
                    beside(self.shape, start).into_iter().filter(|&it| self.heads[it].is_some());
                let joined = hosts.filter_map(|host| self.with(&self.cage_of(host), start));
                cage = joined.min_by_key(Vec::len).unwrap_or(cage);
            }
            let image: Vec<_> = cage.iter().map(|&cell| self.twin(cell)).collect();
            for cells in [cage, image] {
                cells.iter().for_each(|&cell| self.heads[cell] = cells.iter().min().copied());
            }
        }
        self
    }

    /// The cage with one more cell, and with its image if it then meets that. Nothing if it would
    /// be too large, or if it or its image would repeat a digit.
    fn with(&self, cage: &[usize], cell: usize) -> Option<Vec<usize>> {
        let mut cage = [cage, &[cell]].concat();
        if cage.iter().any(|&cell| cage.contains(&self.twin(cell))) {
            let image: Vec<_> =
                cage.iter().map(|&it| self.twin(it)).filter(|it| !cage.contains(it)).collect();
            cage.extend(image);
        }
        let digits: Digits = cage.iter().map(|&cell| self.grid[cell]).collect();
        let in_image: Digits = cage.iter().map(|&cell| self.grid[self.twin(cell)]).collect();
        let is_small = cage.len() <= LARGEST_CAGE.min(self.shape.size() - 1);
        (is_small && digits.len() == cage.len() && in_image.len() == cage.len()).then_some(cage)
    }

    fn cage_of(&self, cell: usize) -> Vec<usize> {
        (0..self.grid.len()).filter(|&other| self.heads[other] == self.heads[cell]).collect()
    }

    fn twin(&self, cell: usize) -> usize {
        self.symmetry.twin_at(self.shape.size(), cell)
    }
}
