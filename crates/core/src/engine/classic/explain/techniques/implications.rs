//! What each candidate would rule out if it were true, through chains of any length.
//!
//! Two candidates are *rivals* if they cannot both be true, and *linked* if they are the only two
//! in a cell, or of a digit in a unit, so that they cannot both be false. A true candidate makes
//! its rivals false, and so whatever they are linked to true. All candidates are followed at once,
//! one link further in each round, as rows of a bit matrix.

use crate::engine::classic::explain::position::{Candidate, Position};
use crate::engine::classic::explain::sets::{DigitSet, units_of};

/// A set of candidates, by their index in [`Implications::candidates`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Nodes<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Nodes<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    pub fn has(&self, node: usize) -> bool {
        self.0[node / 64] >> (node % 64) & 1 == 1
    }

    fn flip(&mut self, node: usize) {
        self.0[node / 64] ^= 1 << (node % 64);
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
        self
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
        self
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(word * 64 + bit)
        })
    }
}

/// Enough words for the candidates of most positions, and for those of any.
pub const USUAL: usize = 4;
pub const ANY: usize = 12;

pub fn is_usual(position: &Position) -> bool {
    (1..=9).map(|digit| position.places(digit).len()).sum::<usize>() <= USUAL * 64
}

/// If `off` is false, `on` is true.
#[derive(Clone, Copy)]
pub struct Link {
    pub off: usize,
    pub on: usize,
}

pub struct Implications<const WORDS: usize> {
    pub candidates: Vec<Candidate>,
    index: [[u16; 10]; 81],
    /// For each candidate, those that it is linked to.
    linked: Vec<Nodes<WORDS>>,
    has_links: Nodes<WORDS>,
    /// Pairs in which the first, if true, makes the second true through one link.
    edges: Vec<(u16, u16)>,
    /// By number of links followed, what each candidate rules out. Round 0 is its rivals.
    rounds: Vec<Vec<Nodes<WORDS>>>,
}

impl<const WORDS: usize> Implications<WORDS> {
    pub fn new(position: &Position) -> Self {
        let mut candidates = Vec::with_capacity(WORDS * 64);
        let mut index = [[0; 10]; 81];
        let mut in_cell = [Nodes::NONE; 81];
        let mut in_unit = [[Nodes::NONE; 10]; 27];
        for cell in position.open().iter() {
            for digit in position.options(cell).iter() {
                let node = candidates.len();
                candidates.push(Candidate { cell, digit });
                index[cell][digit] = node as u16;
                in_cell[cell].flip(node);
                units_of(cell).into_iter().for_each(|unit| in_unit[unit][digit].flip(node));
            }
        }
        let mut rivals = vec![Nodes::NONE; candidates.len()];
        let mut linked = rivals.clone();
        let mut has_links = Nodes::NONE;
        for (node, &Candidate { cell, digit }) in candidates.iter().enumerate() {
            let mut meet = |group: &Nodes<WORDS>, members: DigitSet| {
                rivals[node] = rivals[node].or(group);
                linked[node] =
                    linked[node].or(if members.len() == 2 { group } else { &Nodes::NONE });
            };
            meet(&in_cell[cell], position.options(cell));
            for unit in units_of(cell) {
                meet(&in_unit[unit][digit], position.spots(unit)[digit]);
            }
            rivals[node].flip(node);
            if linked[node].has(node) {
                linked[node].flip(node);
                has_links.flip(node);
            }
        }
        let mut edges = Vec::with_capacity(2048);
        for off in has_links.iter() {
            for on in linked[off].iter() {
                let mut causes = rivals[off];
                causes.flip(on);
                edges.extend(causes.iter().map(|cause| (cause as u16, on as u16)));
            }
        }
        Self { candidates, index, linked, has_links, edges, rounds: vec![rivals] }
    }

    pub fn node(&self, Candidate { cell, digit }: Candidate) -> usize {
        self.index[cell][digit].into()
    }

    /// Follows one more link, and says whether that ruled out anything new.
    pub fn deepen(&mut self) -> bool {
        let last = &self.rounds[self.depth()];
        let mut next = last.clone();
        for &(cause, on) in &self.edges {
            let row = &mut next[usize::from(cause)];
            *row = row.or(&last[usize::from(on)]);
        }
        let has_grown = next != *last;
        if has_grown {
            self.rounds.push(next);
        }
        has_grown
    }

    /// The number of links followed so far.
    pub fn depth(&self) -> usize {
        self.rounds.len() - 1
    }

    pub fn rivals(&self, node: usize) -> Nodes<WORDS> {
        self.rounds[0][node]
    }

    pub fn ruled_out(&self, node: usize) -> Nodes<WORDS> {
        self.rounds[self.depth()][node]
    }

    /// Whether ruling `node` out would make another candidate true.
    pub fn is_linked(&self, node: usize) -> bool {
        self.has_links.has(node)
    }

    /// The fewest links by which `node` rules out `target`, which it must.
    pub fn distance(&self, node: usize, target: usize) -> usize {
        self.rounds.partition_point(|round| !round[node].has(target))
    }

    /// The links that can come first in a chain of `length` from `node` to a rival of `target`.
    pub fn first_links(
        &self,
        node: usize,
        target: usize,
        length: usize,
    ) -> impl Iterator<Item = Link> {
        let offs = self.rivals(node).and(&self.has_links).iter();
        offs.flat_map(|off| self.linked[off].iter().map(move |on| Link { off, on }))
            .filter(move |link| link.on != node && self.rounds[length - 1][link.on].has(target))
    }

    /// A shortest chain by which `node` rules out `target`.
    pub fn path(&self, mut node: usize, target: usize) -> Vec<Link> {
        let lengths = (1..=self.distance(node, target)).rev();
        let links = lengths.map_while(|length| {
            let link = self.first_links(node, target, length).next()?;
            node = link.on;
            Some(link)
        });
        links.collect()
    }

    pub fn spell_out(&self, links: &[Link]) -> Vec<[Candidate; 2]> {
        links.iter().map(|link| [self.candidates[link.off], self.candidates[link.on]]).collect()
    }
}
