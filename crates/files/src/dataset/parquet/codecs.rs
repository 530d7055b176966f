//! Unpacks a Parquet page into a buffer of the size that it claims, and never beyond.

use std::io::Read;

use super::snappy::{self, SLACK};
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, Trouble, damaged, unsupported};

pub const UNCOMPRESSED: i64 = 0;
const SNAPPY: i64 = 1;
const GZIP: i64 = 2;
const LZO: i64 = 3;
const BROTLI: i64 = 4;
const HADOOP_LZ4: i64 = 5;
const ZSTD: i64 = 6;
const LZ4: i64 = 7;

/// Starts a Brotli stream that is outside the standard, with a window of up to 1 GiB.
const LARGE_WINDOW: u8 = 0x11;

/// What unpacking takes beside its input and its output.
pub fn working_memory(codec: i64) -> usize {
    // The largest standard window.
    if codec == BROTLI { 16 << 20 } else { 0 }
}

/// A page of `size` bytes, whose first `plain` are stored as they are. `check` sees what is stored.
/// The vector has room for what was stored too.
pub fn unpack(
    codec: i64,
    stored: &Span,
    plain: usize,
    size: usize,
    check: impl FnOnce([&[u8]; 2]) -> Result<()>,
) -> Result<Vec<u8>> {
    let packed = stored.after(plain as u64)?;
    let mut page = vec![0; size + SLACK + packed.size() as usize + SLACK];
    let (output, rest) = page.split_at_mut(size);
    let (start, values) = output.split_at_mut_checked(plain).ok_or_else(wrong_size)?;
    let rest = &mut rest[SLACK..][..packed.size() as usize];
    stored.read_at(start, 0)?;
    packed.read_at(rest, 0)?;
    check([start, rest])?;
    match codec {
        _ if values.is_empty() => {}
        SNAPPY => snappy::unpack(&mut page, plain..size).ok_or_else(wrong_size)?,
        _ => unpack_into(codec, rest, values)?,
    }
    page.truncate(size);
    Ok(page)
}

fn wrong_size() -> Trouble {
    damaged("a page does not unpack to the size that it claims")
}

fn unpack_into(codec: i64, packed: &[u8], output: &mut [u8]) -> Result<()> {
    let length = match codec {
        GZIP => fill(flate2::bufread::MultiGzDecoder::new(packed), output)?,
        BROTLI if packed.first() != Some(&LARGE_WINDOW) => {
            fill(brotli_decompressor::Decompressor::new(packed, 0), output)?
        }
        ZSTD => zstd::bulk::decompress_to_buffer(packed, output)?,
        // Some writers gave this number to plain blocks.
        HADOOP_LZ4 => hadoop_lz4(packed, output).map_or_else(|| lz4(packed, output), Ok)?,
        LZ4 => lz4(packed, output)?,
        LZO => return Err(unsupported("the Parquet file is packed with LZO; use Snappy or zstd")),
        _ => return Err(damaged("a page is packed in no known way")),
    };
    if length == output.len() { Ok(()) } else { Err(wrong_size()) }
}

/// Reads on past the end of `output`, since a checksum comes last.
fn fill(mut unpacked: impl Read, output: &mut [u8]) -> Result<usize> {
    unpacked.read_exact(output)?;
    Ok(output.len() + unpacked.read(&mut [0])?)
}

fn lz4(packed: &[u8], output: &mut [u8]) -> Result<usize> {
    lz4_flex::block::decompress_into(packed, output).map_err(damaged)
}

/// Each block has its two sizes before it.
fn hadoop_lz4(mut packed: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut length = 0;
    while let Some(([_, _, _, _, size @ ..], rest)) = packed.split_first_chunk::<8>() {
        let (block, rest) = rest.split_at_checked(u32::from_be_bytes(*size) as usize)?;
        length += lz4(block, &mut output[length..]).ok()?;
        packed = rest;
    }
    (length == output.len()).then_some(length)
}
