//! Arrow's arrays, which Parquet is read into too, as ours.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::temporal_conversions::{as_date, as_datetime, as_duration, as_time};
use arrow_array::{Array as _, types::*, *};
use arrow_buffer::ArrowNativeType;
use arrow_schema::{DataType, Field, Fields, IntervalUnit};
use arrow_select::take::take;
use ninefold_core::unstable::excerpt;

use super::Batch;
use super::array::{Array, Show, Text, Values};
use crate::read::parser::{Result, unsupported};

pub fn named(fields: &Fields, arrays: &[ArrayRef]) -> Result<Batch> {
    let convert = |(field, array): (&Arc<Field>, _)| Ok((field.name().clone(), of(field, array)?));
    fields.iter().zip(arrays).map(convert).collect()
}

fn of(field: &Field, array: &ArrayRef) -> Result<Array> {
    let typed = Some(Arc::clone(array));
    if let Some(dictionary) = array.as_any_dictionary_opt() {
        let values = take(dictionary.values(), dictionary.keys(), None)?;
        return Ok(Array { typed, ..of(field, &values)? });
    }
    let nulls = array.logical_nulls().filter(|nulls| nulls.null_count() > 0);
    let nulls = nulls.iter().flatten().map(|is_valid| !is_valid).collect();
    Ok(Array { len: array.len(), nulls, values: values(field, array)?, typed })
}

fn values(field: &Field, array: &ArrayRef) -> Result<Values> {
    use DataType::*;

    let strings = Values::Strings;
    Ok(match array.data_type() {
        Null => strings(Box::new(|_, _| {})),
        Boolean => {
            Values::Literals(show(array.as_boolean(), |it, at, text| text.show(it.value(at))))
        }
        Float16 => {
            let halves = array.as_primitive::<Float16Type>().values().iter();
            Values::floats(halves.map(|half| half.to_f32()).collect::<Vec<_>>())
        }
        Float32 => Values::floats(array.as_primitive::<Float32Type>().values().clone()),
        Float64 => Values::floats(array.as_primitive::<Float64Type>().values().clone()),
        Decimal32(..) => decimals::<Decimal32Type>(array),
        Decimal64(..) => decimals::<Decimal64Type>(array),
        Decimal128(..) => decimals::<Decimal128Type>(array),
        Decimal256(..) => decimals::<Decimal256Type>(array),
        Utf8 => texts(array.as_string::<i32>(), StringArray::value),
        LargeUtf8 => texts(array.as_string::<i64>(), LargeStringArray::value),
        Utf8View => texts(array.as_string_view(), StringViewArray::value),
        FixedSizeBinary(16) if field.extension_type_name() == Some("arrow.uuid") => {
            strings(show(array.as_fixed_size_binary(), |it, at, text| uuid(it.value(at), text)))
        }
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => strings(show(array, binary)),
        Interval(unit) => strings(intervals(array, *unit)),
        List(item) => lists::<i32>(item, array.as_list())?,
        LargeList(item) => lists::<i64>(item, array.as_list())?,
        FixedSizeList(item, size) => {
            let offsets = (0..=array.len()).map(|row| row * *size as usize).collect();
            Values::Lists(offsets, Box::new(of(item, array.as_fixed_size_list().values())?))
        }
        Map(entry, _) => lists(entry, &ListArray::from(array.as_map().clone()))?,
        Struct(_) => {
            // Each field is then null wherever its record is.
            let (fields, arrays) = array.as_struct().flatten();
            Values::Records(named(&fields, &arrays)?)
        }
        _ => downcast_integer_array! {
            array => Values::integers(array.values().clone()),
            _ => downcast_primitive_array! {
                array => strings(show(array, moment)),
                _ => return Err(unsupported(format_args!(
                    "the column {:?} is a union, a run-end encoding or a list view; \
                     cast it or leave it out",
                    excerpt(field.name())
                ))),
            },
        },
    })
}

fn show<A: Clone + 'static>(array: &A, write: impl Fn(&A, usize, &mut Text) + 'static) -> Show {
    let array = array.clone();
    Box::new(move |index, text| write(&array, index, text))
}

fn texts<A: Clone + 'static>(array: &A, get: impl Fn(&A, usize) -> &str + 'static) -> Values {
    Values::Strings(show(array, move |array, at, text| text.push(get(array, at))))
}

/// A slice of lists shares the items of all the rows, so only its own are taken.
fn lists<O: OffsetSizeTrait>(item: &Field, array: &GenericListArray<O>) -> Result<Values> {
    let (offsets, items) = (array.offsets(), array.values());
    let first = offsets[0].as_usize();
    let offsets: Vec<_> = offsets.iter().map(|offset| offset.as_usize() - first).collect();
    let items = of(item, &items.slice(first, offsets[offsets.len() - 1]))?;
    Ok(Values::Lists(offsets, Box::new(items)))
}

fn decimals<T: DecimalType>(array: &ArrayRef) -> Values {
    let write = |it: &PrimitiveArray<T>, at, text: &mut Text| text.push(&it.value_as_string(at));
    Values::Literals(show(array.as_primitive(), write))
}

fn binary(array: &ArrayRef, at: usize, text: &mut Text) {
    text.binary(match array.data_type() {
        DataType::Binary => array.as_binary::<i32>().value(at),
        DataType::LargeBinary => array.as_binary::<i64>().value(at),
        DataType::BinaryView => array.as_binary_view().value(at),
        _ => array.as_fixed_size_binary().value(at),
    });
}

fn uuid(bytes: &[u8], text: &mut Text) {
    for (at, byte) in bytes.iter().enumerate() {
        let dash = if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" };
        text.show(format_args!("{dash}{byte:02x}"));
    }
}

/// A time with a zone is given in UTC, and one that no calendar has as its number.
fn moment<T: ArrowPrimitiveType>(array: &PrimitiveArray<T>, at: usize, text: &mut Text) {
    let count = array.value(at).to_i64().unwrap_or_default();
    let time = match array.data_type() {
        DataType::Date32 | DataType::Date64 => as_date::<T>(count).map(|it| it.to_string()),
        DataType::Time32(_) | DataType::Time64(_) => as_time::<T>(count).map(|it| it.to_string()),
        DataType::Timestamp(_, zone) => as_datetime::<T>(count)
            .map(|it| format!("{it}{}", if zone.is_some() { "+00:00" } else { "" })),
        _ => as_duration::<T>(count).map(|it| it.to_string()),
    };
    text.push(time.as_deref().unwrap_or(itoa::Buffer::new().format(count)));
}

/// In ISO 8601, as durations are.
fn intervals(array: &ArrayRef, unit: IntervalUnit) -> Show {
    show(array, move |array, at, text| {
        let (months, days, seconds) = match unit {
            IntervalUnit::YearMonth => {
                (array.as_primitive::<IntervalYearMonthType>().value(at), 0, 0.0)
            }
            IntervalUnit::DayTime => {
                let value = array.as_primitive::<IntervalDayTimeType>().value(at);
                (0, value.days, f64::from(value.milliseconds) / 1e3)
            }
            IntervalUnit::MonthDayNano => {
                let value = array.as_primitive::<IntervalMonthDayNanoType>().value(at);
                (value.months, value.days, value.nanoseconds as f64 / 1e9)
            }
        };
        let months = if months == 0 { String::new() } else { format!("{months}M") };
        text.show(format_args!("P{months}{days}DT{seconds}S"));
    })
}
