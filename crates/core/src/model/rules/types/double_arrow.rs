//! A line whose ends add up to the same as its inner cells.

use super::*;

pub const DOUBLE_ARROW: Definition = Definition {
    title: "Double arrow",
    make: |it, _| Rule::DoubleArrow { cells: it.cells },
    needs: |rule, _| (rule.cells().len() < 3).then(|| "two ends, and a cell between".into()),
    check: |rule, check| {
        let &[first, ref inner @ .., last] = rule.cells() else { return };
        check.same_sums(rule.cells(), vec![check.sum(&[first, last]), check.sum(inner)]);
    },
    demand: |rule, demand| {
        let &[first, ref inner @ .., last] = rule.cells() else { return };
        demand.sum(&[(1, &[first, last]), (-1, inner)], 0);
    },
    pictures: |_, _| {
        let key = "Double arrow: the digits on a red line with two circles add up to the same as \
                   those in the circles.";
        vec![Line::thin(Colour::Red, Trim::CirclesAtEnds).meaning(key)]
    },
    says: |_, words| {
        format!("the ends of the line {} add up to the same as the cells between", words.line)
    },
    ..USUAL
};
