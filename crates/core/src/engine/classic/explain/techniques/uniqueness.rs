//! Patterns that a puzzle with one solution cannot end in.
//!
//! Two digits that fill a loop of blank cells, two to each unit that it touches, could be swapped
//! for a second solution. So could a board on which every blank has two candidates and every
//! candidate two places in each unit. In both, some cell must take one of its extra candidates.

use super::unions::find_union;
use crate::engine::classic::explain::deduction::{Deduction, Effect, easiest};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet, cell_at, cells_of, units_of};
use crate::engine::classic::explain::words;
use crate::model::{Technique, Tenths};

/// The longest loop looked for. Longer ones are very rare, and the search is exponential.
const LONGEST_LOOP: usize = 12;

pub fn unique_loop(position: &Position, _: Moment) -> Option<Deduction> {
    let pairs = position.cells_with::<2>();
    let mut best = None;
    let mut searched = CellSet::NONE;
    for start in pairs.iter() {
        let digits = position.options(start);
        let both = digits.iter().fold(CellSet::ALL, |both, digit| both & position.places(digit));
        let usable = without_loose_ends(both - searched);
        if usable.has(start) {
            LoopSearch { position, digits, best: &mut best }.extend(
                Walk::default(),
                start,
                0,
                usable,
            );
        }
        searched |= CellSet::of(start);
    }
    best
}

/// A cell of a loop has a partner in its row, its column and its box.
fn without_loose_ends(mut cells: CellSet) -> CellSet {
    loop {
        let before = cells;
        for cell in before.iter() {
            let others = cells - CellSet::of(cell);
            let is_alone = units_of(cell).map(|unit| (others & cells_of(unit)).is_empty());
            cells = if is_alone[0] | is_alone[1] | is_alone[2] { others } else { cells };
        }
        if cells == before {
            return cells;
        }
    }
}

/// Cells that would each take one of the two digits.
#[derive(Clone, Copy, Default)]
struct Walk {
    cells: CellSet,
    length: usize,
    /// For each of the two digits, a bit for each unit that has it.
    units: [u32; 2],
    /// The cells with further candidates, their number, and those candidates.
    roof: CellSet,
    roof_size: usize,
    extras: DigitSet,
}

struct LoopSearch<'a> {
    position: &'a Position,
    digits: DigitSet,
    best: &'a mut Option<Deduction>,
}

impl LoopSearch<'_> {
    fn extend(&mut self, mut walk: Walk, cell: usize, side: usize, usable: CellSet) {
        let units = units_of(cell).into_iter().fold(0, |units, unit| units | 1 << unit);
        let extras = self.position.options(cell) - self.digits;
        if extras.any() {
            walk.roof |= CellSet::of(cell);
            walk.roof_size += 1;
            walk.extras |= extras;
        }
        let is_of_use = walk.roof_size <= 1
            || walk.extras.is_single()
            || walk.roof_size == 2 && walk.roof.common_units().next().is_some();
        if walk.units[side] & units != 0 || !is_of_use {
            return;
        }
        walk.units[side] |= units;
        walk.cells |= CellSet::of(cell);
        walk.length += 1;
        if walk.units[0] == walk.units[1] {
            *self.best = easiest(self.best.take().into_iter().chain(self.deduce(walk)));
        } else if walk.length < LONGEST_LOOP {
            // Any unit that has one of the digits must get the other.
            let unit = (walk.units[0] ^ walk.units[1]).trailing_zeros();
            let side = (walk.units[0] >> unit & 1) as usize;
            for next in ((usable & cells_of(unit as usize)) - walk.cells).iter() {
                self.extend(walk, next, side, usable);
            }
        }
    }

    fn deduce(&self, walk: Walk) -> Option<Deduction> {
        let (digits, cells) = (self.digits, walk.cells);
        let (technique, base) = match walk.length {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let extras: Vec<_> = self.position.among(walk.roof, walk.extras).collect();
        let escape = Escape::find(self.position, &extras)?;
        let rating = base + escape.subset_size().saturating_sub(1) as Tenths;
        Some(escape.into_deduction(technique, rating, cells, extras, move || {
            let words = format!(
                "If {cells} held only {digits}, the two could be swapped for a second solution"
            );
            Reason::new(Grounds::cells(cells), words)
        }))
    }
}

pub fn grave(position: &Position, _: Moment) -> Option<Deduction> {
    let roof = position.open() - position.cells_with::<2>();
    let is_extra = |&Candidate { cell, digit }: &Candidate| {
        units_of(cell).into_iter().all(|unit| position.spots(unit)[digit].len() > 2)
    };
    let mut rest = position.clone();
    let mut extras = Vec::new();
    for cell in roof.iter() {
        for extra in position.among(CellSet::of(cell), DigitSet::DIGITS).filter(is_extra) {
            rest.eliminate(extra);
            extras.push(extra);
        }
        if rest.options(cell).len() != 2 {
            return None;
        }
    }
    if !(0..27).flat_map(|unit| rest.spots(unit)).all(|spots| matches!(spots.len(), 0 | 2)) {
        return None;
    }
    let escape = Escape::find(position, &extras)?;
    let rating =
        56 + Tenths::from(!roof.is_single()) + escape.subset_size().saturating_sub(1) as Tenths;
    Some(escape.into_deduction(Technique::BivalueUniversalGrave, rating, roof, extras, || {
        let words = "If every blank had two candidates, each twice in its row, column and box, the puzzle \
         could not have just one solution";
Reason::new(Grounds::cells(CellSet::ALL), words.to_owned())
    }))
}

