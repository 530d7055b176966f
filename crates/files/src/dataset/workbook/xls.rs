//! Excel's `.xls`, from 1997 on: a stream of records inside a compound file.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::biff::Records;
use super::numbers::Styles;
use super::strings::{Strings, StringsBuilder};
use super::{Book, Row, SheetRows, Step};
use crate::dataset::allowance::Allowance;
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, asserting, damaged, too_large, unsupported};

/// The format's 65,536 rows of two boards take a fifth of this. It is unpacked in one go.
const MAX_FILE_BYTES: u64 = 64 << 20;
const COPY_BYTES: usize = 64 << 10;

const BEGIN: u16 = 0x809;
const END: u16 = 0x0a;
const PASSWORD: u16 = 0x2f;
const DATE_MODE: u16 = 0x22;
const FORMAT: u16 = 0x41e;
const STYLE: u16 = 0xe0;
const SHEET: u16 = 0x85;
const SHARED_STRINGS: u16 = 0xfc;

const SHARED_STRING_CELL: u16 = 0xfd;
const STRING_CELL: u16 = 0x204;
const NUMBER_CELL: u16 = 0x203;
const SHORT_NUMBER_CELL: u16 = 0x27e;
const SHORT_NUMBER_CELLS: u16 = 0xbd;
const TRUTH_OR_ERROR_CELL: u16 = 0x205;
const FORMULA_CELL: u16 = 0x06;
/// Follows a formula whose result is text.
const FORMULA_TEXT: u16 = 0x207;

pub struct Xls {
    stream: Span,
    allowance: Allowance,
    records: Records,
    sheet_offsets: Vec<u32>,
    styles: Styles,
    strings_left: u32,
    strings: StringsBuilder,
    shared: Option<Arc<(Strings, Styles)>>,
}

impl Xls {
    pub fn new(file: &Span, allowance: &Allowance) -> Result<Self> {
        let stream = workbook_stream(file, allowance)?;
        Ok(Self {
            records: Records::new(stream.clone(), allowance),
            stream,
            allowance: allowance.clone(),
            sheet_offsets: Vec::new(),
            styles: Styles::default(),
            strings_left: 0,
            strings: StringsBuilder::new(allowance),
            shared: None,
        })
    }
}

/// Copies the workbook out of the sectors that it is scattered over.
fn workbook_stream(file: &Span, allowance: &Allowance) -> Result<Span> {
    if file.size() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(too_large(format_args!("the .xls file is over {limit} MiB; save it as .xlsx")));
    }
    // The library keeps what it reads of the file's tables, which may be made to overlap.
    let _tables = allowance.charge(3 * file.size())?;
    let rationed =
        Rationed { file: file.clone(), left: file.size() + file.size() / 4 + (64 << 10) };
    asserting(|| {
        let mut compound = cfb::CompoundFile::open(rationed)?;
        if !compound.is_stream("Workbook") {
            return Err(unsupported(match () {
                _ if compound.is_stream("Book") => {
                    "the workbook is from Excel 95 or before; save it as .xlsx"
                }
                _ if compound.is_stream("EncryptedPackage") => "the file is locked with a password",
                _ => "the file is an Office document, but no workbook; save it as text",
            }));
        }
        let (mut stream, mut copy) = (compound.open_stream("Workbook")?, allowance.scratch());
        let mut buffer = vec![0; COPY_BYTES];
        loop {
            match stream.read(&mut buffer)? {
                0 => return Ok(copy.finish()),
                length => copy.push(&buffer[..length])?,
            }
        }
    })
}

