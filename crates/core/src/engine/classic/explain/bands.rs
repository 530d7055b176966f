//! A set of cells in a vector, for questions about all of its rows, columns or boxes at once.

use wide::u32x4;

use super::sets::CellSet;

/// The 27 cells of each band in reading order, and a word that is always zero.
pub type Bands = u32x4;

const ROWS: [u32; 3] = [0o777, 0o777 << 9, 0o777 << 18];
const BOXES: [u32; 3] = [0o007_007_007, 0o070_070_070, 0o700_700_700];

#[inline]
pub fn bands_of(cells: CellSet) -> Bands {
    let [top, middle, bottom] = cells.bands();
    Bands::from_array([top, middle, bottom, 0])
}

#[inline]
pub fn cells_in(bands: Bands) -> CellSet {
    let [top, middle, bottom, _] = bands.to_array();
    CellSet::of_bands([top, middle, bottom])
}

/// Gives each band the word of the next, wrapping round.
#[inline(always)]
pub fn next_band(bands: Bands) -> Bands {
    let [top, middle, bottom, zero] = bands.to_array();
    Bands::from_array([middle, bottom, top, zero])
}

/// Every cell of the rows that have none of `cells`. The fourth word means nothing, here and below.
#[inline(always)]
pub fn rows_without(cells: Bands) -> Bands {
    units_without(cells, ROWS)
}

#[inline(always)]
pub fn boxes_without(cells: Bands) -> Bands {
    units_without(cells, BOXES)
}

#[inline(always)]
pub fn columns_without(cells: Bands) -> Bands {
    let in_bands = cells | next_band(cells) | next_band(next_band(cells));
    let in_columns: Bands = in_bands | in_bands >> 9 | in_bands >> 18;
    let free = Bands::splat(ROWS[0]) & !in_columns;
    free | free << 9 | free << 18
}

#[inline(always)]
fn units_without(cells: Bands, units: [u32; 3]) -> Bands {
    let if_empty = |unit| Bands::splat(unit) & (cells & Bands::splat(unit)).simd_eq(Bands::ZERO);
    if_empty(units[0]) | if_empty(units[1]) | if_empty(units[2])
}
