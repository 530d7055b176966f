//! Forcing chains: every choice in a cell, or for a digit in a unit, rules out the same candidate.

use super::chains::{Chain, cells_in, describe, grounds_of, inferences};
use super::implications::{ANY, Implications, USUAL, is_usual};
use crate::engine::classic::explain::deduction::{Deduction, Effect, length_bonus};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Inference, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet};
use crate::engine::classic::explain::words;
use crate::model::Technique;

/// A cell or a unit, as the candidates of which one must be true.
#[derive(Clone, Copy)]
struct Choice {
    unit: Option<usize>,
    cells: CellSet,
    digits: DigitSet,
}

fn choices(position: &Position) -> impl Iterator<Item = Choice> {
    let in_cells = (position.open() - position.cells_with::<2>()).iter();
    let in_cells = in_cells.map(|cell| Choice {
        unit: None,
        cells: CellSet::of(cell),
        digits: DigitSet::DIGITS,
    });
    in_cells.chain((0..27).flat_map(move |unit| {
        (1..=9).filter(move |&digit| position.spots(unit)[digit].len() > 2).map(move |digit| {
            Choice {
                unit: Some(unit),
                cells: position.places_in(unit, digit),
                digits: DigitSet::of(digit),
            }
        })
    }))
}

pub fn forcing_chains(position: &Position, _: Moment) -> Option<Deduction> {
    if is_usual(position) { shortest::<USUAL>(position) } else { shortest::<ANY>(position) }
}

fn shortest<const WORDS: usize>(position: &Position) -> Option<Deduction> {
    let mut graph = Implications::<WORDS>::new(position);
    while graph.deepen() {}
    let mut best = None;
    let mut nodes = Vec::new();
    for choice in choices(position) {
        nodes.clear();
        position.among(choice.cells, choice.digits).for_each(|start| nodes.push(graph.node(start)));
        let common = nodes.iter().map(|&node| graph.ruled_out(node)).reduce(|a, b| a.and(&b))?;
        for victim in common.iter() {
            let length: usize =
                nodes.iter().map(|&node| 2 * graph.distance(node, victim) + 2).sum();
            // Among equals, prefer what leaves a cell or a unit with one choice.
            let rank = (length_bonus(length), !graph.is_linked(victim), length);
            if best.is_none_or(|(best, _, _)| rank < best) {
                best = Some((rank, choice, victim));
            }
        }
    }
    let ((bonus, ..), choice, victim) = best?;
    let branches: Vec<(Candidate, Chain)> = position
        .among(choice.cells, choice.digits)
        .map(|start| (start, graph.spell_out(&graph.path(graph.node(start), victim))))
        .collect();
    let cells = branches.iter().fold(choice.cells, |cells, (_, chain)| cells | cells_in(chain));
    let victim = graph.candidates[victim];
    let chosen = choice
        .unit
        .map_or(Grounds::cells(choice.cells), |unit| Grounds::places(unit, choice.digits.first()));
    let grounds = chosen | branches.iter().map(|(_, chain)| grounds_of(position, chain)).collect();
    let technique = if choice.unit.is_some() {
        Technique::UnitForcingChains
    } else {
        Technique::CellForcingChains
    };
    Some(Deduction::new(technique, 80 + bonus, cells, Effect::Eliminate(vec![victim]), move || {
        let mut text = match choice.unit {
            Some(unit) => format!("Try each place for {} in {}.", choice.digits, words::unit(unit)),
            None => format!("Try each candidate of {}.", choice.cells),
        };
        let mut all_links = Vec::new();
        for (start, chain) in branches {
            let links = if chain.is_empty() { String::new() } else { describe(&chain) + "; then " };
            let ruled_out = words::cell(victim.cell);
            text += &format!(" With {start}, {links}{ruled_out} is not {}.", victim.digit);
            all_links.extend(chain.first().map(|first| Inference::weak([start], [first[0]])));
            all_links.extend(inferences(&chain));
            all_links.push(Inference::weak([chain.last().map_or(start, |last| last[1])], [victim]));
        }
        Reason::new(grounds, text).with_chain(all_links)
    }))
}
