//! What one rule strikes out by itself, for hints.

use std::sync::Arc;

use super::lower::Demands;
use super::meter::{Meter, Stop};
use super::model::{Model, peers_of};
use super::peers::Peers;
use super::propagate::Propagator;
use crate::general::{Digits, Rulebook};
use crate::pace::Unhurried;

/// Compiles each rule on its own, when it is first asked for.
pub struct RuleNarrower<'a> {
    rulebook: &'a Rulebook,
    peers: Arc<Peers>,
    models: Vec<Option<Model>>,
    propagator: Propagator,
}

impl<'a> RuleNarrower<'a> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        let shape = rulebook.shape();
        let indexes = |group: crate::general::Group| {
            group.cells.iter().map(|&cell| shape.index(cell) as u16).collect()
        };
        let groups = rulebook.groups().into_iter().map(indexes).collect();
        let peers =
            unmetered(|meter| peers_of(&Demands { groups, ..Demands::default() }, shape, meter));
        let models = rulebook.rules().iter().map(|_| None).collect();
        Self { rulebook, peers: Arc::new(peers), models, propagator: Propagator::new() }
    }

    /// Strikes from `marks` the digits that the rule at `index` shows to be impossible, knowing
    /// only which of its cells must differ. False, with the marks untouched, if it cannot hold.
    ///
    /// It does not pause, so the caller should between rules.
    pub fn narrow(&mut self, index: usize, marks: &mut [Digits]) -> bool {
        let (rulebook, propagator) = (self.rulebook, &mut self.propagator);
        let model = self.models[index].get_or_insert_with(|| {
            let mut demands = Demands::default();
            demands.add_rule(&rulebook.rules()[index], rulebook);
            unmetered(|meter| {
                Model::of_demands(demands, rulebook.shape(), self.peers.clone(), meter)
            })
        });
        propagator.start(model, marks.iter().map(|digits| digits.0));
        let holds = unmetered(|meter| propagator.run(model, meter)).is_none();
        if holds {
            for (cell, digits) in (0..).zip(marks) {
                *digits = Digits(propagator.marks.get(cell));
            }
        }
        holds
    }
}

fn unmetered<T>(work: impl FnOnce(&mut Meter) -> Result<T, Stop>) -> T {
    work(&mut Meter::new(u64::MAX, 0, &Unhurried)).expect("nothing limits or cancels it")
}
