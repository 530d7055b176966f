//! A line whose mirrored pairs have one sum.

use super::*;

pub const ZIPPER: Definition = Definition {
    title: "Zipper",
    make: |it, _| Rule::Zipper { cells: it.cells },
    check: |rule, check| {
        let (cells, half) = (rule.cells(), rule.cells().len() / 2);
        let pairs = cells[..half].iter().zip(cells.iter().rev()).map(|(&a, &b)| check.sum(&[a, b]));
        let middle = (cells.len() % 2 == 1).then(|| check.digit(cells[half]));
        check.same_sums(cells, pairs.chain(middle).collect());
    },
    demand: |rule, demand| {
        let cells = rule.cells();
        let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
        demand.equal_sums(palindrome::mirrored(cells).map(Vec::from).chain(middle).collect());
    },
    pictures: |_, _| {
        let key = "Zipper: on a red line, digits equally far from its spot have the same sum, \
                   which is the digit on the spot if there is one.";
        let line = Line { colour: Colour::Red, width: 12, trim: Trim::SpotInMiddle };
        vec![Figure::Line(line).meaning(key)]
    },
    says: |_, words| {
        format!("on the zipper {}, cells equally far from the middle have one sum", words.line)
    },
    ..USUAL
};
