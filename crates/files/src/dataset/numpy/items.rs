//! A NumPy array's bytes as an Arrow array.

use std::sync::Arc;

use arrow_array::{ArrayRef, BinaryArray, BooleanArray, Float64Array, StringArray, make_array};
use arrow_buffer::MutableBuffer;
use arrow_data::ArrayData;
use arrow_schema::DataType;

use super::header::Header;
use crate::dataset::trouble::Result;

/// `None` for a type that holds no board and that we don't pass through, such as a date.
pub fn data_type(header: &Header) -> Option<DataType> {
    Some(match (header.kind, header.width) {
        (b'b', 1) => DataType::Boolean,
        (b'i', 1) => DataType::Int8,
        (b'i', 2) => DataType::Int16,
        (b'i', 4) => DataType::Int32,
        (b'i', 8) => DataType::Int64,
        (b'u', 1) => DataType::UInt8,
        (b'u', 2) => DataType::UInt16,
        (b'u', 4) => DataType::UInt32,
        (b'u', 8) => DataType::UInt64,
        (b'f', 2) => DataType::Float16,
        (b'f', 4) => DataType::Float32,
        (b'f', 8 | 16) | (b'c', 8 | 16 | 32) => DataType::Float64,
        (b'U', 1..) => DataType::Utf8,
        (b'S', 1..) => DataType::Binary,
        _ => return None,
    })
}

pub fn to_array(
    header: &Header,
    data_type: DataType,
    mut bytes: MutableBuffer,
) -> Result<ArrayRef> {
    let width = header.width;
    if header.is_big_endian {
        let word = match header.kind {
            b'U' => 4,
            b'S' => 1,
            b'c' => width / 2,
            _ => width,
        };
        bytes.chunks_exact_mut(word).for_each(<[u8]>::reverse);
    }
    let items = bytes.chunks_exact(width);
    Ok(match (header.kind, width) {
        (b'b', _) => Arc::new(BooleanArray::from_iter(items.map(|item| Some(item != [0])))),
        (b'U', _) => Arc::new(StringArray::from_iter_values(items.map(text))),
        (b'S', _) => Arc::new(BinaryArray::from_iter_values(items.map(without_padding))),
        (b'f', 16) => Arc::new(Float64Array::from_iter_values(items.map(float))),
        (b'c', _) => Arc::new(Float64Array::from_iter_values(items.map(real_part))),
        _ => {
            let array = ArrayData::builder(data_type).len(items.len());
            make_array(array.add_buffer(bytes.into()).build()?)
        }
    })
}

fn text(item: &[u8]) -> String {
    let symbols = item.as_chunks().0.iter().map(|&code| char::from_u32(u32::from_le_bytes(code)));
    let mut text: String = symbols.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    text.truncate(text.trim_end_matches('\0').len());
    text
}

fn without_padding(item: &[u8]) -> &[u8] {
    &item[..item.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// A number with an imaginary part is no cell, and neither is infinity.
fn real_part(item: &[u8]) -> f64 {
    let (real, imaginary) = item.split_at(item.len() / 2);
    if float(imaginary) == 0.0 { float(real) } else { f64::INFINITY }
}

fn float(item: &[u8]) -> f64 {
    let bits = item.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    match item.len() {
        4 => f32::from_bits(bits as u32).into(),
        8 => f64::from_bits(bits as u64),
        // x86's `long double`: 64 bits of mantissa, 15 of exponent, a sign, and padding.
        _ => {
            let sign = if bits >> 79 & 1 == 1 { -1.0 } else { 1.0 };
            match (bits >> 64) as i32 & 0x7fff {
                0x7fff if (bits as u64) << 1 != 0 => f64::NAN,
                exponent => sign * bits as u64 as f64 * 2_f64.powi(exponent - 16_383 - 63),
            }
        }
    }
}
