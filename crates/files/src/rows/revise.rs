//! Changes to rows that are already in place, as their solutions and terms become known.

use std::sync::Arc;

use ninefold_core::unstable::Unapplied;
use ninefold_core::{Board, ReadError};

use super::{Entry, Place, Rows, Written};
use crate::puzzle::Setup;

impl Rows {
    /// Moves the last row to the end of `other`.
    pub fn move_last(&mut self, other: &mut Self) {
        let Some(last) = self.len().checked_sub(1) else { return };
        self.copy_row(last, other);
        self.get(last).fields().for_each(|(name, value)| other.push_field(name, value));
        let entry = self.entries.remove(last);
        self.unapplied.pop_if(|(index, _)| *index == last);
        self.puzzles.truncate(entry.puzzle);
        entry.solution.into_iter().for_each(|place| self.solutions.truncate(place));
        self.fields.truncate(entry.fields.start);
        if last == 0 {
            self.clear();
        }
    }

    /// Starts a row of `other` with all of the row `index` but its fields.
    pub fn copy_row(&self, index: usize, other: &mut Self) {
        let entry = &self.entries[index];
        other.unapplied.extend(self.unapplied(index).map(|it| (other.entries.len(), it.clone())));
        let row = self.row(entry);
        let puzzle = self.puzzles.copy_to(entry.puzzle, &mut other.puzzles);
        let solution = entry.solution.map(|it| self.solutions.copy_to(it, &mut other.solutions));
        other.start(row.line, puzzle, solution);
        for which in [Written::Puzzle, Written::Solution, Written::Prediction, Written::Record] {
            row.written.into_iter().for_each(|_| other.set_written(which, row.written(which)));
        }
    }

    /// Makes room for `factor` times the rows that it has.
    pub fn reserve_like_these(&mut self, factor: usize) {
        self.entries.reserve(factor * self.entries.len());
        self.puzzles.classic.reserve(factor * self.puzzles.classic.len());
        self.solutions.classic.reserve(factor * self.solutions.classic.len());
        self.fields.reserve(factor * self.fields.len());
    }

    /// Appends rows of classic boards and fields in columns, whose lines count from `first_line`.
    pub fn append_plain(&mut self, other: &Self, first_line: u64) {
        let (puzzles, solutions) = (self.puzzles.classic.len(), self.solutions.classic.len());
        let (fields, text) = (self.fields.len(), self.text.len());
        let moved = |place, by: usize| match place {
            Place::Classic(place) => Place::Classic(place + by),
            _ => unreachable!("a fast path that is run ahead makes only classic boards"),
        };
        self.entries.extend(other.entries.iter().map(|entry| Entry {
            line: first_line + entry.line,
            puzzle: moved(entry.puzzle, puzzles),
            solution: entry.solution.map(|place| moved(place, solutions)),
            fields: entry.fields.start + fields..entry.fields.end + fields,
            written: usize::MAX,
        }));
        self.puzzles.classic.extend_from_slice(&other.puzzles.classic);
        self.solutions.classic.extend_from_slice(&other.solutions.classic);
        let values = other.fields.iter();
        self.fields.extend(values.map(|(name, at)| (name.clone(), at.start + text..at.end + text)));
        self.text.push_str(&other.text);
    }

    /// What the row states that is not applied.
    #[inline]
    pub fn unapplied(&self, index: usize) -> Option<&Arc<Unapplied>> {
        let place = self.unapplied.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.unapplied[place].1)
    }

    /// Makes an error row of one whose board, `shown`, could be read.
    pub fn refuse(&mut self, index: usize, shown: &str, error: ReadError) {
        if self.get(index).written(Written::Puzzle).is_empty() {
            self.revise_written(index, Written::Puzzle, shown);
        }
        self.entries[index].puzzle = self.puzzles.store(Err(error));
    }

    /// Gives the last row another puzzle: its clues, its setup, and what is not applied to it.
    pub fn replace_puzzle(
        &mut self,
        puzzle: Result<(&[u8], &Arc<Setup>), ReadError>,
        unapplied: Option<&Arc<Unapplied>>,
    ) {
        let Some(last) = self.len().checked_sub(1) else { return };
        self.unapplied.pop_if(|(index, _)| *index == last);
        self.unapplied.extend(unapplied.map(|it| (last, it.clone())));
        let place = &mut self.entries[last].puzzle;
        self.puzzles.truncate(*place);
        *place = match puzzle {
            Ok((clues, setup)) => match clues.try_into() {
                Ok(clues) if setup.is_classic() && setup.alphabet == Default::default() => {
                    self.puzzles.store(Board::from_digits(clues))
                }
                _ => self.puzzles.store_other(clues, setup),
            },
            Err(error) => self.puzzles.store(Err(error)),
        };
    }
}
