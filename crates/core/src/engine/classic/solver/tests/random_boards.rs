//! Seeded boards of every status, with the oracle's verdicts.

use std::sync::LazyLock;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Board, Cell, Status, reference};

pub const COUNT_LIMIT: u64 = 40;

pub struct Case {
    pub board: Board,
    pub status: Status,
    /// Up to [`COUNT_LIMIT`].
    pub solutions: u64,
}

/// A number of cases that no count of lanes divides.
pub fn cases() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| random_cases(1, 203));
    &CASES
}

pub fn random_cases(seed: u64, count: usize) -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(|_| judged(random_board(&mut random))).collect()
}

fn judged(board: Board) -> Case {
    let solutions = reference::solutions(&board, COUNT_LIMIT as usize).len() as u64;
    let status = match solutions {
        0 if board.conflicts().is_empty() => Status::Unsolvable,
        0 => Status::Invalid,
        1 => Status::Unique,
        _ => Status::Multiple,
    };
    Case { board, status, solutions }
}

fn set(board: &mut Board, Cell { row, col }: Cell, digit: u8) {
    *board = board.with_digit(row, col, digit).unwrap();
}

/// Some cells of a random grid, often with one of them mistyped.
fn random_board(random: &mut ChaCha8Rng) -> Board {
    let mut cells: Vec<_> = Cell::all().collect();
    cells.shuffle(random);
    // Many more digits than these could leave no grid.
    let mut start = Board::EMPTY;
    for (digit, &cell) in (1..=6).zip(&cells) {
        set(&mut start, cell, digit);
    }
    let mut board = reference::solutions(&start, 1)[0];
    let clues =
        if random.random() { random.random_range(22..36) } else { random.random_range(36..=81) };
    cells.shuffle(random);
    for &cell in &cells[clues..] {
        set(&mut board, cell, 0);
    }

    // Most slips break a rule, so half the time look for one that does not.
    let tries = [0, 0, 1, 50][random.random_range(0..4)];
    let mut mistyped = board;
    for _ in 0..tries {
        mistyped = board;
        set(&mut mistyped, cells[random.random_range(0..clues)], random.random_range(1..=9));
        if mistyped != board && mistyped.conflicts().is_empty() {
            break;
        }
    }
    mistyped
}
