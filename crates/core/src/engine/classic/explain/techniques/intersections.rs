//! Pointing and claiming: a digit that one unit confines to its overlap with another.

use std::ops::Range;

use super::singles::only_place;
use crate::engine::classic::explain::deduction::{Deduction, Effect};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Reason};
use crate::engine::classic::explain::sets::{BOXES, CellSet, DigitSet, LINES, cells_of, units_of};
use crate::engine::classic::explain::words;
use crate::model::{Technique, Tenths};

#[derive(Clone, Copy)]
struct Overlap {
    digit: usize,
    /// The unit in which the digit can only go in `cells`.
    base: usize,
    /// The other unit that holds `cells`.
    cover: usize,
    cells: CellSet,
    /// The digit's other places in `cover`.
    excluded: CellSet,
}

impl Overlap {
    fn reason(self) -> Reason {
        let (base, cover) = (words::unit(self.base), words::unit(self.cover));
        let digit = self.digit;
        Reason::new(
            Grounds::places(self.base, digit),
            format!(
                "In {base}, {digit} can only go in {cover}, so it goes nowhere else in {cover}."
            ),
        )
    }

    fn eliminate(self, technique: Technique, rating: Tenths) -> Option<Deduction> {
        let effect = Effect::eliminate_digit(self.digit, self.excluded)?;
        Some(Deduction::new(technique, rating, self.cells, effect, move || self.reason()))
    }

    /// The hidden single that this leaves in another box, which a player can see without pencil
    /// marks.
    fn place(self, position: &Position) -> Option<Deduction> {
        self.excluded.iter().find_map(|cell| {
            let [.., unit] = units_of(cell);
            let left = position.places_in(unit, self.digit) - self.excluded;
            left.is_single().then(|| {
                let found = Candidate { cell: left.first(), digit: self.digit };
                let reason = move || {
                    let Reason { words, grounds, .. } = self.reason();
                    let rest = Grounds::of(
                        cells_of(unit) - cells_of(self.cover),
                        DigitSet::of(self.digit),
                    );
                    Reason::new(
                        grounds | rest,
                        format!("{words} Then in {}.", only_place(unit, found)),
                    )
                };
                Deduction::new(
                    Technique::DirectPointing,
                    17,
                    self.cells,
                    Effect::Place(found),
                    reason,
                )
            })
        })
    }
}

fn find(
    position: &Position,
    since: Moment,
    bases: Range<usize>,
    deduce: impl Fn(Overlap) -> Option<Deduction>,
) -> Option<Deduction> {
    position.digits_with_dead_places(since).find_map(|digit| {
        let narrow = |&base: &usize| matches!(position.spots(base)[digit].len(), 2 | 3);
        bases.clone().filter(narrow).find_map(|base| {
            let cells = position.places_in(base, digit);
            let cover = cells.common_units().find(|&unit| unit != base)?;
            let excluded = position.places_in(cover, digit) - cells_of(base);
            excluded.any().then(|| deduce(Overlap { digit, base, cover, cells, excluded }))?
        })
    })
}

/// The scale's direct claiming (1.9) needs no search. If a row confines a digit to one box, and that
/// leaves a second row one place, then the box that neither row can use points along the third
/// row, and leaves the same place.
pub fn direct_pointing(position: &Position, since: Moment) -> Option<Deduction> {
    find(position, since, BOXES, |overlap| overlap.place(position))
}

pub fn pointing(position: &Position, since: Moment) -> Option<Deduction> {
    find(position, since, BOXES, |overlap| overlap.eliminate(Technique::Pointing, 26))
}

pub fn claiming(position: &Position, since: Moment) -> Option<Deduction> {
    find(position, since, LINES, |overlap| overlap.eliminate(Technique::Claiming, 28))
}
