//! A quick test that spares the one-digit techniques most of their work.
//!
//! A layout gives a digit one place in each row, column and box that still needs it. If every
//! place is part of some layout, then no reasoning about that digit alone can rule one out.

use crate::classic::explain::sets::{BOXES, CellSet, box_of, cells_of, peers};

pub fn has_dead_place(places: CellSet) -> bool {
    let boxes = BOXES.filter(|&unit| (places & cells_of(unit)).any());
    let needy = boxes.fold(CellSet::NONE, |needy, unit| needy | cells_of(unit));
    let mut untried = places;
    while untried.any() {
        match layout_with(untried.first(), places, needy, untried) {
            Some(layout) => untried = untried - layout,
            None => return true,
        }
    }
    false
}

/// Puts the digit in `cell`, then in each other box of `needy`, in an `untried` place if it can.
fn layout_with(cell: usize, places: CellSet, needy: CellSet, untried: CellSet) -> Option<CellSet> {
    let (places, needy) = (places - peers(cell), needy - box_of(cell));
    if needy.is_empty() {
        return Some(CellSet::of(cell));
    }
    let choices = places & box_of(needy.first());
    let first_of =
        |cells: CellSet| cells.iter().find_map(|next| layout_with(next, places, needy, untried));
    let rest = first_of(choices & untried).or_else(|| first_of(choices - untried))?;
    Some(rest | CellSet::of(cell))
}
