//! No digit repeats in a window of the size of a box.

use super::*;

pub const WINDOKU: Definition = Definition {
    title: "Windoku",
    required: &[],
    make: |_, _| Rule::Windoku,
    needs: |_, shape| {
        (shape.size().isqrt().pow(2) != shape.size()).then(|| "a size of 4, 9, 16 or 25".into())
    },
    groups: |_, shape| by_bands(shape, |down, across| down > 0 && across > 0),
    check: |_, check| {
        let period = check.size().isqrt() as u8 + 1;
        let window = |place: u8| (place % period != 1).then(|| (place - 2) / period);
        for (down, across) in (0..period - 2).flat_map(|a| (0..period - 2).map(move |b| (a, b))) {
            let is_in = |it: &Cell| (window(it.row), window(it.col)) == (Some(down), Some(across));
            check.distinct(check.shape().cells().filter(is_in));
        }
    },
    // The rows of a band of windows hold each digit once more than the windows do, so the cells
    // between them are a group too. The same goes for columns, and for the cells left after that.
    demand: |_, demand| {
        for group in by_bands(demand.shape, |down, across| down == 0 || across == 0) {
            demand.distinct(&group);
        }
    },
    pictures: |_, _| vec![Figure::Windows.meaning("Windoku: no digit repeats in a grey window.")],
    says: |_, _| "the windows leave each digit once for the cells between them".into(),
    ..USUAL
};

/// The cells by their bands down and across. Band 0 is the lines between the windows.
fn by_bands(shape: &Shape, is_wanted: fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
    let side = shape.size().isqrt();
    let band = |place: u8| match usize::from(place - 1) {
        place if place.is_multiple_of(side + 1) => 0,
        place => place / (side + 1) + 1,
    };
    let mut groups = vec![Vec::new(); shape.size()];
    for cell in shape.cells().filter(|cell| is_wanted(band(cell.row), band(cell.col))) {
        groups[band(cell.row) * side + band(cell.col)].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    groups
}
