//! How much a page can grow when it is decoded. A few bytes of runs can stand for a list of a
//! billion items, and a dictionary's longest text can stand in every row.

use parquet::basic::{Encoding, Type};
use parquet::schema::types::ColumnDescriptor;

use super::thrift::{varint, zigzag};
use crate::dataset::trouble::{Result, Trouble, damaged};

/// Writers use 128 to 2,048.
const LARGEST_DELTA_BLOCK: u64 = 1 << 16;

/// The most levels that one row has among `count` repetition levels, or a little more.
pub fn longest_row(mut levels: &[u8], count: usize, max_level: i16) -> Result<usize> {
    // Levels are packed in groups of 8, which fit a word as the schema has under 256 levels.
    let width = (i16::BITS - max_level.leading_zeros()) as usize;
    let lowest_bits = (0..8).fold(0_u64, |bits, place| bits | 1 << (place * width));
    let highest_bits = lowest_bits << (width - 1);
    let (mut seen, mut row, mut longest) = (0, 0, 0);
    let mut pass = |length: usize, starts_row: bool| {
        row += length.min(if starts_row { 8 } else { count });
        longest = longest.max(row);
        if starts_row {
            row = 8;
        }
    };
    while seen < count {
        let head = take_varint(&mut levels)?;
        let length = (head >> 1).min(count as u64) as usize;
        if head & 1 == 0 {
            pass(length, take(&mut levels, 1)? == [0]);
            seen += length;
        } else {
            // The last run may be stored without its padding.
            let stored = levels.len().min(length * width);
            for group in take(&mut levels, stored)?.chunks(width) {
                let bits = group.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                pass(8, bits.wrapping_sub(lowest_bits) & !bits & highest_bits != 0);
            }
            seen += 8 * length;
        }
    }
    Ok(longest)
}

/// The most bytes that one of a page's values has, of which it holds at most `count`.
pub fn widest_value(
    column: &ColumnDescriptor,
    encoding: Encoding,
    mut values: &[u8],
    count: usize,
) -> Result<usize> {
    let delta_widest = match encoding {
        _ if values.is_empty() => 0,
        Encoding::DELTA_BINARY_PACKED => delta_header(&mut values, count).map(|_| 0)?,
        Encoding::DELTA_LENGTH_BYTE_ARRAY => largest_delta(&mut values, count)?,
        // The lengths of the prefixes, and then of the suffixes.
        Encoding::DELTA_BYTE_ARRAY => {
            largest_delta(&mut values, count)? + largest_delta(&mut values, count)?
        }
        _ => 0,
    };
    Ok(delta_widest.max(match (column.physical_type(), encoding) {
        (Type::BYTE_ARRAY, Encoding::PLAIN) => longest_plain(values),
        (Type::BYTE_ARRAY, _) => 0,
        (Type::FIXED_LEN_BYTE_ARRAY, _) => column.type_length().unsigned_abs() as usize,
        (Type::BOOLEAN | Type::INT32 | Type::FLOAT, _) => 4,
        (Type::INT64 | Type::DOUBLE, _) => 8,
        (Type::INT96, _) => 12,
    }))
}

fn longest_plain(mut values: &[u8]) -> usize {
    let mut longest = 0;
    while let Some((length, rest)) = values.split_first_chunk()
        && let Some((value, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    {
        longest = longest.max(value.len());
        values = rest;
    }
    longest
}

/// The values in a miniblock, the miniblocks in a block, and the values in all.
fn delta_header(bytes: &mut &[u8], most: usize) -> Result<[usize; 3]> {
    let (block, miniblocks, count) =
        (take_varint(bytes)?, take_varint(bytes)?, take_varint(bytes)?);
    let is_sound = block <= LARGEST_DELTA_BLOCK
        && (1..=block / 32).contains(&miniblocks)
        && block.is_multiple_of(32 * miniblocks)
        && count <= most as u64;
    let header = || [block / miniblocks, miniblocks, count].map(|number| number as usize);
    is_sound.then(header).ok_or_else(unsound)
}

/// Passes over delta-encoded lengths, and gives the largest.
fn largest_delta(bytes: &mut &[u8], most: usize) -> Result<usize> {
    let [per_miniblock, miniblocks, count] = delta_header(bytes, most)?;
    let mut value = zigzag(take_varint(bytes)?) as u32;
    let (mut largest, mut left) = (value, count.saturating_sub(1));
    while left > 0 {
        let least_delta = zigzag(take_varint(bytes)?) as u32;
        for &width in take(bytes, miniblocks)? {
            let (width, used) = (usize::from(width), per_miniblock.min(left));
            if used == 0 {
                break;
            } else if width > 32 {
                return Err(unsound());
            }
            let packed = take(bytes, per_miniblock * width / 8)?;
            for bit in (0..used).map(|index| index * width) {
                let window = packed[bit / 8..].iter().take(5).rev();
                let bits = window.fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let delta = (bits >> (bit % 8) & ((1 << width) - 1)) as u32;
                value = value.wrapping_add(least_delta).wrapping_add(delta);
                largest = largest.max(value);
            }
            left -= used;
        }
    }
    Ok(largest as usize)
}

pub fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    bytes.split_off(..length).ok_or_else(unsound)
}

fn take_varint(bytes: &mut &[u8]) -> Result<u64> {
    varint(|| bytes.split_off_first().copied().ok_or_else(unsound))
}

fn unsound() -> Trouble {
    damaged("a page does not hold the values that it claims")
}
