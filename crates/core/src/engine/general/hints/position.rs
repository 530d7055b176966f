//! A board with its pencil marks, and which of its cells must differ.

use super::techniques::Effect;
use crate::model::{Digits, GroupOrigin, MAX_SIZE, Rule, Rulebook, UnitKind};

/// A count of the changes made to a position.
pub type Moment = u32;

/// Cells that all differ, by their places in reading order.
#[derive(Clone)]
pub struct Group {
    pub origin: GroupOrigin,
    pub cells: Vec<usize>,
}

/// A bit for each cell.
#[derive(Clone, Default)]
struct CellSet([u64; (MAX_SIZE * MAX_SIZE).div_ceil(64)]);

#[derive(Clone)]
pub struct Position<'a> {
    pub rulebook: &'a Rulebook,
    pub groups: Vec<Group>,
    /// The cells that each cell sees.
    peers: Vec<CellSet>,
    is_filled: Vec<bool>,
    /// A filled cell has its digit alone.
    pub marks: Vec<Digits>,
    /// When each cell last changed.
    changed: Vec<Moment>,
    pub now: Moment,
}

impl<'a> Position<'a> {
    pub fn new(rulebook: &'a Rulebook, digits: &[u8], marks: Option<&[Digits]>) -> Self {
        let shape = rulebook.shape();
        let group = |group: crate::model::Group| Group {
            origin: group.origin,
            cells: group.cells.iter().map(|&cell| shape.index(cell)).collect(),
        };
        let groups: Vec<_> = rulebook.groups().into_iter().map(group).collect();
        let all = vec![Digits::all(shape.size()); shape.cell_count()];
        let mut position = Self {
            rulebook,
            peers: peers_of(rulebook, &groups),
            groups,
            is_filled: vec![false; all.len()],
            changed: vec![1; all.len()],
            marks: marks.map_or(all, Vec::from),
            now: 1,
        };
        for (cell, &digit) in digits.iter().enumerate().filter(|(_, digit)| **digit > 0) {
            position.apply(&Effect::Place { cell, digit });
        }
        position
    }

    pub fn size(&self) -> usize {
        self.rulebook.shape().size()
    }

    pub fn is_solved(&self) -> bool {
        !self.is_filled.contains(&false)
    }

    /// The digits that a blank may hold; none for a filled cell.
    pub fn options(&self, cell: usize) -> Digits {
        if self.is_filled[cell] { Digits::NONE } else { self.marks[cell] }
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.marks.len()).filter(|&cell| !self.is_filled[cell])
    }

    pub fn is_house(&self, group: &Group) -> bool {
        group.cells.len() == self.size()
    }

    pub fn has_changed(&self, cells: &[usize], since: Moment) -> bool {
        cells.iter().any(|&cell| self.changed[cell] > since)
    }

    /// The cells that see every one of `cells`.
    pub fn seen_by_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let common =
            |word: usize| cells.iter().fold(!0, |all, &cell| all & self.peers[cell].0[word]);
        let words = CellSet(std::array::from_fn(common)).0.into_iter().enumerate();
        words.flat_map(|(word, bits)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |it| word * 64 + it.trailing_zeros() as usize)
        })
    }

    pub fn apply(&mut self, effect: &Effect) {
        self.now += 1;
        match *effect {
            Effect::Place { cell, digit } => {
                self.seen_by_all(&[cell]).for_each(|peer| self.remove(peer, Digits::only(digit)));
                (self.marks[cell], self.is_filled[cell]) = (Digits::only(digit), true);
                self.changed[cell] = self.now;
            }
            Effect::Eliminate(ref removals) => {
                removals.iter().for_each(|&(cell, digits)| self.remove(cell, digits));
            }
        }
    }

    fn remove(&mut self, cell: usize, digits: Digits) {
        if !(self.options(cell) & digits).is_empty() {
            self.marks[cell] = self.marks[cell] - digits;
            self.changed[cell] = self.now;
        }
    }
}

impl Group {
    pub fn is_box(&self) -> bool {
        matches!(self.origin, GroupOrigin::Unit(unit) if unit.kind == UnitKind::Box)
    }
}

/// Two cells see each other if they share a group, or are a move apart that a rule forbids.
fn peers_of(rulebook: &Rulebook, groups: &[Group]) -> Vec<CellSet> {
    let shape = rulebook.shape();
    let mut peers = vec![CellSet::default(); shape.cell_count()];
    let mut add = |cell: usize, other: usize| peers[cell].0[other / 64] |= 1 << (other % 64);
    for Group { cells, .. } in groups {
        for &cell in cells {
            cells.iter().filter(|&&other| other != cell).for_each(|&other| add(cell, other));
        }
    }
    // A king's diagonal move is 1 by 1, and a knight's 1 by 2.
    for (rule, area) in [(Rule::AntiKing, 1), (Rule::AntiKnight, 2)] {
        let steps = (-2..=2_i8).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let is_forbidden = rulebook.rules().contains(&rule);
        for (down, right) in steps.filter(|step| is_forbidden && (step.0 * step.1).abs() == area) {
            for cell in shape.cells() {
                if let Some(other) = shape.step(cell, down, right) {
                    add(shape.index(cell), shape.index(other));
                }
            }
        }
    }
    peers
}
