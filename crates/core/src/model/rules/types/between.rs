//! A line whose inner digits lie between its ends.

use super::*;

pub const BETWEEN: Definition = Definition {
    title: "Between",
    make: |it, _| Rule::Between { cells: it.cells },
    check: |rule, check| {
        if let [first, inner @ .., last] = rule.cells()
            && let (Some(a), Some(b)) = (check.digit(*first), check.digit(*last))
        {
            check.each(inner, |it| a.min(b) < it && it < a.max(b), "is not between the ends");
        }
    },
    demand: |rule, demand| {
        if let &[first, ref inner @ .., last] = rule.cells() {
            inner.iter().for_each(|&it| demand.pattern(Pattern::Between, 0, &[first, it, last]));
        }
    },
    pictures: |_, _| {
        let key = "Between: the digits on a grey line with two circles lie strictly between those \
                   in the circles.";
        vec![Line::thin(Colour::Grey, Trim::CirclesAtEnds).meaning(key)]
    },
    says: |_, words| format!("the digits on the line {} lie between its ends", words.line),
    ..USUAL
};
