//! Sixteen partial boards, laid out so that one vector holds the same word of several.

/// The searches always run this many lanes, whatever the vector's width, so that they take the
/// same steps on every back end.
pub const LANES: usize = 16;

/// A set of cells in three words. Word `r` holds row `r` of each band:
///
/// ```text
/// bit     29  28 ..... 20  19  18 ..... 10   9   8 ...... 0
///         G   row 6 + r    G   row 3 + r     G   row r
/// column      8 ...... 0       8 ...... 0        8 ...... 0
/// ```
///
/// The guard bits `G` are zero. They catch a carry, so that one addition asks the same question
/// of three rows. The OR of the three words gives the columns in use in each band.
pub type Cells<Word = u32> = [Word; 3];

/// How far apart the rows of a word are.
pub const ROW_STRIDE: u32 = 10;

/// Repeats the bits of one row in all three rows of a word.
pub const fn in_each_row(row: u32) -> u32 {
    row | row << ROW_STRIDE | row << (2 * ROW_STRIDE)
}

/// The cells of the first row of a word.
pub const ROW: u32 = 0x1ff;

/// Every cell of a word.
pub const ALL_CELLS: u32 = in_each_row(ROW);

/// One word of every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Words(pub [u32; LANES]);

/// What is known about a board.
#[derive(Clone, Copy, Default)]
pub struct Position<Word = u32> {
    /// For each digit, the cells where it can still go.
    pub places: [Cells<Word>; 9],
    /// Cells that are known to have one candidate at most.
    pub settled: Cells<Word>,
}

/// A position in each lane.
#[derive(Default)]
pub struct Lanes {
    pub positions: Position<Words>,
    /// The cells that the last sweep left with two candidates.
    pub pairs: Cells<Words>,
}

impl Lanes {
    #[inline(always)]
    pub fn copy_out(&self, lane: usize, position: &mut Position) {
        let places = self.positions.places.as_flattened();
        for (word, words) in position.places.as_flattened_mut().iter_mut().zip(places) {
            *word = words.0[lane];
        }
        position.settled = cells_of(&self.positions.settled, lane);
    }

    #[inline(always)]
    pub fn copy_in(&mut self, lane: usize, position: &Position) {
        let places = self.positions.places.as_flattened_mut();
        for (words, &word) in places.iter_mut().zip(position.places.as_flattened()) {
            words.0[lane] = word;
        }
        for (words, word) in self.positions.settled.iter_mut().zip(position.settled) {
            words.0[lane] = word;
        }
    }
}

#[inline(always)]
pub fn cells_of(cells: &Cells<Words>, lane: usize) -> Cells {
    [cells[0].0[lane], cells[1].0[lane], cells[2].0[lane]]
}

/// One bit for each lane. Iterates from the lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LaneSet(pub u32);

impl LaneSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << LANES) - 1);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0 |= 1 << lane;
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << lane);
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        // The remainder changes nothing, but spares a bounds check wherever the lane is used.
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
