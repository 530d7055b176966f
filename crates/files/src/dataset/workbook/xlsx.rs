//! Excel's `.xlsx`: a zip archive of XML parts.

use std::collections::HashMap;
use std::sync::Arc;

use super::numbers::Styles;
use super::strings::{Strings, StringsBuilder};
use super::xml::{Element, Node, Xml};
use super::{Book, MOST_SHEETS, Row, SheetRows, Step, append};
use crate::dataset::allowance::Allowance;
use crate::dataset::trouble::{Result, damaged};
use crate::dataset::zip::Archive;

const WORKBOOK: &str = "xl/workbook.xml";
/// Of a part's path, and of the id that the workbook knows it by.
const LONGEST_PATH: usize = 256;

pub struct Xlsx {
    archive: Archive,
    allowance: Allowance,
    /// The shared part that is being read, and those that are left, the next one last.
    xml: Xml,
    unread: Vec<String>,
    paths: HashMap<String, String>,
    sheet_paths: Vec<String>,
    styles: Styles,
    is_in_cell_styles: bool,
    string: RichText,
    strings: StringsBuilder,
    shared: Option<Arc<(Strings, Styles)>>,
}

/// Collects the `<t>` elements of a string, but for those that only say how it is pronounced.
#[derive(Default)]
struct RichText {
    text: String,
    is_in_text: bool,
    is_phonetic: bool,
}

impl RichText {
    fn see(&mut self, node: &Node) {
        let (name, is_open) = match node {
            Node::Open(element) => (element.name(), true),
            Node::Close(end) => (end.local_name().into_inner(), false),
            Node::Text(text) if self.is_in_text && !self.is_phonetic => {
                return append(&mut self.text, text);
            }
            _ => return,
        };
        match name {
            "t" | "v" => self.is_in_text = is_open,
            "rPh" => self.is_phonetic = is_open,
            _ => {}
        }
    }

    /// Excel writes a carriage return as `_x000D_`.
    fn take(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        if text.contains("_x000D_") { text.replace("_x000D_", "\r") } else { text }
    }
}

impl Xlsx {
    pub fn new(archive: Archive, allowance: &Allowance) -> Result<Self> {
        Ok(Self {
            xml: Xml::open(&archive, "xl/_rels/workbook.xml.rels", allowance)?,
            unread: vec![WORKBOOK.to_owned()],
            archive,
            allowance: allowance.clone(),
            paths: HashMap::new(),
            sheet_paths: Vec::new(),
            styles: Styles::default(),
            is_in_cell_styles: false,
            string: RichText::default(),
            strings: StringsBuilder::new(allowance),
            shared: None,
        })
    }
}

impl Book for Xlsx {
    fn prepare(&mut self, names: &mut Vec<String>) -> Result<bool> {
        let node = self.xml.next()?;
        self.string.see(&node);
        match node {
            Node::Open(element) => match element.name() {
                "Relationship" => relate(&element, &mut self.paths, &mut self.unread),
                "sheet" => {
                    // A chart has a sheet of its own, with no cells.
                    if let Some(path) = element.get("id").and_then(|id| self.paths.remove(&*id)) {
                        names.push(element.get("name").unwrap_or_default().into_owned());
                        self.sheet_paths.push(path);
                    }
                }
                "workbookPr"
                    if element.get("date1904").is_some_and(|it| it == "1" || it == "true") =>
                {
                    self.styles.counts_from_1904 = true;
                }
                "numFmt" => {
                    let id = element.number("numFmtId")?.unwrap_or(0) as u16;
                    self.styles.add_format(id, &element.get("formatCode").unwrap_or_default());
                }
                "cellXfs" => self.is_in_cell_styles = true,
                "xf" if self.is_in_cell_styles => {
                    self.styles.add_style(element.number("numFmtId")?.unwrap_or(0) as u16);
                }
                _ => {}
            },
            Node::Close(end) => match end.local_name().into_inner() {
                "cellXfs" => self.is_in_cell_styles = false,
                "si" => self.strings.push(&self.string.take())?,
                _ => {}
            },
            Node::End => match self.unread.pop() {
                Some(path) => self.xml = Xml::open(&self.archive, &path, &self.allowance)?,
                None => {
                    let styles = std::mem::take(&mut self.styles);
                    self.shared = Some(Arc::new((self.strings.finish()?, styles)));
                }
            },
            _ => {}
        }
        Ok(self.shared.is_some())
    }

