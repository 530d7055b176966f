//! Workbooks: `.xlsx`, `.xls` and `.ods`.
//!
//! A sheet is read a row at a time and handed on as CSV, so it is understood just as its export
//! would be. These readers stand where `calamine` would, which holds every shared string, and for
//! `.xls` and `.ods` every sheet as a dense range: its memory follows what a file claims.

mod biff;
mod blocks;
mod numbers;
mod ods;
mod sheet;
mod strings;
mod xls;
mod xlsx;
mod xml;

use super::Source;
use super::allowance::Allowance;
use super::parts::{self, Kind, Part, Parts};
use super::span::Span;
use super::trouble::{Result, damaged, too_large};
use super::zip::Archive;
use sheet::Sheet;

/// The size of a sheet in Excel and in LibreOffice.
const MOST_ROWS: u64 = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
const MOST_SHEETS: usize = 4096;
const LONGEST_NAME: usize = 128;
/// Sixteen times the usual limit on a record, past which a row is an error whatever it holds.
const MAX_ROW_BYTES: usize = 1 << 20;
/// Steps for one call: about a millisecond's worth.
const STEPS_PER_CALL: usize = 4096;
const BYTES_PER_CALL: u64 = 256 << 10;

pub fn open_xlsx(archive: Archive, allowance: &Allowance) -> Result<Box<dyn Source>> {
    Ok(source(xlsx::Xlsx::new(archive, allowance)?, allowance))
}

pub fn open_ods(archive: Archive, allowance: &Allowance) -> Result<Box<dyn Source>> {
    Ok(source(ods::Ods::new(archive, allowance)?, allowance))
}

pub fn open_xls(file: &Span, allowance: &Allowance) -> Result<Box<dyn Source>> {
    Ok(source(xls::Xls::new(file, allowance)?, allowance))
}

fn source(book: impl Book, allowance: &Allowance) -> Box<dyn Source> {
    parts::source(Sheets { book, names: Vec::new(), allowance: allowance.clone() }, allowance)
}

trait Book: Send + 'static {
    /// Reads one element or record of what the sheets share, and adds any sheet that it names.
    /// True once there is no more.
    fn prepare(&mut self, names: &mut Vec<String>) -> Result<bool>;

    fn open(&mut self, sheet: usize) -> Result<Box<dyn SheetRows>>;
}

trait SheetRows: Send {
    /// Reads one element or record.
    fn step(&mut self) -> Result<Step>;
}

enum Step {
    Busy,
    /// A row, and how many times it stands.
    Row(Row, u64),
    End,
}

/// The cells of a row that are not empty.
#[derive(Default, Clone)]
struct Row {
    /// From 1.
    number: u64,
    /// Each cell's column from 0, in order, and its text.
    cells: Vec<(usize, String)>,
    bytes: usize,
}

impl Row {
    fn push(&mut self, column: usize, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        } else if column >= MOST_COLUMNS || !(1..=MOST_ROWS).contains(&self.number) {
            return Err(damaged("a cell lies outside any sheet"));
        } else if self.cells.last().is_some_and(|&(last, _)| last >= column) {
            return Err(damaged(format_args!("the cells of row {} are out of order", self.number)));
        }
        if self.bytes <= MAX_ROW_BYTES {
            self.bytes += text.len();
            self.cells.push((column, text.to_owned()));
        }
        Ok(())
    }
}

/// Adds `more` to a cell's text, up to the most that a row may have.
fn append(text: &mut String, more: &str) {
    text.push_str(&more[..more.floor_char_boundary(MAX_ROW_BYTES.saturating_sub(text.len()))]);
}

/// Takes steps until one says true, which it passes on, or a call's work is done.
fn for_a_while(allowance: &Allowance, mut step: impl FnMut() -> Result<bool>) -> Result<bool> {
    let end = allowance.unpacked() + BYTES_PER_CALL;
    for _ in (0..STEPS_PER_CALL).take_while(|_| allowance.unpacked() < end) {
        if step()? {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Sheets<B> {
    book: B,
    names: Vec<String>,
    allowance: Allowance,
}

impl<B: Book> Parts for Sheets<B> {
    const KIND: Kind = Kind::Sheet;

    fn prepare(&mut self) -> Result<bool> {
        for_a_while(&self.allowance, || {
            let is_done = self.book.prepare(&mut self.names)?;
            if let Some(name) = self.names.last_mut().filter(|name| name.len() > LONGEST_NAME) {
                *name = name[..name.floor_char_boundary(LONGEST_NAME)].to_owned();
            }
            if self.names.len() > MOST_SHEETS {
                return Err(too_large(format_args!("the workbook has over {MOST_SHEETS} sheets")));
            }
            Ok(is_done)
        })
    }

    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn open(&mut self, index: usize) -> Result<Box<dyn Part>> {
        Ok(Box::new(Sheet::new(self.book.open(index)?, &self.allowance)))
    }
}
