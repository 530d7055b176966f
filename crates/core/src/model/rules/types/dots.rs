//! Kropki's dots: neighbours with a known difference, or ratio.

use super::*;

pub const DIFFERENCE: Definition = Definition {
    title: "Difference",
    optional: &[Field::Value],
    make: |it, _| Rule::Difference { cells: it.cells, value: it.value.unwrap_or(1) },
    check: |rule, check| {
        let holds = |a, b| a == b + rule.number() || b == a + rule.number();
        check.steps(rule.cells(), 1, holds, "have another difference");
    },
    demand: |rule, demand| demand.steps(rule.cells(), 1, |a, b| a.abs_diff(b) == rule.number()),
    pictures: |rule, _| {
        let dots = Figure::Dots { is_black: false, label: rule.value().filter(|&it| it != 1) };
        vec![dots.meaning("White dot: the digits differ by 1, or by the number in it.")]
    },
    says: |rule, words| format!("{} differ by {}", words.neighbours(rule), words.value),
    ..USUAL
};

pub const RATIO: Definition = Definition {
    title: "Ratio",
    optional: &[Field::Value],
    make: |it, _| Rule::Ratio { cells: it.cells, value: it.value.unwrap_or(2) },
    check: |rule, check| {
        let holds = |a, b| a == rule.number() * b || b == rule.number() * a;
        check.steps(rule.cells(), 1, holds, "have another ratio");
    },
    demand: |rule, demand| {
        demand.steps(rule.cells(), 1, |a, b| a.max(b) == rule.number() * a.min(b));
    },
    pictures: |rule, _| {
        let key = "Black dot: one digit is 2 times the other, or as many times as the dot says.";
        vec![
            Figure::Dots { is_black: true, label: rule.value().filter(|&it| it != 2) }.meaning(key),
        ]
    },
    says: |rule, words| {
        format!("{} are as 1 to {}, in either order", words.neighbours(rule), words.value)
    },
    ..USUAL
};
