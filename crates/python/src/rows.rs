//! Many boards, from a list or an array, and boards for an answer in the same form.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Mutex;

use ninefold_core::unstable::{Caller, Code, GivenRef, Options, Size, Verdict};
use ninefold_core::{Grid, ReadError, Sudoku, Terms};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};
use serde_json::Value;

use crate::arguments::{Settings, refuse, unquoted};
use crate::array::{self, Errors};
use crate::ask::plain_board;
use crate::threads::heed_signals;
use crate::value::to_json;
use crate::{Keywords, Object};

/// What `_columns.py` hands over.
#[derive(FromPyObject)]
pub enum Input<'py> {
    List(Bound<'py, PyList>),
    /// A flat array of numbers, and how many cells a board's row has.
    Array(Object<'py>, usize),
}

pub struct Rows {
    store: Store,
    /// The rows' errors and warnings. Threads add to them as they solve.
    remarks: Mutex<(Errors, Errors)>,
}

enum Store {
    Items(Vec<Option<(Sudoku, Form)>>),
    /// Every row is `template` with other clues.
    Cells {
        digits: Vec<u8>,
        template: Box<Sudoku>,
    },
}

/// How a board in a list was given.
#[derive(Clone, Copy)]
enum Form {
    Text,
    Cells,
    Rows,
}

/// The keywords of a call on many boards.
pub fn read_keywords(keywords: &Keywords) -> PyResult<(Terms, Settings)> {
    let mut options = Options::new(Caller::Local, &[]).with_terms();
    let settings = Settings::split(keywords, Settings::MANY_THREADS, &mut options)?;
    Ok((options.terms().map_err(refuse)?, settings))
}

/// The puzzle with no clues that `terms` make of an array's boards.
pub fn template(terms: &Terms, size: usize) -> PyResult<Sudoku> {
    if let Size::Fixed(stated) = terms.stated_size().unwrap_or(Size::Fixed(9))
        && stated != size
    {
        let detail =
            format!("the array's boards are {size}×{size}, not {stated}×{stated}; add size={size}");
        return Err(refuse(ReadError::new(Code::WrongLength, detail)));
    } else if terms.has_candidates() {
        let detail = "`candidates` is for one board, not for an array of them";
        return Err(refuse(ReadError::new(Code::BadOption, detail)));
    }
    terms.clone().size(size).read_source(None).map_err(refuse)
}

impl Rows {
    pub fn read(input: &Input<'_>, terms: &Terms) -> PyResult<Self> {
        let list = match input {
            Input::List(list) => list,
            Input::Array(cells, size) => {
                let template = Box::new(template(terms, *size)?);
                let (digits, errors) = array::digits(cells, *size)?;
                return Ok(Self {
                    store: Store::Cells { digits, template },
                    remarks: (errors, Errors::new()).into(),
                });
            }
        };
        // Terms that are wrong for every row are the caller's error, and no row's.
        if let (Some(Size::Fixed(_)) | None, false) = (terms.stated_size(), terms.is_empty()) {
            terms.read_source(None).map_err(refuse)?;
        }
        let (mut items, mut errors) = (Vec::with_capacity(list.len()), Errors::new());
        let is_classic = terms.is_empty();
        for (index, item) in list.iter().enumerate() {
            heed_signals(list.py(), index)?;
            if let Some(board) = plain_board(&item).filter(|_| is_classic) {
                items.push(Some((board.into(), Form::Text)));
                continue;
            }
            let value = unquoted(to_json(&item)?);
            let form = match value.get(0) {
                Some(Value::Array(_)) => Form::Rows,
                Some(Value::Number(_) | Value::Null) => Form::Cells,
                _ => Form::Text,
            };
            let puzzle = match value {
                Value::Null => Err(ReadError::new(Code::NoBoard, "there is no board")),
                value => terms.read_source(Some(GivenRef::Json(&value))),
            };
            let puzzle = puzzle.map_err(|error| errors.push((index, error.code, error.detail)));
            items.push(puzzle.ok().map(|puzzle| (puzzle, form)));
        }
        Ok(Self { store: Store::Items(items), remarks: (errors, Errors::new()).into() })
    }

    /// Notes a row's refusal, or else its warnings, and gives back its verdict.
    pub fn accept(&self, index: usize, verdict: Result<Verdict, ReadError>) -> Option<Verdict> {
        let remarks = || crate::lock(&self.remarks);
        let verdict =
            verdict.map_err(|why| remarks().0.push((index, why.code, why.detail))).ok()?;
        for warning in &verdict.warnings {
            remarks().1.push((index, warning.code, warning.detail.clone()));
        }
        Some(verdict)
    }

    /// The errors and the warnings, each in order.
    pub fn notes(&self) -> (Errors, Errors) {
        let (mut errors, mut warnings) = crate::lock(&self.remarks).clone();
        errors.sort_by_key(|error| error.0);
        warnings.sort_by_key(|warning| warning.0);
        (errors, warnings)
    }

    pub fn len(&self) -> usize {
        match &self.store {
            Store::Items(items) => items.len(),
            Store::Cells { digits, template } => digits.len() / template.digits().len(),
        }
    }

    /// Nothing, for a row that can't be read.
    pub fn get(&self, index: usize) -> Option<Cow<'_, Sudoku>> {
        match &self.store {
            Store::Items(items) => items[index].as_ref().map(|(puzzle, _)| Cow::Borrowed(puzzle)),
            Store::Cells { digits, template } => {
                let row = &digits[place(index, template)];
                let is_read = row.iter().all(|&digit| usize::from(digit) <= template.size());
                is_read.then(|| Cow::Owned(template.with_cells(row, None)))
            }
        }
    }

    /// One grid for each row: a list with `None` for a missing one, or an array's bytes with 0s.
    pub fn write<'py>(
        &self,
        py: Python<'py>,
        grids: impl Iterator<Item = Option<Grid>>,
    ) -> PyResult<Object<'py>> {
        let grids = grids.enumerate();
        match &self.store {
            Store::Items(items) => {
                let written = grids.zip(items).map(|((index, grid), item)| {
                    heed_signals(py, index)?;
                    grid.zip(item.as_ref()).map(|(grid, it)| write(py, &grid, it.1)).transpose()
                });
                Ok(PyList::new(py, written.collect::<PyResult<Vec<_>>>()?)?.into_any())
            }
            Store::Cells { digits, template } => {
                let fill = |bytes: &mut [u8]| {
                    for (index, grid) in grids.filter_map(|(index, grid)| Some((index, grid?))) {
                        bytes[place(index, template)].copy_from_slice(grid.digits());
                    }
                    Ok(())
                };
                Ok(PyByteArray::new_with(py, digits.len(), fill)?.into_any())
            }
        }
    }
}

fn place(index: usize, template: &Sudoku) -> Range<usize> {
    let cells = template.digits().len();
    index * cells..(index + 1) * cells
}

fn write<'py>(py: Python<'py>, grid: &Grid, form: Form) -> PyResult<Object<'py>> {
    Ok(match form {
        Form::Text => PyString::new(py, &grid.to_string()).into_any(),
        Form::Cells => PyList::new(py, grid.digits())?.into_any(),
        Form::Rows => {
            let rows: PyResult<Vec<_>> = grid.rows().map(|row| PyList::new(py, row)).collect();
            PyList::new(py, rows?)?.into_any()
        }
    })
}
