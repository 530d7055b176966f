//! A classic board given as pencil marks.

use crate::model::Board;

/// The digits that each cell may hold, in reading order. Bit 0 stands for 1, and bit 8 for 9.
/// They are invalid if cells with one mark break a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Marks([u16; 81]);

impl Marks {
    /// A cell that may hold any digit.
    pub const ANY: u16 = 0x1ff;

    /// Bits above the ninth are dropped.
    pub fn new(masks: [u16; 81]) -> Self {
        Self(masks.map(|mask| mask & Self::ANY))
    }

    pub fn masks(&self) -> &[u16; 81] {
        &self.0
    }

    /// The cells that have one mark.
    pub fn clues(&self) -> Board {
        let digit = |mask: u16| if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 };
        Board::from_valid_digits(self.0.map(digit))
    }

    /// Whether every cell of `grid` holds one of its marks.
    pub fn allow(&self, grid: &Board) -> bool {
        self.0.iter().zip(grid.digits()).all(|(&mask, &digit)| mask << 1 >> digit & 1 == 1)
    }
}

impl From<&Board> for Marks {
    fn from(board: &Board) -> Self {
        Self(board.digits().map(|digit| if digit == 0 { Self::ANY } else { 1 << (digit - 1) }))
    }
}
