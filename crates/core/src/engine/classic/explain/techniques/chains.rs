//! Chains and cycles of candidates that are false and true in turn.

use super::implications::{ANY, Implications, Link, USUAL, is_usual};
use crate::engine::classic::explain::deduction::{Deduction, Effect, easiest, length_bonus};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Inference, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet, peers};
use crate::engine::classic::explain::words;
use crate::model::Technique;

/// Links in order: if the first of a pair is false the second is true, and so the first of the
/// next pair is false.
pub type Chain = Vec<[Candidate; 2]>;

/// How many equally short chains to compare before taking the best of them.
const CHAINS_COMPARED: usize = 64;

pub fn cells_in(chain: &[[Candidate; 2]]) -> CellSet {
    chain.iter().flatten().map(|candidate| candidate.cell).collect()
}

/// The cells and units that have just the two candidates of a link.
pub fn grounds_of(position: &Position, chain: &[[Candidate; 2]]) -> Grounds {
    let grounds = chain.iter().map(|&[off, on]| {
        let cells = CellSet::from_iter([off.cell, on.cell]);
        let is_link = |&unit: &usize| position.places_in(unit, on.digit) == cells;
        match cells.common_units().find(is_link) {
            Some(unit) if off.cell != on.cell => Grounds::places(unit, on.digit),
            _ => Grounds::cells(cells),
        }
    });
    grounds.collect()
}

pub fn inferences(chain: &[[Candidate; 2]]) -> Vec<Inference> {
    Inference::alternating(chain.iter().map(|link| link.map(|end| [end])))
}

/// "r1c1 is not 5, so r1c1 is 7; then r1c4 is not 7, so r3c4 is 7".
pub fn describe(chain: &[[Candidate; 2]]) -> String {
    let links = chain.iter().map(|[off, on]| {
        let (from, to) = (words::cell(off.cell), words::cell(on.cell));
        let to = if from == to { "it" } else { &to };
        format!("{from} is not {}, so {to} is {}", off.digit, on.digit)
    });
    links.collect::<Vec<_>>().join("; then ")
}

/// The candidates that cannot be true beside either of two others.
fn common_rivals(position: &Position, one: Candidate, other: Candidate) -> Vec<Candidate> {
    if one.digit == other.digit {
        position.among(peers(one.cell) & peers(other.cell), DigitSet::of(one.digit)).collect()
    } else if one.cell == other.cell {
        let rest = DigitSet::DIGITS - DigitSet::from_iter([one.digit, other.digit]);
        position.among(CellSet::of(one.cell), rest).collect()
    } else {
        let crossed = [(one, other), (other, one)].into_iter().flat_map(|(here, there)| {
            position.among(CellSet::of(here.cell) & peers(there.cell), DigitSet::of(there.digit))
        });
        crossed.collect()
    }
}

fn open_chain(position: &Position, chain: Chain) -> Option<Deduction> {
    let (first, last) = (chain.first()?[0], chain.last()?[1]);
    let effect = Effect::eliminate(common_rivals(position, first, last))?;
    let is_w_wing = matches!(chain[..], [[a, b], [c, d], [e, f]]
        if a.cell == b.cell && c.digit == d.digit && e.cell == f.cell && a.digit == f.digit);
    let technique = if is_w_wing { Technique::WWing } else { Technique::Chain };
    let rating = 70 + length_bonus(2 * chain.len() + 2);
    let grounds = grounds_of(position, &chain);
    Some(Deduction::new(technique, rating, cells_in(&chain), effect, move || {
        let links = describe(&chain);
        let words = format!("Suppose {links}. There is therefore {first} or {last}, or both.");
        Reason::new(grounds, words).with_chain(inferences(&chain))
    }))
}

/// A chain whose ends are rivals. All its firsts are true or all its seconds are, so each pair of
/// rivals in it holds a true candidate.
fn cycle(position: &Position, chain: Chain, technique: Technique, base: u8) -> Option<Deduction> {
    let joints = chain.iter().zip(chain.iter().cycle().skip(1));
    let rivals = joints.flat_map(|(link, next)| common_rivals(position, link[1], next[0]));
    let effect = Effect::eliminate(rivals)?;
    let rating = base + length_bonus(2 * chain.len());
    let grounds = grounds_of(position, &chain);
    Some(Deduction::new(technique, rating, cells_in(&chain), effect, move || {
        let side = |end: usize| words::and(chain.iter().map(|link| link[end]));
        let words = format!(
            "Suppose {}, which closes a loop. The loop holds either {}, or else {}.",
            describe(&chain),
            side(1),
            side(0),
        );
        let mut links = inferences(&chain);
        links.push(Inference::weak([chain[chain.len() - 1][1]], [chain[0][0]]));
        Reason::new(grounds, words).with_chain(links)
    }))
}

