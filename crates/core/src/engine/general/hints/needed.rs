//! Cuts a line of reasoning down to the steps that its last one rests on.

use super::deduction::{Basis, Deduction, Effect, Removals};
use super::position::Position;
use super::reasoner::Reasoner;
use crate::engine::general::solver::Stop;
use crate::model::{Digits, Technique};

pub struct Needed {
    /// Each removes only the candidates that a later one needs gone.
    pub steps: Vec<Deduction>,
    /// For each cell, the digits whose absence at the start they rest on.
    pub grounds: Vec<Digits>,
}

/// The last step of `path`, the steps that removed a candidate which it rests on, and so on
/// backwards. A step from a fact rests on all the marks of its cells. With `is_thorough`, it is
/// tried without each earlier step, which takes longer and leaves fewer.
pub fn needed(
    path: Vec<Deduction>,
    start: &Position,
    is_thorough: bool,
    reasoner: &mut Reasoner,
) -> Result<Needed, Stop> {
    let (mut position, all) = (start.clone(), start.all_digits());
    let mut losses: Vec<Removals> = Vec::new();
    for step in &path {
        position.apply(&step.effect);
        losses.push(position.losses.clone());
    }
    let (sight, mut marks) = (position.sight, position.marks);
    let (mut steps, mut wanted) = (Vec::new(), vec![Digits::NONE; marks.len()]);
    for mut step in path.into_iter().rev() {
        let lost = losses.pop().unwrap_or_default();
        lost.iter().for_each(|&(cell, digits)| marks[cell] = marks[cell] | digits);
        if !steps.is_empty() {
            let of_use = lost.iter().map(|&(cell, digits)| (cell, digits & wanted[cell]));
            let Some(of_use) = Effect::eliminate(of_use) else { continue };
            if let Effect::Place { cell, digit } = step.effect {
                wanted[cell] = Digits::NONE;
                let peers = sight.seen_by_all(&[cell]);
                peers.for_each(|peer| wanted[peer] = wanted[peer] - Digits::only(digit));
            } else {
                step.effect = of_use;
            }
        }
        let mut loose = marks.clone();
        let is_last_of_sum =
            matches!(step.technique, Technique::RestOfSum | Technique::LeftoverCell);
        if let (true, Basis::Fact(fact)) = (is_thorough && !is_last_of_sum, &step.basis) {
            loosen(&mut loose, &step, *fact, &losses, &wanted, reasoner)?;
        }
        let mut want = |cells: &[usize], digits: Digits| {
            cells.iter().for_each(|&cell| wanted[cell] = wanted[cell] | (digits - loose[cell]));
        };
        match &step.basis {
            Basis::Solution => {}
            Basis::Cells | Basis::Group(_) => want(&step.cells, all),
            Basis::House(house) => want(&sight.groups[*house].cells, step.digits),
            Basis::Houses { houses, .. } => {
                houses.iter().for_each(|&house| want(&sight.groups[house].cells, step.digits));
            }
            // The digits of the other cells say all.
            Basis::Fact(_) if is_last_of_sum => {
                let is_other = |cell: &&usize| !matches!(step.effect, Effect::Place { cell: own, .. } if own == **cell);
                step.cells.iter().filter(is_other).for_each(|&cell| want(&[cell], all));
            }
            Basis::Fact(fact) => {
                want(&reasoner.facts.all[*fact].cells, all);
                want(&step.cells, all);
            }
            Basis::Confinement { house, .. } => {
                want(&sight.groups[*house].cells, step.digits);
                want(&step.cells, all);
            }
            Basis::Supposition { grounds, .. } => {
                grounds.iter().enumerate().for_each(|(cell, &digits)| want(&[cell], digits));
            }
        }
        steps.push(step);
    }
    steps.reverse();
    Ok(Needed { steps, grounds: wanted })
}

/// Gives back to `marks` what each `earlier` step took, if `step` still follows from its fact.
/// What is `wanted` gone anyway stays gone.
fn loosen(
    marks: &mut [Digits],
    step: &Deduction,
    fact: usize,
    earlier: &[Removals],
    wanted: &[Digits],
    reasoner: &mut Reasoner,
) -> Result<(), Stop> {
    let cells: Vec<_> = reasoner.facts.all[fact].targets().collect();
    for lost in earlier.iter().rev() {
        let spare = lost.iter().filter(|it| cells.contains(&it.0));
        let spare = spare.map(|&(cell, digits)| (cell, digits - wanted[cell]));
        let Some(Effect::Eliminate(spare)) = Effect::eliminate(spare) else { continue };
        spare.iter().for_each(|&(cell, digits)| marks[cell] = marks[cell] | digits);
        let follows = follows(step, fact, marks, reasoner);
        if follows != Ok(true) {
            spare.iter().for_each(|&(cell, digits)| marks[cell] = marks[cell] - digits);
        }
        match follows {
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            Err(Stop::OutOfWork) => break,
            Ok(_) => {}
        }
    }
    Ok(())
}

fn follows(
    step: &Deduction,
    fact: usize,
    marks: &[Digits],
    reasoner: &mut Reasoner,
) -> Result<bool, Stop> {
    if matches!(step.technique, Technique::ForcedDigit | Technique::LockedDigit) {
        let mut needs = step.digits.iter().map(|it| reasoner.needs(fact, it, &step.cells, marks));
        return needs.find(|needs| *needs != Ok(true)).unwrap_or(Ok(true));
    }
    let holds = reasoner.narrow(fact, Digits::NONE, marks)?;
    let is_gone = |&(cell, digits): &(usize, Digits)| (reasoner.narrowed[cell] & digits).is_empty();
    Ok(match &step.effect {
        Effect::Eliminate(removals) => holds && removals.iter().all(is_gone),
        Effect::Contradiction => !holds,
        Effect::Place { .. } => false,
    })
}
