//! Cells with a total, whose digits may repeat: an X, a V or a little killer.

use super::*;

pub const SUM: Definition = Definition {
    title: "Sum",
    required: &[Field::Cells, Field::Value],
    make: |it, _| Rule::Sum { cells: it.cells, value: it.value.unwrap_or(0) },
    check: |rule, check| check.adds_up(rule.cells(), rule.number()),
    demand: |rule, demand| demand.sum(&[(1, rule.cells())], rule.number()),
    pictures: |_, words| {
        let (text, key) = match words.value {
            5 => ("V".into(), "V: the two digits add up to 5."),
            10 => ("X".into(), "X: the two digits add up to 10."),
            value => (value.to_string(), "A number between two cells is their sum."),
        };
        let aslant = "Little killer: a number with an arrow is the sum of that diagonal, where \
                      digits may repeat.";
        vec![Figure::Edge(text).meaning(key), Figure::Aslant.meaning(aslant)]
    },
    says: |_, words| format!("the digits in {} add up to {}", words.cells, words.value),
    ..USUAL
};
