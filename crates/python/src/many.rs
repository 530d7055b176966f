//! Solves many boards whose cells lie in one array, and writes their solutions to another.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use ninefold_core::internals::explain::{self, Rating};
use ninefold_core::internals::pace::{Cancelled, Pace};
use ninefold_core::internals::solver::{Answer, Solver, Status};
use ninefold_core::{Board, Cell, Named, ReadError};
use pyo3::prelude::*;

use crate::arguments::Settings;
use crate::threads::Interruptible;

/// A piece this long keeps the lanes full, and its boards and answers stay in the cache.
const LONGEST_PIECE: usize = 1024;
/// A piece this short still fills each lane twice.
const SHORTEST_PIECE: usize = 32;
/// Several pieces for each thread, so that they end at about the same time.
const PIECES_FOR_EACH_THREAD: usize = 4;

/// A row's status is its place in `STATUSES` of `_many.py`.
const ERROR: u8 = 5;

fn status_code(status: Status) -> u8 {
    match status {
        Status::Unique => 0,
        Status::Multiple => 1,
        Status::Unsolvable => 2,
        Status::Invalid => 3,
        Status::Undecided => 4,
    }
}

/// A type of number in which an array holds its cells.
pub trait Number: Copy + Display + Send + Sync {
    /// 0 for a blank, which is 0 or -1, and 255 for a number that no cell can hold.
    fn to_digit(self) -> u8;
    fn from_digit(digit: u8) -> Self;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn to_digit(self) -> u8 {
                let digit = self as u8;
                let is_minus_one = self as f64 == -1.0;
                if is_minus_one { 0 } else if digit as $type == self { digit } else { u8::MAX }
            }

            #[inline(always)]
            fn from_digit(digit: u8) -> Self {
                digit as $type
            }
        }
    )*};
}

numbers!(i8 u16 i16 u32 i32 u64 i64 f32 f64);

impl Number for u8 {
    fn to_digit(self) -> u8 {
        self
    }

    fn from_digit(digit: u8) -> Self {
        digit
    }
}

/// What is known of the rows, besides their solutions.
#[derive(IntoPyObject)]
pub struct Findings {
    pub statuses: Vec<u8>,
    /// The index, code and detail of each row that can't be read.
    pub errors: Vec<(usize, &'static str, String)>,
    /// Each row's rating, level and whether that is a lower bound, if they were asked for.
    pub ratings: Vec<Option<(f64, &'static str, bool)>>,
}

/// The rows that one thread takes at a time.
struct Piece<'a, T> {
    first: usize,
    cells: &'a [[T; 81]],
    solutions: &'a mut [[T; 81]],
    statuses: &'a mut [u8],
    /// Empty unless ratings were asked for.
    ratings: &'a mut [Option<Rating>],
}

#[derive(Default)]
struct Buffers {
    boards: Vec<Board>,
    answers: Vec<Answer>,
}

/// `solutions` is as long as `cells`, and all 0.
pub fn answer<T: Number>(
    cells: &[T],
    solutions: &mut [T],
    rate: bool,
    settings: &Settings,
    pace: &Interruptible,
) -> Result<Findings, Cancelled> {
    let (cells, solutions) = (cells.as_chunks().0, solutions.as_chunks_mut().0);
    let threads = settings.threads(cells.len().div_ceil(SHORTEST_PIECE));
    let even_share = cells.len() / (threads * PIECES_FOR_EACH_THREAD);
    let length =
        if threads == 1 { LONGEST_PIECE } else { even_share.clamp(SHORTEST_PIECE, LONGEST_PIECE) };

    let mut statuses = vec![0; cells.len()];
    let mut ratings = vec![None; if rate { cells.len() } else { 0 }];
    let mut rating_pieces = ratings.chunks_mut(length);
    let outputs = solutions.chunks_mut(length).zip(statuses.chunks_mut(length));
    let pieces = cells.chunks(length).zip(outputs).enumerate().map(
        |(number, (cells, (solutions, statuses)))| {
            let ratings = rating_pieces.next().unwrap_or_default();
            Piece { first: number * length, cells, solutions, statuses, ratings }
        },
    );
    let errors = Mutex::new(Vec::new());
    let fail = |index, error: ReadError| {
        errors.lock().unwrap_or_else(PoisonError::into_inner).push((
            index,
            error.code,
            error.detail,
        ));
    };
    pace.share(threads, pieces, |piece, buffers, pace| {
        piece.answer(buffers, settings.solver, &fail, pace)
    })?;

    let plain = |rated: Rating| (rated.rating, rated.level.name(), rated.lower_bound);
    Ok(Findings {
        statuses,
        errors: errors.into_inner().unwrap_or_else(PoisonError::into_inner),
        ratings: ratings.into_iter().map(|rated| rated.map(plain)).collect(),
    })
}

impl<T: Number> Piece<'_, T> {
    fn answer(
        self,
        Buffers { boards, answers }: &mut Buffers,
        solver: Solver,
        fail: &dyn Fn(usize, ReadError),
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        boards.clear();
        for (place, row) in self.cells.iter().enumerate() {
            match Board::from_digits(row.map(T::to_digit)) {
                Ok(board) => boards.push(board),
                Err(_) => {
                    self.statuses[place] = ERROR;
                    fail(self.first + place, bad_cell(row));
                }
            }
        }
        solver.solve_all(boards, answers, pace)?;

        let readable = self.statuses.iter_mut().enumerate().filter(|(_, status)| **status != ERROR);
        for ((place, status), (board, answer)) in readable.zip(boards.iter().zip(&*answers)) {
            *status = status_code(answer.status());
            if let Some(solution) = answer.solution() {
                self.solutions[place] = solution.digits().map(T::from_digit);
            }
            if let (Some(rating), Answer::Unique(solution)) = (self.ratings.get_mut(place), answer)
            {
                *rating = Some(explain::rate(board, solution, pace)?);
            }
        }
        Ok(())
    }
}

#[cold]
fn bad_cell<T: Number>(row: &[T]) -> ReadError {
    let bad = row.iter().zip(Cell::all()).find(|(number, _)| number.to_digit() > 9);
    let detail = bad
        .map(|(number, cell)| format!("{number} is no digit from 1 to 9 and no blank, at {cell}"));
    ReadError::new("bad_character", detail.unwrap_or_default())
}
