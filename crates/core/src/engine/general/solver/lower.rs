//! Gathers what a whole rulebook demands.

use super::meter::{Meter, Stop};
use crate::model::{Demands, Rulebook};

/// Those of the rows, columns and regions, and then of every rule.
pub fn demands_of(rulebook: &Rulebook, meter: &mut Meter) -> Result<Demands, Stop> {
    let shape = rulebook.shape();
    let mut demands = Demands::of_units(shape);
    for (_, rule) in rulebook.rules_without_repeats() {
        meter.spend(shape.cell_count() + 50 * shape.size() * rule.extent(shape))?;
        demands.add_rule(rule, rulebook);
    }
    Ok(demands)
}
