//! How many of a line's digits top all before them.

use super::*;

pub const SKYSCRAPER: Definition = Definition {
    title: "Skyscrapers",
    required: &[Field::Cells, Field::Value],
    make: |it, _| Rule::Skyscraper { cells: it.cells, value: it.value.unwrap_or(0) },
    needs: whole_line,
    check: |rule, check| {
        let (mut highest, mut seen, value) = (0, 0, rule.number());
        for &cell in rule.cells() {
            let Some(digit) = check.digit(cell) else { return };
            seen += u64::from(digit > highest);
            highest = highest.max(digit);
        }
        check.require(seen == value, rule.cells(), format_args!("{seen} can be seen, not {value}"));
    },
    demand: |rule, demand| demand.clue(Pattern::Skyscraper, rule),
    pictures: |_, _| {
        let key = "Skyscrapers: a number in a square counts the digits that are higher than all \
                   before them.";
        vec![Figure::Outside(Frame::Square).meaning(key)]
    },
    says: |_, Wording { line, value, .. }| {
        format!("going {line}, the count of digits above all before them is {value}")
    },
    ..USUAL
};
