//! A digit with one place left in a unit, or a cell with one digit left.

use crate::engine::classic::explain::deduction::{Deduction, Effect};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Reason};
use crate::engine::classic::explain::sets::{BOXES, CellSet, LINES, cell_at, cells_of};
use crate::engine::classic::explain::words;
use crate::model::{Cell, Technique, Tenths};

pub fn full_house(position: &Position, _: Moment) -> Option<Deduction> {
    let unit = BOXES.chain(LINES).find(|&unit| position.blanks(unit) == 1)?;
    let found @ Candidate { cell, digit } = lone_candidate(position, unit);
    Some(Deduction::new(
        Technique::FullHouse,
        10,
        cells_of(unit),
        Effect::Place(found),
        move || {
            let (cell, unit) = (words::cell(cell), words::unit(unit));
            let words =
                format!("The last blank in {unit} is {cell}, and the missing digit is {digit}.");
            Reason::new(Grounds::default(), words)
        },
    ))
}

pub fn hidden_in_box(position: &Position, _: Moment) -> Option<Deduction> {
    hidden(position, BOXES, 12)
}

pub fn hidden_in_line(position: &Position, _: Moment) -> Option<Deduction> {
    hidden(position, LINES, 15)
}

fn hidden(
    position: &Position,
    mut units: impl Iterator<Item = usize>,
    rating: Tenths,
) -> Option<Deduction> {
    let unit = units.find(|&unit| position.lone(unit).any())?;
    let found = lone_candidate(position, unit);
    let reason = move || {
        Reason::new(Grounds::places(unit, found.digit), format!("In {}.", only_place(unit, found)))
    };
    Some(Deduction::new(
        Technique::HiddenSingle,
        rating,
        cells_of(unit),
        Effect::Place(found),
        reason,
    ))
}

fn lone_candidate(position: &Position, unit: usize) -> Candidate {
    let digit = position.lone(unit).first();
    Candidate { cell: cell_at(unit, position.spots(unit)[digit].first()), digit }
}

/// "row 4, 7 can only go in column 2".
pub fn only_place(unit: usize, Candidate { cell, digit }: Candidate) -> String {
    let at = Cell::at(cell);
    let place = match unit / 9 {
        0 => format!("column {}", at.col),
        1 => format!("row {}", at.row),
        _ => at.to_string(),
    };
    format!("{}, {digit} can only go in {place}", words::unit(unit))
}

pub fn naked(position: &Position, _: Moment) -> Option<Deduction> {
    let cell = position.cells_with::<1>().iter().next()?;
    let digit = position.options(cell).first();
    let effect = Effect::Place(Candidate { cell, digit });
    Some(Deduction::new(Technique::NakedSingle, 23, CellSet::of(cell), effect, move || {
        let words = format!("Every digit but {digit} is ruled out in {}.", Cell::at(cell));
        Reason::new(Grounds::cells(CellSet::of(cell)), words)
    }))
}
