//! Which of a table's arrays make up each of its columns. Most are one array; a board may be
//! spread over 81, and a struct that holds a board is taken apart.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, make_array};
use arrow_buffer::NullBuffer;
use ninefold_core::unstable::{AnyBoard, GivenRef, Notation, Role};

use super::SIDES;
use super::cells::{OTHER, codes};
use super::display::Text;

use crate::dataset::trouble::Result;
use crate::decode::{ColumnChoice, DecodeOptions, ValueKind};

/// The rows that show whether an array holds cells.
const ROWS_JUDGED: usize = 32;
/// A puzzle, its solution and a prediction may stand side by side.
const MOST_BOARDS: usize = 3;
/// A board spread a row to a column.
const ROWS: usize = 9;

pub struct Column {
    pub name: String,
    /// Where it starts in the file's own count of columns, from 0.
    pub position: usize,
    /// How to reach each array: a column of the file, and then a field of each struct.
    paths: Vec<Vec<usize>>,
    /// The number that stands for a blank.
    pub blank: u8,
}

impl Column {
    pub fn arrays(&self, batch: &RecordBatch) -> Result<Vec<ArrayRef>> {
        let reach = |path: &Vec<usize>| {
            let mut fields = path[1..].iter();
            fields.try_fold(batch.column(path[0]).clone(), |parent, &field| child(&parent, field))
        };
        self.paths.iter().map(reach).collect()
    }
}

/// A struct's field, which is null wherever the struct is.
fn child(parent: &ArrayRef, field: usize) -> Result<ArrayRef> {
    let child = parent.as_struct().column(field);
    if parent.null_count() == 0 || child.data_type().is_null() {
        return Ok(child.clone());
    }
    let nulls = NullBuffer::union(parent.nulls(), child.nulls());
    Ok(make_array(child.to_data().into_builder().nulls(nulls).build()?))
}

/// `sample` is the first batches, of which there is at least one.
pub fn columns(sample: &[RecordBatch], options: &DecodeOptions) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for (position, field) in sample[0].schema().fields().iter().enumerate() {
        let whole =
            Column { name: field.name().clone(), position, paths: vec![vec![position]], blank: 0 };
        let mut fields = Vec::new();
        take_apart(&whole, field.data_type(), &mut fields);
        let mut is_wanted = false;
        for field in fields.iter().filter(|field| field.paths != whole.paths) {
            let choices =
                [&options.puzzle_column, &options.solution_column, &options.prediction_column];
            let named = Some(ColumnChoice::Name(field.name.clone()));
            is_wanted |= choices.contains(&&named)
                || share(sample, field, |array, row| is_board(array, row, options))? > 0.0;
        }
        columns.extend(if is_wanted { fields } else { vec![whole] });
    }
    let is_cell = |array: &dyn Array, row| codes(&array.slice(row, 1)) != [OTHER];
    let columns =
        gather(columns, sample, is_cell, SIDES.map(|notation| notation * notation).collect())?;
    let is_row = |array: &dyn Array, row| {
        let mut text = Text { bytes: Vec::new(), limit: ROWS };
        text.value(array, row);
        text.bytes.len() == ROWS && text.bytes.iter().all(|byte| b"0123456789._-*xX".contains(byte))
    };
    gather(columns, sample, is_row, vec![ROWS])
}

fn take_apart(column: &Column, data_type: &arrow_schema::DataType, found: &mut Vec<Column>) {
    let part = |name, path| Column { name, position: column.position, paths: vec![path], blank: 0 };
    let arrow_schema::DataType::Struct(fields) = data_type else {
        return found.push(part(column.name.clone(), column.paths[0].clone()));
    };
    for (index, field) in fields.iter().enumerate() {
        let name = format!("{}.{}", column.name, field.name());
        take_apart(
            &part(name, [&column.paths[0], &[index][..]].concat()),
            field.data_type(),
            found,
        );
    }
}

