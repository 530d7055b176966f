//! The searches from the easiest up, and where each still has to look.

use std::ops::Range;

use super::deduction::{Basis, Deduction, Effect, Found};
use super::facts::Facts;
use super::groups::{
    full_house, hidden_single, hidden_single_in_box, hidden_subset, locked_candidates,
    naked_single, naked_subset,
};
use super::patterns::{fish, turbot_fish, wing};
use super::position::Position;
use super::reasoner::Reasoner;
use super::sight::Group;
use crate::engine::general::solver::{Meter, Stop};
use crate::model::{Digits, Level, Technique};

type FactSearch = fn(&mut Reasoner, usize, &Position) -> Found;

/// A search, by what it looks at.
enum Search {
    /// With its ticks for each cell of the group.
    Groups(fn(&Position, &Group) -> Option<Deduction>, usize),
    Rules(FactSearch),
    Totals(FactSearch),
    Digits(fn(&Position, u8, &mut Meter) -> Found),
    Board(fn(&mut Reasoner, &Position) -> Found),
}

/// Who makes use of a search. Each also uses the searches of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum User {
    /// A ladder that has run out of work.
    Exhausted,
    PlainSupposition,
    DeepSupposition,
    Ladder,
}

/// What a classic board has too is at the level that it has there.
#[rustfmt::skip]
const RUNGS: &[(Level, User, Search)] = {
    use {Level::*, Search::*, User::*};
    &[
        (Easy, Ladder, Groups(full_house, 2)),
        (Easy, Ladder, Groups(hidden_single_in_box, 2)),
        (Easy, Ladder, Rules(|it, fact, at| it.short_sum::<1>(fact, at))),
        (Easy, Ladder, Rules(|it, fact, at| it.single_in_cage(fact, at))),
        (Easy, Ladder, Totals(|it, fact, at| it.short_total::<1>(fact, at))),
        (Easy, Ladder, Rules(|it, fact, at| it.plainly_ruled_out(fact, at))),
        (Easy, Ladder, Rules(|it, fact, at| it.digit_of_only_set(fact, at))),
        (Medium, Exhausted, Groups(hidden_single, 3)),
        (Medium, Exhausted, Groups(naked_single, 1)),
        (Medium, Ladder, Totals(|it, fact, at| it.short_sum::<1>(fact, at))),
        (Medium, PlainSupposition, Rules(|it, fact, at| it.ruled_out(fact, at))),
        (Medium, DeepSupposition, Rules(|it, fact, at| it.needed_digit(fact, at))),
        (Medium, Ladder, Totals(|it, fact, at| it.short_total::<2>(fact, at))),
        (Hard, DeepSupposition, Groups(locked_candidates, 60)),
        (Hard, DeepSupposition, Groups(naked_subset::<2>, 12)),
        (Hard, DeepSupposition, Groups(hidden_subset::<2>, 20)),
        (Hard, Ladder, Totals(|it, fact, at| it.short_sum::<3>(fact, at))),
        (Hard, Ladder, Board(|it, at| it.confined_digit(at))),
        (Hard, DeepSupposition, Groups(naked_subset::<3>, 30)),
        (Hard, DeepSupposition, Groups(hidden_subset::<3>, 40)),
        (Hard, DeepSupposition, Totals(|it, fact, at| it.ruled_out(fact, at))),
        (Hard, Ladder, Totals(|it, fact, at| it.needed_digit(fact, at))),
        (Hard, Ladder, Digits(fish::<2>)),
        (Hard, Ladder, Digits(fish::<3>)),
        (Hard, Ladder, Digits(turbot_fish)),
        (Hard, Ladder, Board(|it, at| wing::<2>(at, &mut it.meter))),
        (Hard, Ladder, Board(|it, at| wing::<3>(at, &mut it.meter))),
        (Diabolical, Ladder, Groups(naked_subset::<4>, 100)),
        (Diabolical, Ladder, Groups(hidden_subset::<4>, 100)),
        (Diabolical, Ladder, Digits(fish::<4>)),
    ]
};

