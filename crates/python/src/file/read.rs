//! A file's rows as lists.

use std::path::PathBuf;
use std::sync::Arc;

use ninefold_core::unstable::{Alphabet, Caller, Options, SudokuRef, Unapplied};
use ninefold_core::{ReadError, Sudoku, Warning};
use ninefold_files::batch::chunk::Chunk;
use ninefold_files::batch::reader::Rest;
use ninefold_files::local::LocalFile;
use ninefold_files::puzzle::{RowGrid, RowPuzzle};
use ninefold_files::rows::{FieldName, Row};
use ninefold_files::{BatchOptions, Format};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::{refuse_file, setup};
use crate::arguments::{Settings, refuse};
use crate::array::Errors;
use crate::ask::json;
use crate::{Keywords, Object};

const READING: &[&str] = &["puzzle_column", "solution_column", "sheet", "member"];
/// As many rows as a chunk will hold.
const STRIDE: usize = 4096;

#[derive(IntoPyObject)]
pub struct Contents<'py> {
    puzzles: Bound<'py, PyList>,
    solutions: Bound<'py, PyList>,
    lines: Vec<u64>,
    /// By name, a list that ends at the last row that has the field.
    fields: Bound<'py, PyDict>,
    errors: Errors,
    unread_solutions: Errors,
    /// The JSON of how the file was read, and of its warnings.
    input: String,
    warnings: String,
}

#[pyfunction]
pub fn read<'py>(
    path: PathBuf,
    keywords: &Keywords<'py>,
    progress: &Object<'py>,
) -> PyResult<Contents<'py>> {
    let py = keywords.py();
    let mut options = Options::new(Caller::Local, READING).with_terms();
    let settings = Settings::split(keywords, &[], &mut options)?;
    let options = BatchOptions::read(&options, Format::Summary).map_err(refuse)?;
    let (input, read_so_far) = LocalFile::open(&path)?.into_input()?;
    let mut reader = setup(py, &settings)?.reader(input, options).map_err(refuse_file)?;
    let mut contents = Contents {
        puzzles: PyList::empty(py),
        solutions: PyList::empty(py),
        lines: Vec::new(),
        fields: PyDict::new(py),
        errors: Errors::new(),
        unread_solutions: Errors::new(),
        input: String::new(),
        warnings: String::new(),
    };
    let (mut chunk, mut has_words) = (Chunk::default(), false);
    loop {
        let rest = py.detach(|| reader.read(&mut chunk, STRIDE));
        let columns: Vec<_> =
            reader.decoder.columns().iter().map(|name| PyString::new(py, name)).collect();
        for (index, row) in chunk.rows.iter().enumerate() {
            let unapplied = chunk.rows.unapplied(index);
            has_words |= unapplied.is_some_and(|it| it.has_words());
            contents.add(&row, unapplied, &columns)?;
        }
        py.check_signals()?;
        progress.call1(read_so_far.bytes())?;
        if let Rest::End(detected) = rest {
            let mut detected = detected.map_err(refuse_file)?;
            // Nothing is solved here, so it is not known whether they matter.
            let detail = "some rows have rules in words, which were not applied";
            detected.warnings.extend(has_words.then(|| Warning::new("not_applied", detail)));
            (contents.input, contents.warnings) = (json(&detected)?, json(&detected.warnings)?);
            return Ok(contents);
        }
    }
}

impl<'py> Contents<'py> {
    fn add(
        &mut self,
        row: &Row<'_>,
        unapplied: Option<&Arc<Unapplied>>,
        columns: &[Bound<'py, PyString>],
    ) -> PyResult<()> {
        let (py, index) = (self.puzzles.py(), self.lines.len());
        let noted = |error: &ReadError| (index, error.code, error.detail.clone());
        self.lines.push(row.line);
        self.errors.extend(row.puzzle.err().map(noted));
        self.puzzles
            .append(row.puzzle.ok().map(|puzzle| whole(py, puzzle, unapplied)).transpose()?)?;
        self.unread_solutions.extend(row.solution.and_then(Result::err).map(|it| noted(&it.error)));
        self.solutions
            .append(row.solution.and_then(Result::ok).map(|grid| text(py, grid)).transpose()?)?;
        for (name, value) in row.fields() {
            let name = match name {
                FieldName::Column(column) => columns[column].clone(),
                FieldName::Extra(name) => PyString::new(py, name),
            };
            if !self.fields.contains(&name)? {
                self.fields.set_item(&name, PyList::empty(py))?;
            }
            let values = self.fields.as_any().get_item(name)?.cast_into::<PyList>()?;
            (values.len()..index).try_for_each(|_| values.append(py.None()))?;
            values.append(value)?;
        }
        Ok(())
    }
}

/// Its cells, or if it is more than those and a size, the object that `solve` takes.
fn whole<'py>(
    py: Python<'py>,
    puzzle: RowPuzzle<'_>,
    unapplied: Option<&Arc<Unapplied>>,
) -> PyResult<Object<'py>> {
    let unapplied = unapplied.filter(|it| !it.binding_rules().is_empty()).cloned();
    let SudokuRef { rulebook, clues, candidates, .. } = puzzle.view();
    if unapplied.is_none() && candidates.is_none() && rulebook.is_plain() {
        return text(py, puzzle.grid());
    }
    let whole = Sudoku::new(rulebook.clone(), clues.into(), candidates.map(Vec::from));
    let object = json(&whole.map_err(refuse)?.written_with(Alphabet::FROM_ONE, unapplied))?;
    py.import("json")?.call_method1("loads", (object,))
}

/// In the usual symbols, so that it can be read again without the file's.
fn text<'py>(py: Python<'py>, grid: RowGrid<'_>) -> PyResult<Object<'py>> {
    let mut text = Vec::with_capacity(grid.digits().len());
    Alphabet::FROM_ONE.write(grid.digits(), &mut text);
    Ok(PyString::from_bytes(py, &text)?.into_any())
}
