//! A line whose inner digits lie outside its ends.

use super::*;

pub const LOCKOUT: Definition = Definition {
    title: "Lockout",
    optional: &[Field::Value],
    make: |it, size| Rule::Lockout { cells: it.cells, value: it.value.unwrap_or(size as u32 / 2) },
    needs: |rule, _| (rule.cells().len() < 2).then(|| "two ends".into()),
    check: |rule, check| {
        let &[first, ref inner @ .., last] = rule.cells() else { return };
        let are_apart = |a, b| a >= b + rule.number() || b >= a + rule.number();
        check.pair([first, last], are_apart, "are too close");
        if let (Some(a), Some(b)) = (check.digit(first), check.digit(last)) {
            check.each(inner, |it| it < a && it < b || it > a && it > b, "is locked out");
        }
    },
    demand: |rule, demand| {
        let &[first, ref inner @ .., last] = rule.cells() else { return };
        demand.pairs([[first, last]], |a, b| a.abs_diff(b) >= rule.number());
        inner.iter().for_each(|&it| demand.pattern(Pattern::Lockout, 0, &[first, last, it]));
    },
    pictures: |_, &Wording { value, .. }| {
        let key = format!(
            "Lockout: two diamonds on a blue line differ by at least {value}, and each digit \
             between them is below both or above both."
        );
        vec![Line::thin(Colour::Blue, Trim::DiamondsAtEnds).meaning(key)]
    },
    says: |_, Wording { line, value, .. }| {
        format!(
            "the ends of the line {line} differ by {value} or more, and each digit between them \
             is below both or above both"
        )
    },
    ..USUAL
};
