//! A run of rows on its way from the decoder to the answer.
//!
//! Each stage can stop part-way and go on later, so a chunk of slow boards does not hold a
//! worker, and a chunk of long lines does not fill memory.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use ninefold_core::unstable::{Answers, Cancelled, Deadline, Pace};
use ninefold_core::{Answer, Board, Solver};
use wide::u8x16;

use super::BatchSetup;
use crate::batch::study::{Findings, Seen, study};
use crate::compress::Packer;
use crate::memory::Need;
use crate::outcome::Outcome;
use crate::puzzle::{RowAnswer, RowPuzzle};
use crate::rows::{Row, Rows};
use crate::write::Encoder;
use crate::{BatchOptions, Fault, Format, Only, Totals};

/// A piece of the answer ends at the first row that takes it past this size.
const MAX_PIECE_BYTES: usize = 512 << 10;
const FIRST_STRIDE: usize = 256;
/// With steps, which take some 15 KB a row, about this many rows fill a piece.
const STRIDE_WITH_STEPS: usize = 32;
/// Boards for one call of the solver, at most.
const MAX_STRIDE: usize = 4096;
/// A call this short could have taken more boards, and kept the lanes fuller.
const SHORT_CALL: Duration = Duration::from_millis(4);
/// A call on several boards is given up after this long, and tried again with fewer.
const LONGEST_CALL: Duration = Duration::from_millis(100);

/// What the chunks of one file share.
pub struct FileWork {
    pub encoder: Encoder,
    solver: Solver,
    /// Boards for each call of the solver, fitted to how hard this file's are.
    stride: AtomicUsize,
    /// The file's distinct puzzles so far.
    pub seen: Mutex<Option<Seen>>,
}

impl FileWork {
    pub fn new(options: BatchOptions, setup: &BatchSetup) -> Result<Self, Fault> {
        let memory = setup.memory.open(Need::Finish);
        let seen = options.duplicates.map(|_| Seen::new(setup.limits.max_distinct_rows, memory));
        let (solver, stride) = (setup.solver, FIRST_STRIDE.into());
        Ok(Self {
            encoder: Encoder::new(options, &setup.memory)?,
            solver,
            stride,
            seen: Mutex::new(seen),
        })
    }

    /// How many rows the next chunk should aim at.
    pub fn stride(&self) -> usize {
        let stride = self.stride.load(Relaxed);
        if self.encoder.options.steps { stride.min(STRIDE_WITH_STEPS) } else { stride }
    }

    /// Whether a chunk may be written only after all those before it.
    pub fn writes_in_order(&self) -> bool {
        self.encoder.options.duplicates.is_some() || self.encoder.options.keeps_types()
    }
}

