//! A run of rows on its way from the decoder to the answer.
//!
//! Each stage can stop part-way and go on later, so a chunk of slow boards does not hold a
//! worker, and a chunk of long lines does not fill memory.

use std::time::Duration;

use ninefold_core::internals::explain::{self, Rating};
use ninefold_core::internals::pace::{Cancelled, Deadline, Pace};
use ninefold_core::internals::solver::{Answer, Solver};

use crate::compress::Packer;
use crate::encode::Encoder;
use crate::outcome::Outcome;
use crate::rows::Rows;
use crate::summary::Totals;

/// A piece of the answer ends at the first row that takes it past this size.
const MAX_PIECE_BYTES: usize = 512 << 10;
/// Boards for one call of the solver, at most.
const MAX_STRIDE: usize = 4096;
/// A call this short could have taken more boards, and kept the lanes fuller.
const SHORT_CALL: Duration = Duration::from_millis(4);
/// A call on several boards is given up after this long, and tried again with fewer.
const LONGEST_CALL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Chunk {
    pub rows: Rows,
    /// How many rows of the file come before these.
    pub rows_before: u64,
    pub packer: Packer,
    answers: Vec<Answer>,
    more_answers: Vec<Answer>,
    ratings: Vec<Option<Rating>>,
    rows_written: usize,
    answers_written: usize,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.answers.clear();
        self.ratings.clear();
        self.rows_written = 0;
        self.answers_written = 0;
    }

    pub fn is_solved(&self) -> bool {
        self.answers.len() == self.rows.puzzles().len()
    }

    pub fn is_rated(&self) -> bool {
        self.ratings.len() == self.answers.len()
    }

    pub fn is_written(&self) -> bool {
        self.rows_written == self.rows.len()
    }

    /// Solves up to `stride` more boards, and fits `stride` to how long that took.
    pub fn solve_more(
        &mut self,
        solver: Solver,
        stride: &mut usize,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        let unsolved = &self.rows.puzzles()[self.answers.len()..];
        let boards = &unsolved[..unsolved.len().min(*stride)];
        // What is left at the end of a chunk says nothing of how long a full call takes.
        let is_whole_call = boards.len() == *stride || self.answers.is_empty();
        let started = pace.now();
        let limited = Deadline { pace, at: started + LONGEST_CALL };
        let call_pace = if boards.len() > 1 { &limited } else { pace };
        if solver.solve_all(boards, &mut self.more_answers, call_pace).is_err() {
            *stride = 1;
            return pace.pause();
        }

        if self.answers.is_empty() {
            std::mem::swap(&mut self.answers, &mut self.more_answers);
        } else {
            self.answers.append(&mut self.more_answers);
        }
        let elapsed = pace.now() - started;
        if elapsed > 4 * SHORT_CALL {
            *stride = stride.div_ceil(2);
        } else if elapsed < SHORT_CALL && is_whole_call {
            *stride = (*stride * 2).min(MAX_STRIDE);
        }
        Ok(())
    }

    pub fn rate_next(&mut self, pace: &dyn Pace) -> Result<(), Cancelled> {
        let next = self.ratings.len();
        self.ratings.push(match &self.answers[next] {
            Answer::Unique(solution) => {
                Some(explain::rate(&self.rows.puzzles()[next], solution, pace)?)
            }
            _ => None,
        });
        Ok(())
    }

    /// Writes the next piece of the answer, and returns the totals of its rows.
    pub fn write_more(&mut self, encoder: &Encoder, text: &mut Vec<u8>) -> Totals {
        let mut totals = Totals::default();
        for row in self.rows.iter().skip(self.rows_written) {
            let place = row.puzzle.is_ok().then_some(self.answers_written);
            self.answers_written += usize::from(place.is_some());
            self.rows_written += 1;
            let answer = place.map(|place| &self.answers[place]);
            let rating = place.and_then(|place| self.ratings.get(place)?.as_ref());
            let index = self.rows_before + self.rows_written as u64;
            let outcome = Outcome::new(index, row, answer, rating);
            totals.count(&outcome);
            encoder.row(&outcome, text);
            if text.len() >= MAX_PIECE_BYTES {
                break;
            }
        }
        totals
    }
}
