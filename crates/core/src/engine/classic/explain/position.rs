//! A board with its pencil marks, kept in the three views that the techniques read.

use std::cell::Cell;
use std::fmt;

use super::sets::{CellSet, DigitSet, cell_at, cells_of, homes, peers, units_of};
use super::techniques::layouts::dead_places;
use super::words;
use crate::model::Board;

/// A digit that might go in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// "7 in r4c2".
impl fmt::Display for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} in {}", self.digit, words::cell(self.cell))
    }
}

/// A count of the changes made to a position. A search that found nothing need only look again
/// at what has changed since.
pub type Moment = u16;

/// All that a technique may know. It does not hold the solution, so no technique can peek.
#[derive(Clone)]
pub struct Position {
    open: CellSet,
    options: [DigitSet; 81],
    /// By digit; entry 0 is unused, here and below.
    places: [CellSet; 10],
    spots: [[DigitSet; 10]; 27],
    /// For each unit, the digits with one place left.
    lone: [DigitSet; 27],
    blanks: [u8; 27],
    now: Moment,
    digit_changed: [Moment; 10],
    unit_changed: [Moment; 27],
    cell_changed: [Moment; 81],
    /// The [`dead_places`] of each digit, unless the digit has changed since they were found.
    dead: [Cell<Option<CellSet>>; 10],
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let mut position = Self {
            open: CellSet::NONE,
            options: [DigitSet::NONE; 81],
            places: [CellSet::NONE; 10],
            spots: [[DigitSet::NONE; 10]; 27],
            lone: [DigitSet::NONE; 27],
            blanks: [0; 27],
            now: 1,
            digit_changed: [1; 10],
            unit_changed: [1; 27],
            cell_changed: [1; 81],
            dead: Default::default(),
        };
        let mut barred = [CellSet::NONE; 10];
        for (cell, &digit) in board.digits().iter().enumerate() {
            barred[usize::from(digit)] |= peers(cell);
            if digit == 0 {
                position.open |= CellSet::of(cell);
                units_of(cell).into_iter().for_each(|unit| position.blanks[unit] += 1);
            }
        }
        for digit in DigitSet::DIGITS.iter() {
            position.places[digit] = position.open - barred[digit];
            for cell in position.places[digit].iter() {
                position.options[cell] |= DigitSet::of(digit);
                for (unit, place) in homes(cell) {
                    position.spots[unit][digit] |= DigitSet::of(place);
                }
            }
        }
        for (lone, spots) in position.lone.iter_mut().zip(&position.spots) {
            *lone = DigitSet::DIGITS.iter().filter(|&digit| spots[digit].is_single()).collect();
        }
        position
    }

    /// The blank cells.
    pub fn open(&self) -> CellSet {
        self.open
    }

    pub fn blanks(&self, unit: usize) -> usize {
        self.blanks[unit].into()
    }

    /// The digits that can go in `cell`; none once it is filled.
    pub fn options(&self, cell: usize) -> DigitSet {
        self.options[cell]
    }

    /// The options of each of the unit's cells, by place.
    pub fn options_in(&self, unit: usize) -> [DigitSet; 9] {
        std::array::from_fn(|place| self.options[cell_at(unit, place)])
    }

    /// The blank cells where `digit` can go.
    pub fn places(&self, digit: usize) -> CellSet {
        self.places[digit]
    }

    pub fn places_in(&self, unit: usize, digit: usize) -> CellSet {
        self.places[digit] & cells_of(unit)
    }

    /// For each digit, the places in `unit` where it can go.
    pub fn spots(&self, unit: usize) -> &[DigitSet; 10] {
        &self.spots[unit]
    }

    /// The digits with one place left in `unit`.
    pub fn lone(&self, unit: usize) -> DigitSet {
        self.lone[unit]
    }

    /// The cells with exactly `COUNT` candidates.
    pub fn cells_with<const COUNT: usize>(&self) -> CellSet {
        let mut at_least = [CellSet::NONE; COUNT];
        let mut more = CellSet::NONE;
        for &places in &self.places[1..] {
            more |= at_least[COUNT - 1] & places;
            for count in (1..COUNT).rev() {
                at_least[count] |= at_least[count - 1] & places;
            }
            at_least[0] |= places;
        }
        at_least[COUNT - 1] - more
    }

    /// The candidates for any of `digits` in any of `cells`.
    pub fn among(&self, cells: CellSet, digits: DigitSet) -> impl Iterator<Item = Candidate> {
        cells.iter().flat_map(move |cell| {
            (self.options[cell] & digits).iter().map(move |digit| Candidate { cell, digit })
        })
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn has_changed(&self, cell: usize, since: Moment) -> bool {
        self.cell_changed[cell] > since
    }

    pub fn changed_among(&self, cells: CellSet, since: Moment) -> CellSet {
        let if_changed =
            |cell| if self.has_changed(cell, since) { CellSet::of(cell) } else { CellSet::NONE };
        cells.iter().fold(CellSet::NONE, |changed, cell| changed | if_changed(cell))
    }

    /// The places of `unit` whose cells are open and have changed.
    pub fn changed_in(&self, unit: usize, since: Moment) -> DigitSet {
        DigitSet::of_those(|place| {
            let cell = cell_at(unit, place);
            self.has_changed(cell, since) & self.options[cell].any()
        })
    }

    /// The only places of `digit` that a one-digit technique might rule out.
    pub fn dead_places(&self, digit: usize) -> CellSet {
        let dead = self.dead[digit].get().unwrap_or_else(|| dead_places(self.places[digit]));
        self.dead[digit].set(Some(dead));
        dead
    }

    /// The changed digits on which a one-digit technique might work.
    pub fn digits_with_dead_places(&self, since: Moment) -> impl Iterator<Item = usize> {
        (1..10).filter(move |&digit| {
            self.digit_changed[digit] > since
                && self.places[digit].any()
                && self.dead_places(digit).any()
        })
    }

    /// Boxes come first, as players look there first.
    pub fn units_changed(&self, since: Moment) -> impl Iterator<Item = usize> {
        (18..27).chain(0..18).filter(move |&unit| self.unit_changed[unit] > since)
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.open = self.open - CellSet::of(cell);
        units_of(cell).into_iter().for_each(|unit| self.blanks[unit] -= 1);
        for digit in self.options[cell].iter() {
            self.eliminate(Candidate { cell, digit });
        }
        for cell in (self.places[digit] & peers(cell)).iter() {
            self.eliminate(Candidate { cell, digit });
        }
    }

    pub fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        self.now += 1;
        self.options[cell] = self.options[cell] - DigitSet::of(digit);
        self.places[digit] = self.places[digit] - CellSet::of(cell);
        self.digit_changed[digit] = self.now;
        self.cell_changed[cell] = self.now;
        self.dead[digit].set(None);
        for (unit, place) in homes(cell) {
            let spots = self.spots[unit][digit] - DigitSet::of(place);
            self.spots[unit][digit] = spots;
            let lone = if spots.len() == 1 { DigitSet::of(digit) } else { DigitSet::NONE };
            self.lone[unit] = (self.lone[unit] - DigitSet::of(digit)) | lone;
            self.unit_changed[unit] = self.now;
        }
    }
}
