//! Changes to rows that are already in place, as their solutions and terms become known.

use std::sync::Arc;

use ninefold_core::unstable::{Alphabet, AnyBoard, Unapplied};
use ninefold_core::{Board, Grid, ReadError};

use super::{Entry, NameSpan, Place, Rows, UnreadSolution, Written};
use crate::puzzle::{RowPuzzle, Setup};

impl Rows {
    /// Moves the rows from `first` on to the end of `other`.
    pub fn move_tail(&mut self, first: usize, other: &mut Self) {
        let loose = self.loose.split_off(self.loose.partition_point(|&(index, _)| index < first));
        let start = other.len();
        other.loose.extend(loose.into_iter().map(|(index, board)| (index - first + start, board)));
        for entry in &self.entries[first..] {
            let (row, fields) = (self.row(entry), other.fields.len()..other.fields.len());
            let puzzle = self.puzzles.copy_to(entry.puzzle, &mut other.puzzles);
            let solution =
                entry.solution.map(|it| self.solutions.copy_to(it, &mut other.solutions));
            other.entries.push(Entry {
                line: row.line,
                puzzle,
                solution,
                fields,
                written: usize::MAX,
            });
            row.fields().for_each(|(name, value)| other.push_field(name, value));
            for which in [Written::Puzzle, Written::Solution, Written::Prediction, Written::Record]
            {
                row.written.into_iter().for_each(|_| other.set_written(which, row.written(which)));
            }
        }
        for entry in self.entries.drain(first..).rev() {
            self.puzzles.truncate(entry.puzzle);
            entry.solution.into_iter().for_each(|place| self.solutions.truncate(place));
            self.fields.truncate(entry.fields.start);
        }
        if first == 0 {
            self.clear();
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

    /// Whether any field has no column, and so might have any name.
    pub fn has_extras(&self) -> bool {
        self.has_extras
    }

    /// The boards of [`Self::push_any`] that are not classic, each after its row's index.
    pub fn take_loose(&mut self) -> Vec<(usize, AnyBoard)> {
        std::mem::take(&mut self.loose)
    }

    /// Rows must be noted in order.
    pub fn note_unapplied(&mut self, index: usize, unapplied: &Arc<Unapplied>) {
        self.unapplied.push((index, unapplied.clone()));
    }

    /// What the row states that is not applied.
    #[inline]
    pub fn unapplied(&self, index: usize) -> Option<&Arc<Unapplied>> {
        let place = self.unapplied.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.unapplied[place].1)
    }

    /// The indexes of the rows that have [`Self::unapplied`].
    pub fn with_unapplied(&self) -> Vec<usize> {
        self.unapplied.iter().map(|&(index, _)| index).collect()
    }

    /// Makes an error row of one whose board, `shown`, could be read.
    pub fn refuse(&mut self, index: usize, shown: &str, error: ReadError) {
        if self.get(index).written(Written::Puzzle).is_empty() {
            self.revise_written(index, Written::Puzzle, shown);
        }
        self.revise_to_classic(index, Err(error));
    }

    pub fn revise_to_classic(&mut self, index: usize, puzzle: Result<Board, ReadError>) {
        self.entries[index].puzzle = self.puzzles.store(puzzle);
    }

    #[inline]
    pub fn revise_to_other(&mut self, index: usize, clues: &[u8], setup: &Arc<Setup>) {
        self.entries[index].puzzle = self.puzzles.store_other(clues, setup);
    }

    pub fn revise_solution(&mut self, index: usize, solution: Result<Grid, UnreadSolution>) {
        self.entries[index].solution = Some(match solution {
            Ok(grid) => match grid.to_board().filter(|_| *grid.alphabet() == Alphabet::FROM_ONE) {
                Some(board) => self.solutions.store(Ok(board)),
                None => self.solutions.store_other(grid.digits(), grid.alphabet()),
            },
            Err(unread) => self.solutions.store(Err(unread)),
        });
    }

    /// Gives the last row pencil marks, if they are of the position that its board shows.
    pub fn add_marks(&mut self, marks: &AnyBoard) -> bool {
        let Some(last) = self.len().checked_sub(1) else { return false };
        let singles = marks.clues();
        let is_same = |board: Board| singles.to_board().is_some_and(|it| it.keeps_clues_of(&board));
        let fits = self.get(last).puzzle.ok().and_then(RowPuzzle::classic).is_some_and(is_same);
        self.loose.extend(fits.then(|| (last, marks.clone())));
        fits
    }

    /// Adds a field that has no column, and a name that the row does not have.
    pub fn add_field(&mut self, index: usize, name: &str, value: &str) {
        let field = (NameSpan::Extra(self.keep(name)), self.keep(value));
        let own = &mut self.entries[index].fields;
        // A row's fields must stand together.
        if own.end < self.fields.len() {
            let start = self.fields.len();
            self.fields.extend_from_within(own.clone());
            own.start = start;
        }
        self.fields.push(field);
        own.end = self.fields.len();
    }

    /// Forgets the classic boards that revised rows no longer have, so that they are not solved.
    pub fn drop_replaced(&mut self) {
        let all = std::mem::take(&mut self.puzzles.classic);
        for entry in &mut self.entries {
            if let Place::Classic(place) = entry.puzzle {
                entry.puzzle = self.puzzles.store(Ok(all[place]));
            }
        }
    }
}
