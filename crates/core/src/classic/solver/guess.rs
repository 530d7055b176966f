//! Chooses where to branch, and splits a lane's position in two.

use super::lanes::{ALL_CELLS, Cells, Lanes, Position, ROW, ROW_STRIDE, cells_of, in_each_row};

/// A cell, as 32 times its word plus its bit.
#[derive(Clone, Copy, Default)]
pub struct Spot(u8);

impl Spot {
    #[inline(always)]
    fn new(word: usize, bit: u32) -> Self {
        Self(word as u8 * 32 + bit as u8)
    }

    #[inline(always)]
    pub fn word(self) -> usize {
        usize::from(self.0 / 32).min(2)
    }

    #[inline(always)]
    pub fn bit(self) -> u32 {
        u32::from(self.0 % 32)
    }

    /// The other cells of its row, column and box.
    #[inline(always)]
    pub fn peers(self) -> &'static Cells {
        static PEERS: [Cells; 128] = {
            let mut peers = [[0; 3]; 128];
            let mut spot = 0;
            while spot < 96 {
                let (word, bit) = (spot / 32, spot as u32 % 32);
                let Lines { row, column, triad } = Lines::through(bit);
                peers[spot] = [column | triad; 3];
                peers[spot][word] = (row | column) & !(1 << bit);
                spot += 1;
            }
            peers
        };
        &PEERS[usize::from(self.0) % 128]
    }
}

/// The cells of a word that are in line with one of them.
struct Lines {
    row: u32,
    column: u32,
    triad: u32,
}

impl Lines {
    /// Empty for a bit that is no cell.
    const fn through(bit: u32) -> Self {
        let (col, row_start) = (bit % ROW_STRIDE, bit - bit % ROW_STRIDE);
        if col == 9 || bit >= 3 * ROW_STRIDE {
            return Self { row: 0, column: 0, triad: 0 };
        }
        let triad = 0b111 << (row_start + col / 3 * 3);
        Self { row: ROW << row_start, column: in_each_row(1 << col), triad }
    }
}

/// Two-candidate cells to weigh in each word. A fixed number spares a mispredicted branch, and
/// more of them hardly save a guess.
const SHORTLIST: usize = 3;

/// A cell's peers, by what they add to its score. The other two words stand side by side.
#[derive(Clone, Copy)]
struct Weights {
    /// Those in its own word, and which of them are in its box.
    own_word: u32,
    own_triad: u32,
    /// Those in its column in the other words, and which of them are in its box.
    column: u64,
    column_triad: u64,
    /// The rest of its box.
    off_lines: u64,
}

/// By bit. Entry 32, which an empty word leads to, has none.
static WEIGHTS: [Weights; 33] = {
    const fn twice(word: u32) -> u64 {
        word as u64 | (word as u64) << 32
    }
    let mut weights =
        [Weights { own_word: 0, own_triad: 0, column: 0, column_triad: 0, off_lines: 0 }; 33];
    let mut bit = 0;
    while bit < 32 {
        let Lines { row, column, triad } = Lines::through(bit);
        weights[bit as usize] = Weights {
            own_word: row | column,
            own_triad: triad,
            column: twice(column),
            column_triad: twice(column & triad),
            off_lines: twice(triad & !column),
        };
        bit += 1;
    }
    weights
};

/// Among the cells with the fewest candidates, one from which a guess will spread far.
///
/// An open peer counts one, and two if it is in the box but on neither line, because clearing it
/// narrows another row and column. One that shares both the box and a line counts against the
/// cell: it is likely to take the other candidate, which leaves the triad as it was.
#[inline(always)]
pub fn most_connected(lanes: &Lanes, lane: usize) -> Spot {
    let settled = cells_of(&lanes.positions.settled, lane);
    let mut choices = cells_of(&lanes.pairs, lane);
    if choices[0] | choices[1] | choices[2] == 0 {
        choices = with_fewest_candidates(lanes, lane);
    }
    let mut best = 0;
    for (word, mut choices) in choices.into_iter().enumerate() {
        let own = !settled[word];
        let others =
            !(u64::from(settled[(word + 1) % 3]) << 32 | u64::from(settled[(word + 2) % 3]));
        let mut best_in_word = 0;
        for _ in 0..SHORTLIST {
            let bit = choices.trailing_zeros();
            choices &= choices.wrapping_sub(1);
            let peers = &WEIGHTS[bit as usize];
            let score = (own & peers.own_word ^ peers.own_triad).count_ones()
                + (others & peers.column ^ peers.column_triad).count_ones()
                + (others & peers.off_lines).count_ones() * 2;
            // Flipping bit 5 ranks any cell above the 32 of a word that has run out.
            best_in_word = best_in_word.max(score << 8 | bit ^ 32);
        }
        best = best.max(best_in_word << 2 | word as u32);
    }
    Spot::new(best as usize % 4, (best >> 2) % 32)
}

