//! Cells that all differ.

use super::*;

pub const DISTINCT: Definition = Definition {
    title: "Extra region",
    make: |it, _| Rule::Distinct { cells: it.cells },
    needs: each_cell_once,
    groups: |rule, _| vec![rule.cells().into()],
    check: |rule, check| check.distinct(rule.cells().iter().copied()),
    pictures: |_, _| {
        vec![Figure::Shade(None).meaning("Extra regions: no digit repeats in cells shaded alike.")]
    },
    says: |_, words| format!("no digit repeats in {}", words.cells),
    ..USUAL
};
