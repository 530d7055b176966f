//! A rule that reads a line cell by cell.
//!
//! A pass forwards finds the states that the marks can reach, and a pass backwards keeps the
//! digits on the ways that end well.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::patterns::State;
use super::room;
use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::meter::{Meter, Stop};
use crate::engine::general::solver::positions::{Index, Positions};
use crate::model::{Pattern, bits};

/// One automaton for each pattern, built when it is first needed. One can take megabytes, and
/// serves all of a puzzle's lines.
pub struct Automata {
    size: usize,
    by_pattern: BTreeMap<Pattern, (Uses, Option<Arc<Automaton>>)>,
}

/// What the lines of one pattern ask of its automaton.
#[derive(Default)]
struct Uses {
    values: BTreeSet<u32>,
    longest: usize,
}

impl Automata {
    pub fn for_lines(lines: &[(Pattern, u32, Vec<Index>)], size: usize) -> Self {
        let mut by_pattern = BTreeMap::<_, (Uses, _)>::new();
        for (pattern, value, cells) in lines {
            let (uses, _) = by_pattern.entry(*pattern).or_default();
            uses.values.insert(*value);
            uses.longest = uses.longest.max(cells.len());
        }
        Self { size, by_pattern }
    }

    /// The automaton for one of those lines, and the state that the line starts in.
    pub fn get(
        &mut self,
        pattern: Pattern,
        value: u32,
        meter: &mut Meter,
    ) -> Result<(&Arc<Automaton>, u32), Stop> {
        let (uses, built) = self.by_pattern.get_mut(&pattern).expect("it was among the lines");
        let automaton = match built {
            Some(automaton) => automaton,
            none => none.insert(Arc::new(Automaton::new(pattern, uses, self.size, meter)?)),
        };
        Ok((automaton, uses.values.range(..value).count() as u32))
    }
}

/// The states of one pattern, for all the lines that follow it. The first are the starts.
pub struct Automaton {
    size: usize,
    longest: usize,
    /// By state and digit.
    next: Vec<u32>,
    /// By state and by the cells left after this one: the digits after which a good end is in
    /// reach.
    useful: Vec<u32>,
}

impl Automaton {
    /// The first states are the starts for the `values`, in order.
    fn new(
        pattern: Pattern,
        &Uses { ref values, longest }: &Uses,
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
        let mut useful = vec![0; states.len() * longest];
        let mut ends_well: Vec<bool> = states.iter().map(|&it| pattern.accepts(it)).collect();
        for left in 0..longest {
            for (next, useful) in next.chunks(size).zip(useful.chunks_mut(longest)) {
                meter.spend(size)?;
                let is_useful = |digit: usize| ends_well.get(next[digit] as usize) == Some(&true);
                useful[left] = (0..size).fold(0, |mask, d| mask | u32::from(is_useful(d)) << d);
            }
            ends_well = useful.chunks(longest).map(|useful| useful[left] != 0).collect();
        }
        Ok(Self { size, longest, next, useful })
    }

    /// Lays out the ways from `start` to a good end through cells with the scratch's masks.
    fn unroll(&self, start: u32, scratch: &mut Scratch) {
        let Scratch { masks, ways, states, nodes } = scratch;
        nodes.resize(nodes.len().max(self.next.len() / self.size), 0);
        ways.ends.clear();
        ways.edges.clear();
        states.clear();
        states.push(start);
        let mut first = 0;
        for (&mask, left) in masks.iter().zip((0..masks.len()).rev()) {
            let end = states.len();
            for from in first..end {
                let before = states[from] as usize;
                for digit in bits(mask & self.useful[before * self.longest + left]) {
                    // All good ends are one node.
                    let state = if left == 0 { 0 } else { self.next[before * self.size + digit] };
                    let node = &mut nodes[state as usize];
                    if (*node as usize) < end || states.get(*node as usize) != Some(&state) {
                        *node = states.len() as u32;
                        states.push(state);
                    }
                    let (from, to) = (from as u32, *node);
                    match ways.edges.last_mut() {
                        Some(last) if (last.from, last.to) == (from, to) => {
                            last.digits |= 1 << digit
                        }
                        _ => ways.edges.push(Edge { from, to, digits: 1 << digit }),
                    }
                }
            }
            ways.ends.push(ways.edges.len());
            first = end;
        }
        // The last node is the good end, which is a node of its own even if nothing leads there.
        ways.node_count = first + 1;
    }
}

