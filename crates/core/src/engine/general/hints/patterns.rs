//! Fish and wings, over any groups and any cells that see each other.

use super::deduction::{Basis, Deduction, Found};
use super::position::Position;
use super::sight::Group;
use crate::engine::general::solver::Meter;
use crate::model::{Digits, Technique};

/// Choices of a house or a cover that one search for a fish may try. A 9×9 board needs fewer.
const MOST_CHOICES: usize = 4_000;

/// `COUNT` houses that share no place for a digit have all their places in as many other groups,
/// whose other cells then lack it.
pub fn fish<const COUNT: usize>(position: &Position, digit: u8, meter: &mut Meter) -> Found {
    let houses = houses_with_places(position, digit, COUNT);
    let (bases, covers, places) = Default::default();
    let mut search =
        Fish { position, digit, count: COUNT, houses: &houses, bases, covers, places, choices: 0 };
    let found = search.grow(0);
    meter.spend(position.sight.groups.len() * 2 * position.sight.size + 30 * search.choices)?;
    Ok(found)
}

type HouseWithPlaces<'a> = (&'a Group, Vec<usize>);

/// The houses in which `digit` has from two to `most` places.
fn houses_with_places(position: &Position, digit: u8, most: usize) -> Vec<HouseWithPlaces<'_>> {
    let houses = position.sight.houses().map(|it| (it, position.places(&it.cells, digit)));
    let houses = houses.filter(|(_, places)| (2..=most).contains(&places.clone().count()));
    houses.map(|(house, places)| (house, places.collect())).collect()
}

struct Fish<'a> {
    position: &'a Position,
    digit: u8,
    count: usize,
    houses: &'a [HouseWithPlaces<'a>],
    bases: Vec<usize>,
    covers: Vec<usize>,
    /// Those of the digit in the bases.
    places: Vec<usize>,
    choices: usize,
}

impl Fish<'_> {
    /// Covers the places so far in each way, and then adds each house from `next` on.
    fn grow(&mut self, next: usize) -> Option<Deduction> {
        self.choices += 1;
        if self.choices > MOST_CHOICES {
            return None;
        }
        let sight = &*self.position.sight;
        let is_covered =
            |cell| self.covers.iter().any(|&it| sight.groups[it].members.contains(cell));
        if let Some(bare) = self.places.iter().copied().find(|&cell| !is_covered(cell)) {
            let has_room = self.covers.len() < self.count;
            return sight.groups_at[bare].iter().filter(|_| has_room).find_map(|&cover| {
                self.covers.push(cover);
                let found = if self.bases.contains(&cover) { None } else { self.grow(next) };
                self.covers.pop();
                found
            });
        }
        if self.bases.len() == self.count {
            return self.caught();
        }
        // With no more covers than bases, this is a smaller fish, and what it finds is gone.
        if !self.bases.is_empty() && self.covers.len() <= self.bases.len() {
            return None;
        }
        self.houses.iter().enumerate().skip(next).find_map(|(at, (house, places))| {
            if self.covers.contains(&house.number)
                || places.iter().any(|it| self.places.contains(it))
            {
                return None;
            }
            self.bases.push(house.number);
            self.places.extend(places);
            let found = self.grow(at + 1);
            self.places.truncate(self.places.len() - places.len());
            self.bases.pop();
            found
        })
    }

    fn caught(&self) -> Option<Deduction> {
        let technique =
            [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][self.count - 2];
        let covered = self.covers.iter().flat_map(|&it| &self.position.sight.groups[it].cells);
        let others = covered.copied().filter(|cell| !self.places.contains(cell));
        let digits = Digits::only(self.digit);
        let effect = self.position.without(others, digits)?;
        let basis = Basis::Houses { houses: self.bases.clone(), covers: self.covers.clone() };
        let is_whole = self.covers.len() == self.count;
        is_whole.then(|| Deduction { technique, basis, cells: self.places.clone(), digits, effect })
    }
}

/// Two houses have two places each for a digit. If one place of each see each other, the digit is
/// in one of the other two. The cells are in the order of that chain.
pub fn turbot_fish(position: &Position, digit: u8, meter: &mut Meter) -> Found {
    let (sight, digits) = (&position.sight, Digits::only(digit));
    let houses = houses_with_places(position, digit, 2);
    meter.spend(sight.groups.len() * 2 * sight.size)?;
    for (at, (first, ones)) in houses.iter().enumerate() {
        meter.spend(40 * at)?;
        for (second, others) in &houses[..at] {
            for (one, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let [start, a, b, end] =
                    [ones[1 - one], ones[one], others[other], others[1 - other]];
                if sight.sees(a, b)
                    && !others.iter().any(|cell| ones.contains(cell))
                    && let Some(effect) = position.without(sight.seen_by_all(&[start, end]), digits)
                {
                    let houses = vec![first.number, second.number];
                    let basis = Basis::Houses { houses, covers: Vec::new() };
                    let (technique, cells) = (Technique::TurbotFish, vec![start, a, b, end]);
                    return Ok(Some(Deduction { technique, basis, cells, digits, effect }));
                }
            }
        }
    }
    Ok(None)
}

/// A pivot with `OPTIONS` digits sees two pincers with two each, and the three have three digits in
/// all. One of them then holds the digit that the pincers share. The pivot is the first cell.
pub fn wing<const OPTIONS: usize>(position: &Position, meter: &mut Meter) -> Found {
    let technique = [Technique::XyWing, Technique::XyzWing][OPTIONS - 2];
    let (sight, options) = (&position.sight, |cell| position.options(cell));
    let mut pincers = Vec::new();
    for pivot in position.blanks().filter(|&cell| options(cell).len() == OPTIONS) {
        let is_pincer =
            |&cell: &usize| options(cell).len() == 2 && (options(cell) | options(pivot)).len() == 3;
        pincers.clear();
        pincers.extend(sight.seen_by_all(&[pivot]).filter(is_pincer));
        meter.spend(15 * sight.size + 5 * pincers.len().pow(2))?;
        for (at, &second) in pincers.iter().enumerate() {
            for &first in &pincers[..at] {
                let (digits, all) =
                    (options(first) & options(second), options(first) | options(second));
                if all.len() != 3 || all != options(pivot) | digits {
                    continue;
                }
                let cells = [pivot, first, second];
                let holders = &cells[usize::from(OPTIONS == 2)..];
                if let Some(effect) = position.without(sight.seen_by_all(holders), digits) {
                    let (basis, cells) = (Basis::Cells, cells.into());
                    return Ok(Some(Deduction { technique, basis, cells, digits, effect }));
                }
            }
        }
    }
    Ok(None)
}
