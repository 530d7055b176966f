//! OpenDocument's `.ods`: a zip archive with all the sheets in one XML part.

use super::xml::{Element, Node, Xml};
use super::{Book, MAX_ROW_BYTES, MOST_ROWS, Row, SheetRows, Step, append, numbers};
use crate::dataset::allowance::Allowance;
use crate::dataset::trouble::{Result, damaged, unsupported};
use crate::dataset::zip::Archive;

const CONTENT: &str = "content.xml";

pub struct Ods {
    archive: Archive,
    allowance: Allowance,
    xml: Xml,
    is_workbook: bool,
}

impl Ods {
    pub fn new(archive: Archive, allowance: &Allowance) -> Result<Self> {
        let xml = Xml::open(&archive, CONTENT, allowance)?;
        Ok(Self { archive, allowance: allowance.clone(), xml, is_workbook: false })
    }
}

impl Book for Ods {
    fn prepare(&mut self, names: &mut Vec<String>) -> Result<bool> {
        match self.xml.next()? {
            Node::Open(element) if element.name() == "spreadsheet" => self.is_workbook = true,
            Node::Open(element) if element.name() == "table" => {
                names.push(element.get("name").unwrap_or_default().into_owned());
            }
            Node::End if self.is_workbook => return Ok(true),
            Node::End => {
                return Err(unsupported(
                    "the file is an OpenDocument, but no workbook; save it as text",
                ));
            }
            _ => {}
        }
        Ok(false)
    }

    fn open(&mut self, sheet: usize) -> Result<Box<dyn SheetRows>> {
        Ok(Box::new(Table {
            xml: Xml::open(&self.archive, CONTENT, &self.allowance)?,
            allowance: self.allowance.clone(),
            tables_before: Some(sheet),
            row: Row { number: 1, ..Row::default() },
            row_repeats: 1,
            next_column: 0,
            cell: Cell::default(),
        }))
    }
}

struct Table {
    xml: Xml,
    allowance: Allowance,
    /// `None` once the sheet has been reached.
    tables_before: Option<usize>,
    row: Row,
    row_repeats: u64,
    next_column: usize,
    cell: Cell,
}

#[derive(Default)]
struct Cell {
    repeats: usize,
    /// A number or a date, which the text only shows, perhaps rounded.
    value: Option<String>,
    text: String,
    paragraphs: usize,
    is_in_paragraph: bool,
    is_in_comment: bool,
}

impl SheetRows for Table {
    fn step(&mut self) -> Result<Step> {
        let node = self.xml.next()?;
        match (node, self.tables_before) {
            (Node::End, _) => return Ok(Step::End),
            (Node::Open(element), Some(before)) if element.name() == "table" => {
                self.tables_before = before.checked_sub(1);
            }
            (Node::Open(element), None) => match element.name() {
                "table-row" => {
                    self.row_repeats = element.number("number-rows-repeated")?.unwrap_or(1);
                    self.next_column = 0;
                }
                "table-cell" | "covered-table-cell" => self.cell = Cell::new(&element)?,
                _ => self.cell.open(&element)?,
            },
            (Node::Text(text), None) => self.cell.add(&text),
            (Node::Close(end), None) => match end.local_name().into_inner() {
                "table" => return Ok(Step::End),
                "table-row" => return self.end_row(),
                "table-cell" | "covered-table-cell" => self.end_cell()?,
                "p" => self.cell.is_in_paragraph = false,
                "annotation" => self.cell.is_in_comment = false,
                _ => {}
            },
            _ => {}
        }
        Ok(Step::Busy)
    }
}

impl Table {
    fn end_cell(&mut self) -> Result<()> {
        let Cell { repeats, value, text, .. } = std::mem::take(&mut self.cell);
        let (text, end) = (value.unwrap_or(text), self.next_column.saturating_add(repeats));
        if !text.is_empty() {
            (self.next_column..end).try_for_each(|column| self.row.push(column, &text))?;
        }
        self.next_column = end;
        Ok(())
    }

    fn end_row(&mut self) -> Result<Step> {
        let next =
            Row { number: self.row.number.saturating_add(self.row_repeats), ..Row::default() };
        let row = std::mem::replace(&mut self.row, next);
        if row.cells.is_empty() || self.row_repeats == 0 {
            return Ok(Step::Busy);
        }
        self.allowance
            .check_claim(self.row_repeats.saturating_mul((row.bytes + row.cells.len()) as u64))?;
        if self.row.number - 1 > MOST_ROWS {
            return Err(damaged("a row is repeated past the end of any sheet"));
        }
        Ok(Step::Row(row, self.row_repeats))
    }
}

impl Cell {
    fn new(element: &Element) -> Result<Self> {
        let text = |name| element.get(name).map(|value| value.into_owned());
        let value = match element.get("value-type").as_deref() {
            Some("float" | "percentage" | "currency") => {
                element.get("value").and_then(|value| value.parse().ok()).map(numbers::plain)
            }
            Some("date") => text("date-value").map(|date| date.replacen('T', " ", 1)),
            Some("boolean") => text("boolean-value").map(|truth| truth.to_uppercase()),
            _ => text("string-value"),
        };
        let repeats = element.number("number-columns-repeated")?.unwrap_or(1) as usize;
        Ok(Self { repeats, value, ..Self::default() })
    }

    fn open(&mut self, element: &Element) -> Result<()> {
        match element.name() {
            "annotation" => self.is_in_comment = true,
            "p" if !self.is_in_comment => {
                self.is_in_paragraph = true;
                self.add(if self.paragraphs > 0 { "\n" } else { "" });
                self.paragraphs += 1;
            }
            "s" => {
                let room = MAX_ROW_BYTES.saturating_sub(self.text.len());
                self.add(&" ".repeat(room.min(element.number("c")?.unwrap_or(1) as usize)));
            }
            "tab" => self.add("\t"),
            "line-break" => self.add("\n"),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, text: &str) {
        if self.is_in_paragraph {
            append(&mut self.text, text);
        }
    }
}