/// A node is a state at one place along the line. Node 0 is the start.
#[derive(Default)]
struct Ways {
    edges: Vec<Edge>,
    /// Where each cell's edges end.
    ends: Vec<usize>,
    node_count: usize,
}

struct Edge {
    from: u32,
    to: u32,
    digits: u32,
}

#[derive(Default)]
pub struct Scratch {
    masks: Vec<u32>,
    ways: Ways,
    /// Each node's state, and each state's latest node.
    states: Vec<u32>,
    nodes: Vec<u32>,
}

impl Scratch {
    /// Out of line, since growing a vector inside the sweep takes registers from every primitive.
    #[cold]
    #[inline(never)]
    fn masks(&mut self, count: usize) -> &mut [u32] {
        self.masks.resize(count, 0);
        &mut self.masks
    }
}

pub struct Line {
    pub cells: Vec<Index>,
    /// The house that it runs along, and the digits whose places there matter most.
    pub key_digits: Option<(usize, u32)>,
    automaton: Arc<Automaton>,
    start: u32,
    /// All the ways, if they are few enough to keep. If not, those that the marks allow are laid
    /// out each time.
    ways: Option<Arc<Ways>>,
}

impl Line {
    /// A 9×9 line has fewer.
    const MAX_KEPT_EDGES: usize = 10_000;

    /// Lines that start in the same state, and have the same length.
    pub fn alike(
        automaton: &Arc<Automaton>,
        start: u32,
        lines: Vec<Vec<Index>>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Stop> {
        let mut scratch = Scratch { masks: vec![u32::MAX; lines[0].len()], ..Scratch::default() };
        automaton.unroll(start, &mut scratch);
        meter.spend(200 + 8 * scratch.ways.edges.len())?;
        let ways =
            (scratch.ways.edges.len() <= Self::MAX_KEPT_EDGES).then(|| Arc::new(scratch.ways));
        let line = move |cells| Self {
            cells,
            key_digits: None,
            automaton: automaton.clone(),
            start,
            ways: ways.clone(),
        };
        Ok(lines.into_iter().map(line).collect())
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(
        &self,
        positions: &mut Positions<V>,
        scratch: &mut super::Scratch<V>,
    ) -> (V, usize) {
        let (ways, ticks_per_edge) = match &self.ways {
            Some(ways) => (&**ways, 2),
            None => {
                for (mask, &cell) in
                    scratch.line.masks(self.cells.len()).iter_mut().zip(&self.cells)
                {
                    let digits = positions.get(cell) & !positions.dead;
                    *mask = (0..V::COUNT).fold(0, |union, lane| union | digits.get(lane));
                }
                self.automaton.unroll(self.start, &mut scratch.line);
                (&scratch.line.ways, 10)
            }
        };
        // For each node: the lanes that reach it, and those that go on from it to the good end.
        let nodes = room(&mut scratch.vectors, ways.node_count);
        nodes.fill([V::zero(); 2]);
        nodes[0][0] = !V::zero();
        let mut first = 0;
        for (&cell, &end) in self.cells.iter().zip(&ways.ends) {
            let digits = positions.get(cell);
            for edge in &ways.edges[first..end] {
                let passes =
                    nodes[edge.from as usize][0] & !(digits & V::splat(edge.digits)).is_zero();
                nodes[edge.to as usize][0] = nodes[edge.to as usize][0] | passes;
            }
            first = end;
        }
        let [reached, ends_well] = &mut nodes[ways.node_count - 1];
        *ends_well = *reached;
        let broken = !*reached;
        for (at, &cell) in self.cells.iter().enumerate().rev() {
            let (digits, mut kept) = (positions.get(cell), V::zero());
            let first = if at == 0 { 0 } else { ways.ends[at - 1] };
            for edge in &ways.edges[first..ways.ends[at]] {
                let onward = digits & V::splat(edge.digits) & nodes[edge.to as usize][1];
                let [reached, ends_well] = &mut nodes[edge.from as usize];
                kept = kept | onward & *reached;
                *ends_well = *ends_well | !onward.is_zero();
            }
            positions.set(cell, kept);
        }
        (broken, 5 * self.cells.len() + ways.node_count + ticks_per_edge * ways.edges.len())
    }
}
