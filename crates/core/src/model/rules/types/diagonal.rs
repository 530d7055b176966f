//! No digit repeats on a diagonal.

use super::*;

pub const DIAGONAL: Definition = Definition {
    title: "Diagonal",
    required: &[],
    optional: &[Field::Which],
    make: |it, _| Rule::Diagonal { which: it.which },
    groups: |rule, shape| {
        let size = shape.size();
        let cells = |col: &dyn Fn(usize) -> usize| {
            (0..size).map(|row| shape.cell(row * size + col(row))).collect()
        };
        let both =
            [(Diagonal::Main, cells(&|row| row)), (Diagonal::Anti, cells(&|it| size - 1 - it))];
        let is_meant = |(name, _): &(_, _)| which(rule).is_none_or(|which| which == *name);
        both.into_iter().filter(is_meant).map(|(_, cells)| cells).collect()
    },
    check: |rule, check| {
        let (cells, size) = (check.shape().cells(), check.size());
        if which(rule) != Some(Diagonal::Anti) {
            check.distinct(cells.clone().filter(|cell| cell.row == cell.col));
        }
        if which(rule) != Some(Diagonal::Main) {
            check.distinct(cells.filter(|cell| u64::from(cell.row + cell.col) == size + 1));
        }
    },
    pictures: |rule, _| {
        let key = "Diagonal: no digit repeats along a blue line from corner to corner.";
        vec![Figure::Diagonals(which(rule)).meaning(key)]
    },
    says: |_, _| "no digit repeats on the diagonal".into(),
    ..USUAL
};

fn which(rule: &Rule) -> Option<Diagonal> {
    if let Rule::Diagonal { which } = rule { *which } else { None }
}
