//! One round of deductions in every lane, without a branch.
//!
//! # Why the answers are right
//!
//! *No solution is lost.* Each step only removes a candidate that no solution of the position
//! can use; the reason is given at the step. A lane is dead only if a cell has no candidate, a
//! digit has no place in a box, or the one grid that is left breaks a rule.
//!
//! *No false solution is found.* That rests on none of the deductions. A lane is solved only if
//! every cell has exactly one candidate and [`broken_rules`] sees each digit in every row, column
//! and box. Nine cells that hold nine digits hold each once, so the grid is legal. Candidates are
//! never added, so it keeps the clues.

use super::lanes::{
    ALL_CELLS, Cells, LaneSet, Lanes, Position, ROW, ROW_STRIDE, Words, in_each_row,
};
use super::vector::Vector;

const GUARDS: u32 = in_each_row(0x200);

/// A triad is the three cells that a row shares with a box.
const TRIAD_STARTS: u32 = in_each_row(0b001_001_001);
const TRIAD_ENDS: u32 = TRIAD_STARTS << 2;

/// How the live lanes stand after a sweep. Those that have not ended may have another.
#[derive(Default)]
pub struct Outcome {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// No further cell was settled.
    pub stuck: LaneSet,
    /// Two cells or so were settled at most. A search whose guesses are likely to succeed does
    /// better to guess now than to wait.
    pub slowing: LaneSet,
}

#[inline(always)]
pub fn sweep<V: Vector>(lanes: &mut Lanes, live: LaneSet) -> Outcome {
    let (mut dead, mut solved, mut stuck, mut slowing) = (0, 0, 0, 0);
    for first in V::covering(live) {
        let outcome = sweep_vector::<V>(lanes, first);
        dead |= outcome.dead.0 << first;
        solved |= outcome.solved.0 << first;
        stuck |= outcome.stuck.0 << first;
        slowing |= outcome.slowing.0 << first;
    }
    Outcome {
        dead: LaneSet(dead & live.0),
        solved: LaneSet(solved & live.0),
        stuck: LaneSet(stuck & live.0),
        slowing: LaneSet(slowing & live.0),
    }
}

/// What the digits have shown so far in a sweep.
struct Tally<V> {
    /// Cells that are some digit's only place in a column, and so are closed to the others.
    taken: Cells<V>,
    /// For each digit, the columns of each band in which it has taken no cell.
    crowded: [V; 9],
    /// The triads' ends of the boxes in which every digit has a place.
    boxes_served: V,
}

#[inline(always)]
fn sweep_vector<V: Vector>(lanes: &mut Lanes, first: usize) -> Outcome {
    let Lanes { positions, pairs } = lanes;
    let zero = V::splat(0);
    let mut tally =
        Tally { taken: [zero; 3], crowded: [zero; 9], boxes_served: V::splat(TRIAD_ENDS) };
    // Each digit's rows are done a turn before its columns. That leaves the CPU two chains of
    // work to overlap, where one would keep it waiting.
    let mut places = narrow_rows(positions, 0, first, tally.taken);
    for digit in 0..8 {
        let next = narrow_rows(positions, digit + 1, first, tally.taken);
        narrow_columns(positions, digit, first, places, &mut tally);
        places = without(next, tally.taken);
    }
    narrow_columns(positions, 8, first, places, &mut tally);
    let Tally { taken, crowded, boxes_served } = tally;

    let mut faults = boxes_served ^ V::splat(TRIAD_ENDS);
    let (mut unsettled, mut progress) = (zero, zero);
    for row in 0..3 {
        let (mut one, mut two, mut three) = (zero, zero, zero);
        for (words, &crowded) in positions.places.iter_mut().zip(&crowded) {
            let places = V::load(&words[row], first) & !(taken[row] & crowded);
            places.store(&mut words[row], first);
            three = three | two & places;
            two = two | one & places;
            one = one | places;
        }
        let settled = one & !two;
        faults = faults | one ^ V::splat(ALL_CELLS);
        unsettled = unsettled | two;
        progress = progress | settled ^ V::load(&positions.settled[row], first);
        settled.store(&mut positions.settled[row], first);
        (two & !three).store(&mut pairs[row], first);
    }

    let sound = faults.zero_lanes();
    let filled = sound & unsettled.zero_lanes();
    let solved =
        if filled == 0 { 0 } else { filled & broken_rules::<V>(positions, first).zero_lanes() };
    Outcome {
        dead: LaneSet((!sound | filled & !solved) & ((1 << V::WIDTH) - 1)),
        solved: LaneSet(solved),
        stuck: LaneSet(sound & !filled & progress.zero_lanes()),
        slowing: LaneSet(sound & !filled & without_lowest(without_lowest(progress)).zero_lanes()),
    }
}

#[inline(always)]
fn without_lowest<V: Vector>(bits: V) -> V {
    bits & (bits - V::splat(1))
}

#[inline(always)]
fn without<V: Vector>(cells: Cells<V>, others: Cells<V>) -> Cells<V> {
    [cells[0] & !others[0], cells[1] & !others[1], cells[2] & !others[2]]
}

/// What is left of a digit's places by the rules that work along rows.
#[inline(always)]
fn narrow_rows<V: Vector>(
    positions: &Position<Words>,
    digit: usize,
    first: usize,
    taken: Cells<V>,
) -> Cells<V> {
    let mut places = taken;
    for (row, places) in places.iter_mut().enumerate() {
        let settled = V::load(&positions.settled[row], first);
        *places = claim_rows(V::load(&positions.places[digit][row], first), settled);
    }
    filter_bands(without(places, taken))
}

