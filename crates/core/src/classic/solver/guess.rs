//! Chooses where to branch, and splits a lane's position in two.

use super::lanes::{ALL_CELLS, Lanes, Position, ROW, ROW_STRIDE, cells_of, in_each_row};

/// A cell, as 32 times its word plus its bit.
#[derive(Clone, Copy, Default)]
pub struct Spot(u8);

impl Spot {
    #[inline(always)]
    fn new(word: usize, bit: u32) -> Self {
        Self(word as u8 * 32 + bit as u8)
    }

    #[inline(always)]
    fn word(self) -> usize {
        usize::from(self.0 / 32).min(2)
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        u32::from(self.0 % 32)
    }
}

/// Two-candidate cells to weigh in each word. A fixed number spares a mispredicted branch, and
/// more of them hardly save a guess.
const SHORTLIST: usize = 3;

/// A cell's peers, but for those that share both its box and a line with it.
#[derive(Clone, Copy)]
struct Peers {
    /// Those in its own word.
    own_word: u32,
    /// Those in the other two words, side by side, that are in its column.
    column: u64,
    /// Likewise, those in its box.
    in_box: u64,
}

/// By bit. Entry 32, which an empty word leads to, has none.
static PEERS: [Peers; 33] = {
    const fn twice(word: u32) -> u64 {
        word as u64 | (word as u64) << 32
    }
    let mut peers = [Peers { own_word: 0, column: 0, in_box: 0 }; 33];
    let mut bit = 0;
    while bit < 3 * ROW_STRIDE {
        let (col, row_start) = (bit % ROW_STRIDE, bit - bit % ROW_STRIDE);
        if col < 9 {
            let (row, column) = (ROW << row_start, in_each_row(1 << col));
            let triad = 0b111 << (row_start + col / 3 * 3);
            peers[bit as usize] = Peers {
                own_word: (row | column) & !triad,
                column: twice(column & !triad),
                in_box: twice(triad & !column),
            };
        }
        bit += 1;
    }
    peers
};

/// A two-candidate cell with many unsettled peers, or else a cell with the fewest candidates.
///
/// Peers in the box count double, because a guess that clears them also narrows two more rows and
/// two more columns.
#[inline(always)]
pub fn most_connected(lanes: &Lanes, lane: usize) -> Spot {
    let pairs = cells_of(&lanes.pairs, lane);
    if pairs[0] | pairs[1] | pairs[2] == 0 {
        return Blame::default().heaviest(lanes, lane);
    }
    let settled = cells_of(&lanes.positions.settled, lane);
    let mut best = 0;
    for (word, mut pairs) in pairs.into_iter().enumerate() {
        let own = !settled[word];
        let others =
            !(u64::from(settled[(word + 1) % 3]) << 32 | u64::from(settled[(word + 2) % 3]));
        let mut best_in_word = 0;
        for _ in 0..SHORTLIST {
            let bit = pairs.trailing_zeros();
            pairs &= pairs.wrapping_sub(1);
            let peers = &PEERS[bit as usize];
            let score = (own & peers.own_word).count_ones()
                + (others & peers.column).count_ones()
                + (others & peers.in_box).count_ones() * 2;
            // Flipping bit 5 ranks any cell above the 32 of a word that has run out.
            best_in_word = best_in_word.max(score << 8 | bit ^ 32);
        }
        best = best.max(best_in_word << 2 | word as u32);
    }
    Spot::new(best as usize % 4, (best >> 2) % 32)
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
        let (mut best, mut best_weight) = (Spot::default(), 0.0);
        for word in 0..3 {
            // Four bits for each cell's count: every fourth cell shares a number.
            let mut counts = [0; 4];
            for places in &lanes.positions.places {
                for (offset, counts) in counts.iter_mut().enumerate() {
                    *counts += places[word].0[lane] >> offset & 0x1111_1111;
                }
            }
            let mut unsettled = ALL_CELLS & !lanes.positions.settled[word].0[lane];
            while unsettled != 0 {
                let bit = unsettled.trailing_zeros();
                unsettled &= unsettled - 1;
                let spot = Spot::new(word, bit);
                let candidates = counts[bit as usize % 4] >> (bit / 4 * 4) & 15;
                let weight = self.of_cell[usize::from(spot.0)] / candidates as f32;
                if weight > best_weight {
                    (best, best_weight) = (spot, weight);
                }
            }
        }
        best
    }
}

/// Gives an unsettled cell its first candidate, and writes to `rest` the position in which it
/// has any other. Every solution belongs to exactly one of the two.
#[inline(always)]
pub fn split(lanes: &mut Lanes, lane: usize, spot: Spot, rest: &mut Position) {
    let (word, cell) = (spot.word(), 1 << spot.bit());
    lanes.copy_out(lane, rest);
    let mut candidates = 0u64;
    for places in lanes.positions.places.iter().rev() {
        candidates = candidates * 2 + u64::from(places[word].0[lane] & cell);
    }
    candidates >>= spot.bit();

    rest.places[candidates.trailing_zeros() as usize][word] &= !cell;
    rest.settled[word] |= cell & lanes.pairs[word].0[lane];

    let mut others = candidates & (candidates - 1);
    while others != 0 {
        lanes.positions.places[others.trailing_zeros() as usize][word].0[lane] &= !cell;
        others &= others - 1;
    }
    lanes.positions.settled[word].0[lane] |= cell;
}