#[derive(Default)]
pub struct Chunk {
    pub rows: Rows,
    /// How many rows of the file come before these.
    pub rows_before: u64,
    /// Whether the chunks before this one are known to be written.
    pub is_next: bool,
    pub packer: Packer,
    answers: Vec<Answer>,
    more_answers: Vec<Answer>,
    other_answers: Answers,
    /// For the readable rows from `rows_written` to `rows_ready`, if the options ask for any.
    findings: Vec<Findings>,
    /// Whether the rows with rules that are not applied have been held to their statuses.
    is_judged: bool,
    rows_ready: usize,
    rows_written: usize,
    /// For the next piece's totals.
    rows_missing_words: u64,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.answers.clear();
        self.other_answers.clear();
        self.findings.clear();
        (self.is_next, self.is_judged) = (false, false);
        (self.rows_ready, self.rows_written, self.rows_missing_words) = (0, 0, 0);
    }

    pub fn is_written(&self) -> bool {
        self.rows_written == self.rows.len()
    }

    /// Does the next bit of work, or says that the next piece is ready to be written.
    pub fn work_more(&mut self, work: &FileWork, pace: &dyn Pace) -> Result<bool, Cancelled> {
        if self.answers.len() < self.rows.puzzles().len() {
            self.solve_more(work, pace)?;
        } else if self.other_answers.count() < self.rows.other_puzzles(0).len() {
            let (started, first) = (pace.now(), self.other_answers.count());
            let mut puzzles =
                self.rows.other_puzzles(first).map(|(clues, setup)| setup.with(clues));
            work.solver.solve_each(&mut puzzles, &mut self.other_answers, pace)?;
            let elapsed = pace.now() - started;
            // As many rows as a short call takes, at this chunk's rate.
            let rows = SHORT_CALL.div_duration_f64(elapsed) * self.other_answers.count() as f64;
            work.stride.store((rows as usize).clamp(1, MAX_STRIDE), Relaxed);
        } else if !self.is_judged {
            self.judge_unapplied();
            return self.work_more(work, pace);
        } else if !work.encoder.options.asks_for_findings() {
            self.rows_ready = self.rows.len();
            return Ok(false);
        } else if self.rows_ready == self.rows_written && !self.is_written() {
            self.study_more(work, pace)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Solves up to a stride of boards, and fits the stride to how long that took.
    fn solve_more(&mut self, work: &FileWork, pace: &dyn Pace) -> Result<(), Cancelled> {
        let stride = work.stride.load(Relaxed);
        let unsolved = &self.rows.puzzles()[self.answers.len()..];
        let boards = &unsolved[..unsolved.len().min(stride)];
        // What is left at the end of a chunk says nothing of how long a full call takes.
        let is_whole_call = boards.len() == stride || self.answers.is_empty();
        let started = pace.now();
        let limited = Deadline { pace, at: started + LONGEST_CALL };
        let call_pace = if boards.len() > 1 { &limited } else { pace };
        if work.solver.solve_boards(boards, &mut self.more_answers, call_pace).is_err() {
            work.stride.store(1, Relaxed);
            return pace.pause();
        }

        if self.answers.is_empty() {
            std::mem::swap(&mut self.answers, &mut self.more_answers);
        } else {
            self.answers.append(&mut self.more_answers);
        }
        let elapsed = pace.now() - started;
        if elapsed > 4 * SHORT_CALL {
            work.stride.store(stride.div_ceil(2), Relaxed);
        } else if elapsed < SHORT_CALL && is_whole_call {
            work.stride.store((stride * 2).min(MAX_STRIDE), Relaxed);
        }
        Ok(())
    }

    /// Makes error rows of those whose status depends on a rule that was not applied.
    fn judge_unapplied(&mut self) {
        self.is_judged = true;
        for (index, unapplied) in self.rows.unapplied.clone() {
            let row = self.rows.get(index);
            let answer = answer_to(&row, &self.answers, &self.other_answers);
            let (Some(status), Ok(puzzle)) = (answer.map(RowAnswer::status), row.puzzle) else {
                continue;
            };
            match unapplied.refusal(status) {
                Some(error) => self.rows.refuse(index, &puzzle.grid().to_string(), error),
                None => self.rows_missing_words += u64::from(unapplied.misses_words(status)),
            }
        }
    }

    /// Studies the unwritten rows, or as many as their steps leave room for in a piece.
    fn study_more(&mut self, work: &FileWork, pace: &dyn Pace) -> Result<(), Cancelled> {
        let mut step_bytes = 0;
        while self.rows_ready < self.rows.len() && step_bytes < MAX_PIECE_BYTES {
            let row = self.rows.get(self.rows_ready);
            if let Ok(puzzle) = row.puzzle
                && let Some(answer) = answer_to(&row, &self.answers, &self.other_answers)
            {
                pace.pause()?;
                let findings = study(&row, puzzle, answer, &work.encoder.options, pace)?;
                step_bytes += findings.steps.as_ref().map_or(0, |steps| steps.get().len());
                self.findings.push(findings);
            }
            self.rows_ready += 1;
        }
        Ok(())
    }

    /// Writes the next piece of the answer, and returns the totals of its rows.
    pub fn write_more(&mut self, work: &FileWork, text: &mut Vec<u8>) -> Result<Totals, Fault> {
        let (options, mut piece) = (&work.encoder.options, work.encoder.piece(text));
        let mut seen = work.writes_in_order().then(|| crate::lock(&work.seen));
        let missing_words = std::mem::take(&mut self.rows_missing_words);
        let mut totals = Totals { missing_words, ..Totals::default() };
        let (mut unwritten_findings, mut answered) = (self.findings.iter_mut(), 0);
        let hides_clean_rows =
            options.format == Format::Summary || options.only == Some(Only::Problems);
        let skips_clean_rows = hides_clean_rows && !options.asks_for_findings();
        while self.rows_written < self.rows_ready {
            if skips_clean_rows
                && let Some((place, given)) = self.rows.classic_row(self.rows_written)
                && let Answer::Unique(found) = &self.answers[place]
                && given.is_none_or(|given| are_same(given, found))
            {
                totals.count_clean(given.is_some());
                self.rows_written += 1;
                continue;
            }
            let row = self.rows.get(self.rows_written);
            let answer = answer_to(&row, &self.answers, &self.other_answers);
            answered += usize::from(answer.is_some());
            self.rows_written += 1;
            let index = self.rows_before + self.rows_written as u64;
            let mut findings = answer.and_then(|_| unwritten_findings.next());
            if let Some(findings) = &mut findings
                && let Some(puzzle) = findings.fingerprint
            {
                let seen =
                    seen.as_deref_mut().and_then(Option::as_mut).ok_or_else(Fault::internal)?;
                findings.duplicate_of = seen.find_or_add(puzzle, index)?;
            }
            let outcome = Outcome::new(index, row, answer, findings.as_deref());
            totals.count(&outcome);
            if piece.row(&outcome, self.rows_written - 1) >= MAX_PIECE_BYTES {
                break;
            }
        }
        piece.finish(&self.rows)?;
        self.findings.drain(..self.findings.len().min(answered));
        Ok(totals)
    }
}

/// The same as `==`, without its call of `memcmp`.
#[inline(always)]
fn are_same(one: &Board, other: &Board) -> bool {
    let [(runs, last), (other_runs, other_last)] = [one, other].map(|it| it.digits().as_chunks());
    let differences =
        runs.iter().zip(other_runs).map(|(&a, &b)| u8x16::from_array(a) ^ u8x16::from_array(b));
    differences.fold(u8x16::ZERO, |all, it| all | it) == u8x16::ZERO && last == other_last
}

#[inline(always)]
fn answer_to<'a>(row: &Row<'a>, all: &'a [Answer], others: &'a Answers) -> Option<RowAnswer<'a>> {
    Some(match row.puzzle.ok()? {
        RowPuzzle::Classic(_) => RowAnswer::Classic(&all[row.place]),
        RowPuzzle::Other(_, setup) => {
            let (status, cells) = others.get(row.place);
            RowAnswer::Other(status, cells, setup)
        }
    })
}
