//! Chains on one digit: skyscraper, kite, turbot fish and their longer kin.
//!
//! A link is a unit in which the digit has two places, or two groups of places that each lie in
//! one line of one box. If it is not at one end, it is at the other, and so not at the near end of
//! the next link. It is therefore at one end of the whole chain or the other.

use crate::engine::classic::explain::deduction::{Deduction, Effect, easiest};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Inference, Reason};
use crate::engine::classic::explain::sets::{BOXES, CellSet, box_of, cell_at, cells_of, units_of};
use crate::engine::classic::explain::words;
use crate::model::{Technique, Tenths};

#[derive(Clone, Copy)]
struct Link {
    unit: usize,
    from: CellSet,
    to: CellSet,
    /// The digit's places that see all of `from`, and all of `to`.
    sees_from: CellSet,
    sees_to: CellSet,
}

impl Link {
    fn is_grouped(&self) -> bool {
        !self.from.is_single() || !self.to.is_single()
    }
}

/// Every link of `digit`, once in each direction.
fn links(position: &Position, digit: usize) -> Vec<Link> {
    let mut links = Vec::with_capacity(64);
    let mut add = |unit, from: CellSet, to: CellSet| {
        let sees_from = from.common_peers() & position.places(digit);
        let sees_to = to.common_peers() & position.places(digit);
        if sees_from != to && sees_to != from {
            links.push(Link { unit, from, to, sees_from, sees_to });
            links.push(Link { unit, from: to, to: from, sees_from: sees_to, sees_to: sees_from });
        }
    };
    for unit in 0..27 {
        let places = position.places_in(unit, digit);
        match position.spots(unit)[digit].len() {
            2 => add(unit, CellSet::of(places.first()), places - CellSet::of(places.first())),
            3..=5 if BOXES.contains(&unit) => {
                for corner in (0..9).map(|place| cell_at(unit, place)) {
                    let [row, column, _] = units_of(corner).map(|line| places & cells_of(line));
                    if row | column == places && row != places && column != places {
                        add(unit, row, column - row);
                    }
                }
            }
            3..=6 if !BOXES.contains(&unit) => {
                let rest = places - box_of(places.first());
                if rest.any() && rest.within(box_of(rest.first())) {
                    add(unit, places - rest, rest);
                }
            }
            _ => {}
        }
    }
    links
}

/// The easiest chain of exactly `LINKS` links.
pub fn chain<const LINKS: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    easiest(position.digits_with_dead_places(since).filter_map(|digit| {
        let links = links(position, digit);
        let mut search = Search::<LINKS> { links: &links, best: None };
        let dead = position.dead_places(digit);
        for &first in links.iter().filter(|link| (link.sees_from & dead).any()) {
            search.extend(&mut [first; LINKS], 1, first.from | first.to);
        }
        deduce(digit, search.best?)
    }))
}

struct Search<'a, const LINKS: usize> {
    links: &'a [Link],
    best: Option<[Link; LINKS]>,
}

impl<const LINKS: usize> Search<'_, LINKS> {
    fn extend(&mut self, chain: &mut [Link; LINKS], length: usize, used: CellSet) {
        let last = chain[length - 1];
        if length == LINKS {
            if ((chain[0].sees_from & last.sees_to) - used).any()
                && self.best.is_none_or(|best| classify(chain).1 < classify(&best).1)
            {
                self.best = Some(*chain);
            }
            return;
        }
        let reach = last.sees_to - used;
        for &next in self.links {
            if next.from.within(reach) && (next.to & used).is_empty() {
                chain[length] = next;
                self.extend(chain, length + 1, used | next.from | next.to);
            }
        }
    }
}

fn classify(chain: &[Link]) -> (Technique, Tenths) {
    // Parallel lines are the easiest to spot, then crossing lines, then boxes, then groups.
    let shape = if chain.iter().any(Link::is_grouped) {
        3
    } else if chain.iter().any(|link| BOXES.contains(&link.unit)) {
        2
    } else {
        usize::from(chain.iter().any(|link| link.unit / 9 != chain[0].unit / 9))
    };
    let short = [
        Technique::Skyscraper,
        Technique::TwoStringKite,
        Technique::TurbotFish,
        Technique::GroupedTurbotFish,
    ];
    match chain.len() {
        2 => (short[shape], 40 + shape as Tenths),
        _ => (Technique::XChain, 54 + shape as Tenths),
    }
}

fn deduce<const LINKS: usize>(digit: usize, chain: [Link; LINKS]) -> Option<Deduction> {
    let (technique, rating) = classify(&chain);
    let (first, last) = (chain[0], chain[LINKS - 1]);
    let cells = chain.iter().fold(CellSet::NONE, |cells, link| cells | link.from | link.to);
    let effect = Effect::eliminate_digit(digit, (first.sees_from & last.sees_to) - cells)?;
    Some(Deduction::new(technique, rating, cells, effect, move || {
        let one_of = |cells: CellSet| words::or(cells.iter().map(words::cell));
        let links = chain.map(|link| {
            let (from, unit, to) = (one_of(link.from), words::unit(link.unit), one_of(link.to));
            format!("not in {from}, {unit} must have it in {to}")
        });
        let words = format!(
            "If {digit} is {}. Either way {digit} is in {}, and in no cell that sees them all.",
            links.join("; as it is then "),
            one_of(first.from | last.to),
        );
        let group =
            |cells: CellSet| Vec::from_iter(cells.iter().map(|cell| Candidate { cell, digit }));
        let grounds = chain.iter().map(|link| Grounds::places(link.unit, digit)).collect();
        let ends = chain.map(|link| [group(link.from), group(link.to)]);
        Reason::new(grounds, words).with_chain(Inference::alternating(ends))
    }))
}
