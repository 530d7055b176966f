//! No digit stands at the same place in two regions.

use super::*;

pub const DISJOINT_GROUPS: Definition = Definition {
    title: "Disjoint groups",
    required: &[],
    make: |_, _| Rule::DisjointGroups,
    needs: some_regions,
    groups: |_, shape| {
        let regions = shape.units().split_off(2 * shape.size());
        (0..shape.size()).map(|at| regions.iter().map(|(_, cells)| cells[at]).collect()).collect()
    },
    check: |_, check| {
        let shape = check.shape();
        let (mut counts, mut places) = ([0; MAX_SIZE], [0; MAX_SIZE * MAX_SIZE]);
        for (place, &region) in places.iter_mut().zip(shape.regions().unwrap_or_default()) {
            *place = counts[usize::from(region)];
            counts[usize::from(region)] += 1;
        }
        for wanted in 0..shape.size() as u8 {
            check.distinct(shape.cells().filter(|&cell| places[shape.index(cell)] == wanted));
        }
    },
    says: |_, _| "no digit repeats at the same place in two boxes".into(),
    ..USUAL
};
