//! Tries the techniques from the easiest up.

use super::Attempt;
use super::position::{Moment, Position};
use super::techniques::{
    Deduction, Effect, Pattern, Search, full_house, hidden_single, hidden_single_in_box,
    hidden_subset, locked_candidates, naked_single, naked_subset,
};
use crate::engine::general::RuleNarrower;
use crate::model::{Along, Digits, Level, Rule, Shape, Technique};
use crate::pace::{Cancelled, Pace};

/// A search of one large group takes some microseconds, and a puzzle may have hundreds.
const SEARCHES_BETWEEN_PAUSES: usize = 32;

enum Rung {
    Groups(Search),
    /// What one rule rules out, of those with at most so many blank cells.
    Rules(usize),
}

/// The levels are those that the same techniques have on a classic board.
const RUNGS: [(Level, Rung); 13] = [
    (Level::Easy, Rung::Groups(full_house)),
    (Level::Easy, Rung::Groups(hidden_single_in_box)),
    (Level::Easy, Rung::Rules(2)),
    (Level::Medium, Rung::Groups(hidden_single)),
    (Level::Medium, Rung::Groups(naked_single)),
    (Level::Medium, Rung::Rules(usize::MAX)),
    (Level::Hard, Rung::Groups(locked_candidates)),
    (Level::Hard, Rung::Groups(naked_subset::<2>)),
    (Level::Hard, Rung::Groups(hidden_subset::<2>)),
    (Level::Hard, Rung::Groups(naked_subset::<3>)),
    (Level::Hard, Rung::Groups(hidden_subset::<3>)),
    (Level::Diabolical, Rung::Groups(naked_subset::<4>)),
    (Level::Diabolical, Rung::Groups(hidden_subset::<4>)),
];

pub struct Ladder<'a> {
    pub position: Position<'a>,
    /// Read by [`Ladder::look_up`] alone.
    solution: &'a [u8],
    /// The rules that say more than which cells differ, each with the cells that it is about.
    rules: Vec<(usize, Vec<usize>)>,
    narrower: RuleNarrower<'a>,
    /// For each rung, when it last found nothing in each group or rule. Marks only ever go, so it
    /// need not look there again until one has.
    failed: [Vec<Moment>; RUNGS.len()],
}

impl<'a> Ladder<'a> {
    pub fn new(attempt: Attempt<'a>) -> Self {
        let Attempt { rulebook, digits, marks, solution } = attempt;
        let position = Position::new(rulebook, digits, marks);
        let with_cells = |(index, rule)| Some((index, cells_about(rule, rulebook.shape())?));
        let rules: Vec<_> = rulebook.rules_without_repeats().filter_map(with_cells).collect();
        let failed = std::array::from_fn(|_| vec![0; position.groups.len().max(rules.len())]);
        Self { position, solution, rules, narrower: RuleNarrower::new(rulebook), failed }
    }

    /// Makes the easiest deduction. There is none if the board is solved, or if all are above
    /// `ceiling`.
    pub fn climb(
        &mut self,
        ceiling: Level,
        pace: &dyn Pace,
    ) -> Result<Option<Deduction>, Cancelled> {
        let mut found = None;
        for (index, (level, rung)) in RUNGS.iter().enumerate() {
            if found.is_some() || *level > ceiling {
                break;
            }
            if index == 0 || *level >= Level::Hard {
                pace.pause()?;
            }
            let seen = match *rung {
                Rung::Groups(search) => self.in_groups(index, search, pace)?,
                Rung::Rules(most_blanks) => self.by_rule(index, most_blanks, pace)?,
            };
            found = seen.map(|(subject, Pattern { technique, cells, digits, effect })| Deduction {
                technique,
                level: *level,
                subject,
                cells,
                digits,
                effect,
            });
        }
        let found = found.or_else(|| self.look_up().filter(|it| it.level <= ceiling));
        found.iter().for_each(|found| self.position.apply(&found.effect));
        Ok(found)
    }

    fn in_groups(
        &mut self,
        rung: usize,
        search: Search,
        pace: &dyn Pace,
    ) -> Result<Option<(usize, Pattern)>, Cancelled> {
        let position = &self.position;
        let groups = position.groups.iter().zip(&mut self.failed[rung]).enumerate();
        let changed = groups.filter(|(_, (group, at))| position.has_changed(&group.cells, **at));
        for (searches, (index, (group, failed))) in (1_usize..).zip(changed) {
            if searches.is_multiple_of(SEARCHES_BETWEEN_PAUSES) {
                pace.pause()?;
            }
            match search(position, group) {
                Some(pattern) => return Ok(Some((index, pattern))),
                None => *failed = position.now,
            }
        }
        Ok(None)
    }

    fn by_rule(
        &mut self,
        rung: usize,
        most_blanks: usize,
        pace: &dyn Pace,
    ) -> Result<Option<(usize, Pattern)>, Cancelled> {
        let position = &self.position;
        for ((index, cells), failed) in self.rules.iter().zip(&mut self.failed[rung]) {
            let blanks = cells.iter().filter(|&&cell| !position.options(cell).is_empty());
            if !position.has_changed(cells, *failed) || !(1..=most_blanks).contains(&blanks.count())
            {
                continue;
            }
            *failed = position.now;
            let mut marks = position.marks.clone();
            self.narrower.narrow(*index, &mut marks, pace)?;
            let removals = cells.iter().map(|&cell| (cell, position.options(cell) - marks[cell]));
            if let Some(effect) = Effect::eliminate(removals) {
                let cells = if cells.len() == marks.len() { Vec::new() } else { cells.clone() };
                let (technique, digits) = (Technique::Rule, Digits::NONE);
                return Ok(Some((*index, Pattern { technique, cells, digits, effect })));
            }
        }
        Ok(None)
    }

    fn look_up(&self) -> Option<Deduction> {
        let cell = self.position.blanks().min_by_key(|&cell| self.position.options(cell).len())?;
        Some(Deduction {
            technique: Technique::TrialAndError,
            level: Level::Diabolical,
            subject: 0,
            cells: vec![cell],
            digits: self.position.options(cell),
            effect: Effect::Place { cell, digit: self.solution[cell] },
        })
    }
}

/// Nothing for a rule that only says which cells differ, since the position knows that.
fn cells_about(rule: &Rule, shape: &Shape) -> Option<Vec<usize>> {
    let cells: Vec<_> = match rule {
        Rule::NonConsecutive
        | Rule::NoDifferenceOf { .. }
        | Rule::NoRatio
        | Rule::NoRatioOf { .. }
        | Rule::NoXv => shape.cells().collect(),
        Rule::Distinct { .. } | Rule::Cage { value: None, .. } => return None,
        Rule::Indexer { cells, along } => {
            let line =
                |cell: &crate::model::Cell| if *along == Along::Row { cell.row } else { cell.col };
            let lines: Digits = cells.iter().map(line).collect();
            shape.cells().filter(|cell| lines.contains(line(cell))).collect()
        }
        _ => [rule.bulb(), rule.cells()].concat(),
    };
    let mut cells: Vec<_> = cells.into_iter().map(|cell| shape.index(cell)).collect();
    cells.sort_unstable();
    cells.dedup();
    (!cells.is_empty()).then_some(cells)
}