/// The number of candidates in each cell, as its four bits from the lowest.
#[inline(always)]
fn count_candidates(lanes: &Lanes, lane: usize) -> [Cells; 4] {
    let mut counts = [[0; 3]; 4];
    for places in &lanes.positions.places {
        for (word, mut carry) in cells_of(places, lane).into_iter().enumerate() {
            for bits in &mut counts {
                (bits[word], carry) = (bits[word] ^ carry, bits[word] & carry);
            }
        }
    }
    counts
}

#[inline(never)]
fn with_fewest_candidates(lanes: &Lanes, lane: usize) -> Cells {
    let mut cells = cells_of(&lanes.positions.settled, lane).map(|settled| ALL_CELLS & !settled);
    for bits in count_candidates(lanes, lane).iter().rev() {
        let fewer = [0, 1, 2].map(|word| cells[word] & !bits[word]);
        if fewer != [0; 3] {
            cells = fewer;
        }
    }
    cells
}

/// How often guesses at each cell have led straight to dead ends, the latest counting most.
pub struct Blame {
    of_cell: [f32; 96],
    /// What the next dead end adds.
    share: f32,
}

impl Default for Blame {
    fn default() -> Self {
        Self { of_cell: [1.0; 96], share: 1.0 }
    }
}

impl Blame {
    #[inline(always)]
    pub fn add(&mut self, spot: Spot) {
        self.of_cell[usize::from(spot.0)] += self.share;
        self.share *= 1.02;
        if self.share > 1e20 {
            self.of_cell = self.of_cell.map(|blame| (blame / self.share).max(1e-20));
            self.share = 1.0;
        }
    }

    /// The unsettled cell with the most blame for each of its candidates.
    pub fn heaviest(&self, lanes: &Lanes, lane: usize) -> Spot {
        let counts = count_candidates(lanes, lane);
        let (mut best, mut best_weight) = (Spot::default(), 0.0);
        for word in 0..3 {
            let mut unsettled = ALL_CELLS & !lanes.positions.settled[word].0[lane];
            while unsettled != 0 {
                let bit = unsettled.trailing_zeros();
                unsettled &= unsettled - 1;
                let spot = Spot::new(word, bit);
                let candidates =
                    counts.iter().rev().fold(0, |count, bits| 2 * count + (bits[word] >> bit & 1));
                let weight = self.of_cell[usize::from(spot.0)] / candidates as f32;
                if weight > best_weight {
                    (best, best_weight) = (spot, weight);
                }
            }
        }
        best
    }
}

/// The digits that a cell may hold, with bit 0 for the first.
#[inline(always)]
pub fn candidates_at(lanes: &Lanes, lane: usize, spot: Spot) -> u32 {
    let (word, cell) = (spot.word(), 1 << spot.bit());
    let mut candidates = 0u64;
    for places in lanes.positions.places.iter().rev() {
        candidates = candidates * 2 + u64::from(places[word].0[lane] & cell);
    }
    (candidates >> spot.bit()) as u32
}

/// Gives an unsettled cell its first candidate, and writes to `rest` the position in which it
/// has any other. Every solution belongs to exactly one of the two.
///
/// A digit that is settled here leaves the cell's peers at once, and settles those of them that had
/// two candidates. That saves about one sweep in eight.
#[inline(always)]
pub fn split(lanes: &mut Lanes, lane: usize, spot: Spot, rest: &mut Position) {
    let (word, cell) = (spot.word(), 1 << spot.bit());
    lanes.copy_out(lane, rest);
    let candidates = candidates_at(lanes, lane, spot);
    let (pairs, peers) = (cells_of(&lanes.pairs, lane), spot.peers());
    let Position { places, settled } = &mut lanes.positions;
    let first = (candidates.trailing_zeros() as usize).min(8);
    let mut others = candidates & (candidates - 1);

    rest.places[first][word] &= !cell;
    if pairs[word] & cell != 0 {
        let second = &mut rest.places[(others.trailing_zeros() as usize).min(8)];
        for word in 0..3 {
            rest.settled[word] |= second[word] & peers[word] & pairs[word];
            second[word] &= !peers[word];
        }
        rest.settled[word] |= cell;
    }

    while others != 0 {
        places[others.trailing_zeros() as usize][word].0[lane] &= !cell;
        others &= others - 1;
    }
    for word in 0..3 {
        let places = &mut places[first][word].0[lane];
        settled[word].0[lane] |= *places & peers[word] & pairs[word];
        *places &= !peers[word];
    }
    settled[word].0[lane] |= cell;
}
