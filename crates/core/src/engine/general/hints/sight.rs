//! Which cells of a puzzle must differ.

use crate::model::{Demands, GroupOrigin, MAX_SIZE, Rulebook, UnitKind};

/// Three or more cells that all differ, by their places in reading order.
pub struct Group {
    /// Its place in [`Sight::groups`].
    pub number: usize,
    pub origin: GroupOrigin,
    pub cells: Vec<usize>,
    pub members: CellSet,
    /// It has a cell for each digit.
    pub is_house: bool,
}

impl Group {
    pub fn is_box(&self) -> bool {
        matches!(self.origin, GroupOrigin::Unit(unit) if unit.kind == UnitKind::Box)
    }
}

pub struct Sight {
    pub size: usize,
    /// The rows, the columns, the regions, and then those that rules make.
    pub groups: Vec<Group>,
    /// The groups that each cell is in.
    pub groups_at: Vec<Vec<usize>>,
    /// The cells that each cell sees.
    peers: Vec<CellSet>,
}

impl Sight {
    /// Two cells see each other if they share a group, or if a rule about the whole board sets
    /// just these two apart, as a knight's move may.
    pub fn new(rulebook: &Rulebook) -> Self {
        let shape = rulebook.shape();
        let (size, count) = (shape.size(), shape.cell_count());
        let (mut groups, mut groups_at) = (Vec::new(), vec![Vec::new(); count]);
        let mut peers = vec![CellSet::default(); count];
        for group in rulebook.groups() {
            let cells: Vec<_> = group.cells.iter().map(|&cell| shape.index(cell)).collect();
            let members: CellSet = cells.iter().copied().collect();
            cells.iter().for_each(|&cell| peers[cell].add_all(&members));
            if cells.len() > 2 {
                let (number, is_house) = (groups.len(), cells.len() == size);
                cells.iter().for_each(|&cell| groups_at[cell].push(number));
                groups.push(Group { number, origin: group.origin, cells, members, is_house });
            }
        }
        for (_, rule) in
            rulebook.rules_without_repeats().filter(|it| it.1.definition().required.is_empty())
        {
            for group in Demands::of_rule(rule, rulebook).groups {
                if let [a, b] = group[..] {
                    peers[usize::from(a)].add(b.into());
                    peers[usize::from(b)].add(a.into());
                }
            }
        }
        peers.iter_mut().enumerate().for_each(|(cell, peers)| peers.remove(cell));
        Self { size, groups, groups_at, peers }
    }

    pub fn houses(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.is_house)
    }

    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers[cell].contains(other)
    }

    /// The cells that see every one of `cells`. There must be at least one of those.
    pub fn seen_by_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let mut common = self.peers[cells[0]].0;
        for &cell in &cells[1..] {
            common.iter_mut().zip(&self.peers[cell].0).for_each(|(word, other)| *word &= other);
        }
        let (mut at, words) = (0, self.peers.len().div_ceil(64));
        std::iter::from_fn(move || {
            at = (at..words).find(|&at| common[at] != 0)?;
            let bit = common[at].trailing_zeros() as usize;
            common[at] &= common[at] - 1;
            Some(64 * at + bit)
        })
    }
}

/// A bit for each cell.
#[derive(Clone, Default)]
pub struct CellSet([u64; (MAX_SIZE * MAX_SIZE).div_ceil(64)]);

impl CellSet {
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    fn add(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    fn add_all(&mut self, others: &Self) {
        self.0.iter_mut().zip(&others.0).for_each(|(word, other)| *word |= other);
    }

    fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.add(cell));
        set
    }
}
