//! A line that has one sum in each region.

use super::*;

pub const REGION_SUM: Definition = Definition {
    title: "Region sum",
    make: |it, _| Rule::RegionSum { cells: it.cells },
    needs: some_regions,
    check: |rule, check| {
        let sums = stretches(rule, check.shape()).map(|stretch| check.sum(stretch));
        check.same_sums(rule.cells(), sums.collect());
    },
    demand: |rule, demand| {
        demand.equal_sums(stretches(rule, demand.shape).map(Vec::from).collect())
    },
    pictures: |_, _| {
        let key = "Region sum: a wide blue line has the same sum in each stretch within a region.";
        vec![Line::wide(Colour::Blue).meaning(key)]
    },
    says: |_, words| {
        format!("the line {} adds up to the same in each region that it crosses", words.line)
    },
    ..USUAL
};

fn stretches<'a>(rule: &'a Rule, shape: &Shape) -> impl Iterator<Item = &'a [Cell]> {
    let region = |cell: &Cell| shape.regions().map(|regions| regions[shape.index(*cell)]);
    rule.cells().chunk_by(move |a, b| region(a) == region(b))
}
