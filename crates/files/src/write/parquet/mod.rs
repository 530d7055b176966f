//! A Parquet answer, written by the `parquet` crate.
//!
//! Workers give it their rows in the file's order, and whoever sends the answer takes its bytes.

mod arrays;
mod types;

use std::sync::Mutex;

pub use arrays::ParquetRows;
use arrow_array::RecordBatch;
use ninefold_core::unstable::Code;
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, KeyValue};
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use crate::memory::{Budget, Need, Reservation};
use crate::{Fault, Notice, Summary, lock};

const SIGNATURE: &[u8] = b"PAR1";
/// Some 12,000 rows. Larger groups would read a little faster, and cost every batch their memory.
const ROW_GROUP_BYTES: usize = 3 << 19;
/// Pages are packed as they fill, so little of a row group is held unpacked.
const PAGE_BYTES: usize = 128 << 10;
/// A row group that is being filled, and one that is being sent.
const MEMORY_BYTES: usize = 2 * ROW_GROUP_BYTES;
/// What a column chunk takes until the footer is written.
const FOOTER_BYTES_FOR_CHUNK: usize = size_of::<ColumnChunkMetaData>() + 128;
const SUMMARY_KEY: &str = "ninefold.summary";

pub struct ParquetFile(Mutex<State>);

struct State {
    /// Made when the first rows show the columns' types.
    writer: Option<ArrowWriter<Vec<u8>>>,
    /// The heartbeats that were sent before then.
    early_heartbeats: usize,
    memory: Reservation,
}

impl ParquetFile {
    pub fn new(budget: &Budget) -> Result<Self, Fault> {
        let memory = budget.reserve(MEMORY_BYTES, Need::Start)?;
        Ok(Self(Mutex::new(State { writer: None, early_heartbeats: 0, memory })))
    }

    fn write(&self, batch: &RecordBatch) -> Result<(), Fault> {
        let State { writer, early_heartbeats, memory } = &mut *lock(&self.0);
        let writer = match writer {
            Some(writer) => writer,
            none => none.insert(start(batch, *early_heartbeats).map_err(unwritten)?),
        };
        writer.write(batch).map_err(unwritten)?;
        if writer.in_progress_size() >= ROW_GROUP_BYTES {
            writer.flush().and_then(|()| Ok(writer.sync()?)).map_err(unwritten)?;
        }
        let groups = writer.flushed_row_groups();
        let chunks = groups.len() * groups.first().map_or(0, |group| group.num_columns());
        let held = MEMORY_BYTES.max(ROW_GROUP_BYTES + writer.memory_size());
        memory.mark_started();
        memory.resize(held + chunks * FOOTER_BYTES_FOR_CHUNK)
    }

    /// The next bytes of the file, which are often none.
    pub fn take_bytes(&self, bytes: &mut Vec<u8>) {
        lock(&self.0).writer.iter_mut().for_each(|it| std::mem::swap(bytes, it.inner_mut()));
    }

    pub fn notice(&self, notice: Notice<'_>) -> Result<Vec<u8>, Fault> {
        let mut line = b"\n".to_vec();
        match notice {
            Notice::Progress(_) => return self.heartbeat(),
            Notice::Summary(summary) => return self.finish(summary),
            // No reader opens a file without its footer, but a person can look at its last line.
            Notice::Aborted(_) => notice.write(&mut line),
        }
        Ok(line)
    }

    /// Readers go by the footer's offsets, so they never see a byte between two row groups.
    fn heartbeat(&self) -> Result<Vec<u8>, Fault> {
        let state = &mut *lock(&self.0);
        let Some(writer) = &mut state.writer else {
            state.early_heartbeats += 1;
            return Ok([if state.early_heartbeats == 1 { SIGNATURE } else { &[] }, &[0]].concat());
        };
        writer.write_all(&[0]).and_then(|()| writer.sync()).map_err(unwritten)?;
        Ok(std::mem::take(writer.inner_mut()))
    }

    /// The rest of the file.
    fn finish(&self, summary: &Summary) -> Result<Vec<u8>, Fault> {
        let mut writer = lock(&self.0).writer.take().ok_or_else(Fault::internal)?;
        let summary = serde_json::to_string(summary).ok();
        writer.append_key_value_metadata(KeyValue::new(SUMMARY_KEY.to_owned(), summary));
        writer.into_inner().map_err(unwritten)
    }
}

fn start(first: &RecordBatch, heartbeats: usize) -> Result<ArrowWriter<Vec<u8>>, ParquetError> {
    let properties = WriterProperties::builder()
        .set_created_by(concat!("ninefold version ", env!("CARGO_PKG_VERSION")).to_owned())
        // Every reader has it, and it is several times quicker to write than zstd.
        .set_compression(Compression::SNAPPY)
        .set_data_page_size_limit(PAGE_BYTES)
        .set_dictionary_enabled(false)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_offset_index_disabled(true);
    let mut writer = ArrowWriter::try_new(Vec::new(), first.schema(), Some(properties.build()))?;
    if heartbeats > 0 {
        // These bytes and the signature are out already, and the footer's offsets must count them.
        writer.write_all(&vec![0; heartbeats])?;
        writer.sync()?;
        writer.inner_mut().clear();
    }
    Ok(writer)
}

fn unwritten(error: impl std::fmt::Display) -> Fault {
    Fault::new(Code::Internal, format!("Parquet could not be written: {error}"))
}