    fn open(&mut self, sheet: usize) -> Result<Box<dyn SheetRows>> {
        Ok(Box::new(Worksheet {
            xml: Xml::open(&self.archive, &self.sheet_paths[sheet], &self.allowance)?,
            shared: self.shared.clone().ok_or_else(crate::Fault::internal)?,
            row: Row::default(),
            next_column: 0,
            cell: Cell::default(),
        }))
    }
}

/// Notes where a sheet is, or that the shared strings or the styles are still to be read.
fn relate(element: &Element, sheets: &mut HashMap<String, String>, unread: &mut Vec<String>) {
    let get = |name| element.get(name).filter(|value| value.len() <= LONGEST_PATH);
    let (Some(id), Some(kind), Some(target)) = (get("Id"), get("Type"), get("Target")) else {
        return;
    };
    let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
    match kind.rsplit('/').next() {
        Some("worksheet") if sheets.len() <= MOST_SHEETS => {
            drop(sheets.insert(id.into_owned(), path))
        }
        // While the relationships are read, the workbook's own part waits at the end.
        Some("sharedStrings" | "styles")
            if unread.len() < 3 && unread.last().is_some_and(|it| it == WORKBOOK) =>
        {
            unread.insert(0, path);
        }
        _ => {}
    }
}

struct Worksheet {
    xml: Xml,
    shared: Arc<(Strings, Styles)>,
    row: Row,
    next_column: usize,
    cell: Cell,
}

#[derive(Default)]
struct Cell {
    kind: Kind,
    style: usize,
    value: RichText,
    formula: String,
    is_in_formula: bool,
}

#[derive(Default)]
enum Kind {
    #[default]
    Number,
    Shared,
    Truth,
    Text,
}

impl SheetRows for Worksheet {
    fn step(&mut self) -> Result<Step> {
        let node = self.xml.next()?;
        self.cell.value.see(&node);
        match node {
            Node::Open(element) => match element.name() {
                "row" => {
                    self.row.number =
                        element.number("r")?.unwrap_or(self.row.number.saturating_add(1));
                    self.next_column = 0;
                }
                "c" => {
                    self.next_column =
                        element.get("r").and_then(|it| column(&it)).unwrap_or(self.next_column);
                    let kind = match element.get("t").as_deref() {
                        None | Some("n") => Kind::Number,
                        Some("s") => Kind::Shared,
                        Some("b") => Kind::Truth,
                        Some(_) => Kind::Text,
                    };
                    let style = element.number("s")?.unwrap_or(0) as usize;
                    self.cell = Cell { kind, style, ..Cell::default() };
                }
                "f" => self.cell.is_in_formula = true,
                _ => {}
            },
            Node::Text(text) if self.cell.is_in_formula => append(&mut self.cell.formula, &text),
            Node::Close(end) => match end.local_name().into_inner() {
                "f" => self.cell.is_in_formula = false,
                "c" => {
                    self.row.push(self.next_column, &self.cell.text(&self.shared)?)?;
                    self.next_column += 1;
                }
                "row" if !self.row.cells.is_empty() => {
                    let next = Row { number: self.row.number, ..Row::default() };
                    return Ok(Step::Row(std::mem::replace(&mut self.row, next), 1));
                }
                _ => {}
            },
            Node::End => return Ok(Step::End),
            _ => {}
        }
        Ok(Step::Busy)
    }
}

impl Cell {
    fn text(&mut self, (strings, styles): &(Strings, Styles)) -> Result<String> {
        let value = self.value.take();
        Ok(match self.kind {
            Kind::Text => value,
            // A script saves a formula without its result, which must not pass for a blank.
            _ if value.is_empty() && !self.formula.is_empty() => format!("={}", self.formula),
            _ if value.is_empty() => value,
            Kind::Number => value.trim().parse().map_or(value, |it| styles.show(it, self.style)),
            Kind::Shared => strings.get(value.trim().parse().map_err(damaged)?)?,
            Kind::Truth => if value == "0" { "FALSE" } else { "TRUE" }.to_owned(),
        })
    }
}

/// The column of a cell such as `AB12`, from 0.
fn column(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |column, letter| 26 * column + usize::from(letter - b'@')).checked_sub(1)
}
