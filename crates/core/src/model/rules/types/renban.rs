//! Cells that hold a run of digits, in any order.

use super::*;

pub const RENBAN: Definition = Definition {
    title: "Renban",
    make: |it, _| Rule::Renban { cells: it.cells },
    check: |rule, check| {
        let cells = rule.cells();
        check.distinct(cells.iter().copied());
        let digits = || cells.iter().filter_map(|&cell| check.digit(cell));
        if let (Some(low), Some(high)) = (digits().min(), digits().max()) {
            let [lowest, highest] = [low, high].map(|digit| check.symbol(digit));
            let fault = format_args!("{lowest} and {highest} are too far apart for one run");
            check.require(high - low < cells.len() as u64, cells, fault);
        }
    },
    demand: |rule, demand| demand.run(rule.cells()),
    pictures: |_, _| {
        let key = "Renban: a purple line holds a run of consecutive digits, in any order.";
        vec![Line::wide(Colour::Purple).meaning(key)]
    },
    says: |_, words| format!("the line {} holds consecutive digits, in any order", words.line),
    ..distinct::DISTINCT
};