/// A file of which only so much may be read.
struct Rationed {
    file: Span,
    left: u64,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        let left = self.left.checked_sub(length as u64);
        self.left = left.ok_or_else(|| damaged("its sectors overlap"))?;
        Ok(length)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl Book for Xls {
    fn prepare(&mut self, names: &mut Vec<String>) -> Result<bool> {
        let records = &mut self.records;
        if self.strings_left > 0 {
            self.strings_left -= 1;
            return self.strings.push(&records.counted_string()?).map(|()| false);
        }
        match records.next()? {
            PASSWORD => return Err(unsupported("the workbook is locked with a password")),
            DATE_MODE => self.styles.counts_from_1904 = records.short()? == 1,
            FORMAT => self.styles.add_format(records.short()?, &records.counted_string()?),
            STYLE => self.styles.add_style((records.long()? >> 16) as u16),
            SHEET => {
                let (offset, [_, kind, length]) = (records.long()?, records.bytes()?);
                // The other kinds are charts and macros.
                if kind == 0 {
                    names.push(records.string(length.into())?);
                    self.sheet_offsets.push(offset);
                }
            }
            SHARED_STRINGS => self.strings_left = records.long().and_then(|_| records.long())?,
            END => {
                let styles = std::mem::take(&mut self.styles);
                self.shared = Some(Arc::new((self.strings.finish()?, styles)));
            }
            _ => {}
        }
        Ok(self.shared.is_some())
    }

    fn open(&mut self, sheet: usize) -> Result<Box<dyn SheetRows>> {
        let stream = self.stream.after(self.sheet_offsets[sheet].into())?;
        let mut records = Records::new(stream, &self.allowance);
        if records.next()? != BEGIN {
            return Err(damaged("a sheet is not where it is said to be"));
        }
        let shared = self.shared.clone().ok_or_else(crate::Fault::internal)?;
        Ok(Box::new(Worksheet {
            records,
            shared,
            depth: 1,
            row: Row::default(),
            formula_column: 0,
        }))
    }
}

struct Worksheet {
    records: Records,
    shared: Arc<(Strings, Styles)>,
    /// A chart on the sheet has records of its own, between its own beginning and end.
    depth: usize,
    row: Row,
    formula_column: usize,
}

impl SheetRows for Worksheet {
    fn step(&mut self) -> Result<Step> {
        if self.depth == 0 {
            return Ok(self.begin_row(0).unwrap_or(Step::End));
        }
        match self.records.next()? {
            BEGIN => self.depth += 1,
            END => self.depth -= 1,
            _ if self.depth > 1 => {}
            FORMULA_TEXT => self.row.push(self.formula_column, &self.records.counted_string()?)?,
            kind @ (SHARED_STRING_CELL | STRING_CELL | NUMBER_CELL | SHORT_NUMBER_CELL
            | SHORT_NUMBER_CELLS | TRUTH_OR_ERROR_CELL | FORMULA_CELL) => {
                let (row, column) = (self.records.short()?, self.records.short()?);
                let ended = self.begin_row(u64::from(row) + 1);
                self.read_cells(kind, column.into())?;
                return Ok(ended.unwrap_or(Step::Busy));
            }
            _ => {}
        }
        Ok(Step::Busy)
    }
}

impl Worksheet {
    /// Gives the row before, if `number` starts another.
    fn begin_row(&mut self, number: u64) -> Option<Step> {
        if number == self.row.number {
            return None;
        }
        let ended = std::mem::replace(&mut self.row, Row { number, ..Row::default() });
        (!ended.cells.is_empty()).then_some(Step::Row(ended, 1))
    }

    fn read_cells(&mut self, kind: u16, mut column: usize) -> Result<()> {
        let (records, (strings, styles)) = (&mut self.records, &*self.shared);
        let truth = |value| if value == 0 { "FALSE" } else { "TRUE" }.to_owned();
        let error = || "#VALUE!".to_owned();
        loop {
            let style = records.short()?.into();
            let text = match kind {
                SHARED_STRING_CELL => strings.get(records.long()?)?,
                STRING_CELL => records.counted_string()?,
                SHORT_NUMBER_CELL | SHORT_NUMBER_CELLS => {
                    styles.show(records.short_number()?, style)
                }
                TRUTH_OR_ERROR_CELL => match records.bytes()? {
                    [value, 0] => truth(value),
                    _ => error(),
                },
                _ => match (kind, records.bytes::<8>()?) {
                    (FORMULA_CELL, [1, _, value, .., 0xff, 0xff]) => truth(value),
                    (FORMULA_CELL, [2, .., 0xff, 0xff]) => error(),
                    (FORMULA_CELL, [.., 0xff, 0xff]) => String::new(),
                    (_, number) => styles.show(f64::from_le_bytes(number), style),
                },
            };
            self.row.push(column, &text)?;
            self.formula_column = column;
            // A run of cells ends in the number of its last column.
            if kind != SHORT_NUMBER_CELLS || records.left() <= 2 {
                return Ok(());
            }
            column += 1;
        }
    }
}
