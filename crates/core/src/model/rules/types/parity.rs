//! Cells that are odd, or even.

use super::*;

pub const ODD: Definition = Definition {
    title: "Odd",
    make: |it, _| Rule::Odd { cells: it.cells },
    check: |rule, check| check.each(rule.cells(), |digit| digit % 2 == 1, "is even"),
    demand: |rule, demand| demand.allow(rule.cells(), |digit| digit & 1 == 1),
    pictures: |_, _| {
        vec![Figure::InEachCell(Mark::Disc).meaning("A grey disc holds an odd digit.")]
    },
    says: |_, words| format!("only an odd digit may stand in {}", words.cells),
    ..USUAL
};

pub const EVEN: Definition = Definition {
    title: "Even",
    make: |it, _| Rule::Even { cells: it.cells },
    check: |rule, check| check.each(rule.cells(), |digit| digit % 2 == 0, "is odd"),
    demand: |rule, demand| demand.allow(rule.cells(), |digit| digit & 1 == 0),
    pictures: |_, _| {
        vec![Figure::InEachCell(Mark::Square).meaning("A grey square holds an even digit.")]
    },
    says: |_, words| format!("only an even digit may stand in {}", words.cells),
    ..USUAL
};
