//! The sweep's deductions and its last check, for boards that have one bit of each vector.

use super::transpose::{Nibbles, OCTETS, first_bit};
use crate::engine::classic::solver::sweep::{in_two, shared_out};
use crate::engine::classic::solver::vector::Vector;

/// A vector for each cell of a box, by row and then by column.
type Square<V> = [[V; 3]; 3];

/// One for each cell of the board, by band and then by stack.
type Grid<V> = [[Square<V>; 3]; 3];

pub struct Slices<V> {
    /// For each digit, the cells where it can still go, unless another digit has taken them.
    places: [Grid<V>; 9],
    /// For each digit, the boxes in which it has several places.
    crowded: [[[V; 3]; 3]; 9],
    /// Cells that are some digit's only place in a box, and so are closed to the others.
    taken: Grid<V>,
    /// Cells that are not known to have one candidate at most.
    open: Grid<V>,
}

/// Sets of boards.
pub struct Standing<V> {
    /// No cell has two digits, and every row, column and box has all nine.
    pub solved: V,
    /// Every cell has a digit left, so the clues all stand.
    pub alive: V,
}

impl<V: Vector> Slices<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let square = [[V::splat(0); 3]; 3];
        let grid = [[square; 3]; 3];
        Self { places: [grid; 9], crowded: [square; 9], taken: grid, open: grid }
    }

    /// Starts afresh: a digit can go in the blanks and in its own clues.
    #[inline(always)]
    pub fn load(&mut self, nibbles: &Nibbles) {
        let zero = V::splat(0);
        self.crowded = [[[!zero; 3]; 3]; 9];
        let mut bits = [zero; 32];
        for octet in 0..OCTETS {
            nibbles.read(octet, &mut bits);
            for cell in 8 * octet..81.min(8 * octet + 8) {
                let [one, two, four, eight] = bits.as_chunks().0[first_bit(cell) / 4];
                let blank = !(one | two | four | eight);
                let (only_one, only_two, both) = (one & !two, two & !one, one & two);
                let clues = [
                    only_one & !(four | eight),
                    only_two & !four,
                    both & !four,
                    four & !(one | two),
                    only_one & four,
                    only_two & four,
                    both & four,
                    eight & !one,
                    eight & one,
                ];
                for (places, clue) in self.places.iter_mut().zip(clues) {
                    flat_mut(places)[by_box(cell)] = blank | clue;
                }
                flat_mut(&mut self.open)[by_box(cell)] = blank;
                flat_mut(&mut self.taken)[by_box(cell)] = zero;
            }
        }
    }

    /// Returns the boards that have settled another cell, and still have an open one.
    #[inline(always)]
    pub fn sweep(&mut self) -> V {
        for digit in 0..9 {
            for band in 0..3 {
                self.narrow_band(digit, band);
            }
            for stack in 0..3 {
                self.narrow_stack(digit, stack);
            }
        }
        let (mut progress, mut unfinished) = (V::splat(0), V::splat(0));
        for (cell, open) in flat_mut(&mut self.open).iter_mut().enumerate() {
            let (mut one, mut two) = (V::splat(0), V::splat(0));
            for places in &self.places {
                two = two | one & flat(places)[cell];
                one = one | flat(places)[cell];
            }
            let still_open = two & !flat(&self.taken)[cell];
            (progress, unfinished) = (progress | *open & !still_open, unfinished | still_open);
            *open = still_open;
        }
        progress & unfinished
    }

    #[inline(always)]
    fn narrow_band(&mut self, digit: usize, band: usize) {
        let squares = &mut self.places[digit][band];
        let mut triads = [[V::splat(0); 3]; 3];
        for (stack, square) in squares.iter_mut().enumerate() {
            let (taken, open) = (&self.taken[band][stack], &self.open[band][stack]);
            let crowded = self.crowded[digit][band][stack];
            let (mut places, mut claimed) = (*square, V::splat(0));
            for (at, place) in places.as_flattened_mut().iter_mut().enumerate() {
                *place = *place & !(taken[at / 3][at % 3] & crowded);
                claimed = claimed | *place & !open[at / 3][at % 3];
            }
            // A digit that is the last candidate of a cell can go nowhere else in the box.
            for (at, place) in places.as_flattened_mut().iter_mut().enumerate() {
                *place = *place & !(open[at / 3][at % 3] & claimed);
            }
            (*square, triads[stack]) = (places, rows_of(places));
        }
        for (square, rows) in squares.iter_mut().zip(allowed(triads)) {
            for (at, place) in square.as_flattened_mut().iter_mut().enumerate() {
                *place = *place & rows[at / 3];
            }
        }
    }

    #[inline(always)]
    fn narrow_stack(&mut self, digit: usize, stack: usize) {
        let places = &mut self.places[digit];
        let triads = [
            columns_of(places[0][stack]),
            columns_of(places[1][stack]),
            columns_of(places[2][stack]),
        ];
        for (band, columns) in allowed(triads).into_iter().enumerate() {
            let square = &mut places[band][stack];
            for (at, place) in square.as_flattened_mut().iter_mut().enumerate() {
                *place = *place & columns[at % 3];
            }
            let crowded = in_two(rows_of(*square)) | in_two(columns);
            self.crowded[digit][band][stack] = crowded;
            let taken = self.taken[band][stack].as_flattened_mut();
            for (taken, &place) in taken.iter_mut().zip(square.as_flattened()) {
                *taken = *taken | place & !crowded;
            }
        }
    }

    /// Writes out the cells that have one digit left.
    #[inline(always)]
    pub fn unload(&mut self, nibbles: &mut Nibbles) -> Standing<V> {
        let zero = V::splat(0);
        let (mut solved, mut alive) = (!zero, !zero);
        let mut bits = [zero; 32];
        for octet in 0..OCTETS {
            for cell in 8 * octet..81.min(8 * octet + 8) {
                let (at, mut one, mut two, mut nibble) = (by_box(cell), zero, zero, [zero; 4]);
                let taken = flat(&self.taken)[at];
                for (digit, (places, crowded)) in
                    (1..).zip(self.places.iter_mut().zip(&self.crowded))
                {
                    let place = flat(places)[at] & !(taken & crowded.as_flattened()[at / 9]);
                    flat_mut(places)[at] = place;
                    (one, two) = (one | place, two | one & place);
                    for (bit, plane) in nibble.iter_mut().enumerate() {
                        if digit >> bit & 1 == 1 {
                            *plane = *plane | place;
                        }
                    }
                }
                (solved, alive) = (solved & !two, alive & one);
                for (bit, plane) in bits[first_bit(cell)..].iter_mut().zip(nibble) {
                    *bit = plane & !two;
                }
            }
            nibbles.write(octet, &mut bits);
        }
        for places in &self.places {
            solved = solved & is_in_every_unit(places);
        }
        Standing { solved, alive }
    }
}

