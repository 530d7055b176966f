//! NumPy's files, parsed by `npyz`. A `.npy` is a table of one column, and a `.npz` has a column
//! for each array.

mod items;
mod npy;

use ninefold_core::unstable::excerpt;

use super::array::Array;
use super::cells::{MISSING, codes};
use super::{BATCH_ROWS, Batch};
use crate::read::parser::{Error, Input, Message, Output, Parts, Result, pickled, refusal};
use crate::read::zip::Archive;
use crate::read::{Code, ColumnChoice, Fault, MOST_NAMES};
use npy::Npy;

/// A batch of this size stays in a core's cache.
const BATCH_BYTES: u64 = 256 << 10;

pub fn read_npy(input: Input, output: &mut Output) -> Result<()> {
    output.check_unpacked(input.size())?;
    let open = || Npy::open("array", input.clone(), input.size(), Some(input.clone()));
    read(vec![open()?], are_single_boards(vec![open()?])?, output)
}

pub fn read_npz(archive: &Archive, output: &mut Output) -> Result<()> {
    let names = archive.names();
    let sizes = (0..names.len()).map(|index| archive.size(index)).collect::<Result<Vec<_>>>()?;
    output.check_unpacked(sizes.iter().fold(0, |sum, size| size.saturating_add(sum)))?;
    // The arrays are read side by side, and a handle reads one member at a time.
    let mut handles = vec![archive.clone(); names.len()];
    let are_single = are_single_boards(open_members(&mut handles, &names)?)?;
    read(open_members(&mut handles, &names)?, are_single, output)
}

fn open_members<'a>(handles: &'a mut [Archive], names: &[String]) -> Result<Vec<Npy<'a>>> {
    let open = |(index, handle): (usize, &'a mut Archive)| {
        let size = handle.size(index)?;
        Npy::open(names[index].trim_end_matches(".npy"), handle.read(index)?, size, None)
    };
    handles.iter_mut().enumerate().map(open).collect()
}

/// Whether the file holds single boards and not rows of them. The shape (16, 16) is sixteen boards
/// of 4×4 unless a digit is over 4, and (9, 9) is one board.
fn are_single_boards(arrays: Vec<Npy>) -> Result<bool> {
    for mut array in arrays.into_iter().filter(Npy::has_boards) {
        if !array.is_one_board() {
            return Ok(false);
        }
        let (side, columns) = (array.rows.isqrt() as u8, array.take(array.rows as usize, false)?);
        if !columns.iter().any(|(_, column)| has_cell_over(column, side)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_cell_over(array: &Array, digit: u8) -> bool {
    match array.lists() {
        Some((_, items)) => has_cell_over(items, digit),
        None => codes(array).iter().any(|&code| code > digit && code != MISSING),
    }
}

fn read(mut arrays: Vec<Npy>, are_single_boards: bool, output: &mut Output) -> Result<()> {
    let single_boards = arrays.iter_mut().filter(|it| are_single_boards && it.is_one_board());
    single_boards.for_each(Npy::make_one_row);
    let rows = table_length(&arrays, output.options.asked.puzzle_column.as_ref())?;
    let (mut arrays, others): (Vec<_>, Vec<_>) =
        arrays.into_iter().partition(|array| array.rows == rows && array.can_be_read());
    // Nothing is known of pickled objects, so they may be boards too.
    let may_hold =
        |it: &Npy| it.has_boards() || it.row_shape.len() > 1 || it.header.uses_pickled_array();
    let (first, later) = others.split_at(others.len().min(MOST_NAMES));
    let named = first.iter().chain(later.iter().filter(|it| may_hold(it)).take(MOST_NAMES));
    let skipped = named.map(|it| (it.name.clone(), may_hold(it)));
    output.send(&Message::Skipped(skipped.collect()), &[])?;

    let row_bytes: u64 = arrays.iter().map(Npy::row_bytes).sum();
    let batch_rows = (BATCH_BYTES / row_bytes).clamp(1, BATCH_ROWS as u64);
    let keeps_types = output.options.asked.keeps_types();
    let batches = (0..rows).step_by(batch_rows as usize).map(|first| {
        let mut batch = Batch::new();
        for array in &mut arrays {
            batch.extend(array.take(batch_rows.min(rows - first) as usize, keeps_types)?);
        }
        Ok(batch)
    });
    super::send(batches, output)
}

/// Arrays of another length, as in a training set beside a test set, are another table.
fn table_length(arrays: &[Npy], choice: Option<&ColumnChoice>) -> Result<u64> {
    let with_boards: Vec<_> = arrays.iter().filter(|array| array.has_boards()).collect();
    let chosen = with_boards.iter().find(|it| choice.is_some_and(|name| name.is_name(&it.name)));
    match (chosen, &with_boards[..]) {
        (Some(chosen), _) => Ok(chosen.rows),
        (None, []) if arrays.iter().any(|it| it.header.uses_pickled_array()) => Err(pickled()),
        (None, []) => Err(no_boards(arrays)),
        (None, [first, others @ ..]) if others.iter().all(|it| it.rows == first.rows) => {
            Ok(first.rows)
        }
        (None, several) => {
            let lengths = several.iter().take(MOST_NAMES);
            let lengths = lengths.map(|it| format!("{:?} has {}", excerpt(&it.name), it.rows));
            let detail = format!(
                "the arrays of boards differ in length: {}; choose the puzzles with puzzle_column",
                lengths.collect::<Vec<_>>().join(", ")
            );
            let choices = several.iter().map(|array| array.name.clone()).collect();
            Err(Fault::new(Code::AmbiguousColumns, detail)
                .with_choices("puzzle_column", choices)
                .into())
        }
    }
}

fn no_boards(arrays: &[Npy]) -> Error {
    let describe =
        |Npy { header, .. }: &Npy| format!("{:?} of {}", header.shape(), header.dtype().descr());
    let shapes: Vec<_> = arrays.iter().take(4).map(describe).collect();
    let usual = "numbers in the shape (N, 81), (N, 9, 9), (81,) or (9, 9), or N strings";
    refusal(Code::NoPuzzles, format!("boards are {usual}; the file has {}", shapes.join(", ")))
}
