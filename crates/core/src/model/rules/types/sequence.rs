//! A line of equal steps.

use super::*;

pub const SEQUENCE: Definition = Definition {
    title: "Sequence",
    make: |it, _| Rule::Sequence { cells: it.cells },
    check: |rule, check| {
        let digit = |cell| check.digit(cell).map(u64::cast_signed);
        let mut steps =
            rule.cells().windows(2).filter_map(|it| Some(digit(it[1])? - digit(it[0])?));
        if let Some(first) = steps.next()
            && let Some(other) = steps.find(|&step| step != first)
        {
            (check.report)(rule.cells(), format_args!("one step is {first}, and another {other}"));
        }
    },
    demand: |rule, demand| {
        for three in rule.cells().windows(3) {
            demand.sum(&[(1, &[three[0], three[2]]), (-2, &[three[1]])], 0);
        }
    },
    pictures: |_, _| {
        let key = "Sequence: along a pink line the digits rise or fall in equal steps, or are all \
                   the same.";
        vec![Line::wide(Colour::Pink).meaning(key)]
    },
    says: |_, words| format!("the digits go in equal steps {}", words.line),
    ..USUAL
};
