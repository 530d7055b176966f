//! Tables of typed columns, which Parquet, Arrow and NumPy files all come down to.

mod cells;
mod display;
mod lists;
mod plan;
mod table;
mod values;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use arrow_array::RecordBatch;
pub use cells::has_cell_over;

use super::allowance::{Allowance, Charge};
use super::trouble::{Result, Trouble, asserting};
use super::{Output, Source};
use crate::decode::faults;
use table::Table;

/// Enough to spread the cost of each column's set-up, and as many as a chunk of CSV has.
pub const BATCH_ROWS: usize = 1024;
/// A batch that might take more is read again with fewer rows.
pub const MAX_BATCH_BYTES: usize = 16 << 20;
/// Two boards of 25×25 a cell to a column, and a few more.
pub const MOST_COLUMNS: usize = 2048;
/// Types within types. Readers recurse this deep.
pub const MAX_NESTING: usize = 12;
pub const MAX_SCHEMA_BYTES: u64 = 1 << 20;
/// The sizes of board that an array's shape may stand for.
pub const SIDES: RangeInclusive<usize> = 4..=25;

/// The columns are judged on at least this many rows.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_BYTES: usize = 4 << 20;
const FEWEST_ROWS_PER_CALL: u64 = 64;
/// A call that has had less than these goes on to the next batch.
const ENOUGH_ROWS: u64 = 256;
const ENOUGH_BYTES: u64 = 64 << 10;
const MOST_BATCHES_PER_CALL: usize = 256;
const SHRINK_FACTOR: usize = 8;

pub enum Next {
    Batch(RecordBatch),
    /// Some work was done, and there is no batch yet.
    Later,
    End,
}

pub trait Batches: Send + 'static {
    fn next(&mut self) -> Result<Next>;

    /// Starts from the first row again, with smaller batches, after [`Trouble::Heavy`].
    fn restart(&mut self, batch_rows: usize);
}

pub fn source(batches: impl Batches, allowance: &Allowance) -> Box<dyn Source> {
    Box::new(TypedSource {
        batches: Box::new(batches),
        allowance: allowance.clone(),
        batch_rows: BATCH_ROWS,
        rows_fetched: 0,
        rows_to_skip: 0,
        has_ended: false,
        waiting: VecDeque::new(),
        sample_memory: Vec::new(),
        offset: 0,
        rows_read: 0,
        text_bytes: 0,
        table: None,
    })
}

struct TypedSource {
    batches: Box<dyn Batches>,
    allowance: Allowance,
    batch_rows: usize,
    rows_fetched: u64,
    /// Those that were fetched before a restart.
    rows_to_skip: u64,
    has_ended: bool,
    waiting: VecDeque<RecordBatch>,
    sample_memory: Vec<Charge>,
    /// How many rows of the first waiting batch have been read.
    offset: usize,
    rows_read: u64,
    text_bytes: u64,
    table: Option<Table>,
}

impl Source for TypedSource {
    fn read(&mut self, output: &mut Output) -> Result<bool> {
        if self.table.is_none() {
            return self.sample(output).map(|()| false);
        }
        // A writer may have put each row in a batch or a row group of its own.
        let (rows, bytes) = (self.rows_read, self.text_bytes + self.allowance.unpacked());
        for _ in 0..MOST_BATCHES_PER_CALL {
            if self.read_batch(output)? {
                return Ok(true);
            }
            let is_enough = self.rows_read - rows
                >= (rows / 16).clamp(FEWEST_ROWS_PER_CALL, ENOUGH_ROWS)
                || self.text_bytes + self.allowance.unpacked() >= bytes + ENOUGH_BYTES;
            if is_enough {
                break;
            }
        }
        Ok(false)
    }
}

impl TypedSource {
    fn read_batch(&mut self, output: &mut Output) -> Result<bool> {
        if self.waiting.is_empty() {
            self.sample_memory.clear();
            self.fetch()?;
        }
        let (Some(table), Some(batch)) = (&mut self.table, self.waiting.front()) else {
            return Ok(self.has_ended);
        };
        // Small chunks come first, so that a short file of hard boards is shared among workers.
        let most = (self.rows_read / 16).max(FEWEST_ROWS_PER_CALL) as usize;
        let rows = self.offset..batch.num_rows().min(self.offset + most);
        let count = asserting(|| table.read(batch, rows, self.rows_read + 1, output))?;
        self.rows_read += count as u64;
        self.offset += count;
        if self.offset == batch.num_rows() {
            self.offset = 0;
            self.waiting.pop_front();
        }
        // A dictionary can make far more text than the file unpacks to.
        self.text_bytes += table.text_bytes as u64;
        self.allowance.check_claim(self.text_bytes.max(self.rows_read))?;
        Ok(false)
    }

    fn sample(&mut self, output: &mut Output) -> Result<()> {
        let size = |batch: &RecordBatch| batch.get_array_memory_size().min(MAX_BATCH_BYTES);
        let is_enough = self.rows_fetched >= SAMPLE_ROWS as u64
            || self.waiting.iter().map(size).sum::<usize>() >= SAMPLE_BYTES;
        if !is_enough && !self.has_ended {
            // The source counts only its latest batch.
            if self.sample_memory.len() < self.waiting.len() {
                self.sample_memory
                    .push(self.allowance.charge(self.waiting.back().map_or(0, size))?);
            }
            return self.fetch();
        }
        let sample = self.waiting.make_contiguous();
        if sample.first().is_none_or(|batch| batch.num_columns() == 0) {
            return Err(faults::no_puzzles("the file, which has no rows,").into());
        }
        self.table = Some(asserting(|| Table::new(sample, output))?);
        Ok(())
    }

    fn fetch(&mut self) -> Result<()> {
        match self.batches.next() {
            Ok(Next::Batch(batch)) => {
                let skipped = batch.num_rows().min(self.rows_to_skip as usize);
                let fresh = batch.num_rows() - skipped;
                self.rows_to_skip -= skipped as u64;
                self.rows_fetched += fresh as u64;
                if fresh > 0 {
                    self.waiting.push_back(if skipped > 0 {
                        batch.slice(skipped, fresh)
                    } else {
                        batch
                    });
                }
            }
            Ok(Next::Later) => {}
            Ok(Next::End) => self.has_ended = true,
            Err(Trouble::Heavy) if self.batch_rows > 1 => {
                self.batch_rows = self.batch_rows.div_ceil(SHRINK_FACTOR);
                self.rows_to_skip = self.rows_fetched;
                self.allowance.forget_unpacked();
                self.batches.restart(self.batch_rows);
            }
            Err(trouble) => return Err(trouble),
        }
        Ok(())
    }
}