/// What follows from knowing that at least one of some extra candidates is true.
struct Escape {
    how: How,
    effect: Effect,
}

enum How {
    OneCell,
    OneDigit(usize),
    /// Two cells are the only places in `unit` for a digit that is not an extra.
    Locked {
        unit: usize,
        digit: usize,
    },
    /// The extras act as one cell in a naked subset with `helpers`.
    Subset {
        unit: usize,
        helpers: CellSet,
        digits: DigitSet,
        size: usize,
    },
}

impl Escape {
    fn find(position: &Position, extras: &[Candidate]) -> Option<Self> {
        let roof: CellSet = extras.iter().map(|extra| extra.cell).collect();
        let digits: DigitSet = extras.iter().map(|extra| extra.digit).collect();
        if roof.is_empty() {
            return None;
        }
        if roof.is_single() {
            let effect = Effect::eliminate(position.among(roof, DigitSet::DIGITS - digits))?;
            return Some(Self { how: How::OneCell, effect });
        }
        let one_digit = || {
            let digit = digits.is_single().then(|| digits.first())?;
            let seen = roof.common_peers() & position.places(digit);
            Some(Self { how: How::OneDigit(digit), effect: Effect::eliminate_digit(digit, seen)? })
        };
        let subset = |size| {
            roof.common_units().find_map(|unit| Self::subset(position, unit, roof, digits, size))
        };
        one_digit()
            .or_else(|| Self::locked(position, roof, extras))
            .or_else(|| (2..=4).find_map(subset))
    }

    fn locked(position: &Position, roof: CellSet, extras: &[Candidate]) -> Option<Self> {
        if roof.len() != 2 {
            return None;
        }
        roof.common_units().find_map(|unit| {
            let digit = (1..=9).find(|&digit| {
                position.places_in(unit, digit) == roof
                    && extras.iter().all(|extra| extra.digit != digit)
            })?;
            let others = position.among(roof, DigitSet::DIGITS - DigitSet::of(digit));
            let effect = Effect::eliminate(others.filter(|other| !extras.contains(other)))?;
            Some(Self { how: How::Locked { unit, digit }, effect })
        })
    }

    /// A naked subset of `size` digits, or one that leaves a hidden subset of that size.
    fn subset(
        position: &Position,
        unit: usize,
        roof: CellSet,
        extras: DigitSet,
        size: usize,
    ) -> Option<Self> {
        let others = (position.open() & cells_of(unit)) - roof;
        let mut options = position.options_in(unit);
        for (place, options) in options.iter_mut().enumerate() {
            let is_other = others.has(cell_at(unit, place));
            *options = if is_other { *options | extras } else { DigitSet::NONE };
        }
        let complement = (others | roof).len().saturating_sub(size);
        [size, complement].into_iter().filter(|&width| width >= size).find_map(|width| {
            find_union(&options, width - 1, width, |places, digits| {
                let helpers = CellSet::at(unit, places);
                let effect = Effect::eliminate(position.among(others - helpers, digits))?;
                Some(Self { how: How::Subset { unit, helpers, digits, size }, effect })
            })
        })
    }

    fn subset_size(&self) -> usize {
        if let How::Subset { size, .. } = self.how { size } else { 0 }
    }

    fn into_deduction(
        self,
        technique: Technique,
        rating: Tenths,
        cells: CellSet,
        extras: Vec<Candidate>,
        danger: impl FnOnce() -> Reason + 'static,
    ) -> Deduction {
        let Self { how, effect } = self;
        Deduction::new(technique, rating, cells, effect, move || {
            let Reason { words: danger, mut grounds, .. } = danger();
            let consequence = match how {
                How::OneCell => String::new(),
                How::OneDigit(digit) => format!(" No cell that sees all of those can be {digit}."),
                How::Locked { unit, digit } => {
                    grounds = grounds | Grounds::places(unit, digit);
                    format!(
                        " The other of those two cells is {digit}, which has no other place in {}.",
                        words::unit(unit),
                    )
                }
                How::Subset { unit, helpers, digits, .. } => {
                    grounds = grounds | Grounds::cells(helpers);
                    format!(" With {helpers}, that uses up {digits} in {}.", words::unit(unit))
                }
            };
            let extras = words::or(extras);
            Reason::new(
                grounds,
                format!("{danger}. To avoid that, there must be {extras}.{consequence}"),
            )
        })
    }
}
