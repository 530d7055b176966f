//! Cells that include some digits, as those round a quadruple do.

use super::*;

pub const CONTAINS: Definition = Definition {
    title: "Quadruple",
    required: &[Field::Cells, Field::Digits],
    make: |it, _| Rule::Contains { cells: it.cells, digits: it.digits },
    needs: each_cell_once,
    check: |rule, check| {
        let listed = |digit| rule.digits().iter().filter(|&&it| u64::from(it) == digit).count();
        let held = |digit| check.count(rule.cells(), digit);
        let lacking = (1..=check.size()).map(|it| listed(it).saturating_sub(held(Some(it))));
        let fits = lacking.sum::<usize>() <= held(None);
        check.require(fits, rule.cells(), format_args!("there is no room for all of its digits"));
    },
    demand: |rule, demand| demand.contents(rule.cells(), rule.digits()),
    pictures: |_, _| {
        let key = "The digits in a circle at a corner are among the four cells around it.";
        vec![Figure::Corner.meaning(key)]
    },
    says: |rule, words| {
        format!("the cells {} must include {}", words.cells, and(words.symbols(rule.digits())))
    },
    ..USUAL
};
