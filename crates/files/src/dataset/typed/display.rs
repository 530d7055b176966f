//! Typed values as the text that a CSV file would have for them.

use std::io::Write;

use arrow_array::cast::AsArray;
use arrow_array::temporal_conversions::{as_date, as_datetime, as_duration, as_time};
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, downcast_primitive_array};
use arrow_buffer::ArrowNativeType;
use arrow_schema::DataType;

use super::lists::{List, value_at};

/// Text that stops growing soon after its limit, however large a value is. It is always UTF-8.
#[derive(Default)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub limit: usize,
}

impl Text {
    pub fn is_over(&self) -> bool {
        self.bytes.len() > self.limit
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        let room = self.limit.saturating_sub(self.bytes.len()).saturating_add(1);
        let end = if text.len() <= room { text.len() } else { text.ceil_char_boundary(room) };
        self.bytes.extend_from_slice(&text.as_bytes()[..end]);
    }

    fn show(&mut self, value: impl std::fmt::Display) {
        let _ = write!(self.bytes, "{value}");
    }

    fn each(&mut self, count: usize, separator: u8, mut write: impl FnMut(&mut Self, usize)) {
        for index in 0..count {
            if self.is_over() {
                break;
            }
            self.bytes.extend((index > 0).then_some(separator));
            write(self, index);
        }
    }

    /// Nothing for a null, and JSON for a list or a struct.
    #[inline]
    pub fn value(&mut self, array: &dyn Array, row: usize) {
        match value_at(array, row) {
            Some((array, row)) if array.data_type().is_nested() => self.json(array, row),
            Some((array, row)) => self.scalar(array, row),
            None => {}
        }
    }

    /// The same, but a list or a struct gives its values alone, with a line for each inner list.
    /// That is how a board is drawn, and how a chat reads.
    pub fn contents(&mut self, array: &dyn Array, row: usize) {
        let Some((array, row)) = value_at(array, row) else { return };
        if let Some(list) = List::of(array) {
            let items = list.row(row);
            let separator = if list.items.data_type().is_nested() { b'\n' } else { b',' };
            self.each(items.len(), separator, |text, index| {
                text.contents(list.items, items.start + index);
            });
        } else if let Some(fields) = array.as_struct_opt() {
            self.each(fields.num_columns(), b'\n', |text, index| {
                text.contents(fields.column(index), row);
            });
        } else {
            self.scalar(array, row);
        }
    }

    /// The rows of a board, each from a column of its own.
    pub fn joined(&mut self, arrays: &[ArrayRef], row: usize) {
        if arrays.iter().any(|array| array.is_valid(row)) {
            self.each(arrays.len(), b',', |text, index| text.value(&arrays[index], row));
        }
    }

    fn json(&mut self, array: &dyn Array, row: usize) {
        let Some((array, row)) = value_at(array, row) else { return self.push("null") };
        if let Some(list) = List::of(array) {
            let items = list.row(row);
            self.bytes.push(b'[');
            self.each(items.len(), b',', |text, index| text.json(list.items, items.start + index));
            self.bytes.push(b']');
        } else if let Some(fields) = array.as_struct_opt() {
            self.bytes.push(b'{');
            self.each(fields.num_columns(), b',', |text, index| {
                let _ = serde_json::to_writer(&mut text.bytes, fields.fields()[index].name());
                text.bytes.push(b':');
                text.json(fields.column(index), row);
            });
            self.bytes.push(b'}');
        } else {
            let start = self.bytes.len();
            self.scalar(array, row);
            let is_bare = array.data_type().is_numeric() || *array.data_type() == DataType::Boolean;
            if !is_bare || self.bytes[start..].ends_with(b"inf") {
                let text = self.bytes.split_off(start);
                let _ = serde_json::to_writer(&mut self.bytes, &String::from_utf8_lossy(&text));
            } else if self.bytes.len() == start {
                self.push("null");
            }
        }
    }

    #[inline]
    fn scalar(&mut self, array: &dyn Array, row: usize) {
        match array.data_type() {
            DataType::Utf8 => self.push(array.as_string::<i32>().value(row)),
            DataType::LargeUtf8 => self.push(array.as_string::<i64>().value(row)),
            DataType::Utf8View => self.push(array.as_string_view().value(row)),
            DataType::Binary => self.binary(array.as_binary::<i32>().value(row)),
            DataType::LargeBinary => self.binary(array.as_binary::<i64>().value(row)),
            DataType::BinaryView => self.binary(array.as_binary_view().value(row)),
            DataType::FixedSizeBinary(_) => self.binary(array.as_fixed_size_binary().value(row)),
            DataType::Boolean => self.show(array.as_boolean().value(row)),
            _ => self.number(array, row),
        }
    }

    /// As the text that it is, or else in hexadecimal.
    fn binary(&mut self, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(self.limit.saturating_add(1))];
        match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => self.push(text),
            _ => bytes.iter().for_each(|byte| self.show(format_args!("{byte:02x}"))),
        }
    }

    fn number(&mut self, array: &dyn Array, row: usize) {
        match array.data_type() {
            DataType::Float16 => {
                self.float(array.as_primitive::<Float16Type>().value(row).to_f32())
            }
            DataType::Float32 => self.float(array.as_primitive::<Float32Type>().value(row)),
            DataType::Float64 => self.float(array.as_primitive::<Float64Type>().value(row)),
            DataType::UInt64 => self.show(array.as_primitive::<UInt64Type>().value(row)),
            DataType::Decimal32(..) => self.decimal::<Decimal32Type>(array, row),
            DataType::Decimal64(..) => self.decimal::<Decimal64Type>(array, row),
            DataType::Decimal128(..) => self.decimal::<Decimal128Type>(array, row),
            DataType::Decimal256(..) => self.decimal::<Decimal256Type>(array, row),
            _ => downcast_primitive_array! {
                array => match array.value(row).to_i64() {
                    Some(count) => self.count(array, count),
                    None => self.show(format_args!("{:?}", array.value(row))),
                },
                _ => {}
            },
        }
    }

    /// A data frame has NaN where a value is missing.
    fn float(&mut self, value: impl Into<f64> + std::fmt::Debug + Copy) {
        if !value.into().is_nan() {
            self.show(format_args!("{value:?}"));
        }
    }

    fn decimal<T: DecimalType>(&mut self, array: &dyn Array, row: usize) {
        self.push(&array.as_primitive::<T>().value_as_string(row));
    }

    /// A whole number, or the time that it counts. A time with a zone is given in UTC.
    fn count<T: ArrowPrimitiveType>(&mut self, array: &arrow_array::PrimitiveArray<T>, count: i64) {
        let time = match array.data_type() {
            DataType::Date32 | DataType::Date64 => as_date::<T>(count).map(|it| it.to_string()),
            DataType::Time32(_) | DataType::Time64(_) => {
                as_time::<T>(count).map(|it| it.to_string())
            }
            DataType::Duration(_) => as_duration::<T>(count).map(|it| it.to_string()),
            DataType::Timestamp(_, zone) => as_datetime::<T>(count)
                .map(|it| format!("{it}{}", if zone.is_some() { "+00:00" } else { "" })),
            _ => None,
        };
        self.push(time.as_deref().unwrap_or(itoa::Buffer::new().format(count)));
    }
}
