//! Sixteen partial boards, laid out so that one vector holds the same word of several.

/// The searches always run this many lanes, whatever the vector's width, so that they take the
/// same steps on every back end.
pub const LANES: usize = 16;

/// How far apart the bands of a word are.
pub const BAND_STRIDE: u32 = 10;

/// Repeats nine bits in all three bands of a word.
pub const fn in_each_band(bits: u32) -> u32 {
    bits | bits << BAND_STRIDE | bits << (2 * BAND_STRIDE)
}

/// The nine bits of the first band.
pub const NINE: u32 = 0x1ff;

/// Those of every band.
pub const ALL: u32 = in_each_band(NINE);

/// The spare bit above each band, which is zero in a position.
pub const GUARDS: u32 = in_each_band(0x200);

/// One word of every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Words(pub [u32; LANES]);

/// The candidates in a stack's three boxes. Word `p` has the cell at place `p` of each box:
///
/// ```text
/// places   0 1 2     bit     29  28 .... 20  19  18 .... 10   9   8 ..... 0
///          3 4 5             G   bottom box  G   middle box   G    top box
///          6 7 8     digit       9 ...... 1      9 ...... 1       9 ..... 1
/// ```
///
/// So OR gives the digits in a row or column of all three boxes, with no shift. The guard bits `G`
/// catch a carry, so that one addition asks the same question of three cells.
pub type Stack<Word = u32> = [Word; 9];

/// A set of cells: for each stack, a word with places where a [`Stack`]'s has digits.
pub type Cells<Word = u32> = [Word; 3];

/// What is known about a board.
#[derive(Clone, Copy, Default)]
pub struct Position<Word = u32> {
    pub stacks: [Stack<Word>; 3],
    /// The cells that are not yet known to have one candidate at most.
    pub open: Cells<Word>,
}

/// A cell, as 64 times its stack plus 16 times its band plus its place.
#[derive(Clone, Copy, Default)]
pub struct Spot(pub u8);

impl Spot {
    /// Both count from 0.
    #[inline(always)]
    pub const fn at(row: usize, column: usize) -> Self {
        Self((column / 3 * 64 + row / 3 * 16 + row % 3 * 3 + column % 3) as u8)
    }

    /// The member of [`Cells`] at this bit of this word.
    #[inline(always)]
    pub const fn of_bit(stack: usize, bit: u32) -> Self {
        Self((stack as u32 * 64 + bit / BAND_STRIDE * 16 + bit % BAND_STRIDE) as u8)
    }

    #[inline(always)]
    pub fn stack(self) -> usize {
        usize::from(self.0 / 64)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        usize::from(self.0 % 16)
    }

    /// Where its band starts in a word.
    #[inline(always)]
    pub fn shift(self) -> u32 {
        u32::from(self.0 / 16 % 4) * BAND_STRIDE
    }
}

impl Position {
    /// Bit 0 stands for the first digit.
    #[inline(always)]
    pub fn candidates(&self, spot: Spot) -> u32 {
        self.stacks[spot.stack()][spot.place()] >> spot.shift() & NINE
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot, digits: u32) {
        self.stacks[spot.stack()][spot.place()] &= !(digits << spot.shift());
    }
}

/// A position in each lane.
#[derive(Default)]
pub struct Lanes {
    pub positions: Position<Words>,
    /// The cells in which the last sweep counted two candidates.
    pub pairs: Cells<Words>,
    /// Where a sweep notes the cells of a stack that have one.
    pub singles: Stack<Words>,
}

impl Lanes {
    /// Bit 0 stands for the first digit.
    #[inline(always)]
    pub fn candidates(&self, lane: usize, spot: Spot) -> u32 {
        self.positions.stacks[spot.stack()][spot.place()].0[lane] >> spot.shift() & NINE
    }

    #[inline(always)]
    pub fn copy_out(&self, lane: usize, position: &mut Position) {
        let stacks = self.positions.stacks.as_flattened();
        for (word, words) in position.stacks.as_flattened_mut().iter_mut().zip(stacks) {
            *word = words.0[lane];
        }
        position.open = cells_of(&self.positions.open, lane);
    }

    #[inline(always)]
    pub fn copy_in(&mut self, lane: usize, position: &Position) {
        let stacks = self.positions.stacks.as_flattened_mut();
        for (words, &word) in stacks.iter_mut().zip(position.stacks.as_flattened()) {
            words.0[lane] = word;
        }
        for (words, word) in self.positions.open.iter_mut().zip(position.open) {
            words.0[lane] = word;
        }
    }

    #[inline(always)]
    pub fn copy_across(&mut self, from: usize, to: usize) {
        for words in self.positions.stacks.as_flattened_mut() {
            words.0[to] = words.0[from];
        }
        for words in &mut self.positions.open {
            words.0[to] = words.0[from];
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
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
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

    /// Like `zip`, with one branch to end it where that has two.
    #[inline(always)]
    pub fn pairs_with(mut self, mut other: Self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.0.count_ones().min(other.0.count_ones());
        (0..count).map(move |_| (self.take_lowest(), other.take_lowest()))
    }

    #[inline(always)]
    fn take_lowest(&mut self) -> usize {
        // The remainder changes nothing, but spares a bounds check wherever the lane is used.
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (!self.is_empty()).then(|| self.take_lowest())
    }
}
