//! Supposes a digit, and follows the easier steps from there to a contradiction.

use super::deduction::{Basis, Deduction, Effect, Found};
use super::needed::{Needed, needed};
use super::reasoner::Reasoner;
use super::rungs::{Progress, User};
use crate::engine::general::solver::Stop;
use crate::model::{Digits, Technique};

/// Which searches a supposition uses, and how many steps it is followed for.
type Depth = (User, usize);

/// Every candidate is tried at one depth before any is at the next.
const DEPTHS: [Depth; 4] = [
    (User::PlainSupposition, 12),
    (User::DeepSupposition, 12),
    (User::DeepSupposition, 48),
    (User::DeepSupposition, usize::MAX),
];

/// Contradictions after which a look at the candidates ends.
const ENOUGH: usize = 12;

/// The supposition itself, one consequence and the contradiction. None is told more briefly.
const SHORT_ENOUGH: usize = 3;

/// The candidates that the last look refuted and that were not told, shortest last. Trying them
/// again is much quicker than another look.
#[derive(Default)]
pub struct Suppositions(Vec<(usize, u8, Depth)>);

/// Where a supposition leads.
enum End {
    Contradiction(Vec<Deduction>),
    /// Nothing more follows, so nothing comes of supposing any digit that it placed.
    Standstill(Vec<Deduction>),
    Unknown,
}

impl Suppositions {
    /// The shortest that is found before the meter reaches `deadline`.
    pub fn shortest(&mut self, from: &Progress, deadline: u64, reasoner: &mut Reasoner) -> Found {
        let position = &from.position;
        while let Some((cell, digit, depth)) = self.0.pop() {
            if position.options(cell).contains(digit)
                && let End::Contradiction(moves) = follow(from, cell, digit, depth, reasoner)?
            {
                return told(cell, digit, moves, from, reasoner);
            }
        }
        let mut cells: Vec<_> = position.blanks().collect();
        cells.sort_by_key(|&cell| position.options(cell).len());
        let mut harmless = vec![Digits::NONE; position.marks.len()];
        for (at, depth) in DEPTHS.into_iter().enumerate() {
            if at > 0 && DEPTHS[at - 1].0 != depth.0 {
                harmless.fill(Digits::NONE);
            }
            let mut refuted = Vec::new();
            let candidates = cells
                .iter()
                .flat_map(|&cell| position.options(cell).iter().map(move |it| (cell, it)));
            for (cell, digit) in candidates {
                if refuted.len() == ENOUGH || reasoner.meter.spent() >= deadline {
                    break;
                }
                if harmless[cell].contains(digit) {
                    continue;
                }
                match follow(from, cell, digit, depth, reasoner)? {
                    End::Contradiction(moves) => {
                        let moves = needed(moves, position, false, reasoner)?.steps;
                        let is_short = moves.len() <= SHORT_ENOUGH;
                        refuted.push((cell, digit, moves));
                        if is_short {
                            break;
                        }
                    }
                    End::Standstill(moves) => {
                        for step in moves {
                            if let Effect::Place { cell, digit } = step.effect {
                                harmless[cell] = harmless[cell] | Digits::only(digit);
                            }
                        }
                    }
                    End::Unknown => {}
                }
            }
            refuted.sort_by_key(|(_, _, moves)| moves.len());
            let mut refuted = refuted.into_iter();
            if let Some((cell, digit, moves)) = refuted.next() {
                let near = refuted.filter(|other| other.2.len() <= 2 * moves.len());
                self.0.extend(near.rev().map(|(cell, digit, _)| (cell, digit, depth)));
                return told(cell, digit, moves, from, reasoner);
            }
        }
        Ok(None)
    }
}

/// The first move is the supposition itself.
fn follow(
    from: &Progress,
    cell: usize,
    digit: u8,
    (user, most): Depth,
    reasoner: &mut Reasoner,
) -> Result<End, Stop> {
    reasoner.meter.spend(200 + 2 * from.position.marks.len())?;
    let (mut progress, mut moves) = (from.clone(), Vec::new());
    let mut next = Some(Deduction {
        technique: Technique::Supposition,
        basis: Basis::Cells,
        cells: Vec::new(),
        digits: Digits::NONE,
        effect: Effect::Place { cell, digit },
    });
    while let Some(step) = next {
        progress.apply(&step.effect, reasoner)?;
        let is_over = matches!(step.effect, Effect::Contradiction);
        moves.push(step);
        if is_over {
            return Ok(End::Contradiction(moves));
        }
        if moves.len() > most {
            return Ok(End::Unknown);
        }
        next = progress.search(None, user, reasoner)?;
    }
    Ok(End::Standstill(moves))
}

fn told(
    cell: usize,
    digit: u8,
    moves: Vec<Deduction>,
    from: &Progress,
    reasoner: &mut Reasoner,
) -> Found {
    let Needed { steps: moves, grounds } = needed(moves, &from.position, true, reasoner)?;
    let (basis, digits) = (Basis::Supposition { moves, grounds }, Digits::only(digit));
    let (technique, effect) = (Technique::Supposition, Effect::Eliminate(vec![(cell, digits)]));
    Ok(Some(Deduction { technique, basis, cells: vec![cell], digits, effect }))
}
