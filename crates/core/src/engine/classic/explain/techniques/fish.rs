//! X-wing, swordfish and jellyfish: some rows that confine a digit to as many columns, or the
//! other way round.

use super::unions::find_union;
use crate::engine::classic::explain::deduction::{Deduction, Effect};
use crate::engine::classic::explain::position::{Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Reason};
use crate::engine::classic::explain::sets::{COLUMNS, CellSet, DigitSet, ROWS};
use crate::model::Technique;

pub fn fish<const SIZE: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::XWing, 32), (Technique::Swordfish, 38), (Technique::Jellyfish, 52)][SIZE - 2];
    let (rows, columns) = ((ROWS.start, "rows"), (COLUMNS.start, "columns"));
    position.digits_with_dead_places(since).find_map(|digit| {
        [(rows, columns), (columns, rows)].into_iter().find_map(|(base, cover)| {
            let spots: [DigitSet; 9] =
                std::array::from_fn(|line| position.spots(base.0 + line)[digit]);
            // With fewer lines, the remaining ones form a smaller fish that says the same.
            if spots.iter().filter(|spots| spots.any()).count() < 2 * SIZE {
                return None;
            }
            let places_in = |first: usize, lines: DigitSet| {
                lines
                    .iter()
                    .fold(CellSet::NONE, |all, line| all | position.places_in(first + line, digit))
            };
            find_union(&spots, SIZE, SIZE, |bases, covers| {
                let cells = places_in(base.0, bases);
                let effect = Effect::eliminate_digit(digit, places_in(cover.0, covers) - cells)?;
                Some(Deduction::new(technique, rating, cells, effect, move || {
                    let grounds =
                        bases.iter().map(|line| Grounds::places(base.0 + line, digit)).collect();
                    let numbers =
                        |lines: DigitSet| lines.iter().map(|line| line + 1).collect::<DigitSet>();
                    let (bases, covers) = (numbers(bases), numbers(covers));
                    let (base, cover) = (base.1, cover.1);
                    let words = format!(
                        "In {base} {bases}, the digit {digit} can only go in {cover} {covers}, so \
                         those {cover} get their {digit} from those {base}."
                    );
                    Reason::new(grounds, words)
                }))
            })
        })
    })
}