/// A cycle of cells with two candidates each.
pub fn xy_cycle(position: &Position, _: Moment) -> Option<Deduction> {
    let pairs = position.cells_with::<2>();
    let mut queue = Vec::new();
    easiest(position.among(pairs, DigitSet::DIGITS).filter_map(|start| {
        let chain = shortest_xy_cycle(position, pairs, start, &mut queue)?;
        cycle(position, chain, Technique::XyCycle, 65)
    }))
}

/// The shortest cycle from a false `start` whose closing pair of rivals rules something out.
fn shortest_xy_cycle(
    position: &Position,
    pairs: CellSet,
    start: Candidate,
    queue: &mut Vec<(Candidate, usize)>,
) -> Option<Chain> {
    let turn = |Candidate { cell, digit }| Candidate {
        cell,
        digit: position.options(cell).other_than(digit),
    };
    let around = peers(start.cell) & position.places(start.digit);
    let ends: CellSet =
        (around & pairs).iter().filter(|&end| (around & peers(end)).any()).collect();
    if ends.is_empty() {
        return None;
    }
    // Each entry is a false candidate, and the entry that made it so.
    queue.clear();
    queue.push((start, 0));
    let mut unvisited = [pairs - CellSet::of(start.cell); 10];
    let mut at = 0;
    loop {
        let on = turn(queue.get(at)?.0);
        if on.digit == start.digit && ends.has(on.cell) {
            let trail = std::iter::successors(Some(at), |&at| (at > 0).then(|| queue[at].1));
            let mut chain: Chain = trail.map(|at| [queue[at].0, turn(queue[at].0)]).collect();
            chain.reverse();
            return (cells_in(&chain).len() == chain.len()).then_some(chain);
        }
        let next = unvisited[on.digit] & peers(on.cell) & position.places(on.digit);
        unvisited[on.digit] = unvisited[on.digit] - next;
        queue.extend(next.iter().map(|cell| (Candidate { cell, digit: on.digit }, at)));
        at += 1;
    }
}

/// The shortest chain or cycle with links of any kind.
pub fn chain(position: &Position, _: Moment) -> Option<Deduction> {
    if is_usual(position) { shortest::<USUAL>(position) } else { shortest::<ANY>(position) }
}

fn shortest<const WORDS: usize>(position: &Position) -> Option<Deduction> {
    let mut graph = Implications::<WORDS>::new(position);
    let mut found = Vec::new();
    while found.is_empty() && graph.deepen() {
        for node in (0..graph.candidates.len()).filter(|&node| graph.ruled_out(node).has(node)) {
            collect_chains(&graph, node, &mut Vec::new(), &mut found);
        }
    }
    let ends = |links: &[Link]| (links[0].off, links[links.len() - 1].on);
    let is_cycle = |links: &[Link]| graph.rivals(ends(links).0).has(ends(links).1);
    // A cycle is rated lower. Otherwise prefer what leaves a cell or a unit with one choice.
    let best = found.iter().max_by_key(|links| {
        let (first, last) = ends(links);
        let ruled_out = graph.rivals(first).and(&graph.rivals(last));
        let places_digit = ruled_out.iter().any(|node| graph.is_linked(node));
        (is_cycle(links), places_digit, ruled_out.iter().count())
    })?;
    if is_cycle(best) {
        cycle(position, graph.spell_out(best), Technique::Cycle, 70)
    } else {
        open_chain(position, graph.spell_out(best))
    }
}

/// Adds the chains that begin with `links` and by which `victim` rules itself out.
fn collect_chains<const WORDS: usize>(
    graph: &Implications<WORDS>,
    victim: usize,
    links: &mut Vec<Link>,
    found: &mut Vec<Vec<Link>>,
) {
    let missing = graph.depth() - links.len();
    if found.len() == CHAINS_COMPARED {
        return;
    }
    if missing == 0 {
        return found.push(links.clone());
    }
    for link in graph.first_links(links.last().map_or(victim, |link| link.on), victim, missing) {
        links.push(link);
        collect_chains(graph, victim, links, found);
        links.pop();
    }
}
