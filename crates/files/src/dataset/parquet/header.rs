//! The header of a page.

use std::io::BufReader;

use parquet::basic::Encoding;

use super::thrift::Thrift;
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, damaged};

pub const DATA_PAGE: i64 = 0;
pub const DICTIONARY_PAGE: i64 = 2;
pub const DATA_PAGE_V2: i64 = 3;
pub const RLE: i64 = 3;

#[derive(Default)]
pub struct Header {
    pub kind: i64,
    pub size: u64,
    pub unpacked_size: u64,
    pub checksum: Option<u32>,
    pub values: u32,
    pub encoding: i64,
    /// How a first-version page encodes its repetition levels, and then its definition levels.
    pub level_encodings: [i64; 2],
    /// The rest are a second-version page's.
    pub level_sizes: [u32; 2],
    pub nulls: u32,
    pub rows: u32,
    pub is_plain: bool,
}

impl Header {
    pub fn read(thrift: &mut Thrift<BufReader<Span>>) -> Result<Self> {
        let small = |thrift: &mut Thrift<_>| u32::try_from(thrift.count()?).map_err(damaged);
        let mut it = Self::default();
        thrift.fields(|thrift, outer| match outer {
            1 => thrift.integer().map(|kind| it.kind = kind),
            2 => small(thrift).map(|size| it.unpacked_size = size.into()),
            3 => small(thrift).map(|size| it.size = size.into()),
            4 => thrift.integer().map(|sum| it.checksum = Some(sum as u32)),
            // The headers of a data page, a dictionary page and a second-version data page.
            5 | 7 | 8 => thrift.fields(|thrift, field| match (outer, field) {
                (_, 1) => small(thrift).map(|count| it.values = count),
                (5 | 7, 2) | (8, 4) => thrift.integer().map(|code| it.encoding = code),
                (5, 3) => thrift.integer().map(|code| it.level_encodings[1] = code),
                (5, 4) => thrift.integer().map(|code| it.level_encodings[0] = code),
                (8, 2) => small(thrift).map(|count| it.nulls = count),
                (8, 3) => small(thrift).map(|count| it.rows = count),
                (8, 5) => small(thrift).map(|size| it.level_sizes[1] = size),
                (8, 6) => small(thrift).map(|size| it.level_sizes[0] = size),
                (8, 7) => thrift.flag().map(|is_packed| it.is_plain = !is_packed),
                _ => Ok(()),
            }),
            _ => Ok(()),
        })?;
        Ok(it)
    }
}

pub fn encoding(code: i64) -> Result<Encoding> {
    Ok(match code {
        0 => Encoding::PLAIN,
        2 => Encoding::PLAIN_DICTIONARY,
        RLE => Encoding::RLE,
        5 => Encoding::DELTA_BINARY_PACKED,
        6 => Encoding::DELTA_LENGTH_BYTE_ARRAY,
        7 => Encoding::DELTA_BYTE_ARRAY,
        8 => Encoding::RLE_DICTIONARY,
        9 => Encoding::BYTE_STREAM_SPLIT,
        _ => return Err(damaged("a page has values in no known encoding")),
    })
}
