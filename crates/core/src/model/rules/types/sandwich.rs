//! The sum between a line's lowest and highest digit.

use super::*;

pub const SANDWICH: Definition = Definition {
    title: "Sandwich",
    required: &[Field::Cells, Field::Value],
    make: |it, _| Rule::Sandwich { cells: it.cells, value: it.value.unwrap_or(0) },
    needs: whole_line,
    check: |rule, check| {
        let (cells, value, size) = (rule.cells(), rule.number(), check.size());
        let place = |digit| cells.iter().position(|&cell| check.digit(cell) == Some(digit));
        if let (Some(a), Some(b)) = (place(1), place(size)) {
            if let Some(sum) = check.sum(&cells[a.min(b) + 1..a.max(b)]) {
                let whole = &cells[a.min(b)..=a.max(b)];
                check.require(sum == value, whole, format_args!("the sum is {sum}, not {value}"));
            }
        } else {
            let is_full = check.sum(cells).is_some();
            let [low, high] = [1, size].map(|digit| check.symbol(digit));
            check.require(!is_full, cells, format_args!("the line lacks {low} or {high}"));
        }
    },
    demand: |rule, demand| demand.clue(Pattern::Sandwich, rule),
    pictures: |_, _| {
        let key = "Sandwich: a plain number outside is the sum of the digits between the lowest \
                   and the highest of its line.";
        vec![Figure::Outside(Frame::None).meaning(key)]
    },
    says: |_, Wording { line, value, .. }| {
        format!("between the lowest and the highest digit {line}, the rest add up to {value}")
    },
    ..USUAL
};
