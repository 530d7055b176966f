//! Which of a table's arrays make up each of its columns. Most are one array; a board may be
//! spread over 81, and a record that holds a board is taken apart.

use std::ops::Range;

use ninefold_core::unstable::{AnyBoard, GivenRef, Notation, Role};

use super::array::{Array, Text, Values};
use super::cells::{Cells, OTHER, code};
use super::{Batch, SIDES};
use crate::read::{DecodeOptions, ValueKind};

/// The rows that show whether an array holds cells.
const ROWS_JUDGED: usize = 32;
/// A puzzle, its solution and a prediction may stand side by side.
const MOST_BOARDS: usize = 3;
/// A board spread a row to a column.
const ROWS: usize = 9;

pub struct Column {
    pub name: String,
    /// How to reach each array: a column of the file, and then a field of each record.
    paths: Vec<Vec<usize>>,
}

impl Column {
    /// Where it starts in the file's own count of columns, from 0.
    pub fn position(&self) -> usize {
        self.paths[0][0]
    }

    pub fn arrays<'a>(&self, batch: &'a Batch) -> Vec<&'a Array> {
        let reach = |path: &Vec<usize>| {
            path[1..].iter().fold(&batch[path[0]].1, |record, &field| &record.fields()[field].1)
        };
        self.paths.iter().map(reach).collect()
    }

    /// Whether most of its first boards have cells from 1 to 10.
    pub fn counts_from_one(&self, sample: &[Batch]) -> bool {
        let (mut from_one, mut all) = (0, 0);
        for arrays in sample.iter().map(|batch| self.arrays(batch)) {
            let Some(cells) = Cells::of(&arrays) else { return false };
            let rows =
                (0..arrays[0].len).filter(|&row| arrays.len() > 1 || !arrays[0].is_null(row));
            all += rows.clone().count();
            from_one += rows.filter(|&row| cells.counts_from_one(row)).count();
        }
        2 * from_one > all
    }

    /// The share of its first values that pass `test`.
    fn share(&self, sample: &[Batch], test: impl Fn(&Array, usize) -> bool) -> f64 {
        let arrays = sample.iter().map(|batch| self.arrays(batch)[0]);
        let values = arrays.flat_map(|array| (0..array.len).map(move |row| (array, row)));
        let judged = values.take(ROWS_JUDGED);
        let passed = judged.clone().filter(|&(array, row)| test(array, row));
        passed.count() as f64 / judged.count() as f64
    }
}

/// `sample` is the first batches, of which there is at least one.
pub fn columns(sample: &[Batch], options: &DecodeOptions) -> Vec<Column> {
    let is_wanted = |field: &Column| {
        options.chooses(&field.name)
            || field.share(sample, |array, row| is_board(array, row, options)) > 0.0
    };
    let mut columns = Vec::new();
    for (position, (name, array)) in sample[0].iter().enumerate() {
        let fields = take_apart(name, &[position], array);
        if !array.fields().is_empty() && fields.iter().any(is_wanted) {
            columns.extend(fields);
        } else {
            columns.push(Column { name: name.clone(), paths: vec![vec![position]] });
        }
    }
    let is_cell = |array: &Array, row| code(array, row) != OTHER;
    let columns = gather(columns, sample, is_cell, SIDES.map(|side| side * side).collect());
    let is_row = |array: &Array, row| {
        let mut text = Text::up_to(ROWS);
        text.value(array, row);
        text.bytes.len() == ROWS && text.bytes.iter().all(|byte| b"0123456789._-*xX".contains(byte))
    };
    gather(columns, sample, is_row, vec![ROWS])
}

/// A column for each innermost field.
fn take_apart(name: &str, path: &[usize], array: &Array) -> Vec<Column> {
    let Values::Records(fields) = &array.values else {
        return vec![Column { name: name.to_owned(), paths: vec![path.to_vec()] }];
    };
    let columns = |(index, (field, array)): (usize, &(String, Array))| {
        take_apart(&format!("{name}.{field}"), &[path, &[index]].concat(), array)
    };
    fields.iter().enumerate().flat_map(columns).collect()
}

fn is_board(array: &Array, row: usize, options: &DecodeOptions) -> bool {
    let mut text = Text::up_to(options.limits.max_record_bytes);
    text.contents(array, row);
    let text = String::from_utf8_lossy(&text.bytes);
    ValueKind::of(&Notation::NINE, &text).is_meant_as_board()
        || AnyBoard::read_any_size(GivenRef::Text(&text), None, Role::Board).is_ok()
}

/// Makes one column of each run of columns that are the parts of a board.
fn gather(
    columns: Vec<Column>,
    sample: &[Batch],
    is_part: impl Fn(&Array, usize) -> bool,
    counts: Vec<usize>,
) -> Vec<Column> {
    let is_part = |it: &Column| it.paths.len() == 1 && it.share(sample, &is_part) >= 2.0 / 3.0;
    let are_parts: Vec<_> = columns.iter().map(is_part).collect();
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
    gathered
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