fn is_board(array: &dyn Array, row: usize, options: &DecodeOptions) -> bool {
    let mut text = Text { bytes: Vec::new(), limit: options.max_record_bytes };
    text.contents(array, row);
    let text = String::from_utf8_lossy(&text.bytes);
    ValueKind::of(&Notation::NINE, &text).is_meant_as_board()
        || AnyBoard::read_any_size(GivenRef::Text(&text), None, Role::Board).is_ok()
}

/// The share of a column's first values that pass `test`.
fn share(
    sample: &[RecordBatch],
    column: &Column,
    test: impl Fn(&dyn Array, usize) -> bool,
) -> Result<f64> {
    let (mut passed, mut judged) = (0, 0);
    for batch in sample {
        let array = &column.arrays(batch)?[0];
        let rows = array.len().min(ROWS_JUDGED - judged);
        passed += (0..rows).filter(|&row| test(array, row)).count();
        judged += rows;
    }
    Ok(passed as f64 / judged as f64)
}

/// Makes one column of each run of columns that are the parts of a board.
fn gather(
    columns: Vec<Column>,
    sample: &[RecordBatch],
    is_part: impl Fn(&dyn Array, usize) -> bool,
    counts: Vec<usize>,
) -> Result<Vec<Column>> {
    if columns.len() < counts[0] {
        return Ok(columns);
    }
    let mut are_parts = Vec::new();
    for column in &columns {
        are_parts.push(column.paths.len() == 1 && share(sample, column, &is_part)? >= 2.0 / 3.0);
    }
    let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
    let parts = runs(0..names.len(), |one, other| are_parts[one] == are_parts[other]);
    let parts = parts.into_iter().filter(|run| are_parts[run.start]);
    let boards: Vec<_> = parts.flat_map(|run| boards_in(run, &names, &counts)).collect();

    let mut gathered: Vec<Column> = Vec::new();
    for (index, column) in columns.into_iter().enumerate() {
        let continues = boards.iter().any(|board| board.contains(&index) && index > board.start);
        match gathered.last_mut() {
            Some(last) if continues => last.paths.extend(column.paths),
            _ => gathered.push(column),
        }
    }
    Ok(gathered)
}

/// A small number, such as a level, may touch a board's columns. Their names tell them apart:
/// `c0` to `c80` differ only in their digits, and `A1` to `I9` all have one.
fn boards_in(run: Range<usize>, names: &[&str], counts: &[usize]) -> Vec<Range<usize>> {
    let stem = |index: usize| names[index].chars().filter(|it| it.is_alphabetic());
    let is_numbered = |index: usize| names[index].contains(|it: char| it.is_ascii_digit());
    // Nine rows or 81 cells are a board whatever they are called; other counts may be chance.
    let classic = |count: &&usize| [ROWS, ROWS * ROWS].contains(count);
    let split = |run: Range<usize>, counts: &mut dyn Iterator<Item = &usize>| {
        let fits = |count: &&usize| {
            run.len().is_multiple_of(**count) && run.len() / **count <= MOST_BOARDS
        };
        let count = counts.filter(fits).max_by_key(|count| classic(count)).copied();
        let starts = count.map(|count| run.clone().step_by(count).map(move |it| it..it + count));
        starts.into_iter().flatten().collect::<Vec<_>>()
    };
    let by_stem = runs(run.clone(), |one, other| stem(one).eq(stem(other)));
    let by_number = runs(run.clone(), |one, other| is_numbered(one) == is_numbered(other));
    let any = |it| split(it, &mut counts.iter());
    let only_classic = |it| split(it, &mut counts.iter().filter(classic));
    let readings: [Vec<_>; 4] = [
        by_stem.iter().cloned().flat_map(only_classic).collect(),
        by_number.into_iter().flat_map(only_classic).collect(),
        only_classic(run),
        by_stem.into_iter().flat_map(any).collect(),
    ];
    readings.into_iter().find(|boards| !boards.is_empty()).unwrap_or_default()
}

fn runs(range: Range<usize>, are_alike: impl Fn(usize, usize) -> bool) -> Vec<Range<usize>> {
    let indexes: Vec<_> = range.collect();
    let runs = indexes.chunk_by(|&one, &other| are_alike(one, other));
    runs.map(|run| run[0]..run[0] + run.len()).collect()
}
