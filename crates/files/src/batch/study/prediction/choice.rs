//! Which of the grids and placements in a reply is its answer: the last that fills the board, or
//! failing that the last that fills some of it.

use ninefold_core::unstable::{Cancelled, Pace};

pub struct Choice<'a> {
    clues: &'a [u8],
    pace: &'a dyn Pace,
    last_full: Option<Vec<u8>>,
    /// What was filled in since, by a grid with blanks or cell by cell.
    draft: Option<Vec<u8>>,
}

impl<'a> Choice<'a> {
    pub fn new(clues: &'a [u8], pace: &'a dyn Pace) -> Self {
        Self { clues, pace, last_full: None, draft: None }
    }

    pub fn offer(&mut self, grid: &[u8]) -> Result<(), Cancelled> {
        let earlier = self.draft.as_ref().filter(|it| is_full(it)).or(self.last_full.as_ref());
        if !is_echo(grid, self.clues) && !earlier.is_some_and(|it| is_check_of(grid, it)) {
            let finished = self.draft.take().filter(|it| is_full(it));
            if is_full(grid) {
                self.last_full = Some(grid.to_vec());
            } else {
                self.last_full = finished.or(self.last_full.take());
                self.draft = Some(grid.to_vec());
            }
        }
        self.pace.pause()
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        if digit != 0 {
            self.draft.get_or_insert_with(|| self.clues.to_vec())[cell] = digit;
        }
    }

    /// A digit that is too large for the board becomes a blank.
    pub fn answer(self) -> Option<Vec<u8>> {
        let (size, draft) = (self.clues.len().isqrt(), self.draft);
        let mut answer =
            if draft.as_deref().is_some_and(is_full) { draft } else { self.last_full.or(draft) }?;
        answer.iter_mut().filter(|it| usize::from(**it) > size).for_each(|it| *it = 0);
        Some(answer)
    }
}

fn is_full(grid: &[u8]) -> bool {
    !grid.contains(&0)
}

/// Whether it leaves all the puzzle's blanks as they are.
pub fn is_echo(grid: &[u8], clues: &[u8]) -> bool {
    !is_full(grid) && clues.iter().zip(grid).all(|(&clue, &cell)| clue != 0 || cell == 0)
}

/// Whether `lines` are less a new version of `grid` than a check of it: its columns, its boxes, or
/// the digits in order. A model may copy a few of them wrongly.
fn is_check_of(lines: &[u8], grid: &[u8]) -> bool {
    let size = grid.len().isqrt();
    let agreement = |expected: &dyn Fn(usize, usize) -> u8| {
        (0..grid.len()).filter(|&at| lines[at] == expected(at / size, at % size)).count()
    };
    // Rows are boxes of height 1, and columns are boxes of the grid's height.
    let with_boxes = |height: usize| {
        let width = size / height;
        agreement(&|unit, place| {
            let (top, left) = (unit / height * height, unit % height * width);
            grid[(top + place / width) * size + left + place % width]
        })
    };
    let to_beat = with_boxes(1).max(grid.len() * 3 / 4);
    agreement(&|_, place| place as u8 + 1) > to_beat
        || (2..=size).any(|height| size.is_multiple_of(height) && with_boxes(height) > to_beat)
}
