//! A line whose digits rise.

use super::*;

pub const THERMO: Definition = Definition {
    title: "Thermometer",
    optional: &[Field::Slow],
    make: |it, _| Rule::Thermo { cells: it.cells, slow: it.slow },
    check: |rule, check| match is_slow(rule) {
        true => check.steps(rule.cells(), 1, |a, b| a <= b, "decrease"),
        false => check.steps(rule.cells(), 1, |a, b| a < b, "do not increase"),
    },
    demand: |rule, demand| {
        demand.steps(rule.cells(), 1, |a, b| b >= a + u64::from(!is_slow(rule)));
        if !is_slow(rule) {
            demand.distinct(rule.cells());
        }
    },
    pictures: |rule, _| match is_slow(rule) {
        true => vec![
            Figure::Thermometer(Colour::Orange)
                .meaning("Slow thermometer: digits never decrease from an orange bulb."),
        ],
        false => vec![
            Figure::Sign.meaning("A sign between two cells points at the lower digit."),
            Figure::Thermometer(Colour::Grey)
                .meaning("Thermometer: digits increase from a grey bulb."),
        ],
    },
    says: |rule, words| {
        format!("the digits {} {}", if is_slow(rule) { "never fall" } else { "rise" }, words.line)
    },
    ..USUAL
};

fn is_slow(rule: &Rule) -> bool {
    matches!(rule, Rule::Thermo { slow: true, .. })
}
