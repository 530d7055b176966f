//! Looks for cages that need no clue, and make a killer of the level that is asked for.
//!
//! Where the steps of that level get stuck, two cages are redrawn to say more. If the steps of an
//! easier level are enough, two are redrawn to say less. A change that is no help is undone.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cages::Cages;
use super::{Maker, Solver};
use crate::model::{Digits, Level, Rulebook, Status};
use crate::pace::Cancelled;

/// The sizes that cages grow to, mostly small, as in printed killers.
pub const USUAL_SIZES: &[usize] = &[2, 2, 2, 3, 3, 3, 4, 5];
const SMALL_SIZES: &[usize] = &[2, 2, 2, 2, 3, 3, 4];
const LARGE_SIZES: &[usize] = &[3, 3, 4, 4, 5, 5];

/// Changes to try for each cell before the grid is given up.
const CHANGES_PER_CELL: usize = 3;

/// Drawings of which the one that says the most, or the least, is tried.
const DRAWINGS: usize = 6;

/// Work after which cages are too hard to tell whether they have one solution: some milliseconds.
const WORK_PER_PROOF: u64 = 600;

enum Trial {
    Solved(Level),
    /// The cells that are in doubt, and how many marks they have.
    Stuck(Vec<usize>, usize),
}

impl Maker<'_> {
    pub(super) fn killer(&mut self, grid: &[u8]) -> Result<Option<(Rulebook, Level)>, Cancelled> {
        let (order, wanted) = (self.order, self.order.wishes.level);
        let (shape, symmetry) = (order.rulebook.shape(), order.wishes.symmetry);
        let sizes = if wanted == Some(Level::Easy) { SMALL_SIZES } else { USUAL_SIZES };
        let changes = CHANGES_PER_CELL * grid.len();
        let (most_singles, ways) = (shape.size() / 3, Ways::new(shape.size()));
        let drawings =
            (0..DRAWINGS).map(|_| Cages::new(shape, grid, symmetry, sizes, &mut self.random));
        let mut cages = drawings.min_by_key(Cages::singles).expect("there are drawings");
        if cages.singles() > most_singles {
            return Ok(None);
        }
        let mut trial = self.trial(&cages)?;
        for change in 0..changes {
            let (cell, sizes, drawings) = match &trial {
                &Trial::Solved(level) if wanted.is_none_or(|wanted| wanted == level) => {
                    return Ok(Some((cages.rulebook(), level)));
                }
                Trial::Solved(_) => {
                    (self.random.random_range(0..grid.len()), LARGE_SIZES, DRAWINGS / 2)
                }
                Trial::Stuck(cells, _) => {
                    (*cells.choose(&mut self.random).unwrap_or(&0), sizes, DRAWINGS)
                }
            };
            // Cages of one cell are allowed only as the changes run out.
            let singles = cages.singles().max((most_singles + 1) * change / changes);
            let cells = [cell, cages.neighbour_of(cell, &mut self.random)];
            let drawings = (0..drawings).map(|_| cages.redrawn(&cells, sizes, &mut self.random));
            let drawings =
                drawings.filter(|it| it.singles() <= singles && it.sums().ne(cages.sums()));
            let redrawn = match trial {
                Trial::Solved(_) => drawings.max_by_key(|it| ways.to_fill(it)),
                Trial::Stuck(..) => drawings.min_by_key(|it| ways.to_fill(it)),
            };
            let Some(redrawn) = redrawn else { continue };
            let next = self.trial(&redrawn)?;
            let is_no_worse = match (&trial, &next) {
                (Trial::Solved(before), Trial::Solved(after)) => after >= before,
                (Trial::Stuck(_, before), Trial::Stuck(_, after)) => after <= before,
                (_, after) => matches!(after, Trial::Solved(_)),
            };
            if is_no_worse {
                (cages, trial) = (redrawn, next);
            }
            if self.is_out_of_work() {
                break;
            }
        }
        Ok(None)
    }

    fn trial(&mut self, cages: &Cages) -> Result<Trial, Cancelled> {
        let rulebook = Arc::new(cages.rulebook());
        let blank = vec![0; rulebook.shape().cell_count()];
        // Suppositions are too dear to spend on cages with several solutions. Such trials all count
        // as equally bad, so that any change is kept.
        if self.order.ceiling() == Level::Diabolical {
            let mut solver = Solver::new(rulebook.clone(), WORK_PER_PROOF);
            let status = solver.solve(&blank, None, self.pace)?;
            self.work += solver.work_done();
            if status != Status::Unique {
                let solutions: Vec<_> = solver.solutions().collect();
                let differs =
                    |&cell: &usize| !matches!(solutions[..], [a, b] if a[cell] == b[cell]);
                return Ok(Trial::Stuck((0..blank.len()).filter(differs).collect(), usize::MAX));
            }
        }
        let reach = self.reach(&rulebook, &blank)?;
        let open = (0..blank.len()).filter(|&cell| reach.marks[cell].len() > 1);
        let marks = reach.marks.iter().map(|marks| marks.len()).sum();
        Ok(reach.level.map_or_else(|| Trial::Stuck(open.collect(), marks), Trial::Solved))
    }
}

/// By a cage's number of cells and its total, the number of ways to fill it.
struct Ways(Vec<Vec<u32>>);

impl Ways {
    fn new(size: usize) -> Self {
        let mut ways = vec![vec![0; size * size]; size + 1];
        for set in (0..=Digits::all(size).0).map(Digits) {
            let orders: u32 = (1..=set.len() as u32).product();
            ways[set.len()][set.iter().map(usize::from).sum::<usize>()] += orders;
        }
        Self(ways)
    }

    /// About four times the logarithm of the ways to fill all the cages: the fewer, the more they
    /// say. It is in whole numbers, so that a seed gives the same puzzle on every machine.
    fn to_fill(&self, cages: &Cages) -> u32 {
        cages.sums().map(|(cells, total)| u64::from(self.0[cells][total]).pow(4).ilog2()).sum()
    }
}
