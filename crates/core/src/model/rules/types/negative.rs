//! What two cells that share an edge may not have. A `negative` lists the pairs that are free of
//! it. The three usual ones are lifted by any dot, or any sum, on just those two cells.

use std::collections::{BTreeSet, HashSet};

use super::*;

const BESIDE: &[(i8, i8)] = &[(0, 1), (1, 0)];
const DOTS: &[RuleKind] = &[RuleKind::Difference, RuleKind::Ratio];

pub const NEGATIVE: Definition = Definition {
    title: "Neighbours",
    required: &[Field::Of, Field::Value],
    optional: &[Field::Except],
    make: |it, _| Rule::Negative {
        of: it.of.unwrap_or(Relation::Difference),
        value: it.value.unwrap_or(0),
        except: it.sets,
    },
    needs: |rule, _| {
        rule.sets().iter().any(|pair| pair.len() != 2).then(|| "pairs of cells in `except`".into())
    },
    check: |rule, check| {
        let ((relation, values, lifting), rules) = (barred(rule), check.rulebook.rules());
        let is_excused = |pair: [Cell; 2]| {
            rule.sets().iter().any(|free| *free == pair)
                || rules.iter().any(|it| lifting.contains(&it.kind()) && it.cells() == pair)
        };
        let has = |a: u64, b: u64, value: u64| match relation {
            Relation::Difference => a == b + value || b == a + value,
            Relation::Ratio => a == value * b || b == value * a,
            Relation::Sum => a + b == value,
        };
        let holds = |a, b| !values.iter().any(|&value| has(a, b, value));
        check.moves(BESIDE, is_excused, holds, "are beside each other");
    },
    demand: |rule, demand| {
        let (relation, values, lifting) = barred(rule);
        let signs = demand.rulebook.rules().iter().filter(|it| lifting.contains(&it.kind()));
        let free: HashSet<_> =
            signs.map(Rule::cells).chain(rule.sets().iter().map(Vec::as_slice)).collect();
        let mut pairs = demand.moves(BESIDE);
        pairs.retain(|&[a, b]| !free.contains(&[a, b][..]) && !free.contains(&[b, a][..]));
        demand.pairs(pairs, |a, b| match relation {
            Relation::Difference => !values.contains(&a.abs_diff(b)),
            Relation::Ratio => values.iter().all(|value| a.max(b) != value * a.min(b)),
            Relation::Sum => !values.contains(&(a + b)),
        });
    },
    says: |rule, _| {
        let (relation, values, lifting) = barred(rule);
        let verb = match relation {
            Relation::Difference => "don't differ by",
            Relation::Ratio => "aren't as 1 to",
            Relation::Sum => "don't add up to",
        };
        let unmarked = match lifting {
            [] => "",
            [_] => ", with no X or V on it,",
            _ => ", with no dot on it,",
        };
        let free: Vec<_> = rule.sets().iter().map(|pair| names(pair)).collect();
        let but = if free.is_empty() { "" } else { ", but for " };
        let values = or(values.iter().collect::<BTreeSet<_>>());
        format!("cells that share an edge{unmarked} {verb} {values}{but}{}", free.join("; "))
    },
    ..USUAL
};

pub const NON_CONSECUTIVE: Definition = Definition {
    title: "Non-consecutive",
    required: &[],
    optional: &[Field::Value],
    make: |it, _| Rule::no_difference_of(it.value.unwrap_or(1)),
    needs: |rule, shape| {
        let is_wrong = rule.value().is_some_and(|it| it == 0 || it as usize > shape.size());
        is_wrong.then(|| format!("a `value` from 1 to {}", shape.size()))
    },
    ..NEGATIVE
};

pub const NO_RATIO: Definition = Definition {
    title: "No ratio",
    make: |it, _| Rule::no_ratio_of(it.value.unwrap_or(2)),
    ..NON_CONSECUTIVE
};

pub const NO_XV: Definition = Definition {
    title: "No XV",
    required: &[],
    optional: &[],
    make: |_, _| Rule::NoXv,
    ..NEGATIVE
};

/// The relation, its barred values, and the types of rule that lift the bar.
fn barred(rule: &Rule) -> (Relation, [u64; 2], &'static [RuleKind]) {
    let value = |usual| [rule.value().unwrap_or(usual).into(); 2];
    match rule {
        Rule::Negative { of, .. } => (*of, value(0), &[]),
        Rule::NoXv => (Relation::Sum, [5, 10], &[RuleKind::Sum]),
        Rule::NoRatio | Rule::NoRatioOf { .. } => (Relation::Ratio, value(2), DOTS),
        _ => (Relation::Difference, value(1), DOTS),
    }
}
