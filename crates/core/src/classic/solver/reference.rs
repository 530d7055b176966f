//! Plain backtracking, which shares nothing with the solver: the tests' oracle and the
//! benchmark's baseline.

use crate::classic::{Board, Cell, conflicts};

/// The textbook method: fills the blanks in reading order, tests a digit by looking along its
/// row, column and box, and stops at the first solution.
pub fn first_solution(board: &Board) -> Option<Board> {
    fn fits(digits: &[u8; 81], index: usize, digit: u8) -> bool {
        let (row, col) = (index / 9, index % 9);
        let corner = row / 3 * 27 + col / 3 * 3;
        (0..9).all(|step| {
            digits[row * 9 + step] != digit
                && digits[step * 9 + col] != digit
                && digits[corner + step / 3 * 9 + step % 3] != digit
        })
    }

    fn fill(digits: &mut [u8; 81], from: usize) -> bool {
        let Some(blank) = (from..81).find(|&index| digits[index] == 0) else { return true };
        for digit in 1..=9 {
            if fits(digits, blank, digit) {
                digits[blank] = digit;
                if fill(digits, blank + 1) {
                    return true;
                }
            }
        }
        digits[blank] = 0;
        false
    }

    let mut digits = *board.digits();
    (conflicts(board).is_empty() && fill(&mut digits, 0)).then(|| Board::from_valid_digits(digits))
}

/// The same search, with a bit mask of the digits in each unit.
pub fn first_solution_by_masks(board: &Board) -> Option<Board> {
    Backtracker::search(board, 1, |_, blanks| blanks.len() - 1).pop()
}

/// Up to `limit` solutions. Takes the cell with fewest candidates first, to keep tests quick.
pub fn solutions(board: &Board, limit: usize) -> Vec<Board> {
    Backtracker::search(board, limit, |search, blanks| {
        (0..blanks.len()).min_by_key(|&at| search.candidates(blanks[at]).count_ones()).unwrap_or(0)
    })
}

struct Backtracker {
    board: Board,
    /// The digits in each unit, as bits 1 to 9.
    used: [u16; 27],
    found: Vec<Board>,
    limit: usize,
}

impl Backtracker {
    fn search(board: &Board, limit: usize, choose: impl Fn(&Self, &[Cell]) -> usize) -> Vec<Board> {
        let mut search = Self { board: *board, used: [0; 27], found: Vec::new(), limit };
        if conflicts(board).is_empty() {
            let (mut blanks, clues): (Vec<_>, Vec<_>) =
                Cell::all().partition(|&cell| board.get(cell) == 0);
            for cell in clues {
                search.toggle(cell, board.get(cell));
            }
            blanks.reverse();
            search.fill(&mut blanks, &choose);
        }
        search.found
    }

    fn fill(&mut self, blanks: &mut [Cell], choose: &impl Fn(&Self, &[Cell]) -> usize) {
        let Some(last) = blanks.len().checked_sub(1) else {
            return self.found.push(self.board);
        };
        blanks.swap(choose(self, blanks), last);
        let cell = blanks[last];
        let candidates = self.candidates(cell);
        for digit in 1..=9 {
            if candidates >> digit & 1 == 1 && self.found.len() < self.limit {
                self.board.set(cell, digit);
                self.toggle(cell, digit);
                self.fill(&mut blanks[..last], choose);
                self.toggle(cell, digit);
            }
        }
    }

    fn candidates(&self, cell: Cell) -> u16 {
        let [row, column, square] = cell.units();
        !(self.used[row.slot()] | self.used[column.slot()] | self.used[square.slot()]) & 0x3fe
    }

    fn toggle(&mut self, cell: Cell, digit: u8) {
        for unit in cell.units() {
            self.used[unit.slot()] ^= 1 << digit;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baselines_find_the_oracles_lowest_solution() {
        for (text, count) in [
            (
                "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
                1,
            ),
            (
                "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79",
                0,
            ),
            (
                "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
                2,
            ),
            (
                "11...............................................................................",
                0,
            ),
        ] {
            let board = Board::of(text);
            let all = solutions(&board, 9);
            assert_eq!(all.len(), count);
            assert_eq!(first_solution(&board), all.iter().copied().min());
            assert_eq!(first_solution_by_masks(&board), all.iter().copied().min());
        }
    }
}
