//! Sums that follow from the given ones and from the houses.
//!
//! The first two rows of a 9×9 board add up to 90. Take away the cages that lie mostly within
//! them, and what is left ties the few cells that the cages miss to the few that stick out.

use super::meter::{Meter, Stop};
use crate::model::{Demands, Equation, Shape};

/// An implied sum seldom narrows anything if it is over twice as long as the given ones tend to
/// be. These are the least and the most that the limit can be.
const MAX_TERMS: (usize, usize) = (9, 16);

/// The limit in a light model.
const MAX_SHORT_TERMS: usize = 4;

/// Some may repeat.
pub fn implied_sums(
    demands: &Demands,
    shape: &Shape,
    meter: &mut Meter,
) -> Result<Vec<Equation>, Stop> {
    if demands.sums.is_empty() {
        return Ok(Vec::new());
    }
    let size = shape.size();
    let houses = house_sums(demands, size);
    let mut implied = Vec::new();
    let long_sums = || demands.sums.iter().filter(|sum| sum.terms.len() > size / 2);
    for sum in long_sums() {
        let mut rest = Remainder::new(shape, [sum]);
        if rest.shorten(&houses, meter)? {
            implied.push(rest.equation());
        }
    }
    // Long sums that are all high, or all low, compete for the same digits where they cross a house.
    for is_high in [false, true] {
        let leans = |sum: &&Equation| {
            sum.terms.iter().all(|&(_, weight)| weight == 1)
                && (2 * sum.total > (sum.terms.len() * (size + 1)) as i64) == is_high
        };
        if long_sums().filter(leans).count() > 1 {
            implied.push(Remainder::new(shape, long_sums().filter(leans)).equation());
        }
    }
    let terms: usize = demands.sums.iter().map(|sum| sum.terms.len()).sum();
    let max_terms = (2 * terms / demands.sums.len()).clamp(MAX_TERMS.0, MAX_TERMS.1);
    for area in areas(shape, long_sums()) {
        let mut rest = Remainder::new(shape, area.iter().map(|&house| &houses[house]));
        meter.spend(3 * shape.cell_count())?;
        if rest.shorten(&demands.sums, meter)? && rest.len() <= max_terms {
            implied.push(rest.equation());
        }
    }
    Ok(implied)
}

/// Only the shortest, from the areas that most often have one: each region, and the rows or columns
/// from an edge up to each line. Some may repeat.
pub fn short_implied_sums(
    demands: &Demands,
    shape: &Shape,
    meter: &mut Meter,
) -> Result<Vec<Equation>, Stop> {
    let (size, mut implied) = (shape.size(), Vec::new());
    if demands.sums.is_empty() {
        return Ok(implied);
    }
    let houses = house_sums(demands, size);
    let (lines, regions) = houses.split_at(2 * size);
    let from_edge = lines.chunks(size).flat_map(|lines| (1..size).map(|end| &lines[..end]));
    for area in regions.chunks(1).chain(from_edge) {
        let mut rest = Remainder::new(shape, area);
        meter.spend(2 * shape.cell_count())?;
        if rest.shorten(&demands.sums, meter)? && rest.len() <= MAX_SHORT_TERMS {
            implied.push(rest.equation());
        }
    }
    Ok(implied)
}

/// The rows first, then the columns, the regions, and the houses that rules make.
fn house_sums(demands: &Demands, size: usize) -> Vec<Equation> {
    let houses = demands.groups.iter().filter(|group| group.len() == size);
    houses
        .map(|cells| {
            Equation::new(cells.iter().map(|&cell| (cell, 1)), (size * (size + 1) / 2) as i64)
        })
        .collect()
}

/// Sets of units, by their place among the groups: runs of rows, runs of columns, each region,
/// each two regions that touch, and the regions that a long sum crosses.
fn areas<'a>(shape: &Shape, long_sums: impl Iterator<Item = &'a Equation>) -> Vec<Vec<usize>> {
    let size = shape.size();
    let mut areas = Vec::new();
    for first in 0..2 * size {
        let end = (first / size + 1) * size;
        areas.extend((first + 1..=end).map(|end| (first..end).collect()));
    }
    if let Some(regions) = shape.regions() {
        let mut sets = std::collections::BTreeSet::new();
        for (cell, &region) in regions.iter().enumerate() {
            sets.insert(vec![region]);
            let beside =
                [(0, 1), (1, 0)].map(|(down, right)| shape.step(shape.cell(cell), down, right));
            for other in beside.into_iter().flatten().map(|other| regions[shape.index(other)]) {
                if other != region {
                    sets.insert(vec![region.min(other), region.max(other)]);
                }
            }
        }
        for sum in long_sums {
            let mut crossed: Vec<_> =
                sum.terms.iter().map(|&(cell, _)| regions[usize::from(cell)]).collect();
            crossed.sort_unstable();
            for least in [1, 2] {
                let runs = crossed.chunk_by(u8::eq).filter(|run| run.len() >= least);
                sets.insert(runs.map(|run| run[0]).collect());
            }
        }
        let units =
            |set: Vec<u8>| set.iter().map(|&region| 2 * size + usize::from(region)).collect();
        areas.extend(sets.into_iter().map(units));
    }
    areas
}

/// An equation with a weight for every cell of the board.
struct Remainder {
    weights: Vec<i32>,
    total: i64,
}

impl Remainder {
    fn new<'a>(shape: &Shape, equations: impl IntoIterator<Item = &'a Equation>) -> Self {
        let mut sum = Self { weights: vec![0; shape.cell_count()], total: 0 };
        equations.into_iter().for_each(|equation| sum.add(equation, 1));
        sum
    }

    fn add(&mut self, equation: &Equation, sign: i32) {
        for &(cell, weight) in &equation.terms {
            self.weights[usize::from(cell)] += sign * weight;
        }
        self.total += i64::from(sign) * equation.total;
    }

    /// Adds or subtracts each equation that leaves fewer cells. False if none does.
    fn shorten(&mut self, equations: &[Equation], meter: &mut Meter) -> Result<bool, Stop> {
        let mut shortened = false;
        for equation in equations {
            meter.spend(4 + 2 * equation.terms.len())?;
            // The cells that would join, and those that adding or subtracting would cancel.
            let (mut new, mut opposite, mut same) = (0, 0, 0);
            for &(cell, weight) in &equation.terms {
                let before = self.weights[usize::from(cell)];
                new += u32::from(before == 0);
                opposite += u32::from(before == -weight);
                same += u32::from(before == weight);
            }
            if same.max(opposite) > new {
                self.add(equation, if same > new { -1 } else { 1 });
                shortened = true;
            }
        }
        Ok(shortened)
    }

    fn len(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight != 0).count()
    }

    fn equation(&self) -> Equation {
        let mut terms = Vec::with_capacity(self.len());
        terms.extend((0..).zip(self.weights.iter().copied()).filter(|&(_, weight)| weight != 0));
        Equation::new(terms.into_iter(), self.total)
    }
}
