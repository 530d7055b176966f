//! What can be seen within one group: singles, locked candidates and subsets.

use super::deduction::{Basis, Deduction, Effect};
use super::position::Position;
use super::sight::Group;
use crate::model::{Digits, MAX_SIZE, Technique};

pub fn full_house(position: &Position, group: &Group) -> Option<Deduction> {
    let is_nearly_full = position.blanks_among(&group.cells).count() == 1;
    let single = is_nearly_full.then(|| hidden_single(position, group))??;
    Some(Deduction { technique: Technique::FullHouse, ..single })
}

pub fn hidden_single_in_box(position: &Position, group: &Group) -> Option<Deduction> {
    group.is_box().then(|| hidden_single(position, group))?
}

/// A digit with one place in a house. One with none is a contradiction.
pub fn hidden_single(position: &Position, group: &Group) -> Option<Deduction> {
    if !group.is_house {
        return None;
    }
    let [mut anywhere, mut once, mut twice] = [Digits::NONE; 3];
    for &cell in &group.cells {
        let options = position.options(cell);
        anywhere = anywhere | position.marks[cell];
        (once, twice) = (once | options, twice | once & options);
    }
    let (digit, effect) = match (position.all_digits() - anywhere).iter().next() {
        Some(digit) => (digit, Effect::Contradiction),
        None => {
            let digit = (once - twice).iter().next()?;
            (digit, Effect::Place { cell: position.places(&group.cells, digit).next()?, digit })
        }
    };
    let (basis, cells) = (Basis::House(group.number), group.cells.clone());
    let (technique, digits) = (Technique::HiddenSingle, Digits::only(digit));
    Some(Deduction { technique, basis, cells, digits, effect })
}

pub fn naked_single(position: &Position, group: &Group) -> Option<Deduction> {
    let is_row = group.number < position.sight.size;
    is_row.then(|| naked_single_among(position, &group.cells))?
}

pub fn naked_single_among(position: &Position, cells: &[usize]) -> Option<Deduction> {
    let single = |&cell: &usize| Some((cell, position.options(cell).single()?));
    let (cell, digit) = cells.iter().find_map(single)?;
    let (digits, effect) = (Digits::only(digit), Effect::Place { cell, digit });
    let (technique, basis) = (Technique::NakedSingle, Basis::Cells);
    Some(Deduction { technique, basis, cells: vec![cell], digits, effect })
}

/// A digit cannot stand where it would see all its places in a house.
pub fn locked_candidates(position: &Position, group: &Group) -> Option<Deduction> {
    let technique = if group.is_box() { Technique::Pointing } else { Technique::Claiming };
    let mut cells = Vec::new();
    position.all_digits().iter().filter(|_| group.is_house).find_map(|digit| {
        cells.clear();
        cells.extend(position.places(&group.cells, digit));
        cells.first()?;
        let (basis, digits) = (Basis::House(group.number), Digits::only(digit));
        let effect = position.without(position.sight.seen_by_all(&cells), digits)?;
        Some(Deduction { technique, basis, cells: cells.clone(), digits, effect })
    })
}

/// `COUNT` cells of a group have only as many digits, which the rest of the group then lacks.
pub fn naked_subset<const COUNT: usize>(position: &Position, group: &Group) -> Option<Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][COUNT - 2];
    let mut options = [0; MAX_SIZE];
    options.iter_mut().zip(&group.cells).for_each(|(set, &cell)| *set = position.options(cell).0);
    find_subset(&options[..group.cells.len()], COUNT, (0, 0), &mut |places, digits| {
        let (basis, digits) = (Basis::Group(group.number), Digits(digits));
        let effect = position.without(cells_at(group, !places), digits)?;
        let cells = cells_at(group, places).collect();
        Some(Deduction { technique, basis, cells, digits, effect })
    })
}

/// `COUNT` digits have only as many cells of a house, which then hold no other.
pub fn hidden_subset<const COUNT: usize>(position: &Position, group: &Group) -> Option<Deduction> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][COUNT - 2];
    if !group.is_house {
        return None;
    }
    let mut places = [0; MAX_SIZE];
    for (place, &cell) in group.cells.iter().enumerate() {
        position
            .options(cell)
            .iter()
            .for_each(|digit| places[usize::from(digit) - 1] |= 1 << place);
    }
    find_subset(&places[..group.cells.len()], COUNT, (0, 0), &mut |digits, places| {
        let (basis, digits) = (Basis::House(group.number), Digits(digits));
        let effect = position.without(cells_at(group, places), position.all_digits() - digits)?;
        let cells = cells_at(group, places).collect();
        Some(Deduction { technique, basis, cells, digits, effect })
    })
}

/// Offers `accept` each choice of `count` sets that have just `count` members in all: a bit for
/// each chosen set, and their union.
fn find_subset(
    sets: &[u32],
    count: usize,
    (chosen, union): (u32, u32),
    accept: &mut dyn FnMut(u32, u32) -> Option<Deduction>,
) -> Option<Deduction> {
    if chosen.count_ones() as usize == count {
        return (union.count_ones() as usize == count).then(|| accept(chosen, union))?;
    }
    let first = (u32::BITS - chosen.leading_zeros()) as usize;
    let fits =
        |&next: &usize| sets[next] != 0 && (union | sets[next]).count_ones() as usize <= count;
    let mut fitting = (first..sets.len()).filter(fits);
    fitting
        .find_map(|next| find_subset(sets, count, (chosen | 1 << next, union | sets[next]), accept))
}

fn cells_at(group: &Group, places: u32) -> impl Iterator<Item = usize> {
    let cells = group.cells.iter().enumerate().filter(move |(place, _)| places >> place & 1 == 1);
    cells.map(|(_, &cell)| cell)
}
