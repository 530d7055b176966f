//! The types that a file's own columns keep in a Parquet answer.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_schema::{DataType, IntervalUnit, TimeUnit};

/// Whether Parquet has a type for it.
pub fn can_be_written(data_type: &DataType) -> bool {
    match data_type {
        // Its length alone would cost memory, however few bytes the file has for it.
        DataType::FixedSizeList(item, _) if item.data_type().is_null() => false,
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::FixedSizeList(item, 1..)
        | DataType::Map(item, _) => can_be_written(item.data_type()),
        DataType::Struct(fields) => {
            !fields.is_empty() && fields.iter().all(|field| can_be_written(field.data_type()))
        }
        DataType::Dictionary(_, values) => !values.is_nested() && can_be_written(values),
        DataType::Interval(IntervalUnit::MonthDayNano) | DataType::FixedSizeBinary(..=0) => false,
        DataType::Decimal32(_, scale)
        | DataType::Decimal64(_, scale)
        | DataType::Decimal128(_, scale)
        | DataType::Decimal256(_, scale) => *scale >= 0,
        other => !other.is_nested(),
    }
}

/// Parquet has no times in seconds and no dates in milliseconds: readers would show bare numbers.
pub fn in_parquets_units(array: &ArrayRef) -> ArrayRef {
    const MILLISECONDS_IN_DAY: i64 = 86_400_000;
    match array.data_type() {
        DataType::Timestamp(TimeUnit::Second, zone) => {
            let seconds = array.as_primitive::<TimestampSecondType>();
            let times = seconds.unary::<_, TimestampMillisecondType>(|it| it.saturating_mul(1000));
            Arc::new(times.with_timezone_opt(zone.clone()))
        }
        DataType::Time32(TimeUnit::Second) => {
            let seconds = array.as_primitive::<Time32SecondType>();
            Arc::new(seconds.unary::<_, Time32MillisecondType>(|it| it.saturating_mul(1000)))
        }
        DataType::Date64 => {
            let days = |time: i64| time.div_euclid(MILLISECONDS_IN_DAY) as i32;
            Arc::new(array.as_primitive::<Date64Type>().unary::<_, Date32Type>(days))
        }
        _ => Arc::clone(array),
    }
}
