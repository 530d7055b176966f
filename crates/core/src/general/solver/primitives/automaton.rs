//! A rule that reads a line cell by cell.
//!
//! A pass forwards finds the states that the marks can reach, and a pass backwards keeps the
//! digits on the ways that end well.

use std::collections::HashMap;
use std::sync::Arc;

use super::patterns::{Pattern, State};
use crate::general::digits::bits;
use crate::general::solver::marks::{Index, Marks};
use crate::general::solver::meter::{Meter, Stop};

/// The states of one pattern, for all the lines that follow it. The first are the starts.
pub struct Automaton {
    size: usize,
    /// By state and digit.
    next: Vec<u32>,
    /// By state and by the cells left after this one: the digits after which a good end is in
    /// reach.
    useful: Vec<u32>,
}

impl Automaton {
    /// State `n` is the start for `values[n]`. The values must all differ.
    pub fn new(
        pattern: Pattern,
        values: &[u32],
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        const NOWHERE: u32 = u32::MAX;
        let mut states: Vec<State> = values.iter().map(|&value| State::start(value)).collect();
        let mut numbers = HashMap::new();
        let mut next = Vec::new();
        while let Some(&state) = states.get(next.len() / size) {
            meter.spend(25 * size)?;
            next.extend((1..=size as u32).map(|digit| {
                pattern.step(state, digit, size as u32).map_or(NOWHERE, |state| {
                    *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    })
                })
            }));
        }
        let mut useful = vec![0; next.len()];
        let mut ends_well: Vec<bool> = states.iter().map(|&state| state == State::DONE).collect();
        for left in 0..size {
            for (next, useful) in next.chunks(size).zip(useful.chunks_mut(size)) {
                meter.spend(size)?;
                let is_useful = |digit: usize| ends_well.get(next[digit] as usize) == Some(&true);
                useful[left] = (0..size).fold(0, |mask, d| mask | u32::from(is_useful(d)) << d);
            }
            ends_well = useful.chunks(size).map(|useful| useful[left] != 0).collect();
        }
        Ok(Self { size, next, useful })
    }
}

pub struct Line {
    pub cells: Vec<Index>,
    pub automaton: Arc<Automaton>,
    pub start: u32,
}

#[derive(Default)]
pub struct Scratch {
    /// The states reached, cell after cell.
    reached: Vec<u32>,
    /// For each state, a bit for each cell before which it is reached, or leads to a good end.
    flags: Vec<u32>,
    ends_well: Vec<u32>,
}

impl Line {
    pub fn narrow(&self, marks: &mut Marks, scratch: &mut Scratch, ticks: &mut usize) -> bool {
        let Automaton { size, next, useful } = &*self.automaton;
        let Scratch { reached, flags, ends_well } = scratch;
        if flags.len() * size < next.len() {
            flags.resize(next.len() / size, 0);
            ends_well.resize(next.len() / size, 0);
        }
        let len = self.cells.len();
        let mut firsts = [0; crate::general::MAX_SIZE + 2];
        reached.clear();
        reached.push(self.start);
        for (at, &cell) in self.cells.iter().enumerate() {
            firsts[at + 1] = reached.len();
            for from in firsts[at]..firsts[at + 1] {
                let row = reached[from] as usize * size;
                for digit in bits(marks.get(cell) & useful[row + len - 1 - at]) {
                    *ticks += 5;
                    let to = next[row + digit];
                    if flags[to as usize] & 2 << at == 0 {
                        flags[to as usize] |= 2 << at;
                        reached.push(to);
                    }
                }
            }
        }
        let holds = reached.len() > firsts[len];
        if holds {
            reached[firsts[len]..].iter().for_each(|&state| ends_well[state as usize] = 1 << len);
            for (at, &cell) in self.cells.iter().enumerate().rev() {
                let mut kept = 0;
                for &from in &reached[firsts[at]..firsts[at + 1]] {
                    let row = from as usize * size;
                    let mut good = 0;
                    for digit in bits(marks.get(cell) & useful[row + len - 1 - at]) {
                        good |= (ends_well[next[row + digit] as usize] >> (at + 1) & 1) << digit;
                    }
                    ends_well[from as usize] |= u32::from(good != 0) << at;
                    kept |= good;
                }
                marks.keep(cell, kept);
            }
        }
        *ticks += 20 + 8 * reached.len();
        for &state in &*reached {
            (flags[state as usize], ends_well[state as usize]) = (0, 0);
        }
        holds
    }
}
