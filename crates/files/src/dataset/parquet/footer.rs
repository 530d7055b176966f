//! What a Parquet file's footer says: its schema, and where each column of each row group lies.

use std::io::{BufReader, Read};

use base64::Engine;
use parquet::file::metadata::ParquetMetaDataReader;
use parquet::schema::types::SchemaDescPtr;

use super::thrift::Thrift;
use crate::dataset::allowance::{Allowance, Charge};
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, asserting, damaged, too_large, unsupported};
use crate::dataset::typed::{MAX_NESTING, MAX_SCHEMA_BYTES, MOST_COLUMNS};

/// Room for 200,000 column chunks with statistics. It is read in one go, in about 0.1 s.
const MAX_FOOTER_BYTES: u64 = 32 << 20;
/// Each column keeps its own copy of the names above it.
const LONGEST_NAME: u64 = 1024;
/// A length and the signature.
const TAIL_BYTES: u64 = 8;

pub struct Footer {
    pub schema: SchemaDescPtr,
    /// The Arrow types that the writer had, as an IPC message.
    pub arrow_schema: Option<Vec<u8>>,
    pub row_groups: Vec<RowGroup>,
    _memory: Charge,
}

#[derive(Default)]
pub struct RowGroup {
    pub rows: u64,
    pub columns: Vec<ColumnChunk>,
}

#[derive(Default, Clone, Copy)]
pub struct ColumnChunk {
    pub codec: i64,
    pub start: u64,
    pub size: u64,
    pub unpacked_size: u64,
}

impl Footer {
    pub fn read(file: &Span, allowance: &Allowance) -> Result<Self> {
        let [length @ .., b'P', b'A', b'R', kind] =
            file.before_end(TAIL_BYTES, 0)?.array::<8>(0)?
        else {
            return Err(damaged("the footer at its end is missing"));
        };
        if kind == b'E' {
            return Err(unsupported("the Parquet file is encrypted"));
        }
        let footer = file.before_end(u32::from_le_bytes(length).into(), TAIL_BYTES)?;
        if footer.size() > MAX_FOOTER_BYTES {
            let limit = MAX_FOOTER_BYTES >> 20;
            return Err(too_large(format_args!(
                "the footer is over {limit} MiB; use fewer row groups"
            )));
        }
        // A column chunk takes less room here than in the footer.
        let _memory = allowance.charge(2 * footer.size())?;

        let (mut schema, mut arrow_schema) = (None::<SchemaDescPtr>, None);
        let (mut rows, mut row_groups) = (0, Vec::new());
        Thrift::new(BufReader::new(footer.clone())).fields(|thrift, field| {
            match (field, &schema) {
                (2, None) => {
                    check_schema(thrift)?;
                    let bytes = footer.part(0, thrift.position)?.to_vec()?;
                    schema = Some(asserting(|| Ok(ParquetMetaDataReader::decode_schema(&bytes)?))?);
                    Ok(())
                }
                (3, _) => thrift.count().map(|count| rows = count),
                (4, Some(schema)) => thrift.items(|thrift| {
                    row_group(thrift, schema.num_columns()).map(|group| row_groups.push(group))
                }),
                (5, _) => thrift.items(|thrift| find_arrow_schema(thrift, &mut arrow_schema)),
                _ => Ok(()),
            }
        })?;

        if rows != row_groups.iter().fold(0, |sum, group| group.rows.saturating_add(sum)) {
            return Err(damaged("its row groups do not add up to its count of rows"));
        }
        allowance.check_rows(rows)?;
        let chunks = row_groups.iter().flat_map(|group| &group.columns);
        allowance
            .check_claim(chunks.fold(0, |sum, chunk| chunk.unpacked_size.saturating_add(sum)))?;
        let schema = schema.ok_or_else(|| damaged("it has no schema"))?;
        Ok(Self { schema, arrow_schema, row_groups, _memory })
    }
}

/// The schema is a tree, listed depth first with each node's count of children.
fn check_schema(thrift: &mut Thrift<impl Read>) -> Result<()> {
    let (mut nodes, mut children_left) = (0, Vec::new());
    thrift.items(|thrift| {
        let (mut children, mut has_long_name) = (0, false);
        thrift.fields(|thrift, field| match field {
            4 => thrift.bytes(LONGEST_NAME).map(|name| has_long_name |= name.is_none()),
            5 => thrift.count().map(|count| children = count),
            _ => Ok(()),
        })?;
        while children_left.pop_if(|left| *left == 0).is_some() {}
        if let Some(left) = children_left.last_mut() {
            *left -= 1;
        }
        children_left.push(children);
        nodes += 1;
        // A list takes two levels.
        if nodes > MOST_COLUMNS
            || children_left.len() > 2 * MAX_NESTING
            || has_long_name
            || thrift.position > MAX_SCHEMA_BYTES
        {
            return Err(too_large("the schema has too many columns, levels or letters"));
        }
        Ok(())
    })
}

fn row_group(thrift: &mut Thrift<impl Read>, width: usize) -> Result<RowGroup> {
    let mismatch = || damaged("a row group's columns are not those of its schema");
    let mut group = RowGroup { rows: 0, columns: Vec::with_capacity(width) };
    thrift.fields(|thrift, field| match field {
        1 => thrift.items(|thrift| match group.columns.len() < width {
            true => column_chunk(thrift).map(|chunk| group.columns.push(chunk)),
            false => Err(mismatch()),
        }),
        3 => thrift.count().map(|count| group.rows = count),
        _ => Ok(()),
    })?;
    if group.columns.len() == width && width > 0 { Ok(group) } else { Err(mismatch()) }
}

fn column_chunk(thrift: &mut Thrift<impl Read>) -> Result<ColumnChunk> {
    // The fields that every chunk has take this much.
    const LEAST_BYTES: u64 = 18;
    let (mut chunk, mut dictionary_start, from) = (ColumnChunk::default(), 0, thrift.position);
    thrift.fields(|thrift, field| match field {
        1 if thrift.bytes(0)?.is_none() => {
            Err(unsupported("the file only lists other Parquet files; send one of those"))
        }
        3 => thrift.fields(|thrift, field| match field {
            4 => thrift.integer().map(|codec| chunk.codec = codec),
            6 => thrift.count().map(|size| chunk.unpacked_size = size),
            7 => thrift.count().map(|size| chunk.size = size),
            9 => thrift.count().map(|offset| chunk.start = offset),
            11 => thrift.count().map(|offset| dictionary_start = offset),
            _ => Ok(()),
        }),
        _ => Ok(()),
    })?;
    if thrift.position - from < LEAST_BYTES {
        return Err(damaged("a column chunk is not described"));
    }
    if dictionary_start > 0 && (dictionary_start < chunk.start || chunk.start == 0) {
        chunk.start = dictionary_start;
    }
    Ok(chunk)
}

fn find_arrow_schema(thrift: &mut Thrift<impl Read>, found: &mut Option<Vec<u8>>) -> Result<()> {
    let mut key = None;
    thrift.fields(|thrift, field| match field {
        1 => thrift.bytes(LONGEST_NAME).map(|name| key = name),
        2 if key.as_deref() == Some(parquet::arrow::ARROW_SCHEMA_META_KEY.as_bytes()) => {
            let text = thrift.bytes(MAX_SCHEMA_BYTES)?;
            *found = text.and_then(|text| base64::prelude::BASE64_STANDARD.decode(text).ok());
            Ok(())
        }
        _ => Ok(()),
    })
}
