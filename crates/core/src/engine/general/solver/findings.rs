//! The solutions that a search has met.

#[derive(Default)]
pub struct Findings {
    pub count: u64,
    /// The search stops at this count.
    pub limit: u64,
    /// So many of the first solutions are written down.
    pub to_keep: u64,
    /// Grid after grid.
    pub kept: Vec<u8>,
}

impl Findings {
    pub fn start(&mut self, limit: u64, to_keep: u64) {
        (self.count, self.limit, self.to_keep) = (0, limit, to_keep);
        self.kept.clear();
    }

    /// Notes a solution that was not met before, given as one settled mask for each cell.
    pub fn add(&mut self, masks: impl Iterator<Item = u32>) {
        self.add_with(|kept| kept.extend(masks.map(|mask| mask.trailing_zeros() as u8 + 1)));
    }

    #[inline(always)]
    pub fn add_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.count < self.to_keep {
            write(&mut self.kept);
        }
        self.count += 1;
    }

    pub fn are_all_kept(&self) -> bool {
        self.count <= self.to_keep
    }

    pub fn are_enough(&self) -> bool {
        self.count >= self.limit
    }
}
