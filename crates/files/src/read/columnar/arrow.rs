//! Arrow's IPC format, as a file (Feather 2) or as a stream, parsed by `arrow-ipc` a record batch
//! at a time.

use std::fmt::Display;
use std::io::{BufReader, Seek};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array as _, ArrayRef, RecordBatch, UInt32Array, make_array};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{ArrowError, DataType};
use arrow_select::dictionary::garbage_collect_any_dictionary;
use arrow_select::take::take;

use super::array::Array;
use super::{BATCH_ROWS, arrow_arrays};
use crate::read::parser::{Error, Input, Output, Result, damaged, unsupported};

/// Ends a stream. The library also takes the end of the bytes for the end of the rows.
const END_MARK: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0];

pub fn read(input: Input, output: &mut Output) -> Result<()> {
    let mut bytes = BufReader::new(input.clone());
    if input.has_at(0, b"ARROW1") {
        return send_batches(FileReader::try_new(bytes, None).map_err(refusal)?, output).map(drop);
    } else if !input.has_at(input.size().saturating_sub(END_MARK.len() as u64), &END_MARK) {
        return Err(damaged("the mark that ends a stream is missing"));
    }
    send_batches(StreamReader::try_new(&mut bytes, None).map_err(refusal)?, output)?;
    if bytes.stream_position()? < input.size() {
        return Err(damaged("data follows its end"));
    }
    Ok(())
}

/// Returns how many rows there were.
pub(super) fn send_batches(
    batches: impl Iterator<Item = std::result::Result<RecordBatch, ArrowError>>,
    output: &mut Output,
) -> Result<u64> {
    let mut rows = 0;
    let slices = batches.flat_map(|batch| {
        let count = batch.as_ref().map_or(1, RecordBatch::num_rows);
        rows += count as u64;
        (0..count).step_by(BATCH_ROWS).map(move |first| {
            let slice =
                batch.as_ref().map_err(refusal)?.slice(first, BATCH_ROWS.min(count - first));
            arrow_arrays::named(slice.schema().fields(), slice.columns())
        })
    });
    super::send(slices, output).map(|()| rows)
}

/// The libraries tell a sound file that they can't read from a damaged one only in their wording.
pub(super) fn refusal(error: impl Display) -> Error {
    let cause = error.to_string();
    if ["not supported", "NYI", "endianness"].iter().any(|words| cause.contains(words)) {
        return unsupported(format_args!("the file has a type or codec that is not read: {cause}"));
    }
    damaged(cause)
}

/// Appends some rows of the columns that pass through, as `Rows::typed` has them. A column that was
/// gathered from several arrays has only its text.
pub(super) fn write_typed<'a>(
    passed: impl Iterator<Item = &'a [&'a Array]>,
    places: &[Option<u32>],
    bytes: &mut Vec<u8>,
) -> Result<()> {
    let (places, mut columns) = (UInt32Array::from(places.to_vec()), Vec::new());
    for (index, arrays) in passed.enumerate() {
        if let [Array { typed: Some(array), .. }] = arrays {
            columns.push((index.to_string(), compacted(take(array, &places, None)?)?, true));
        }
    }
    if columns.is_empty() {
        return Ok(());
    }
    let batch = RecordBatch::try_from_iter_with_nullable(columns)?;
    let mut stream = StreamWriter::try_new(bytes, &batch.schema())?;
    stream.write(&batch)?;
    Ok(stream.finish()?)
}

/// Without the parts of a dictionary, or of the text behind views, that belong to other rows.
fn compacted(array: ArrayRef) -> Result<ArrayRef> {
    let array: ArrayRef = match array.data_type() {
        DataType::Dictionary(..) => garbage_collect_any_dictionary(array.as_any_dictionary())?,
        DataType::Utf8View => Arc::new(array.as_string_view().gc()),
        DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
        _ => array,
    };
    let data = array.to_data();
    if data.child_data().is_empty() {
        return Ok(array);
    }
    let children = data.child_data().iter().map(|it| compacted(make_array(it.clone())));
    let children = children.map(|child| Ok(child?.to_data())).collect::<Result<_>>()?;
    Ok(make_array(data.into_builder().child_data(children).build()?))
}
