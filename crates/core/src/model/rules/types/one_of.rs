//! Cells that hold one of some digits.

use super::*;

pub const ONE_OF: Definition = Definition {
    title: "Choices",
    required: &[Field::Cells, Field::Digits],
    make: |it, _| Rule::OneOf { cells: it.cells, digits: it.digits },
    check: |rule, check| {
        check.each(rule.cells(), |digit| rule.digits().contains(&(digit as u8)), "is not listed");
    },
    demand: |rule, demand| demand.allow(rule.cells(), |digit| rule.digits().contains(&digit)),
    pictures: |_, _| vec![Figure::Foot.meaning("A cell holds one of the digits at its foot.")],
    says: |rule, words| match rule.digits() {
        [] => format!("no digit may stand in {}", words.cells),
        digits => format!("only {} may stand in {}", or(words.symbols(digits)), words.cells),
    },
    ..USUAL
};
