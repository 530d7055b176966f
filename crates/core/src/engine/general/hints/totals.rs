//! The rule of 45: houses have a known total. Take away the sums that lie in them or cross their
//! edge, and what is left is a new sum of a few cells.

use std::collections::{BTreeSet, HashSet};

use super::facts::{Fact, Facts, Kind, Origin};
use super::position::Position;
use super::sets::Sum;
use super::sight::Sight;
use crate::engine::general::solver::{Meter, Stop};
use crate::model::Shape;

/// The most rows or columns that are added up.
const LONGEST_RUN: usize = 5;

/// The most regions that are added up.
const MOST_REGIONS: usize = 3;

/// The most blanks that may be left over.
const MOST_LEFT: usize = 6;

/// Which sums to take from an area, by how many blanks one would settle and how many it would add.
/// First those that lie inside, then those that lie mostly inside, and then all that touch it.
const CHOICES: [fn(usize, usize) -> bool; 3] = [
    |settled, added| settled > 0 && added == 0,
    |settled, added| settled > added,
    |settled, _| settled > 0,
];

/// Adds the totals of single houses, or of `several` too, that say something new about the blanks.
pub fn add_totals(
    facts: &mut Facts,
    position: &Position,
    shape: &Shape,
    several: bool,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let sight = &*position.sight;
    let mut known = HashSet::new();
    // The rules' sums that still have blanks, with those.
    let mut sums = Vec::new();
    for (number, fact) in facts.all.iter().enumerate() {
        let Some(sum) = fact.sum() else { continue };
        meter.spend(100 + 10 * fact.cells.len())?;
        let mut blanks: Vec<_> = sum.terms().filter(|it| position.is_blank(it.0)).collect();
        if number < facts.of_rules && !blanks.is_empty() {
            let filled = sum.terms().filter(|it| !position.is_blank(it.0));
            let total =
                sum.total - filled.map(|(cell, it)| it * digit_in(position, cell)).sum::<i64>();
            sums.push((number, blanks.clone(), total));
        }
        blanks.sort_unstable();
        make_first_positive(&mut blanks);
        known.insert(blanks);
    }
    if sums.is_empty() {
        return Ok(());
    }
    let term_count: usize = sums.iter().map(|(_, terms, _)| terms.len()).sum();
    let mut weights = vec![0; position.marks.len()];
    let (mut touching, mut taken, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    for houses in areas(sight, shape, several) {
        meter.spend(200 + 3 * weights.len() + 8 * term_count)?;
        weights.fill(0);
        let (mut total, mut left) = (house_total(sight.size) * houses.len() as i64, 0);
        for &cell in houses.iter().flat_map(|&house| &sight.groups[house].cells) {
            match position.is_blank(cell) {
                true => (weights[cell], left) = (1, left + 1),
                false => total -= digit_in(position, cell),
            }
        }
        touching.clear();
        touching.extend(sums.iter().filter(|sum| sum.1.iter().any(|term| weights[term.0] != 0)));
        taken.clear();
        for is_chosen in CHOICES {
            let taken_before = taken.len();
            touching.retain(|(number, blanks, sum)| {
                let added = blanks.iter().filter(|term| weights[term.0] == 0).count();
                let settled = |times: i64| {
                    blanks.iter().filter(|&&(cell, weight)| weights[cell] == times * weight).count()
                };
                let (settled, times) = (settled(1), 1).max((settled(-1), -1));
                if !is_chosen(settled, added) {
                    return true;
                }
                blanks.iter().for_each(|&(cell, weight)| weights[cell] -= times * weight);
                (total, left) = (total - times * sum, left + added - settled);
                taken.push((*number, times));
                false
            });
            if taken.len() == taken_before || !(1..=MOST_LEFT).contains(&left) {
                continue;
            }
            terms.clear();
            terms.extend(weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0));
            let total = total * make_first_positive(&mut terms);
            if !known.contains(&terms) {
                meter.spend(600)?;
                known.insert(terms.clone());
                facts.add(Fact {
                    origin: Origin::Total { houses: houses.clone(), sums: taken.clone() },
                    cells: terms.iter().map(|&(cell, _)| cell).collect(),
                    kind: Kind::Sum(Sum::new(&terms, total, sight)),
                });
            }
        }
    }
    Ok(())
}

pub fn house_total(size: usize) -> i64 {
    (size * (size + 1) / 2) as i64
}

fn digit_in(position: &Position, filled: usize) -> i64 {
    position.marks[filled].single().map_or(0, i64::from)
}

/// Gives what it multiplied the weights by.
fn make_first_positive(terms: &mut [(usize, i64)]) -> i64 {
    let sign = terms.first().map_or(1, |&(_, weight)| weight.signum());
    terms.iter_mut().for_each(|(_, weight)| *weight *= sign);
    sign
}

/// Houses that share no cell, fewest first: each alone, runs of rows or of columns, and regions
/// that touch.
fn areas(sight: &Sight, shape: &Shape, several: bool) -> Vec<Vec<usize>> {
    let size = sight.size;
    let mut areas: Vec<_> = sight.houses().map(|house| vec![house.number]).collect();
    if !several {
        return areas;
    }
    for length in 2..=LONGEST_RUN.min(size - 1) {
        let firsts = (0..=size - length).flat_map(|first| [first, size + first]);
        areas.extend(firsts.map(|first| (first..first + length).collect()));
    }
    if shape.regions().is_some() {
        // A cell's groups begin with its row, its column and its region.
        let region = |cell: usize| sight.groups_at[cell][2];
        let edges = (0..size * size).flat_map(|cell| [(cell, cell + 1), (cell, cell + size)]);
        let edges = edges.filter(|&(a, b)| b < size * size && (b == a + size || b % size > 0));
        let borders = edges.map(|(a, b)| (region(a), region(b))).filter(|(a, b)| a != b);
        let borders: BTreeSet<_> = borders.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let mut clusters: BTreeSet<_> = (2 * size..3 * size).map(|it| vec![it]).collect();
        for _ in 1..MOST_REGIONS {
            let mut larger = BTreeSet::new();
            for (cluster, &member) in
                clusters.iter().flat_map(|it| it.iter().map(move |one| (it, one)))
            {
                let beside = borders.range((member, 0)..(member + 1, 0));
                for &(_, next) in beside.filter(|(_, next)| !cluster.contains(next)) {
                    let mut cluster = [cluster, &[next][..]].concat();
                    cluster.sort_unstable();
                    larger.insert(cluster);
                }
            }
            areas.extend(larger.iter().cloned());
            clusters = larger;
        }
    }
    areas.sort_by_key(Vec::len);
    areas
}
