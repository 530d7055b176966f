//! Gathers a reply's cells into rows, and its rows into grids.
//!
//! A *run* is cells with nothing but punctuation between them. It is rows if its length says so. A
//! *block* is rows that follow each other and are written alike. It is grids if its height says so.

use std::mem::take;

use ninefold_core::unstable::{Cancelled, Notation};

use super::choice::Choice;
use super::tokens::Token;

pub struct RowGatherer<'a> {
    notation: &'a Notation,
    choice: Choice<'a>,
    run: Vec<u8>,
    /// Whether the run's last blank may be a full stop.
    ends_in_dot: bool,
    ends_in_comma: bool,
    /// The cell that the next run is placed in, if that is one digit.
    named_cell: Option<usize>,
    named_row: Option<usize>,
    /// Whether the line has other text, since its start or its last row.
    has_prose: bool,
    line_has_rows: bool,
    /// Whether a line of prose has come since the last row.
    is_after_prose: bool,
    block: Block,
}

#[derive(Default)]
struct Block {
    cells: Vec<u8>,
    /// How its last row began.
    lead: Lead,
    /// Whether its first row ends a sentence, and so may belong to that.
    starts_in_prose: bool,
}

/// What stands before a row.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Lead {
    #[default]
    Nothing,
    Prose,
    /// One cell too many, as in a table whose first column numbers its rows.
    Number,
    /// `Row 3`.
    Name(usize),
}

impl<'a> RowGatherer<'a> {
    pub fn new(notation: &'a Notation, choice: Choice<'a>) -> Self {
        Self {
            notation,
            choice,
            run: Vec::new(),
            ends_in_dot: false,
            ends_in_comma: false,
            named_cell: None,
            named_row: None,
            has_prose: false,
            line_has_rows: false,
            is_after_prose: false,
            block: Block::default(),
        }
    }

    pub fn take(&mut self, token: Token<'_>) -> Result<(), Cancelled> {
        // Indented JSON and HTML have a line for each cell.
        let goes_on = self.ends_in_comma && (1..self.notation.size()).contains(&self.run.len());
        self.ends_in_comma = token == Token::Comma;
        match token {
            Token::Comma => {}
            Token::LineEnd if goes_on && self.named_cell.is_none() && !self.has_prose => {}
            Token::Cell(cell) => {
                self.run.push(cell);
                self.ends_in_dot = false;
            }
            Token::Cells(word) => {
                self.run.extend(word.chars().filter_map(|it| self.notation.code_of_char(it)));
                self.ends_in_dot = word.ends_with('.');
            }
            Token::Stop => self.end_run()?,
            Token::LineEnd => self.end_line()?,
            Token::RowName(row) => {
                self.end_run()?;
                (self.named_cell, self.named_row, self.has_prose) = (None, Some(row), false);
            }
            Token::CellName(cell) => {
                self.end_run()?;
                (self.named_cell, self.has_prose) = (Some(cell), true);
            }
            Token::Prose => {
                self.end_run()?;
                (self.named_cell, self.has_prose) = (None, true);
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Choice<'a>, Cancelled> {
        self.end_run()?;
        self.end_block()?;
        Ok(self.choice)
    }

    fn end_line(&mut self) -> Result<(), Cancelled> {
        self.end_run()?;
        let (has_prose, has_rows) = (take(&mut self.has_prose), take(&mut self.line_has_rows));
        self.named_cell = None;
        self.is_after_prose |= has_prose && !has_rows;
        // A row's name may have a line to itself.
        if has_prose || has_rows {
            self.named_row = None;
        } else if self.named_row.is_none() && self.is_block_whole() {
            self.end_block()?;
        }
        Ok(())
    }

    fn end_run(&mut self) -> Result<(), Cancelled> {
        let (size, mut run) = (self.notation.size(), take(&mut self.run));
        if self.ends_in_dot && run.len() % size == 1 {
            run.pop();
        }
        let lead = match self.named_row {
            Some(row) if run.len() == size => Lead::Name(row),
            _ if self.has_prose => Lead::Prose,
            _ => Lead::Nothing,
        };
        match (&run[..], self.named_cell) {
            ([], _) => {}
            (&[digit], Some(cell)) => {
                self.end_block()?;
                self.choice.place(cell, digit);
            }
            ([_, row @ ..], _) if row.len() == size => self.add_rows(row, Lead::Number)?,
            (rows, _) if rows.len().is_multiple_of(size) => self.add_rows(rows, lead)?,
            _ => self.has_prose = true,
        }
        self.named_cell = self.named_cell.filter(|_| run.is_empty());
        run.clear();
        self.run = run;
        Ok(())
    }

    fn add_rows(&mut self, rows: &[u8], lead: Lead) -> Result<(), Cancelled> {
        let (size, held) = (self.notation.size(), self.block.cells.len());
        let is_next = !take(&mut self.is_after_prose) && rows.len() < size * size;
        match (self.block.lead, lead) {
            // A row that is named again is corrected.
            (Lead::Name(last), Lead::Name(row)) if row == last => {
                self.block.cells.truncate(held - size)
            }
            (Lead::Name(last), Lead::Name(row)) if row == last + 1 => {}
            (_, Lead::Name(_)) => self.end_block()?,
            (last, _) if is_next && last == lead => {}
            // As in `Answer: 534678912`, with the other rows below.
            (Lead::Prose, Lead::Nothing) if is_next && !self.is_block_whole() => {
                self.block.cells.drain(..held - size);
                self.block.starts_in_prose = true;
            }
            _ => self.end_block()?,
        }
        self.block.cells.extend(rows);
        self.block.lead = lead;
        (self.has_prose, self.line_has_rows) = (false, true);
        Ok(())
    }

    /// Whether it is one grid, and not a header with all but the last row of one.
    fn is_block_whole(&self) -> bool {
        let header = if self.may_have_header() { self.notation.size() } else { 0 };
        self.block.cells.len() == header + self.notation.cell_count()
    }

    fn may_have_header(&self) -> bool {
        let first_row = self.block.cells.iter().take(self.notation.size());
        self.block.starts_in_prose || first_row.is_sorted_by(|one, next| **next == **one + 1)
    }

    fn end_block(&mut self) -> Result<(), Cancelled> {
        let (size, cell_count) = (self.notation.size(), self.notation.cell_count());
        let has_header = self.block.cells.len() % cell_count == size && self.may_have_header();
        let block = take(&mut self.block);
        let grids = block.cells[if has_header { size } else { 0 }..].chunks_exact(cell_count);
        if grids.remainder().is_empty() {
            grids.into_iter().try_for_each(|grid| self.choice.offer(grid))?;
        }
        Ok(())
    }
}
