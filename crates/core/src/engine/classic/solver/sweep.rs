//! One round of deductions in every lane, without a branch.
//!
//! # Why the answers are right
//!
//! *No solution is lost.* Each step only removes a candidate that no solution of the position
//! can use; the reason is given at the step. A lane is dead only if a cell has no candidate, a box
//! has no place for a digit or has it twice, two digits have only the same place in a box, or the
//! one grid that is left breaks a rule.
//!
//! *No false solution is found.* That rests on none of the deductions. A lane is solved only if
//! every cell has exactly one candidate and [`broken_rules`] sees each digit in every row, column
//! and box. Nine cells that hold nine digits hold each once, so the grid is legal. Candidates are
//! never added, so it keeps the clues.

use std::hint::black_box;

use super::lanes::{ALL, BAND_STRIDE, GUARDS, LaneSet, Lanes, NINE, Position, Stack, Words};
use super::vector::Vector;

/// The digits in each row of a stack's boxes, or in each column.
type Lines<V> = [V; 3];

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

#[inline(always)]
fn sweep_vector<V: Vector>(lanes: &mut Lanes, first: usize) -> Outcome {
    let Lanes { positions, pairs, singles } = lanes;
    let zero = V::splat(0);
    let (mut faults, mut unsettled, mut progress) = (zero, zero, zero);
    // Each stack sees what the ones before it have lost in this sweep.
    let mut others = [
        rows_of::<V>(load(&positions.stacks[1], first)),
        rows_of(load(&positions.stacks[2], first)),
    ];
    for ((stack, open), pairs) in positions.stacks.iter_mut().zip(&mut positions.open).zip(pairs) {
        let crowded = narrow_lines(stack, first, others);
        let census = count_candidates(stack, first, crowded, singles);
        others = [others[1], rows_of(clear_boxes(stack, first, census.claimed, singles))];

        // A digit that is not crowded has one place, which must be its own by now, or none.
        faults = faults | census.faults | (crowded | census.claimed) ^ V::splat(ALL);
        unsettled = unsettled | census.over_one;
        progress = progress | census.over_one ^ V::load(open, first);
        census.over_one.store(open, first);
        (census.over_one & !census.over_two).store(pairs, first);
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

/// In a band a digit uses each row once and each box once. So it can use a row of one box only if
/// the other two boxes can still share out the other two rows. The same holds for the columns of a
/// stack. Returns the digits that have several places left in each box.
#[inline(always)]
fn narrow_lines<V: Vector>(stack: &mut Stack<Words>, first: usize, others: [Lines<V>; 2]) -> V {
    let mut cells = load::<V>(stack, first);
    let rows = shared_out(others[0], others[1]);
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell = *cell & rows[place / 3];
    }
    let mut columns = columns_of(cells);
    let below = [next_band(columns[0]), next_band(columns[1]), next_band(columns[2])];
    for (allowed, column) in shared_out(columns, below).into_iter().zip(&mut columns) {
        *column = *column & next_band(allowed);
    }
    for (place, (cell, words)) in cells.iter_mut().zip(stack).enumerate() {
        *cell = *cell & columns[place % 3];
        cell.store(words, first);
    }
    in_two(rows_of(cells)) | in_two(columns)
}

/// What the cells of a stack hold.
struct Census<V> {
    /// The digits that are some cell's last candidate, in each box.
    claimed: V,
    /// The cells with more than one candidate, and with more than two.
    over_one: V,
    over_two: V,
    /// Zero unless a cell is empty or a box has claimed a digit twice.
    faults: V,
}

/// First closes each digit's only place in a box to the `crowded` digits. Leaves in `singles` each
/// cell's last candidate, or nothing.
#[inline(always)]
fn count_candidates<V: Vector>(
    stack: &mut Stack<Words>,
    first: usize,
    crowded: V,
    singles: &mut Stack<Words>,
) -> Census<V> {
    let (zero, all, guards) = (V::splat(0), V::splat(ALL), V::splat(GUARDS));
    let (mut claimed, mut sum, mut over_one, mut over_two) = (zero, zero, zero, zero);
    let (lone, mut filled) = (!crowded, guards);
    // With the count in sight, the compiler unrolls all nine cells and runs out of registers.
    let rows = stack.as_chunks_mut::<3>().0.iter_mut().take(black_box(3));
    for (row, singles) in rows.zip(singles.as_chunks_mut::<3>().0) {
        for (words, single) in row.iter_mut().zip(singles) {
            let cell = V::load(words, first);
            let cell = cell & (lone | all_unless(((cell & lone) + all) & guards));
            cell.store(words, first);

            // Adding all nine bits subtracts 1 from each cell, and sets its guard unless it is empty.
            let but_one = cell & (cell + all);
            let but_two = but_one & (but_one + all);
            filled = filled & (cell + all);
            over_one = (over_one | (but_one + all) & guards) >> 1;
            over_two = (over_two | (but_two + all) & guards) >> 1;

            let last = cell & all_unless((but_one + all) & guards);
            last.store(single, first);
            (claimed, sum) = (claimed | last, sum + last);
        }
    }
    Census { claimed, over_one, over_two, faults: filled ^ guards | claimed ^ sum }
}

/// A digit that is the last candidate of a cell can go nowhere else in the box.
#[inline(always)]
fn clear_boxes<V: Vector>(
    stack: &mut Stack<Words>,
    first: usize,
    claimed: V,
    singles: &Stack<Words>,
) -> Stack<V> {
    let mut cells = load::<V>(stack, first);
    for ((cell, words), single) in cells.iter_mut().zip(stack).zip(singles) {
        *cell = *cell & !claimed | V::load(single, first);
        cell.store(words, first);
    }
    cells
}

/// Zero in the lanes where each digit stands in every row, column and box.
#[inline(always)]
fn broken_rules<V: Vector>(positions: &Position<Words>, first: usize) -> V {
    let (mut rows, mut boxes, mut columns) = ([V::splat(0); 3], V::splat(ALL), V::splat(NINE));
    for stack in &positions.stacks {
        let cells = load::<V>(stack, first);
        let [top, middle, bottom] = rows_of(cells);
        rows = [rows[0] | top, rows[1] | middle, rows[2] | bottom];
        boxes = boxes & (top | middle | bottom);
        for column in columns_of(cells) {
            columns = columns & (column | column >> BAND_STRIDE | column >> (2 * BAND_STRIDE));
        }
    }
    (rows[0] & rows[1] & rows[2] & boxes) ^ V::splat(ALL) | columns ^ V::splat(NINE)
}

/// For each line, the digits for which two boxes can share out the other two, one way or the other.
#[inline(always)]
pub fn shared_out<V: Vector>([a, b, c]: Lines<V>, [x, y, z]: Lines<V>) -> Lines<V> {
    [b & z | c & y, c & x | a & z, a & y | b & x]
}

/// Gives each band the bits of the next, wrapping round. Bits 30 and 31 mean nothing.
#[inline(always)]
fn next_band<V: Vector>(word: V) -> V {
    word >> BAND_STRIDE | word << (2 * BAND_STRIDE)
}

/// All nine bits of the bands whose guard is not among `guards`, and none of the others'.
#[inline(always)]
fn all_unless<V: Vector>(guards: V) -> V {
    (guards >> 9) + V::splat(ALL)
}

#[inline(always)]
fn without_lowest<V: Vector>(bits: V) -> V {
    bits & (bits - V::splat(1))
}

#[inline(always)]
fn load<V: Vector>(stack: &Stack<Words>, first: usize) -> Stack<V> {
    let mut cells = [V::splat(0); 9];
    for (cell, words) in cells.iter_mut().zip(stack) {
        *cell = V::load(words, first);
    }
    cells
}

#[inline(always)]
fn rows_of<V: Vector>([a, b, c, d, e, f, g, h, i]: Stack<V>) -> Lines<V> {
    [a | b | c, d | e | f, g | h | i]
}

#[inline(always)]
fn columns_of<V: Vector>([a, b, c, d, e, f, g, h, i]: Stack<V>) -> Lines<V> {
    [a | d | g, b | e | h, c | f | i]
}

#[inline(always)]
pub fn in_two<V: Vector>([a, b, c]: Lines<V>) -> V {
    a & b | (a | b) & c
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::classic::solver::Backend;
    use crate::engine::classic::solver::legal::tests::{GRID, grids_that_break_one_rule};
    use crate::engine::classic::solver::transfer::position_of;
    use crate::engine::classic::solver::vector::Task;
    use crate::model::Board;

    struct KeepsTheRules(Board);

    impl Task for KeepsTheRules {
        type Output = bool;

        fn run<V: Vector>(self) -> bool {
            let mut lanes = Lanes::default();
            lanes.copy_in(0, &position_of(&self.0));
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
