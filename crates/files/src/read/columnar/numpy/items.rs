//! A NumPy array's items as one of our arrays.

use npyz::half::f16;
use npyz::num_complex::Complex;
use npyz::{DType, Deserialize, Endianness, TypeChar, TypeRead, TypeStr};

use crate::read::columnar::array::{Array, Values};
use crate::read::parser::Result;

/// False for a type that holds no board and that we don't pass through, such as a date.
pub fn can_be_read(item: &TypeStr) -> bool {
    use TypeChar::*;
    matches!(item.type_char(), Bool | Int | Uint | Float | Complex | ByteStr | UnicodeStr)
}

/// With `keeps_types` it has an Arrow array of the same values too.
#[cfg_attr(not(feature = "parquet"), expect(unused_variables, reason = "there is no Arrow"))]
pub fn to_array(item: &TypeStr, bytes: &[u8], keeps_types: bool) -> Result<Array> {
    macro_rules! array {
        ($items:expr, $values:expr, $arrow:ident) => {{
            let items: Vec<_> = $items;
            #[cfg(feature = "parquet")]
            let typed = keeps_types
                .then(|| arrow_array::$arrow::from_iter(items.iter().cloned().map(Some)));
            Array {
                #[cfg(feature = "parquet")]
                typed: typed.map(|typed| std::sync::Arc::new(typed) as _),
                ..Array::new(items.len(), $values(items))
            }
        }};
    }
    let flags = |all: Vec<bool>| Values::Literals(Box::new(move |at, text| text.show(all[at])));
    let strings = |all: Vec<String>| Values::Strings(Box::new(move |at, text| text.push(&all[at])));
    let binaries =
        |all: Vec<Vec<u8>>| Values::Strings(Box::new(move |at, text| text.binary(&all[at])));
    let items = Items { item, bytes };
    Ok(match (item.type_char(), item.size_field()) {
        (TypeChar::Bool, _) => array!(items.read::<bool>()?, flags, BooleanArray),
        (TypeChar::Int, 1) => array!(items.numbers::<i8>()?, Values::integers, Int8Array),
        (TypeChar::Int, 2) => array!(items.numbers::<i16>()?, Values::integers, Int16Array),
        (TypeChar::Int, 4) => array!(items.numbers::<i32>()?, Values::integers, Int32Array),
        (TypeChar::Int, _) => array!(items.numbers::<i64>()?, Values::integers, Int64Array),
        (TypeChar::Uint, 1) => array!(items.numbers::<u8>()?, Values::integers, UInt8Array),
        (TypeChar::Uint, 2) => array!(items.numbers::<u16>()?, Values::integers, UInt16Array),
        (TypeChar::Uint, 4) => array!(items.numbers::<u32>()?, Values::integers, UInt32Array),
        (TypeChar::Uint, _) => array!(items.numbers::<u64>()?, Values::integers, UInt64Array),
        (TypeChar::Float, 2) => array!(items.numbers::<f16>()?, Values::floats, Float16Array),
        (TypeChar::Float, 4) => array!(items.numbers::<f32>()?, Values::floats, Float32Array),
        (TypeChar::ByteStr, _) => array!(items.read::<Vec<u8>>()?, binaries, BinaryArray),
        (TypeChar::UnicodeStr, _) => array!(items.read::<String>()?, strings, StringArray),
        _ => array!(items.doubles()?, Values::floats, Float64Array),
    })
}

struct Items<'a> {
    item: &'a TypeStr,
    bytes: &'a [u8],
}

impl Items<'_> {
    fn read<T: Deserialize>(&self) -> Result<Vec<T>> {
        let reader = T::reader(&DType::Plain(self.item.clone()))?;
        let items = self.bytes.chunks_exact(self.item.num_bytes().unwrap_or(1));
        items.map(|item| Ok(reader.read_one(item)?)).collect()
    }

    /// Any bytes are a number, and a loop that can't fail becomes vector code.
    fn numbers<T: Deserialize + Default>(&self) -> Result<Vec<T>> {
        let reader = T::reader(&DType::Plain(self.item.clone()))?;
        let items = self.bytes.chunks_exact(size_of::<T>());
        Ok(items.map(|item| reader.read_one(item).unwrap_or_default()).collect())
    }

    fn doubles(&self) -> Result<Vec<f64>> {
        // A number with an imaginary part is no cell, and neither is infinity.
        let real = |re: f64, im: f64| if im == 0.0 { re } else { f64::INFINITY };
        let long = || self.bytes.as_chunks().0.iter().map(|item| self.long_double(*item));
        Ok(match (self.item.type_char(), self.item.size_field()) {
            (TypeChar::Float, 8) => self.numbers()?,
            (TypeChar::Float, _) => long().collect(),
            (_, 8) => self
                .numbers::<Complex<f32>>()?
                .iter()
                .map(|it| real(it.re.into(), it.im.into()))
                .collect(),
            (_, 16) => {
                self.numbers::<Complex<f64>>()?.iter().map(|it| real(it.re, it.im)).collect()
            }
            _ => Vec::from_iter(long()).chunks_exact(2).map(|it| real(it[0], it[1])).collect(),
        })
    }

    /// x86's: 64 bits of mantissa, 15 of exponent, a sign, and padding. The library has no such type.
    fn long_double(&self, item: [u8; 16]) -> f64 {
        let is_big_endian = self.item.endianness() == Endianness::Big;
        let bits =
            if is_big_endian { u128::from_be_bytes(item) } else { u128::from_le_bytes(item) };
        let sign = if bits >> 79 & 1 == 1 { -1.0 } else { 1.0 };
        match (bits >> 64) as i32 & 0x7fff {
            0x7fff if (bits as u64) << 1 != 0 => f64::NAN,
            exponent => sign * bits as u64 as f64 * 2_f64.powi(exponent - 16_383 - 63),
        }
    }
}
