//! Sets of cells that all have one sum.

use super::*;

pub const EQUAL_SUMS: Definition = Definition {
    title: "Equal sums",
    required: &[Field::Sets],
    make: |it, _| Rule::EqualSums { sets: it.sets },
    needs: |rule, _| {
        (rule.sets().len() < 2 || rule.sets().iter().any(Vec::is_empty))
            .then(|| "two `sets` or more, each with a cell".into())
    },
    check: |rule, check| {
        let sums = rule.sets().iter().map(|set| check.sum(set)).collect();
        check.same_sums(&rule.sets().concat(), sums);
    },
    demand: |rule, demand| demand.equal_sums(rule.sets().into()),
    pictures: |_, _| {
        let key = "Equal sums: the cells marked a1 add up to the same as those marked a2, and so \
                   on for each letter.";
        vec![Figure::Sets { colour: Colour::Blue, are_numbered: true }.meaning(key)]
    },
    says: |rule, _| {
        let sum = |set: &Vec<Cell>| Vec::from_iter(set.iter().map(|it| it.name())).join(" + ");
        format!("the sums {} are the same", and(rule.sets().iter().map(sum)))
    },
    ..USUAL
};
