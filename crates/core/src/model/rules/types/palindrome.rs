//! A line that reads the same both ways.

use super::*;

pub const PALINDROME: Definition = Definition {
    title: "Palindrome",
    make: |it, _| Rule::Palindrome { cells: it.cells },
    check: |rule, check| {
        for (&a, &b) in rule.cells().iter().zip(rule.cells().iter().rev()) {
            check.pair([a, b], |a, b| a == b, "differ");
        }
    },
    demand: |rule, demand| demand.pairs(mirrored(rule.cells()), |a, b| a == b),
    pictures: |_, _| {
        let line = Line { colour: Colour::Grey, width: 14, trim: Trim::None };
        vec![Figure::Line(line).meaning("Palindrome: a plain grey line reads the same both ways.")]
    },
    says: |rule, words| match rule.cells().len() {
        2 => format!("{} are the same", words.neighbours(rule)),
        _ => format!("the line {} reads the same both ways", words.line),
    },
    ..USUAL
};

/// The pairs of cells that are equally far from the middle.
pub fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..line.len() / 2).map(|at| [line[at], line[line.len() - 1 - at]])
}
