//! NumPy's files. A `.npy` is a table of one column, and a `.npz` has a column for each array.

mod array;
mod header;
mod items;

use arrow_array::RecordBatch;
use ninefold_core::Warning;
use ninefold_core::unstable::{Code, excerpt};

use super::Output;
use super::allowance::{Allowance, Charge};
use super::span::Span;
use super::trouble::{Result, Trouble, too_large, unprocessable};
use super::typed::{self, BATCH_ROWS, Batches, Next};
use super::zip::Archive;
use crate::decode::{ColumnChoice, faults};
use array::Array;

/// Each has its own unpacker while the file is read.
const MOST_ARRAYS: usize = 256;
/// A batch of this size stays in a core's cache.
const BATCH_BYTES: u64 = 384 << 10;
const NAMES_SHOWN: usize = 20;

pub struct Arrays {
    /// All have as many rows.
    arrays: Vec<Array>,
    rows_taken: u64,
    batch_rows: u64,
    _memory: Charge,
}

pub fn open_npy(file: &Span, allowance: &Allowance) -> Result<Arrays> {
    let open = |_| Array::stored("array", file.clone(), allowance);
    let arrays = shaped(1, open)?;
    if !arrays[0].has_boards() || !arrays[0].can_be_read() {
        return Err(no_boards(&arrays));
    }
    Arrays::new(arrays, allowance)
}

pub fn open_npz(archive: Archive, allowance: &Allowance, output: &mut Output) -> Result<Arrays> {
    if archive.members.len() > MOST_ARRAYS {
        return Err(too_large(format_args!(
            "the file has over {MOST_ARRAYS} arrays; set `member`"
        )));
    }
    let open = |index: usize| {
        let name = archive.members[index].name.trim_end_matches(".npy");
        Array::streamed(name, Box::new(archive.read(index)?), archive.size(index), allowance)
    };
    let arrays = shaped(archive.members.len(), open)?;

    // Arrays of another length, as in a training set beside a test set, are another table.
    let with_boards: Vec<_> =
        arrays.iter().filter(|it| it.has_boards() && it.can_be_read()).collect();
    let is_chosen = |array: &&&Array| match &output.options.puzzle_column {
        Some(ColumnChoice::Name(name)) => name.eq_ignore_ascii_case(&array.name),
        _ => false,
    };
    let rows = match (with_boards.iter().find(is_chosen), &with_boards[..]) {
        (Some(chosen), _) => chosen.rows,
        (None, []) => return Err(no_boards(&arrays)),
        (None, [first, others @ ..]) if others.iter().all(|it| it.rows == first.rows) => first.rows,
        (None, several) => {
            let names: Vec<_> = several.iter().map(|array| array.name.clone()).collect();
            let lengths = several.iter().take(NAMES_SHOWN);
            let lengths = lengths.map(|it| format!("{:?} has {}", excerpt(&it.name), it.rows));
            let detail = format!(
                "the arrays of boards differ in length: {}; choose the puzzles with puzzle_column",
                lengths.collect::<Vec<_>>().join(", ")
            );
            let fault = unprocessable(Code::AmbiguousColumns, detail);
            return Err(fault.with_choices("puzzle_column", names).into());
        }
    };
    let (arrays, others): (Vec<_>, Vec<_>) =
        arrays.into_iter().partition(|array| array.rows == rows && array.can_be_read());
    for other in others.iter().filter(|array| array.has_boards() || array.row_shape.len() > 1) {
        let detail = format!("{:?} may hold boards, and was not read", excerpt(&other.name));
        output.detected.warn(Warning::new("unread_boards", detail));
    }
    output.detected.members_skipped =
        others.into_iter().take(NAMES_SHOWN).map(|it| it.name).collect();
    Arrays::new(arrays, allowance)
}

/// Opens the arrays, and settles whether the file holds one board or rows of them.
fn shaped(count: usize, open: impl Fn(usize) -> Result<Array>) -> Result<Vec<Array>> {
    let mut arrays = (0..count).map(&open).collect::<Result<Vec<_>>>()?;
    for (index, array) in arrays.iter().enumerate().filter(|(_, it)| it.has_boards()) {
        if !array.is_one_board() || !has_large_digit(open(index)?)? {
            return Ok(arrays);
        }
    }
    arrays.iter_mut().filter(|array| array.is_one_board()).for_each(Array::make_one_row);
    Ok(arrays)
}

/// The shape (16, 16) is sixteen boards of 4×4 unless a digit is over 4, and (9, 9) is one board.
fn has_large_digit(mut array: Array) -> Result<bool> {
    if !array.can_be_read() {
        return Ok(false);
    }
    while !array.prepare()? {}
    let notation = array.rows.isqrt() as u8;
    Ok(array
        .take(0, array.rows as usize)?
        .iter()
        .any(|column| typed::has_cell_over(column, notation)))
}

fn no_boards(arrays: &[Array]) -> Trouble {
    let describe = |Array { header, .. }: &Array| {
        format!("{:?} of {}{}", header.shape, header.kind.escape_ascii(), header.width)
    };
    let shapes: Vec<_> = arrays.iter().take(4).map(describe).collect();
    let detail = format!(
        "boards are numbers in the shape (N, 81), (N, 9, 9), (81,) or (9, 9), or N strings; \
         the file has {}",
        shapes.join(", ")
    );
    crate::Fault { detail, ..faults::no_puzzles("the file") }.into()
}

impl Arrays {
    fn new(arrays: Vec<Array>, allowance: &Allowance) -> Result<Self> {
        let row_bytes: u64 = arrays.iter().map(Array::row_bytes).sum();
        let batch_rows = (BATCH_BYTES / row_bytes).clamp(1, BATCH_ROWS as u64);
        // The bytes as read, and as converted.
        let _memory = allowance.charge(2 * batch_rows * row_bytes)?;
        Ok(Self { arrays, rows_taken: 0, batch_rows, _memory })
    }
}

impl Batches for Arrays {
    fn next(&mut self) -> Result<Next> {
        let count = (self.arrays[0].rows - self.rows_taken).min(self.batch_rows);
        if count == 0 {
            return Ok(Next::End);
        }
        for array in &mut self.arrays {
            if !array.prepare()? {
                return Ok(Next::Later);
            }
        }
        let mut columns = Vec::new();
        for array in &mut self.arrays {
            let taken = array.take(self.rows_taken, count as usize)?;
            let is_pair = taken.len() > 1;
            for (which, column) in taken.into_iter().enumerate() {
                let name =
                    if is_pair { format!("{}_{which}", array.name) } else { array.name.clone() };
                columns.push((name, column));
            }
        }
        self.rows_taken += count;
        Ok(Next::Batch(RecordBatch::try_from_iter(columns)?))
    }

    /// Its batches are sized beforehand, so none is ever too heavy.
    fn restart(&mut self, _: usize) {}
}
