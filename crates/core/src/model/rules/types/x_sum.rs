//! The sum of as many of a line's digits as the first one says.

use super::*;

pub const X_SUM: Definition = Definition {
    title: "X-sum",
    required: &[Field::Cells, Field::Value],
    make: |it, _| Rule::XSum { cells: it.cells, value: it.value.unwrap_or(0) },
    needs: whole_line,
    check: |rule, check| {
        if let Some(count) = check.digit(rule.cells()[0]) {
            check.adds_up(&rule.cells()[..count as usize], rule.number());
        }
    },
    demand: |rule, demand| demand.clue(Pattern::XSum, rule),
    pictures: |_, _| {
        let key = "X-sum: a circled number outside is the sum of the first x digits, where x is \
                   the first.";
        vec![Figure::Outside(Frame::Circle).meaning(key)]
    },
    says: |_, Wording { line, value, .. }| {
        format!("going {line}, as many digits as the first one says add up to {value}")
    },
    ..USUAL
};
