//! Plain backtracking, which shares nothing with the solver: the tests' oracle.

use crate::model::{Board, Cell};

/// Up to `limit` solutions. Takes the cell with fewest candidates first, to keep tests quick.
pub fn solutions(board: &Board, limit: usize) -> Vec<Board> {
    Backtracker::search(board, limit)
}

struct Backtracker {
    board: Board,
    /// The digits in each unit, as bits 1 to 9.
    used: [u16; 27],
    found: Vec<Board>,
    limit: usize,
}

impl Backtracker {
    fn search(board: &Board, limit: usize) -> Vec<Board> {
        let mut search = Self { board: *board, used: [0; 27], found: Vec::new(), limit };
        if board.conflicts().is_empty() {
            let (mut blanks, clues): (Vec<_>, Vec<_>) =
                Cell::all().partition(|&cell| board.get(cell) == 0);
            for cell in clues {
                search.toggle(cell, board.get(cell));
            }
            blanks.reverse();
            search.fill(&mut blanks);
        }
        search.found
    }

    fn fill(&mut self, blanks: &mut [Cell]) {
        let Some(last) = blanks.len().checked_sub(1) else {
            return self.found.push(self.board);
        };
        let tightest = (0..=last).min_by_key(|&at| self.candidates(blanks[at]).count_ones());
        blanks.swap(tightest.unwrap_or(0), last);
        let cell = blanks[last];
        let candidates = self.candidates(cell);
        for digit in 1..=9 {
            if candidates >> digit & 1 == 1 && self.found.len() < self.limit {
                self.board.set(cell, digit);
                self.toggle(cell, digit);
                self.fill(&mut blanks[..last]);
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
    fn the_oracle_finds_the_known_number_of_solutions() {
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
            assert!(
                all.iter().all(|it| super::super::is_legal_grid(it) && it.keeps_clues_of(&board))
            );
        }
    }
}
