//! Parquet files, parsed by the `parquet` crate a page at a time.

use std::io::BufReader;

use bytes::Bytes;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetStatisticsPolicy, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};

use super::arrow::{refusal, send_batches};
use super::{BATCH_ROWS, LEAST_ROW_BYTES};
use crate::read::parser::{Input, Output, Result, damaged, unsupported};

/// Large rows, as with a picture in each, come in batches of about this size.
const BATCH_BYTES: i64 = 4 << 20;

pub fn read(input: Input, output: &mut Output) -> Result<()> {
    if input.has_at(input.size().saturating_sub(4), b"PARE") {
        return Err(unsupported("the Parquet file is encrypted"));
    }
    let open = |skips_arrow_types| {
        let options = ArrowReaderOptions::new()
            .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_skip_arrow_metadata(skips_arrow_types);
        ParquetRecordBatchReaderBuilder::try_new_with_options(input.clone(), options)
    };
    // A writer may note an Arrow type of its own, as polars' Int128. Parquet's types do without.
    let file = open(false).or_else(|_| open(true)).map_err(refusal)?;
    let rows = u64::try_from(file.metadata().file_metadata().num_rows())?;
    output.check_unpacked(rows.saturating_mul(LEAST_ROW_BYTES as u64))?;

    let row_bytes = |group: &RowGroupMetaData| group.total_byte_size() / group.num_rows().max(1);
    let row_bytes = file.metadata().row_groups().iter().map(row_bytes).fold(1, i64::max);
    let batch_rows = ((BATCH_BYTES / row_bytes) as usize).clamp(1, BATCH_ROWS);
    let batches = file.with_batch_size(batch_rows).build().map_err(refusal)?;
    // The library takes the end of a column's pages for the end of its rows.
    if send_batches(batches, output)? != rows {
        return Err(damaged("it does not have the rows that it claims"));
    }
    Ok(())
}

impl Length for Input {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for Input {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        Ok(BufReader::new(self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        if length as u64 > self.size().saturating_sub(start) {
            return Err(ParquetError::EOF("it points to data beyond its end".into()));
        }
        Ok(self.bytes_at(start, length)?.into())
    }
}