#[inline(always)]
fn is_in_every_unit<V: Vector>(places: &Grid<V>) -> V {
    let (mut columns, mut everywhere) = ([[V::splat(0); 3]; 3], V::splat(u32::MAX));
    for band in places {
        let mut rows = [V::splat(0); 3];
        for (&square, columns) in band.iter().zip(&mut columns) {
            let (own_rows, own_columns) = (rows_of(square), columns_of(square));
            everywhere = everywhere & union(own_rows);
            for line in 0..3 {
                rows[line] = rows[line] | own_rows[line];
                columns[line] = columns[line] | own_columns[line];
            }
        }
        everywhere = everywhere & rows[0] & rows[1] & rows[2];
    }
    for &column in columns.as_flattened() {
        everywhere = everywhere & column;
    }
    everywhere
}

/// Takes the lines that hold the digit in each box of a band or stack. It uses each line once and
/// each box once, so it keeps those whose other two boxes can share out the other two lines.
#[inline(always)]
fn allowed<V: Vector>(triads: [[V; 3]; 3]) -> [[V; 3]; 3] {
    let mut kept = triads;
    for (square, kept) in kept.iter_mut().enumerate() {
        let lines = shared_out(triads[(square + 1) % 3], triads[(square + 2) % 3]);
        for (kept, line) in kept.iter_mut().zip(lines) {
            *kept = *kept & line;
        }
    }
    kept
}

#[inline(always)]
fn rows_of<V: Vector>([top, middle, bottom]: Square<V>) -> [V; 3] {
    [union(top), union(middle), union(bottom)]
}

#[inline(always)]
fn columns_of<V: Vector>([[a, b, c], [d, e, f], [g, h, i]]: Square<V>) -> [V; 3] {
    [a | d | g, b | e | h, c | f | i]
}

#[inline(always)]
fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// A cell's place in a flattened [`Grid`], from its place in reading order.
#[inline(always)]
fn by_box(cell: usize) -> usize {
    static PLACES: [u8; 81] = {
        let (mut places, mut cell) = ([0; 81], 0);
        while cell < 81 {
            places[cell as usize] = cell / 27 * 27 + cell % 9 / 3 * 9 + cell / 9 % 3 * 3 + cell % 3;
            cell += 1;
        }
        places
    };
    usize::from(PLACES[cell]).min(80)
}

#[inline(always)]
fn flat<V>(grid: &Grid<V>) -> &[V] {
    grid.as_flattened().as_flattened().as_flattened()
}

#[inline(always)]
fn flat_mut<V>(grid: &mut Grid<V>) -> &mut [V] {
    grid.as_flattened_mut().as_flattened_mut().as_flattened_mut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::classic::solver::Backend;
    use crate::engine::classic::solver::lanes::Words;
    use crate::engine::classic::solver::legal::tests::{GRID, grids_that_break_one_rule};
    use crate::engine::classic::solver::vector::Task;
    use crate::model::Board;

    struct IsSolved(Board);

    impl Task for IsSolved {
        type Output = bool;

        fn run<V: Vector>(self) -> bool {
            let (mut nibbles, mut slices) = (Nibbles::default(), Slices::<V>::new());
            nibbles.put::<V>(&[self.0]);
            slices.load(&nibbles);
            let mut solved = Words::default();
            slices.unload(&mut nibbles).solved.store(&mut solved, 0);
            assert_eq!(nibbles.take(0), self.0);
            solved.0[0] == 1
        }
    }

    /// The deductions kill such grids first, so no batch would notice if this check were gone.
    #[test]
    fn the_last_check_sees_each_kind_of_broken_rule_and_a_blank() {
        for backend in Backend::available() {
            assert!(backend.run(IsSolved(Board::of(GRID))));
            for grid in grids_that_break_one_rule().into_iter().chain([Board::EMPTY]) {
                assert!(!backend.run(IsSolved(grid)), "{grid} on {backend:?}");
            }
        }
    }
}
