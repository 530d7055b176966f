//! Tries the techniques from the easiest up.

use super::deduction::{Deduction, Effect, easiest};
use super::position::{Candidate, Moment, Position};
use super::reason::{Grounds, Reason};
use super::sets::CellSet;
use super::shortcut::{Outline, Singles};
use super::techniques::{
    chains, contradiction, fish, forcing, intersections, singles, subsets, uniqueness, wings,
    x_chains,
};
use super::words;
use crate::model::{Board, Technique, Tenths};
use crate::pace::{Cancelled, Pace};

/// Finds its easiest deduction. It found none at the given moment, and may count on the easier
/// searches having found none now.
type Search = fn(&Position, Moment) -> Option<Deduction>;

/// Each search, after the lowest rating that it can give.
const RUNGS: &[(Tenths, Search)] = &[
    (10, singles::full_house),
    (12, singles::hidden_in_box),
    (15, singles::hidden_in_line),
    (17, intersections::direct_pointing),
    (20, subsets::direct_hidden::<2>),
    (23, singles::naked),
    (25, subsets::direct_hidden::<3>),
    (26, intersections::pointing),
    (28, intersections::claiming),
    (30, subsets::naked::<2>),
    (32, fish::fish::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, fish::fish::<3>),
    (40, subsets::hidden::<3>),
    (40, x_chains::chain::<2>),
    (42, wings::xy_wing),
    (44, wings::xyz_wing),
    (45, uniqueness::unique_loop),
    (50, subsets::naked::<4>),
    (52, fish::fish::<4>),
    (54, subsets::hidden::<4>),
    (54, x_chains::chain::<3>),
    (55, wings::large_wing::<3>),
    (56, uniqueness::grave),
    (62, wings::large_wing::<4>),
    (65, chains::xy_cycle),
    (70, chains::chain),
    (76, contradiction::nishio),
    (82, forcing::forcing_chains),
    (87, contradiction::dynamic_chain),
];

/// Searches from this rating up take long enough to pause before.
const SLOW: Tenths = 70;

/// Where the scale starts to nest techniques inside chains, which is beyond ours.
const TRIAL_AND_ERROR: Tenths = 93;

pub struct Ladder<'a> {
    position: Position,
    /// No technique reads it: only trial and error, and the shortcut for singles.
    solution: &'a Board,
    /// When each search last found nothing.
    failed: [Moment; RUNGS.len()],
}

impl<'a> Ladder<'a> {
    pub fn new(puzzle: &Board, solution: &'a Board) -> Self {
        Self::starting_at(Position::new(puzzle), solution)
    }

    pub fn starting_at(position: Position, solution: &'a Board) -> Self {
        Self { position, solution, failed: [0; RUNGS.len()] }
    }

    pub fn is_solved(&self) -> bool {
        self.position.open().is_empty()
    }

    /// The digits so far.
    pub fn board(&self) -> Board {
        self.position.open().blanked_in(self.solution)
    }

    /// Makes the easiest deduction. There is none if the board is solved, or if all are rated
    /// over `ceiling`.
    pub fn climb(
        &mut self,
        ceiling: Tenths,
        pace: &dyn Pace,
    ) -> Result<Option<Deduction>, Cancelled> {
        if self.is_solved() {
            return Ok(None);
        }
        let mut best: Option<Deduction> = None;
        for (&(floor, search), failed) in RUNGS.iter().zip(&mut self.failed) {
            if floor > ceiling || best.as_ref().is_some_and(|best| best.rating <= floor) {
                break;
            }
            if floor >= SLOW {
                pace.pause()?;
            }
            match search(&self.position, *failed) {
                Some(found) => best = easiest(best.into_iter().chain([found])),
                None => *failed = self.position.now(),
            }
        }
        let best = best.or_else(|| self.trial_and_error()).filter(|best| best.rating <= ceiling);
        best.iter().for_each(|best| best.apply(&mut self.position));
        Ok(best)
    }

    /// Places the hidden singles, which the next steps would, and says whether singles finish the
    /// board. It tries none that is rated over `ceiling`.
    pub fn is_finished_by_singles(&mut self, ceiling: Tenths) -> bool {
        if ceiling < Singles::Hidden.rating()
            || (0..27).all(|unit| self.position.lone(unit).is_empty())
        {
            return false;
        }
        let mut outline = Outline::of(&self.position, self.solution);
        if outline.fill(Singles::Hidden) {
            return true;
        }
        let placed = self.position.open() - outline.open();
        if ceiling >= Singles::Naked.rating() && outline.fill(Singles::Naked) {
            return true;
        }
        for cell in placed.iter() {
            self.position.place(Candidate { cell, digit: self.solution.digits()[cell].into() });
        }
        false
    }

    fn trial_and_error(&self) -> Option<Deduction> {
        let cell =
            self.position.open().iter().min_by_key(|&cell| self.position.options(cell).len())?;

        let digit = usize::from(self.solution.digits()[cell]);
        let effect = Effect::Place(Candidate { cell, digit });
        let reason = move || {
            let words = format!(
                "The known techniques lead to no digit, so this is trial and error: in {}, only \
                 {digit} leads to a solution.",
                words::cell(cell),
            );
            Reason::new(Grounds::default(), words)
        };
        Some(Deduction::new(
            Technique::TrialAndError,
            TRIAL_AND_ERROR,
            CellSet::of(cell),
            effect,
            reason,
        ))
    }
}
