//! The digits that each cell may still hold, and the cells that have just lost some.

/// A cell's place in reading order.
pub type Index = u16;

/// The power of two above 25 × 25. A masked index into so many needs no bounds check.
const SLOTS: usize = 1024;

#[inline(always)]
fn slot(index: impl Into<usize>) -> usize {
    index.into() % SLOTS
}

/// Bit `d - 1` of a cell's mask stands for digit `d`.
pub struct Marks {
    masks: [u32; SLOTS],
    changed: [Index; SLOTS],
    changed_count: usize,
    is_changed: [bool; SLOTS],
}

impl Marks {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            masks: [0; SLOTS],
            changed: [0; SLOTS],
            changed_count: 0,
            is_changed: [false; SLOTS],
        })
    }

    #[inline(always)]
    pub fn get(&self, cell: Index) -> u32 {
        self.masks[slot(cell)]
    }

    #[inline(always)]
    pub fn union(&self, cells: &[Index]) -> u32 {
        cells.iter().fold(0, |union, &cell| union | self.get(cell))
    }

    /// Strikes out all but `digits`. A cell left empty is noticed when its change is taken.
    #[inline(always)]
    pub fn keep(&mut self, cell: Index, digits: u32) {
        self.keep_in_all(&[cell], digits);
    }

    /// Has no branch on whether a cell changes, which no predictor could guess.
    #[inline(always)]
    pub fn keep_in_all(&mut self, cells: &[Index], digits: u32) {
        let mut count = self.changed_count;
        for &cell in cells {
            let (before, was_changed) = (self.masks[slot(cell)], self.is_changed[slot(cell)]);
            let changes = before & !digits != 0;
            self.masks[slot(cell)] = before & digits;
            self.is_changed[slot(cell)] = was_changed | changes;
            self.changed[slot(count)] = cell;
            count += usize::from(changes & !was_changed);
        }
        self.changed_count = count;
    }

    /// Sets a mask, and does not count that as a change.
    #[inline(always)]
    pub fn set(&mut self, cell: Index, digits: u32) {
        self.masks[slot(cell)] = digits;
    }

    /// Starts again from these masks, with every cell counted as changed.
    pub fn start(&mut self, masks: impl Iterator<Item = u32>) {
        self.forget_changes();
        for (cell, mask) in (0..).zip(masks) {
            self.set(cell, u32::MAX);
            self.keep(cell, mask);
        }
    }

    #[inline(always)]
    pub fn take_changed(&mut self) -> Option<Index> {
        self.changed_count = self.changed_count.checked_sub(1)?;
        let cell = self.changed[slot(self.changed_count)];
        self.is_changed[slot(cell)] = false;
        Some(cell)
    }

    #[inline(always)]
    pub fn forget_changes(&mut self) {
        while self.take_changed().is_some() {}
    }

    #[inline(always)]
    pub fn masks(&self, cell_count: usize) -> &[u32] {
        &self.masks[..cell_count]
    }

    #[inline(always)]
    pub fn restore(&mut self, masks: &[u32]) {
        self.masks[..masks.len()].copy_from_slice(masks);
    }
}

/// Whether a mask has at most one digit.
#[inline(always)]
pub fn is_settled(mask: u32) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

#[inline(always)]
pub fn lowest_bit(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}
