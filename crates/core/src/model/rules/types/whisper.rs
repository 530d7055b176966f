//! A line whose neighbours are far apart.

use super::*;

pub const WHISPER: Definition = Definition {
    title: "Whisper",
    optional: &[Field::Value],
    make: |it, size| Rule::Whisper { cells: it.cells, value: it.value.unwrap_or(usual(size)) },
    check: |rule, check| {
        let holds = |a, b| a >= b + rule.number() || b >= a + rule.number();
        check.steps(rule.cells(), 1, holds, "are too close");
    },
    demand: |rule, demand| demand.steps(rule.cells(), 1, |a, b| a.abs_diff(b) >= rule.number()),
    pictures: |_, &Wording { size, value, .. }| {
        let (trim, least) = match value == usual(size) {
            true => (Trim::None, format!("a green line differ by at least {value}")),
            false => {
                (Trim::Number(value), "a green line with a number differ by at least that".into())
            }
        };
        let line = Line { colour: Colour::Green, width: 20, trim };
        vec![Figure::Line(line).meaning(format!("Whisper: neighbours on {least}."))]
    },
    says: |rule, words| format!("{} differ by {} or more", words.neighbours(rule), words.value),
    ..USUAL
};

fn usual(size: usize) -> u32 {
    size.div_ceil(2) as u32
}
