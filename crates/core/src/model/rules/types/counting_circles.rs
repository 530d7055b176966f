//! Circles in which each digit says how many of them hold it.

use super::*;

pub const COUNTING_CIRCLES: Definition = Definition {
    title: "Counting circles",
    make: |it, _| Rule::CountingCircles { cells: it.cells },
    needs: each_cell_once,
    check: |rule, check| {
        let (cells, blanks) = (rule.cells(), check.count(rule.cells(), None));
        for digit in 1..=check.size() as usize {
            let count = check.count(cells, Some(digit as u64));
            let fits = count == 0 || (count..=count + blanks).contains(&digit);
            let symbol = check.symbol(digit as u64);
            check.require(fits, cells, format_args!("{symbol} can't be in just {digit} circles"));
        }
    },
    demand: |rule, demand| {
        for digit in 1..=demand.shape.size() as u8 {
            demand.pattern(Pattern::Count(Digits::only(digit).0), 1 | 1 << digit, rule.cells());
        }
    },
    pictures: |_, _| {
        let key = "Counting circles: a digit in a circle is in just that many circles.";
        vec![Figure::InEachCell(Mark::Ring).meaning(key)]
    },
    says: |rule, _| {
        let (count, first) = (rule.cells().len(), rule.cells()[0].name());
        format!("in the {count} circles from {first} on, a digit stands just as often as it says")
    },
    ..USUAL
};
