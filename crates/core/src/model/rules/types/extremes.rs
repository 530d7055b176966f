//! Cells that are above, or below, their neighbours.

use super::*;

const SIDES: [(i8, i8); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub const MAXIMUM: Definition = Definition {
    title: "Maximum",
    make: |it, _| Rule::Maximum { cells: it.cells },
    needs: each_cell_once,
    check: |rule, check| {
        for pair in with_neighbours(rule, check.shape()) {
            check.pair(pair, |own, other| own > other, "stand where the first must be greater");
        }
    },
    demand: |rule, demand| demand.pairs(with_neighbours(rule, demand.shape), |a, b| a > b),
    pictures: |_, _| {
        let key = "Maximum: a cell with arrows that point out is greater than the cells they face.";
        vec![Figure::InEachCell(Mark::Outward).meaning(key)]
    },
    says: |rule, words| compared(rule, words, "greater"),
    ..USUAL
};

pub const MINIMUM: Definition = Definition {
    title: "Minimum",
    make: |it, _| Rule::Minimum { cells: it.cells },
    check: |rule, check| {
        for pair in with_neighbours(rule, check.shape()) {
            check.pair(pair, |own, other| own < other, "stand where the first must be less");
        }
    },
    demand: |rule, demand| demand.pairs(with_neighbours(rule, demand.shape), |a, b| a < b),
    pictures: |_, _| {
        let key = "Minimum: a cell with arrows that point in is less than the cells behind them.";
        vec![Figure::InEachCell(Mark::Inward).meaning(key)]
    },
    says: |rule, words| compared(rule, words, "less"),
    ..MAXIMUM
};

/// Each cell, with each beside it that the rule does not list.
fn with_neighbours(rule: &Rule, shape: &Shape) -> Vec<[Cell; 2]> {
    let mut is_listed = [false; MAX_SIZE * MAX_SIZE];
    rule.cells().iter().for_each(|&cell| is_listed[shape.index(cell)] = true);
    let around = |&cell: &Cell| {
        SIDES
            .into_iter()
            .filter_map(move |(down, right)| Some([cell, shape.step(cell, down, right)?]))
    };
    rule.cells().iter().flat_map(around).filter(|pair| !is_listed[shape.index(pair[1])]).collect()
}

fn compared(rule: &Rule, words: &Wording, how: &str) -> String {
    match rule.cells().len() {
        1 => format!("the digit in {} is {how} than those beside it", words.cells),
        _ => format!("each of {} is {how} than the other cells beside it", words.cells),
    }
}
