//! What can be seen from one fact: the digits that it rules out, and those that it needs.

use super::deduction::{Basis, Deduction, Effect, Found};
use super::facts::{Facts, Kind, Origin};
use super::groups::naked_single_among;
use super::position::Position;
use crate::engine::general::solver::{Meter, Stop};
use crate::model::{Digits, Technique};

pub struct Reasoner<'a> {
    pub facts: Facts<'a>,
    pub meter: Meter<'a>,
    /// The marks as the last narrowing left them.
    pub narrowed: Vec<Digits>,
}

impl Reasoner<'_> {
    /// Whether the fact can hold with these marks.
    pub fn narrow(&mut self, fact: usize, needed: Digits, marks: &[Digits]) -> Result<bool, Stop> {
        marks.clone_into(&mut self.narrowed);
        self.facts.narrow(fact, needed, &mut self.narrowed, &mut self.meter)
    }

    /// Whether the fact fails if none of `cells` holds `digit`.
    pub fn needs(
        &mut self,
        fact: usize,
        digit: u8,
        cells: &[usize],
        marks: &[Digits],
    ) -> Result<bool, Stop> {
        marks.clone_into(&mut self.narrowed);
        cells.iter().for_each(|&cell| self.narrowed[cell] = marks[cell] - Digits::only(digit));
        if cells.iter().any(|&cell| self.narrowed[cell].is_empty()) {
            return Ok(true);
        }
        Ok(!self.facts.narrow(fact, Digits::NONE, &mut self.narrowed, &mut self.meter)?)
    }

    /// What the last narrowing, which was of this fact, took from the position.
    pub fn removals(&self, fact: usize, position: &Position) -> Option<Effect> {
        let targets = self.facts.all[fact].targets();
        Effect::eliminate(targets.map(|cell| (cell, position.options(cell) - self.narrowed[cell])))
    }

    fn blank_count(&self, fact: usize, position: &Position) -> usize {
        position.blanks_among(&self.facts.all[fact].cells).count()
    }

    fn has_one_set(&self) -> bool {
        self.facts.sets.listed().is_some_and(|sets| sets.len() == 1)
    }

    /// Up to half a row of blanks, a beginner knows when a sum can be made in just one way.
    fn is_small_cage(&self, fact: usize, position: &Position) -> bool {
        self.facts.all[fact].has_sets()
            && (1..=position.sight.size / 2).contains(&self.blank_count(fact, position))
    }

    /// Whatever the fact rules out. The last blank of a sum gets its digit.
    pub fn ruled_out(&mut self, number: usize, position: &Position) -> Found {
        let holds = self.narrow(number, Digits::NONE, &position.marks)?;
        let fact = &self.facts.all[number];
        let mut blanks = position.blanks_among(&fact.cells);
        let last = blanks.next().filter(|_| fact.sum().is_some() && blanks.next().is_none());
        let effect = match last.and_then(|cell| Some((cell, self.narrowed[cell].single()?))) {
            _ if !holds => Some(Effect::Contradiction),
            Some((cell, digit)) => Some(Effect::Place { cell, digit }),
            None => self.removals(number, position),
        };
        // Of the cells that a fact reaches, a contradiction is about the one that has nothing left.
        let emptied = fact.targets().find(|&cell| !holds && self.narrowed[cell].is_empty());
        let cells = || match emptied.filter(|_| matches!(fact.kind, Kind::Reach(_))) {
            Some(cell) => vec![cell],
            None => fact.cells.clone(),
        };
        let technique = match (&fact.origin, last) {
            (Origin::Total { .. }, Some(_)) => Technique::LeftoverCell,
            (Origin::Total { .. }, None) => Technique::LeftoverCells,
            (Origin::Rule(_), Some(_)) => Technique::RestOfSum,
            (Origin::Rule(_), None) if self.facts.sets.listed().is_some() => Technique::DigitSets,
            (Origin::Rule(_), None) => Technique::Rule,
        };
        let (basis, digits) = (Basis::Fact(number), Digits::NONE);
        Ok(effect.map(|effect| Deduction { technique, basis, cells: cells(), digits, effect }))
    }

    /// The same, for a sum with `MOST` blanks at most.
    pub fn short_sum<const MOST: usize>(&mut self, fact: usize, position: &Position) -> Found {
        let is_sum = self.facts.all[fact].sum().is_some();
        let is_short = is_sum && (1..=MOST).contains(&self.blank_count(fact, position));
        if is_short { self.ruled_out(fact, position) } else { Ok(None) }
    }

    /// The same, for the total of a single house.
    pub fn short_total<const MOST: usize>(&mut self, fact: usize, position: &Position) -> Found {
        match &self.facts.all[fact].origin {
            Origin::Total { houses, .. } if houses.len() == 1 => {
                self.short_sum::<MOST>(fact, position)
            }
            _ => Ok(None),
        }
    }

    /// What a beginner sees: in a fact with one or two blanks, or in a small cage with a single
    /// set of digits.
    pub fn plainly_ruled_out(&mut self, number: usize, position: &Position) -> Found {
        let (fact, blanks) = (&self.facts.all[number], self.blank_count(number, position));
        let is_plain = match fact.kind {
            Kind::Allowed(_) => true,
            Kind::Reach(_) => blanks == 0,
            Kind::Different => false,
            _ => (1..=2).contains(&blanks),
        };
        if !is_plain && !self.is_small_cage(number, position) {
            return Ok(None);
        }
        Ok(self.ruled_out(number, position)?.filter(|_| is_plain || self.has_one_set()))
    }

    /// A cage's marks are few and written down, so a single among them is easy to see.
    pub fn single_in_cage(&mut self, fact: usize, position: &Position) -> Found {
        let fact = &self.facts.all[fact];
        Ok(fact.has_sets().then(|| naked_single_among(position, &fact.cells)).flatten())
    }

    /// As [`Self::needed_digit`], for a small cage with a single set of digits.
    pub fn digit_of_only_set(&mut self, fact: usize, position: &Position) -> Found {
        if !self.is_small_cage(fact, position) {
            return Ok(None);
        }
        Ok(self.needed_digit(fact, position)?.filter(|_| self.has_one_set()))
    }

    /// A digit that the fact cannot do without is in one of its places there. So it is forced into
    /// the only one, or locked out of the cells that see them all.
    pub fn needed_digit(&mut self, number: usize, position: &Position) -> Found {
        let (fact, sight) = (&self.facts.all[number], &position.sight);
        let is_worth_a_look = fact.has_sets()
            || matches!(fact.origin, Origin::Rule(_))
                && matches!(fact.kind, Kind::Ties(_) | Kind::Sum(_) | Kind::Other);
        if !is_worth_a_look || !(2..sight.size).contains(&self.blank_count(number, position)) {
            return Ok(None);
        }
        let has_sets = fact.has_sets();
        let filled = fact.cells.iter().filter(|&&cell| !position.is_blank(cell));
        let mut digits =
            filled.fold(position.all_digits(), |rest, &cell| rest - position.marks[cell]);
        if has_sets {
            self.narrow(number, Digits::NONE, &position.marks)?;
            let sets = self.facts.sets.listed();
            digits = sets.map_or(Digits::NONE, |sets| sets.fold(digits, |all, set| all & set));
        }
        for digit in digits.iter() {
            let own = &self.facts.all[number].cells;
            self.meter.spend(80 + 8 * own.len())?;
            let cells: Vec<_> = position.places(own, digit).collect();
            // The digits of a cage that have the same places are told together.
            let is_alike = |&other: &u8| {
                other == digit || has_sets && position.places(own, other).eq(cells.iter().copied())
            };
            let digits: Digits = digits.iter().filter(is_alike).collect();
            let (technique, digits, effect) = match cells[..] {
                [] => continue,
                [cell] => {
                    (Technique::ForcedDigit, Digits::only(digit), Effect::Place { cell, digit })
                }
                _ => match position.without(sight.seen_by_all(&cells), digits) {
                    Some(effect) => (Technique::LockedDigit, digits, effect),
                    None => continue,
                },
            };
            if has_sets || self.needs(number, digit, &cells, &position.marks)? {
                return Ok(Some(Deduction {
                    technique,
                    basis: Basis::Fact(number),
                    cells,
                    digits,
                    effect,
                }));
            }
        }
        Ok(None)
    }

    /// A digit that a house has only within a cage is in that cage's set.
    pub fn confined_digit(&mut self, position: &Position) -> Found {
        let sight = &position.sight;
        for fact in 0..self.facts.of_rules {
            if !self.facts.all[fact].has_sets() || self.blank_count(fact, position) < 2 {
                continue;
            }
            let cells = self.facts.all[fact].cells.clone();
            let mut houses: Vec<_> = position
                .blanks_among(&cells)
                .flat_map(|it| &sight.groups_at[it])
                .copied()
                .collect();
            houses.sort_unstable();
            self.meter.spend(100 + 20 * houses.len())?;
            for shared in houses.chunk_by(usize::eq).filter(|shared| shared.len() > 1) {
                let house = &sight.groups[shared[0]];
                let outside = house.cells.iter().filter(|cell| cells.binary_search(cell).is_err());
                let digits =
                    outside.fold(position.all_digits(), |rest, &it| rest - position.marks[it]);
                let digits = cells
                    .iter()
                    .fold(digits, |rest, &it| rest - (position.marks[it] - position.options(it)));
                self.meter.spend(10 * sight.size)?;
                if house.is_house
                    && !digits.is_empty()
                    && self.narrow(fact, digits, &position.marks)?
                    && let Some(effect) = self.removals(fact, position)
                {
                    let basis = Basis::Confinement { house: house.number, fact };
                    let technique = Technique::ConfinedDigit;
                    return Ok(Some(Deduction { technique, basis, cells, digits, effect }));
                }
            }
        }
        Ok(None)
    }
}
