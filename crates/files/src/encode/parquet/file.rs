//! Joins pages into row groups, and ends the file with the footer that makes it one.

use std::sync::Arc;

use parquet::arrow::{ARROW_SCHEMA_META_KEY, encode_arrow_schema};
use parquet::basic::Encoding;
use parquet::errors::Result;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataWriter,
    RowGroupMetaData,
};
use parquet::schema::types::SchemaDescPtr;

use super::Layout;
use super::pages::CODEC;
use crate::encode::Encoder;
use crate::memory::{Budget, Need, Reservation};
use crate::{Fault, Summary};

const SIGNATURE: &[u8] = b"PAR1";
/// Some 12,000 rows. Larger groups would read a little faster, and cost every batch their memory.
const ROW_GROUP_BYTES: usize = 3 << 19;
/// A row group that is being filled, and one that is being sent.
const MEMORY_BYTES: usize = 2 * ROW_GROUP_BYTES;
/// What a column chunk takes while the footer is made.
const FOOTER_BYTES_FOR_CHUNK: usize = size_of::<ColumnChunkMetaData>() + 128;
const SUMMARY_KEY: &str = "ninefold.summary";

/// Makes a file of a Parquet answer's pieces.
pub struct ParquetFile {
    /// How many bytes have been given out.
    offset: i64,
    /// The row group that is being filled, and the pages of each of its columns.
    group: RowGroup,
    pages: Vec<Vec<Vec<u8>>>,
    groups: Vec<RowGroup>,
    memory: Reservation,
}

#[derive(Default)]
struct RowGroup {
    offset: i64,
    rows: i64,
    /// For each column: its values, its size unpacked, and its size.
    columns: Vec<[i64; 3]>,
}

impl ParquetFile {
    pub fn new(budget: &Budget) -> std::result::Result<Self, Fault> {
        let memory = budget.reserve(MEMORY_BYTES, Need::Start)?;
        Ok(Self {
            offset: 0,
            group: RowGroup::default(),
            pages: Vec::new(),
            groups: Vec::new(),
            memory,
        })
    }

    /// Takes the next piece, and gives the next bytes of the file, which are often none.
    pub fn add(&mut self, mut piece: &[u8]) -> Vec<u8> {
        let number = |piece: &mut &[u8]| {
            piece.split_off(..8).and_then(|it| it.try_into().ok()).map_or(0, i64::from_le_bytes)
        };
        self.group.rows += number(&mut piece);
        for column in 0.. {
            let sizes = [number(&mut piece), number(&mut piece), number(&mut piece)];
            let Some(pages) = piece.split_off(..sizes[2] as usize).filter(|it| !it.is_empty())
            else {
                break;
            };
            if column == self.pages.len() {
                self.pages.push(Vec::new());
                self.group.columns.push([0; 3]);
            }
            self.pages[column].push(pages.to_vec());
            self.group.columns[column].iter_mut().zip(sizes).for_each(|(sum, size)| *sum += size);
        }
        let size: i64 = self.group.columns.iter().map(|[.., size]| size).sum();
        if size as usize >= ROW_GROUP_BYTES { self.end_group() } else { Vec::new() }
    }

    /// Readers go by the footer's offsets, so they never see a byte between two row groups.
    pub fn heartbeat(&mut self) -> Vec<u8> {
        self.give(&[&[0]])
    }

    /// The rest of the file.
    pub fn finish(
        &mut self,
        encoder: &Encoder,
        summary: &Summary,
    ) -> std::result::Result<Vec<u8>, Fault> {
        let layout = encoder.parquet.as_ref().ok_or_else(Fault::internal)?;
        let mut rest = self.end_group();
        let chunks: usize = self.groups.iter().map(|group| group.columns.len()).sum();
        self.memory.mark_started();
        self.memory.resize(MEMORY_BYTES + chunks * FOOTER_BYTES_FOR_CHUNK)?;
        self.write_footer(layout, summary, &mut rest).map_err(super::unwritten)?;
        Ok(rest)
    }

    fn end_group(&mut self) -> Vec<u8> {
        let (mut group, pages) = (std::mem::take(&mut self.group), std::mem::take(&mut self.pages));
        group.offset = self.offset.max(SIGNATURE.len() as i64);
        self.groups.extend((group.rows > 0).then_some(group));
        self.give(&pages.iter().flatten().map(Vec::as_slice).collect::<Vec<_>>())
    }

    fn give(&mut self, parts: &[&[u8]]) -> Vec<u8> {
        let start = if self.offset == 0 { SIGNATURE } else { &[] };
        let bytes = [&[start], parts].concat().concat();
        self.offset += bytes.len() as i64;
        bytes
    }

    fn write_footer(&self, layout: &Layout, summary: &Summary, bytes: &mut Vec<u8>) -> Result<()> {
        let schema = layout.parquet_schema()?;
        let groups =
            self.groups.iter().map(|group| group.describe(&schema)).collect::<Result<_>>()?;
        let notes = vec![
            KeyValue::new(ARROW_SCHEMA_META_KEY.to_owned(), encode_arrow_schema(&layout.schema)),
            KeyValue::new(SUMMARY_KEY.to_owned(), serde_json::to_string(summary).ok()),
        ];
        let rows = self.groups.iter().map(|group| group.rows).sum();
        let writer = concat!("ninefold version ", env!("CARGO_PKG_VERSION")).to_owned();
        let file = FileMetaData::new(1, rows, Some(writer), Some(notes), schema, None);
        ParquetMetaDataWriter::new(bytes, &ParquetMetaData::new(file, groups)).finish()
    }
}

impl RowGroup {
    fn describe(&self, schema: &SchemaDescPtr) -> Result<RowGroupMetaData> {
        let mut offset = self.offset;
        let describe = |(column, &[values, unpacked_size, size]): (_, &[i64; 3])| {
            offset += size;
            ColumnChunkMetaData::builder(Arc::clone(column))
                .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
                .set_compression(CODEC)
                .set_num_values(values)
                .set_total_uncompressed_size(unpacked_size)
                .set_total_compressed_size(size)
                .set_data_page_offset(offset - size)
                .build()
        };
        let columns = schema.columns().iter().zip(&self.columns).map(describe);
        RowGroupMetaData::builder(Arc::clone(schema))
            .set_num_rows(self.rows)
            .set_total_byte_size(self.columns.iter().map(|sizes| sizes[1]).sum())
            .set_file_offset(self.offset)
            .set_column_metadata(columns.collect::<Result<_>>()?)
            .build()
    }
}
