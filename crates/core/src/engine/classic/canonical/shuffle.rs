//! A random symmetry of sudoku.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::model::Board;

/// A reordering of bands, stacks, rows and columns, perhaps a transposition, and a relabelling.
/// It changes how a puzzle looks, and not its logic.
///
/// Apply one shuffle to a puzzle and to its solution, and they still belong together:
///
/// ```
/// use ninefold_core::{Board, Shuffle};
///
/// let puzzle = Board::from_text(b"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79").unwrap();
/// let solution = Board::from_text(b"534678912672195348198342567859761423426853791713924856961537284287419635345286179").unwrap();
/// let shuffle = Shuffle::new(1);
/// assert!(shuffle.apply(&solution).keeps_clues_of(&shuffle.apply(&puzzle)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shuffle {
    /// For each cell, the one that it is taken from.
    sources: [u8; 81],
    labels: [u8; 10],
}

impl Shuffle {
    /// The shuffle of a seed. Every symmetry is equally likely.
    pub fn new(seed: u64) -> Self {
        Self::nth(seed, 0)
    }

    /// The `index`th of a seed's shuffles, for giving each puzzle of a set its own.
    pub fn nth(seed: u64, index: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(index);
        let (rows, columns) = (line_order(&mut random), line_order(&mut random));
        let (row_step, column_step) = if random.random() { (9, 1) } else { (1, 9) };
        let source = |cell: usize| rows[cell / 9] * row_step + columns[cell % 9] * column_step;
        let mut labels = std::array::from_fn(|digit| digit as u8);
        labels[1..].shuffle(&mut random);
        Self { sources: std::array::from_fn(source), labels }
    }

    /// The board, shuffled.
    pub fn apply(&self, board: &Board) -> Board {
        let digit = |source: u8| board.digits()[usize::from(source)];
        Board::from_valid_digits(self.sources.map(|source| self.labels[usize::from(digit(source))]))
    }
}

fn line_order(random: &mut ChaCha8Rng) -> [u8; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    groups.shuffle(random);
    groups.iter_mut().for_each(|lines| lines.shuffle(random));
    std::array::from_fn(|line| groups[line / 3][line % 3])
}
