//! What one rule strikes out by itself, for hints.

use super::lanes::{Lanes, Wide};
use super::lower::Demands;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::peers::Peers;
use super::positions::{Index, Positions};
use super::primitives::Scratch;
use crate::general::{Digits, Group, Rulebook};
use crate::pace::Unhurried;

/// Compiles each rule on its own, when it is first asked for.
pub struct RuleNarrower<'a> {
    rulebook: &'a Rulebook,
    peers: Peers,
    models: Vec<Option<Model>>,
    positions: Positions<Wide>,
    scratch: Scratch<Wide>,
}

impl<'a> RuleNarrower<'a> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        let shape = rulebook.shape();
        let indexes =
            |group: Group| group.cells.iter().map(|&cell| shape.index(cell) as Index).collect();
        let groups: Vec<_> = rulebook.groups().into_iter().map(indexes).collect();
        Self {
            rulebook,
            peers: unmetered(|meter| Peers::new(&groups, shape, meter)),
            models: rulebook.rules().iter().map(|_| None).collect(),
            positions: Positions::new(),
            scratch: Scratch::new(false),
        }
    }

    /// Strikes from `marks` the digits that the rule at `index` shows to be impossible, knowing
    /// only which of its cells must differ. False, with the marks untouched, if it cannot hold.
    ///
    /// It does not pause, so the caller should between rules.
    pub fn narrow(&mut self, index: usize, marks: &mut [Digits]) -> bool {
        let Self { rulebook, peers, models, positions, scratch } = self;
        let model = models[index].get_or_insert_with(|| {
            let (shape, mut demands) = (rulebook.shape(), Demands::default());
            demands.add_rule(&rulebook.rules()[index], rulebook);
            unmetered(|meter| {
                let own = Peers::new(&demands.groups, shape, meter)?;
                Model::of_demands(demands, shape, peers, &own, meter)
            })
        });
        positions.start(model, marks.iter().map(|digits| digits.0));
        loop {
            let changes = unmetered(|meter| positions.sweep(model, scratch, meter, |_, _, _| {}));
            if positions.dead.get(0) != 0 {
                return false;
            }
            if changes.get(0) == 0 {
                marks.iter_mut().zip(positions.lane(0)).for_each(|(marks, mask)| marks.0 = mask);
                return true;
            }
        }
    }
}

fn unmetered<T>(work: impl FnOnce(&mut Meter) -> Result<T, Stop>) -> T {
    work(&mut Meter::new(u64::MAX, 0, &Unhurried)).expect("nothing limits or cancels it")
}