/// Applies the rules that work along columns to a digit's `places`, and writes them back.
#[inline(always)]
fn narrow_columns<V: Vector>(
    positions: &mut Position<Words>,
    digit: usize,
    first: usize,
    places: Cells<V>,
    tally: &mut Tally<V>,
) {
    let [top, middle, bottom] = places;
    let columns = filter_stacks(top | middle | bottom);
    let crowded = top & middle | (top | middle) & bottom | in_other_bands(columns);
    tally.boxes_served = tally.boxes_served & triads_in_use(columns);
    tally.crowded[digit] = crowded;
    for (row, places) in places.into_iter().enumerate() {
        let places = places & columns;
        tally.taken[row] = tally.taken[row] | places & !crowded;
        places.store(&mut positions.places[digit][row], first);
    }
}

/// A digit that is the last candidate of a cell can go nowhere else in that row. Of two such
/// cells only the first is kept, which leaves the second empty and the lane dead.
#[inline(always)]
fn claim_rows<V: Vector>(places: V, settled: V) -> V {
    // Negating a row keeps its lowest bit, flips those above, and uses up the guard if it has any.
    let negated = V::splat(GUARDS) - (places & settled);
    let guards = negated & V::splat(GUARDS);
    let unclaimed_rows = guards - (guards >> 9);
    places & unclaimed_rows | places & settled & negated
}

/// In a band a digit uses each row once and each box once. So it can use a triad only if the
/// other two rows can still share out the other two boxes, one way round or the other.
#[inline(always)]
fn filter_bands<V: Vector>(places: Cells<V>) -> Cells<V> {
    let (mut here, mut next_box) = (places, places);
    for row in 0..3 {
        here[row] = triads_in_use(places[row]) & V::splat(TRIAD_ENDS);
        // Bits that spill into another row miss its triads' ends, and are masked below.
        next_box[row] = here[row] >> 3 | here[row] << 6;
    }
    let mut kept = places;
    for row in 0..3 {
        let (second, third) = ((row + 1) % 3, (row + 2) % 3);
        let shared_out = here[second] & next_box[third] | next_box[second] & here[third];
        // A box and the next being shared out allows the box before them.
        let allowed = (shared_out >> 5 | shared_out << 4) & V::splat(TRIAD_STARTS);
        kept[row] = places[row] & ((allowed << 3) - allowed);
    }
    kept
}

/// The same rule for the columns and boxes of a stack, given the columns in use in each band.
#[inline(always)]
fn filter_stacks<V: Vector>(columns: V) -> V {
    let (second, third) = (turn_triads(columns, 1), turn_triads(columns, 2));
    columns & next_band(second & next_band(third) | third & next_band(second))
}

/// Sets the last bit of each triad that holds a cell. The other bits mean nothing.
#[inline(always)]
fn triads_in_use<V: Vector>(cells: V) -> V {
    let first_two = V::splat(ALL_CELLS & !TRIAD_ENDS);
    ((cells & first_two) + first_two) | cells
}

/// Gives each cell the bit of the one `steps` to its right, wrapping round in its triad.
#[inline(always)]
fn turn_triads<V: Vector>(cells: V, steps: u32) -> V {
    let unwrapped = TRIAD_STARTS * (0b111 >> steps);
    cells >> steps & V::splat(unwrapped) | cells << (3 - steps) & V::splat(ALL_CELLS & !unwrapped)
}

/// Gives each band the bits of the next, wrapping round. Bits 30 and 31 mean nothing.
#[inline(always)]
fn next_band<V: Vector>(cells: V) -> V {
    cells >> ROW_STRIDE | cells << (2 * ROW_STRIDE)
}

/// Gives each band the bits of the other two. Bits 30 and 31 mean nothing.
#[inline(always)]
fn in_other_bands<V: Vector>(cells: V) -> V {
    next_band(cells) | cells << ROW_STRIDE | cells >> (2 * ROW_STRIDE)
}

/// Zero in the lanes where each digit stands in every row, column and box.
#[inline(always)]
fn broken_rules<V: Vector>(positions: &Position<Words>, first: usize) -> V {
    let (mut rows, mut columns, mut boxes) =
        (V::splat(GUARDS), V::splat(ROW), V::splat(TRIAD_ENDS));
    for words in &positions.places {
        let mut in_band = V::splat(0);
        for row in words {
            let places = V::load(row, first);
            rows = rows & (places + V::splat(ALL_CELLS));
            in_band = in_band | places;
        }
        columns = columns & (in_band | in_band >> ROW_STRIDE | in_band >> (2 * ROW_STRIDE));
        boxes = boxes & triads_in_use(in_band);
    }
    rows ^ V::splat(GUARDS) | columns ^ V::splat(ROW) | boxes ^ V::splat(TRIAD_ENDS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::Board;
    use crate::classic::solver::Backend;
    use crate::classic::solver::legal::tests::{GRID, grids_that_break_one_rule};
    use crate::classic::solver::transfer::Dock;
    use crate::classic::solver::vector::Task;

    struct KeepsTheRules(Board);

    impl Task for KeepsTheRules {
        type Output = bool;

        fn run<V: Vector>(self) -> bool {
            let (mut dock, mut lanes) = (Dock::default(), Lanes::default());
            dock.put::<V>(0, &self.0);
            dock.load::<V>(&mut lanes, LaneSet(1));
            broken_rules::<V>(&lanes.positions, 0).zero_lanes() == 1
        }
    }

    /// The deductions kill such grids first, so no search would notice if this check were gone.
    #[test]
    fn the_last_check_sees_each_kind_of_broken_rule() {
        for backend in Backend::available() {
            assert!(backend.run(KeepsTheRules(Board::of(GRID))));
            for grid in grids_that_break_one_rule() {
                assert!(!backend.run(KeepsTheRules(grid)), "{grid} on {backend:?}");
            }
        }
    }
}
