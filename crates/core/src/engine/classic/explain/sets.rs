//! Sets of cells and of digits as bit masks, and the board's geometry in those terms.
//!
//! A cell is its index in reading order, a unit is its `Unit::slot`, and a digit is 1 to 9.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Range, Sub};

use wide::u8x16;

use super::words;
use crate::model::{Board, Cell};

pub const ROWS: Range<usize> = 0..9;
pub const COLUMNS: Range<usize> = 9..18;
pub const LINES: Range<usize> = 0..18;
pub const BOXES: Range<usize> = 18..27;

macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($word:ty)) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub struct $name($word);

        impl $name {
            pub const NONE: Self = Self(0);

            pub const fn of(member: usize) -> Self {
                Self(1 << member)
            }

            pub fn has(self, member: usize) -> bool {
                self.0 >> member & 1 == 1
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn any(self) -> bool {
                self.0 != 0
            }

            pub fn is_single(self) -> bool {
                self.0 != 0 && self.0 & (self.0 - 1) == 0
            }

            pub fn within(self, other: Self) -> bool {
                (self - other).is_empty()
            }

            /// The lowest member of a set that is not empty.
            pub fn first(self) -> usize {
                self.0.trailing_zeros() as usize
            }

            pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let member = self.any().then(|| self.first())?;
                    self.0 &= self.0 - 1;
                    Some(member)
                })
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::of(member))
            }
        }

        impl BitAnd for $name {
            type Output = Self;
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl BitAndAssign for $name {
            fn bitand_assign(&mut self, other: Self) {
                self.0 &= other.0;
            }
        }

        impl BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}

bit_set! {
    /// A set of cells.
    CellSet(u128)
}

bit_set! {
    /// A set of digits. It also serves for the nine places of a unit.
    DigitSet(u16)
}

impl CellSet {
    pub const ALL: Self = Self((1 << 81) - 1);

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The 27 cells of each band, in reading order.
    pub fn bands(self) -> [u32; 3] {
        [0, 27, 54].map(|first| (self.0 >> first) as u32 & ((1 << 27) - 1))
    }

    pub fn of_bands(bands: [u32; 3]) -> Self {
        Self(bands.into_iter().rev().fold(0, |cells, band| cells << 27 | u128::from(band)))
    }

    /// The cells of `board` that hold `digit`, or that are blank for 0.
    #[inline]
    pub fn holding(board: &Board, digit: u8) -> Self {
        let (runs, last) = board.digits().as_chunks::<16>();
        let in_run = |&run| u8x16::from_array(run).simd_eq(u8x16::splat(digit)).to_bitmask();
        let last = u128::from(last == [digit]);
        Self(runs.iter().rev().fold(last, |cells, run| cells << 16 | u128::from(in_run(run))))
    }

    /// `grid` with these cells blank.
    pub fn blanked_in(self, grid: &Board) -> Board {
        let mut digits = *grid.digits();
        self.iter().for_each(|cell| digits[cell] = 0);
        Board::from_valid_digits(digits)
    }

    /// The cells at `places` of `unit`.
    pub fn at(unit: usize, places: DigitSet) -> Self {
        places.iter().map(|place| cell_at(unit, place)).collect()
    }

    /// The cells that share a unit with every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, cell| common & peers(cell))
    }

    /// The units that hold every one of these cells, of which there must be at least one.
    pub fn common_units(self) -> impl Iterator<Item = usize> {
        units_of(self.first()).into_iter().filter(move |&unit| self.within(cells_of(unit)))
    }
}

impl DigitSet {
    pub const DIGITS: Self = Self(0b11_1111_1110);

    /// A table, because the baseline x86-64 has no instruction that counts bits.
    pub fn len(self) -> usize {
        static SIZES: [u8; 1024] = {
            let mut sizes = [0; 1024];
            let mut set = 0;
            while set < sizes.len() {
                sizes[set] = set.count_ones() as u8;
                set += 1;
            }
            sizes
        };
        SIZES[usize::from(self.0) % SIZES.len()].into()
    }

    /// The places of a unit that pass a test.
    pub fn of_those(is_member: impl Fn(usize) -> bool) -> Self {
        Self((0..9).map(|place| u16::from(is_member(place)) << place).sum())
    }

    /// The other member of a set of two.
    pub fn other_than(self, member: usize) -> usize {
        (self - Self::of(member)).first()
    }
}

/// "r1c2, r1c5 and r3c2".
impl fmt::Display for CellSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&words::and(self.iter().map(words::cell)))
    }
}

/// "1, 4 and 7".
impl fmt::Display for DigitSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&words::and(self.iter()))
    }
}

struct Geometry {
    unit_cells: [CellSet; 27],
    cell_at: [[u8; 9]; 27],
    /// For each cell, its three units and its place in each.
    homes: [[(u8, u8); 3]; 81],
    peers: [CellSet; 81],
}

static GEOMETRY: Geometry = {
    let mut geometry = Geometry {
        unit_cells: [CellSet::NONE; 27],
        cell_at: [[0; 9]; 27],
        homes: [[(0, 0); 3]; 81],
        peers: [CellSet::NONE; 81],
    };
    let mut step = 0;
    while step < 81 * 3 {
        let (cell, kind) = (step / 3, step % 3);
        let unit = Cell::at(cell).units()[kind].slot();
        let place = geometry.unit_cells[unit].0.count_ones() as usize;
        geometry.unit_cells[unit].0 |= 1 << cell;
        geometry.cell_at[unit][place] = cell as u8;
        geometry.homes[cell][kind] = (unit as u8, place as u8);
        step += 1;
    }
    while step > 0 {
        step -= 1;
        let (cell, kind) = (step / 3, step % 3);
        let unit = geometry.homes[cell][kind].0 as usize;
        geometry.peers[cell].0 |= geometry.unit_cells[unit].0 & !(1 << cell);
    }
    geometry
};

pub fn cells_of(unit: usize) -> CellSet {
    GEOMETRY.unit_cells[unit]
}

pub fn cell_at(unit: usize, place: usize) -> usize {
    GEOMETRY.cell_at[unit][place].into()
}

/// The cell's row, column and box, each with the cell's place in it.
pub fn homes(cell: usize) -> [(usize, usize); 3] {
    let [row, column, block] = GEOMETRY.homes[cell];
    let widen = |(unit, place): (u8, u8)| (unit.into(), place.into());
    [widen(row), widen(column), widen(block)]
}

pub fn units_of(cell: usize) -> [usize; 3] {
    let [row, column, block] = homes(cell);
    [row.0, column.0, block.0]
}

/// The cells of the box that holds `cell`.
pub fn box_of(cell: usize) -> CellSet {
    cells_of(units_of(cell)[2])
}

/// The 20 other cells that share a unit with `cell`.
pub fn peers(cell: usize) -> CellSet {
    GEOMETRY.peers[cell]
}
