//! What one rule strikes out by itself, for hints.

use super::lanes::{Lanes, Wide};
use super::lower::demands_of;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::peers::Peers;
use super::positions::{Index, Positions};
use super::primitives::{Automata, Scratch};
use crate::model::{Demands, Digits, Group, Rulebook};

/// Compiles each rule on its own, when it is first asked for.
pub struct RuleNarrower<'a> {
    rulebook: &'a Rulebook,
    /// Set up with the first rule.
    shared: Option<(Peers, Automata)>,
    models: Vec<Option<Model>>,
    positions: Positions<Wide>,
    scratch: Scratch<Wide>,
}

impl<'a> RuleNarrower<'a> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        Self {
            rulebook,
            shared: None,
            models: Vec::new(),
            positions: Positions::new(),
            scratch: Scratch::new(false),
        }
    }

    /// Strikes from `marks` the digits that the rule at `index` shows to be impossible, knowing
    /// only which of its cells must differ. False, with the marks untouched, if it cannot hold.
    pub fn narrow(
        &mut self,
        index: usize,
        marks: &mut [Digits],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Self { rulebook, shared, models, positions, scratch, .. } = self;
        let shape = rulebook.shape();
        meter.spend(4 * shape.cell_count())?;
        let (peers, automata) = match shared {
            Some(shared) => shared,
            none => none.insert(shared_by_all_rules(rulebook, meter)?),
        };
        models.resize_with(rulebook.rules().len(), || None);
        let model = match &mut models[index] {
            Some(model) => model,
            none => {
                let demands = Demands::of_rule(&rulebook.rules()[index], rulebook);
                let own = Peers::new(&demands.groups, shape, meter)?;
                none.insert(Model::of_demands(demands, shape, peers, &own, automata, meter)?)
            }
        };
        positions.start(model, marks.iter().map(|digits| digits.0));
        loop {
            let changes = positions.sweep(model, scratch, meter, |_, _, _| {})?;
            if positions.dead.get(0) != 0 {
                return Ok(false);
            }
            if changes.get(0) == 0 {
                marks.iter_mut().zip(positions.lane(0)).for_each(|(marks, mask)| marks.0 = mask);
                return Ok(true);
            }
        }
    }
}

fn shared_by_all_rules(rulebook: &Rulebook, meter: &mut Meter) -> Result<(Peers, Automata), Stop> {
    let shape = rulebook.shape();
    let indexes =
        |group: Group| group.cells.iter().map(|&cell| shape.index(cell) as Index).collect();
    let groups: Vec<_> = rulebook.groups().into_iter().map(indexes).collect();
    let lines = demands_of(rulebook, meter)?.lines;
    Ok((Peers::new(&groups, shape, meter)?, Automata::for_lines(&lines, shape.size())))
}
