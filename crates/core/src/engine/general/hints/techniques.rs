//! What can be seen within one group: singles, locked candidates and subsets.

use super::position::{Group, Position};
use crate::model::{Digits, Level, Technique};

pub enum Effect {
    Place {
        cell: usize,
        digit: u8,
    },
    /// Digits that each cell has and loses. Never empty, so that every step makes progress.
    Eliminate(Vec<(usize, Digits)>),
}

/// A step, before it is put in words.
pub struct Deduction {
    pub technique: Technique,
    pub level: Level,
    /// The group that it is seen in, or for [`Technique::Rule`] the rule, by its index.
    pub subject: usize,
    /// The cells and the digits of the pattern. A rule about the whole board has no cells.
    pub cells: Vec<usize>,
    pub digits: Digits,
    pub effect: Effect,
}

impl Deduction {
    /// The cells whose lack of these digits the step rests on.
    pub fn grounds(&self, position: &Position) -> (Vec<usize>, Digits) {
        use Technique::*;

        let all = Digits::all(position.size());
        match self.technique {
            FullHouse | TrialAndError => (Vec::new(), all),
            Rule if self.cells.is_empty() => ((0..position.marks.len()).collect(), all),
            Rule | NakedSingle | NakedPair | NakedTriple | NakedQuad => (self.cells.clone(), all),
            _ => (position.groups[self.subject].cells.clone(), self.digits),
        }
    }
}

/// What a technique finds in a group.
pub struct Pattern {
    pub technique: Technique,
    pub cells: Vec<usize>,
    pub digits: Digits,
    pub effect: Effect,
}

pub type Search = fn(&Position, &Group) -> Option<Pattern>;

pub fn full_house(position: &Position, group: &Group) -> Option<Pattern> {
    let blanks = group.cells.iter().filter(|&&cell| !position.options(cell).is_empty());
    let single = (blanks.count() == 1).then(|| hidden_single(position, group))??;
    Some(Pattern { technique: Technique::FullHouse, ..single })
}

pub fn hidden_single_in_box(position: &Position, group: &Group) -> Option<Pattern> {
    group.is_box().then(|| hidden_single(position, group))?
}

pub fn hidden_single(position: &Position, group: &Group) -> Option<Pattern> {
    let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
    for options in group.cells.iter().map(|&cell| position.options(cell)) {
        (once, twice) = (once | options, twice | once & options);
    }
    let digit = (once - twice).iter().next().filter(|_| position.is_house(group))?;
    let effect = Effect::Place { cell: places(position, group, digit).next()?, digit };
    let (cells, digits) = (group.cells.clone(), Digits::only(digit));
    Some(Pattern { technique: Technique::HiddenSingle, cells, digits, effect })
}

pub fn naked_single(position: &Position, group: &Group) -> Option<Pattern> {
    let single = |&cell: &usize| Some((cell, position.options(cell).single()?));
    let (cell, digit) = group.cells.iter().find_map(single)?;
    let (digits, effect) = (Digits::only(digit), Effect::Place { cell, digit });
    Some(Pattern { technique: Technique::NakedSingle, cells: vec![cell], digits, effect })
}

/// A digit cannot stand where it would see all its places in a house.
pub fn locked_candidates(position: &Position, group: &Group) -> Option<Pattern> {
    let technique = if group.is_box() { Technique::Pointing } else { Technique::Claiming };
    let digits = Digits::all(position.size()).iter().filter(|_| position.is_house(group));
    digits.into_iter().find_map(|digit| {
        let cells: Vec<_> = places(position, group, digit).collect();
        cells.first()?;
        let digits = Digits::only(digit);
        let effect = eliminate(position, position.seen_by_all(&cells), digits)?;
        Some(Pattern { technique, cells, digits, effect })
    })
}

/// `COUNT` cells of a group have only as many digits, which the rest of the group then lacks.
pub fn naked_subset<const COUNT: usize>(position: &Position, group: &Group) -> Option<Pattern> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][COUNT - 2];
    let options: Vec<_> = group.cells.iter().map(|&cell| position.options(cell).0).collect();
    find_subset(&options, COUNT, (0, 0), &mut |places, digits| {
        let (cells, digits) = (cells_at(group, places), Digits(digits));
        let effect = eliminate(position, cells_at(group, !places).into_iter(), digits)?;
        Some(Pattern { technique, cells, digits, effect })
    })
}

/// `COUNT` digits have only as many cells of a house, which then hold no other.
pub fn hidden_subset<const COUNT: usize>(position: &Position, group: &Group) -> Option<Pattern> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][COUNT - 2];
    let all = Digits::all(position.size());
    let places_of = |digit| {
        let holds = group.cells.iter().map(|&cell| position.options(cell).contains(digit));
        holds.enumerate().map(|(place, holds)| u32::from(holds) << place).sum()
    };
    let places: Vec<_> = all.iter().filter(|_| position.is_house(group)).map(places_of).collect();
    find_subset(&places, COUNT, (0, 0), &mut |digits, places| {
        let (cells, digits) = (cells_at(group, places), Digits(digits));
        let effect = eliminate(position, cells.iter().copied(), all - digits)?;
        Some(Pattern { technique, cells, digits, effect })
    })
}

/// Offers `accept` each choice of `count` sets that have only `count` members in all: a bit for
/// each chosen set, and their union.
fn find_subset(
    sets: &[u32],
    count: usize,
    (chosen, union): (u32, u32),
    accept: &mut dyn FnMut(u32, u32) -> Option<Pattern>,
) -> Option<Pattern> {
    if chosen.count_ones() as usize == count {
        return accept(chosen, union);
    }
    let first = (u32::BITS - chosen.leading_zeros()) as usize;
    let fits =
        |&next: &usize| sets[next] != 0 && (union | sets[next]).count_ones() as usize <= count;
    let mut fitting = (first..sets.len()).filter(fits);
    fitting
        .find_map(|next| find_subset(sets, count, (chosen | 1 << next, union | sets[next]), accept))
}

fn places(position: &Position, group: &Group, digit: u8) -> impl Iterator<Item = usize> {
    group.cells.iter().copied().filter(move |&cell| position.options(cell).contains(digit))
}

fn cells_at(group: &Group, places: u32) -> Vec<usize> {
    let cells = group.cells.iter().enumerate().filter(|(place, _)| places >> place & 1 == 1);
    cells.map(|(_, &cell)| cell).collect()
}

/// Nothing, if none of the cells has any of the digits.
fn eliminate(
    position: &Position,
    cells: impl Iterator<Item = usize>,
    digits: Digits,
) -> Option<Effect> {
    Effect::eliminate(cells.map(|cell| (cell, position.options(cell) & digits)))
}

impl Effect {
    pub fn eliminate(removals: impl Iterator<Item = (usize, Digits)>) -> Option<Self> {
        let mut removals: Vec<_> = removals.filter(|(_, digits)| !digits.is_empty()).collect();
        removals.sort_unstable_by_key(|&(cell, _)| cell);
        (!removals.is_empty()).then_some(Self::Eliminate(removals))
    }
}
