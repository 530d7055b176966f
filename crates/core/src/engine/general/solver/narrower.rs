//! What one rule strikes out by itself, for hints.

use super::lanes::{Lanes, Wide};
use super::lower::Demands;
use super::meter::{Meter, Stop, TICKS_PER_WORK_UNIT};
use super::model::Model;
use super::peers::Peers;
use super::positions::{Index, Positions};
use super::primitives::{Automata, Scratch};
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{Digits, Group, Rulebook};
use crate::pace::{Cancelled, Pace};

/// For all the rules of one puzzle, from its first step to its last. A 25×25 board with an x-sum at
/// each end of each line takes under half of it.
const WORK_LIMIT: u64 = 4 * DEFAULT_WORK_LIMIT;

/// Compiles each rule on its own, when it is first asked for. Past its work limit it strikes out
/// nothing more.
pub struct RuleNarrower<'a> {
    rulebook: &'a Rulebook,
    /// Set up with the first rule.
    shared: Option<(Peers, Automata)>,
    models: Vec<Option<Model>>,
    positions: Positions<Wide>,
    scratch: Scratch<Wide>,
    ticks_left: u64,
    unpaused: u64,
}

impl<'a> RuleNarrower<'a> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        Self {
            rulebook,
            shared: None,
            models: Vec::new(),
            positions: Positions::new(),
            scratch: Scratch::new(false),
            ticks_left: WORK_LIMIT * TICKS_PER_WORK_UNIT,
            unpaused: 0,
        }
    }

    /// Strikes from `marks` the digits that the rule at `index` shows to be impossible, knowing
    /// only which of its cells must differ. False, with the marks untouched, if it cannot hold.
    pub fn narrow(
        &mut self,
        index: usize,
        marks: &mut [Digits],
        pace: &dyn Pace,
    ) -> Result<bool, Cancelled> {
        let mut meter = Meter::new(self.ticks_left, self.unpaused, pace);
        let holds = self.narrow_within(index, marks, &mut meter);
        self.ticks_left = self.ticks_left.saturating_sub(meter.spent());
        self.unpaused = meter.unpaused();
        match holds {
            Ok(holds) => Ok(holds),
            Err(Stop::OutOfWork) => Ok(true),
            Err(Stop::Cancelled) => Err(Cancelled),
        }
    }

    fn narrow_within(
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
                let mut demands = Demands::default();
                demands.add_rule(&rulebook.rules()[index], rulebook);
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
    let lines = Demands::of_rules(rulebook, meter)?.lines;
    Ok((Peers::new(&groups, shape, meter)?, Automata::for_lines(&lines, shape.size())))
}