/// A bit for each rung.
type Rungs = u32;
const _: () = assert!(RUNGS.len() <= Rungs::BITS as usize);

/// A position, and what has changed in it since each search last found nothing. Marks only ever
/// go, so a search need not look at anything again until one of its marks has.
#[derive(Clone)]
pub struct Progress {
    pub position: Position,
    /// The rungs that have yet to look at the board, at each digit, each group and each fact.
    unseen: Vec<Rungs>,
    /// A cell that has lost its last mark.
    emptied: Option<usize>,
}

impl Progress {
    pub fn new(position: Position) -> Self {
        Self { position, unseen: Vec::new(), emptied: None }
    }

    /// Where the groups start in `unseen`, and where the facts do.
    fn starts(&self) -> (usize, usize) {
        let sight = &self.position.sight;
        (1 + sight.size, 1 + sight.size + sight.groups.len())
    }

    /// Must follow any addition to the facts.
    pub fn take_note_of(&mut self, facts: &Facts) {
        self.unseen.resize(self.starts().1 + facts.all.len(), Rungs::MAX);
    }

    pub fn apply(&mut self, effect: &Effect, reasoner: &mut Reasoner) -> Result<(), Stop> {
        let (groups, facts) = self.starts();
        let Self { position, unseen, emptied } = self;
        position.apply(effect);
        let (mut digits, mut ticks) = (Digits::NONE, 150);
        for &(cell, lost) in &position.losses {
            let (groups_at, facts_at) = (&position.sight.groups_at[cell], &reasoner.facts.at[cell]);
            groups_at.iter().for_each(|group| unseen[groups + group] = Rungs::MAX);
            facts_at.iter().for_each(|fact| unseen[facts + fact] = Rungs::MAX);
            *emptied = emptied.or(position.marks[cell].is_empty().then_some(cell));
            (digits, ticks) = (digits | lost, ticks + 10 + groups_at.len() + facts_at.len());
        }
        digits.iter().chain([0]).for_each(|digit| unseen[usize::from(digit)] = Rungs::MAX);
        reasoner.meter.spend(ticks)
    }

    /// The easiest deduction that `user` makes at `level`, or at any.
    pub fn search(&mut self, level: Option<Level>, user: User, reasoner: &mut Reasoner) -> Found {
        if let Some(cell) = self.emptied {
            let (technique, basis, digits) = (Technique::NakedSingle, Basis::Cells, Digits::NONE);
            let (cells, effect) = (vec![cell], Effect::Contradiction);
            return Ok(Some(Deduction { technique, basis, cells, digits, effect }));
        }
        let (groups, facts) = self.starts();
        let totals = facts + reasoner.facts.of_rules;
        let Self { position, unseen, .. } = self;
        for (rung, (own_level, first_user, search)) in RUNGS.iter().enumerate() {
            if *first_user > user || level.is_some_and(|level| level != *own_level) {
                continue;
            }
            let mut subjects: Range<usize> = match search {
                Search::Board(_) => 0..1,
                Search::Digits(_) => 1..groups,
                Search::Groups(..) => groups..facts,
                Search::Rules(_) => facts..totals,
                Search::Totals(_) => totals..unseen.len(),
            };
            reasoner.meter.spend(10 + subjects.len())?;
            while let Some(ahead) =
                unseen[subjects.clone()].iter().position(|it| it >> rung & 1 == 1)
            {
                let subject = subjects.start + ahead;
                subjects.start = subject + 1;
                let found = match search {
                    Search::Board(search) => search(reasoner, position)?,
                    Search::Digits(search) => search(position, subject as u8, &mut reasoner.meter)?,
                    Search::Groups(search, ticks) => {
                        let group = &position.sight.groups[subject - groups];
                        reasoner.meter.spend(10 + ticks * group.cells.len())?;
                        search(position, group)
                    }
                    Search::Rules(search) | Search::Totals(search) => {
                        reasoner.meter.spend(20)?;
                        search(reasoner, subject - facts, position)?
                    }
                };
                if found.is_some() {
                    return Ok(found);
                }
                unseen[subject] &= !(1 << rung);
            }
        }
        Ok(None)
    }
}
