//! A killer's cage: cells that all differ, and may have a total.

use super::*;

pub const CAGE: Definition = Definition {
    title: "Killer",
    optional: &[Field::Value],
    make: |it, _| Rule::Cage { cells: it.cells, value: it.value },
    check: |rule, check| {
        check.distinct(rule.cells().iter().copied());
        if let Some(value) = rule.value() {
            check.adds_up(rule.cells(), value.into());
        }
    },
    demand: |rule, demand| {
        if let Some(value) = rule.value() {
            demand.sum(&[(1, rule.cells())], value.into());
        }
    },
    pictures: |rule, _| {
        let key = "Killer: no digit repeats in a dashed cage, and its digits add up to its number.";
        let label = rule.value().map(|value| value.to_string());
        vec![Figure::Cage { label, is_dashed: true }.meaning(key)]
    },
    says: |rule, words| match rule.value() {
        Some(value) => {
            let (count, first) = (count_of_cells(rule.cells().len()), rule.cells()[0].name());
            format!("the cage of {count} at {first} adds up to {value}")
        }
        None => format!("no digit repeats in {}", words.cells),
    },
    ..distinct::DISTINCT
};

fn count_of_cells(count: usize) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match count.checked_sub(2) {
        None => "one cell".into(),
        Some(at) => format!("{} cells", words.get(at).map_or(count.to_string(), |it| (*it).into())),
    }
}
