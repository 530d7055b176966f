//! Workbooks: `.xlsx`, `.xls` and `.ods`, parsed by `calamine`.
//!
//! A sheet is handed on as CSV, so it is understood just as its export would be.

mod blocks;
mod sheet;
mod values;

use std::io::BufReader;

use calamine::{
    DataRef, Ods, OdsError, Reader, SheetVisible, Sheets, Xls, XlsError, Xlsx, XlsxError,
};

use super::Code;
use super::parser::{
    Error, Input, Output, PartBytes, PartKind, Parts, Result, refusal, unsupported,
};
use super::zip::Archive;
use sheet::{Cell, Sheet};

/// The cells of a row that are not empty.
#[derive(Default, Clone)]
struct Row {
    /// From 1.
    number: u64,
    /// Each cell's column from 0, in order, and its text.
    cells: Vec<(usize, String)>,
}

type Workbook = Sheets<BufReader<Input>>;
type Cells<'a> = Box<dyn Iterator<Item = Result<Cell>> + 'a>;

pub fn open_xlsx(input: Input, output: &Output) -> Result<Workbook> {
    // The library stops short of a part's end, where its checksum would be verified.
    Archive::open(input.clone())?.verify(output)?;
    Ok(Sheets::Xlsx(Xlsx::new(BufReader::new(input))?))
}

pub fn open_ods(input: Input, output: &Output) -> Result<Workbook> {
    Archive::open(input.clone())?.verify(output)?;
    Ods::new(BufReader::new(input)).map(Sheets::Ods).map_err(|error| match error {
        OdsError::Password => locked(),
        OdsError::CellLimitExceeded { .. } => too_many_cells(),
        OdsError::InvalidMime(_) => {
            unsupported("the file is an OpenDocument, but no workbook; save it as text")
        }
        _ => error.into(),
    })
}

pub fn open_xls(input: Input) -> Result<Workbook> {
    Xls::new(BufReader::new(input)).map(Sheets::Xls).map_err(|error| match error {
        XlsError::Password => locked(),
        XlsError::CellLimitExceeded { .. } => too_many_cells(),
        // An .xlsx with a password is kept in the same container as an .xls or a .doc.
        XlsError::Cfb(cause) if cause.to_string().contains("'Workbook' not found") => unsupported(
            "the file is an Office document that has a password or is no workbook; save it as CSV",
        ),
        _ => error.into(),
    })
}

fn too_many_cells() -> Error {
    refusal(Code::NeedsTooMuchMemory, "a sheet spans too many cells; save it as .xlsx or CSV")
}

fn locked() -> Error {
    unsupported("the workbook is locked with a password")
}

impl Parts for Workbook {
    const KIND: PartKind = PartKind::Sheet;

    fn names(&self) -> Vec<String> {
        self.sheet_names()
    }

    fn is_hidden(&self, index: usize) -> bool {
        self.sheets_metadata()[index].visible != SheetVisible::Visible
    }

    fn open(&mut self, index: usize) -> Result<impl Iterator<Item = Result<PartBytes>>> {
        let name = self.sheets_metadata()[index].name.clone();
        if let Self::Xlsx(workbook) = self {
            return Sheet::pieces(streamed(workbook, &name)?);
        }
        // The library holds the other kinds whole.
        let mut range = self.worksheet_range(&name)?;
        let ((top, left), (height, width)) = (range.start().unwrap_or_default(), range.get_size());
        let places = (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)));
        Sheet::pieces(Box::new(places.map(move |(row, column)| {
            let text = values::text(std::mem::take(&mut range[(row, column)]));
            Ok(Cell { row: top + row as u32, column: left + column as u32, text })
        })))
    }
}

fn streamed<'a>(workbook: &'a mut Xlsx<BufReader<Input>>, name: &str) -> Result<Cells<'a>> {
    let mut cells = match workbook.worksheet_cells_reader(name) {
        // A chart has no cells, and neither has a sheet that is only named.
        Err(XlsxError::NotAWorksheet(_) | XlsxError::WorksheetNotFound(_)) => None,
        cells => Some(cells?),
    };
    let cells = std::iter::from_fn(move || cells.as_mut()?.next_cell_with_formula().transpose());
    Ok(Box::new(cells.fuse().map(|cell| {
        let cell = cell?;
        let text = match (cell.value, cell.formula) {
            // A script saves a formula without its result, which must not pass for a blank.
            (DataRef::Empty, Some(formula)) => format!("={formula}"),
            (value, _) => values::text(value.into()),
        };
        Ok(Cell { row: cell.pos.0, column: cell.pos.1, text })
    })))
}
