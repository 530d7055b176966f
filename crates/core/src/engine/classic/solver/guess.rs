//! Chooses where to branch, and splits a lane's position in two.

use super::lanes::{
    ALL, BAND_STRIDE, Cells, GUARDS, Lanes, NINE, Position, Spot, cells_of, in_each_band,
};

/// Two-candidate cells to weigh in each stack. A fixed number spares a mispredicted branch, and
/// more of them hardly save a guess.
const SHORTLIST: usize = 3;

/// By a cell's bit, its peers. Entry 32, which a stack with no more cells leads to, has none.
struct Peers {
    /// Those in its own stack, and above them once more, those in its box but on neither line.
    in_stack: [u64; 33],
    /// Those that share its box and a line.
    beside: [u64; 33],
    /// Those in its row, with the other two stacks side by side.
    in_row: [u64; 33],
    /// Its [`Spot`] in the first stack, with bit 8 set to rank it above entry 32.
    spot: [u32; 33],
}

static PEERS: Peers = {
    let mut peers = Peers { in_stack: [0; _], beside: [0; _], in_row: [0; _], spot: [0; _] };
    let mut cell = 0;
    while cell < 27 {
        let (shift, place) = (cell / 9 * BAND_STRIDE, cell % 9);
        let (square, row) = ((NINE as u64) << shift, 0b111 << (shift + place / 3 * 3));
        let column = in_each_band(0b001_001_001 << (place % 3)) as u64;
        let bit = (shift + place) as usize;
        peers.beside[bit] = (row | column) & square;
        peers.in_stack[bit] = square | column | (square & !(row | column)) << 32;
        peers.in_row[bit] = row | row << 32;
        peers.spot[bit] = 1 << 8 | Spot::of_bit(0, bit as u32).0 as u32;
        cell += 1;
    }
    peers
};

/// Among the cells with the fewest candidates, one from which a guess will spread far.
///
/// An open peer counts one, and two if it is in the box but on neither line, because clearing it
/// narrows another row and column. One that shares both the box and a line counts against the
/// cell: it is likely to take the other candidate, which leaves their line of the box as it was.
#[inline(always)]
pub fn most_connected(lanes: &Lanes, lane: usize) -> Spot {
    let open = cells_of(&lanes.positions.open, lane).map(u64::from);
    let mut choices = cells_of(&lanes.pairs, lane);
    if choices[0] | choices[1] | choices[2] == 0 {
        choices = with_fewest_candidates(lanes, lane);
    }
    let mut best = 0;
    for (stack, mut choices) in choices.into_iter().enumerate() {
        let own = open[stack] << 32 | open[stack];
        let others = open[(stack + 1) % 3] << 32 | open[(stack + 2) % 3];
        let mut best_in_stack = 0;
        for _ in 0..SHORTLIST {
            let bit = choices.trailing_zeros() as usize;
            choices &= choices.wrapping_sub(1);
            let score = (own & PEERS.in_stack[bit] ^ PEERS.beside[bit]).count_ones()
                + (others & PEERS.in_row[bit]).count_ones();
            best_in_stack = best_in_stack.max(score << 9 | PEERS.spot[bit]);
        }
        best = best.max(best_in_stack | u32::from(Spot::of_bit(stack, 0).0));
    }
    Spot(best as u8)
}

/// For a lane that has open cells, but none with two candidates.
#[inline(never)]
fn with_fewest_candidates(lanes: &Lanes, lane: usize) -> Cells {
    let without_lowest = |word: u32| word & (word + ALL);
    let mut rest = Position::default();
    lanes.copy_out(lane, &mut rest);
    rest.stacks = rest.stacks.map(|stack| stack.map(|word| without_lowest(without_lowest(word))));
    loop {
        let mut spent = rest.open;
        for (spent, stack) in spent.iter_mut().zip(&mut rest.stacks) {
            for (place, word) in stack.iter_mut().enumerate() {
                *word = without_lowest(*word);
                *spent &= !(((*word + ALL) & GUARDS) >> (9 - place));
            }
        }
        if spent != [0; 3] {
            return spent;
        }
    }
}

/// How often guesses at each cell have led straight to dead ends, the latest counting most.
pub struct Blame {
    /// By [`Spot`].
    of_cell: [f32; 192],
    /// What the next dead end adds.
    share: f32,
}

impl Default for Blame {
    fn default() -> Self {
        Self { of_cell: [1.0; _], share: 1.0 }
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

    /// The open cell with the most blame for each of its candidates.
    pub fn heaviest(&self, lanes: &Lanes, lane: usize) -> Spot {
        let (mut best, mut best_weight) = (Spot::default(), 0.0);
        for (stack, mut open) in cells_of(&lanes.positions.open, lane).into_iter().enumerate() {
            while open != 0 {
                let spot = Spot::of_bit(stack, open.trailing_zeros());
                open &= open - 1;
                let candidates = lanes.candidates(lane, spot).count_ones();
                let weight = self.of_cell[usize::from(spot.0)] / candidates as f32;
                if weight > best_weight {
                    (best, best_weight) = (spot, weight);
                }
            }
        }
        best
    }
}

/// A position that waits for a lane.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub position: Position,
    /// The cell of the guess that made it.
    pub spot: Spot,
}

impl Branch {
    #[inline(always)]
    pub fn resume(&self, lanes: &mut Lanes, lane: usize) {
        lanes.copy_in(lane, &self.position);
        let digits = self.position.candidates(self.spot);
        if digits & digits.wrapping_sub(1) == 0 {
            settle(lanes, lane, self.spot, digits);
        }
    }
}

/// Gives a cell its first candidate, and writes to `rest` the position in which it has any other.
/// Every solution belongs to exactly one of the two.
#[inline(always)]
pub fn split(lanes: &mut Lanes, lane: usize, spot: Spot, rest: &mut Branch) {
    lanes.copy_out(lane, &mut rest.position);
    let digits = lanes.candidates(lane, spot);
    let first = digits & digits.wrapping_neg();
    rest.spot = spot;
    rest.position.remove(spot, first);
    settle(lanes, lane, spot, first);
}

/// Like [`split`], but leaves the other position in the lane `taker`, just as if resumed there.
#[inline(always)]
pub fn hand_over(lanes: &mut Lanes, lane: usize, spot: Spot, taker: usize) {
    lanes.copy_across(lane, taker);
    let digits = lanes.candidates(lane, spot);
    let first = digits & digits.wrapping_neg();
    settle(lanes, lane, spot, first);
    let others = digits ^ first;
    if others & others.wrapping_sub(1) == 0 {
        settle(lanes, taker, spot, others);
    } else {
        lanes.positions.stacks[spot.stack()][spot.place()].0[taker] ^= first << spot.shift();
    }
}

/// Leaves a cell one digit, and clears that from its box, as a sweep would have done.
#[inline(always)]
fn settle(lanes: &mut Lanes, lane: usize, spot: Spot, digit: u32) {
    let (stack, digit) = (&mut lanes.positions.stacks[spot.stack()], digit << spot.shift());
    let word = stack[spot.place()].0[lane] & !(NINE << spot.shift()) | digit;
    for words in &mut *stack {
        words.0[lane] &= !digit;
    }
    stack[spot.place()].0[lane] = word;
    lanes.positions.open[spot.stack()].0[lane] &= !(1 << spot.place() << spot.shift());
}
