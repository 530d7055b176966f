//! Pairs, triples and quads: as many digits as cells, within one unit.

use super::singles::only_place;
use super::unions::find_union;
use crate::engine::classic::explain::deduction::{Deduction, Effect};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet, cell_at, cells_of};
use crate::engine::classic::explain::words;
use crate::model::Technique;

/// A subset leaves its complement as one of the other kind, so with fewer than `least` blanks an
/// easier subset says the same.
fn roomy_units(position: &Position, since: Moment, least: usize) -> impl Iterator<Item = usize> {
    position.units_changed(since).filter(move |&unit| position.blanks(unit) >= least)
}

pub fn naked<const SIZE: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::NakedPair, 30), (Technique::NakedTriple, 36), (Technique::NakedQuad, 50)]
            [SIZE - 2];
    roomy_units(position, since, 2 * SIZE).find_map(|unit| {
        find_union(&position.options_in(unit), SIZE, SIZE, |places, digits| {
            digits.iter().find(|&digit| !position.spots(unit)[digit].within(places))?;
            let cells = CellSet::at(unit, places);
            let effect = Effect::eliminate(position.among(cells_of(unit) - cells, digits))?;
            Some(Deduction::new(technique, rating, cells, effect, move || {
                let unit = words::unit(unit);
                Reason::new(
                    Grounds::of(cells, DigitSet::DIGITS - digits),
                    format!(
                        "In {unit}, {cells} can only hold {digits}, which uses those digits up."
                    ),
                )
            }))
        })
    })
}

pub fn hidden<const SIZE: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::HiddenPair, 34), (Technique::HiddenTriple, 40), (Technique::HiddenQuad, 54)]
            [SIZE - 2];
    roomy_units(position, since, 2 * SIZE + 1).find_map(|unit| {
        find_union(position.spots(unit), SIZE, SIZE, |digits, places| {
            let cells = CellSet::at(unit, places);
            let effect = Effect::eliminate(position.among(cells, DigitSet::DIGITS - digits))?;
            let reason = move || {
                Reason::new(
                    Grounds::of(cells_of(unit) - cells, digits),
                    describe_hidden(unit, digits, cells),
                )
            };
            Some(Deduction::new(technique, rating, cells, effect, reason))
        })
    })
}

/// A hidden subset that leaves a hidden single in its own unit.
pub fn direct_hidden<const SIZE: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::DirectHiddenPair, 20), (Technique::DirectHiddenTriple, 25)][SIZE - 2];
    roomy_units(position, since, SIZE + 1).find_map(|unit| {
        let spots = position.spots(unit);
        find_union(spots, SIZE, SIZE, |digits, places| {
            let digit = (1..=9).find(|&digit| (spots[digit] - places).is_single())?;
            let found = Candidate { cell: cell_at(unit, (spots[digit] - places).first()), digit };
            let cells = CellSet::at(unit, places);
            Some(Deduction::new(technique, rating, cells, Effect::Place(found), move || {
                let subset = describe_hidden(unit, digits, cells);
                let grounds = Grounds::of(cells_of(unit) - cells, digits | DigitSet::of(digit));
                Reason::new(grounds, format!("{subset} Then in {}.", only_place(unit, found)))
            }))
        })
    })
}

fn describe_hidden(unit: usize, digits: DigitSet, cells: CellSet) -> String {
    let unit = words::unit(unit);
    format!("In {unit}, the digits {digits} can only go in {cells}, which fills those cells.")
}
