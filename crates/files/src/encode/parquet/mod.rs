//! A Parquet answer.
//!
//! Workers turn their chunks into pages side by side ([`PageWriter`]). No page has a dictionary, so
//! each stands alone, and [`ParquetFile`] only has to join them into row groups and add the footer.

mod file;
mod pages;

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{ArrayRef, new_empty_array};
use arrow_schema::{DataType, Field, IntervalUnit, Schema, SchemaRef, TimeUnit};
pub use file::ParquetFile;
use ninefold_core::unstable::Code;
pub use pages::PageWriter;
use parquet::arrow::ArrowSchemaConverter;
use parquet::errors::ParquetError;
use parquet::schema::types::SchemaDescPtr;

use super::columns::{self, Kind, LAST_COLUMN};
use crate::{AnswerOptions, Fault, FaultKind};

/// The answer's columns, with their types.
pub struct Layout {
    schema: SchemaRef,
    /// For each of the file's own columns, whether it keeps its type.
    is_typed: Vec<bool>,
}

impl Layout {
    /// A column with no type in `types` is text.
    pub fn new(options: &AnswerOptions, passed: &[String], types: &[Option<DataType>]) -> Self {
        let ours = columns::list(options).into_iter().map(|(name, kind)| {
            let data_type = match kind {
                Kind::Count => DataType::Int64,
                Kind::Number => DataType::Float64,
                Kind::Flag => DataType::Boolean,
                Kind::Text => DataType::Utf8,
            };
            Field::new(name, data_type, true)
        });
        let kept = |index: usize| {
            let given = types.get(index)?.as_ref().filter(|it| can_be_written(it))?;
            Some(in_parquets_units(&new_empty_array(given)).data_type().clone())
        };
        let theirs = columns::passed_names(options, passed).into_iter().enumerate();
        let theirs =
            theirs.map(|(at, name)| Field::new(name, kept(at).unwrap_or(DataType::Utf8), true));
        let fields: Vec<_> =
            ours.chain(theirs).chain([Field::new(LAST_COLUMN, DataType::Utf8, true)]).collect();
        let is_typed = (0..passed.len()).map(|index| kept(index).is_some()).collect();
        Self { schema: Arc::new(Schema::new(fields)), is_typed }
    }

    fn parquet_schema(&self) -> Result<SchemaDescPtr, ParquetError> {
        ArrowSchemaConverter::new().convert(&self.schema).map(Arc::new)
    }
}

/// Whether Parquet has a type for it.
fn can_be_written(data_type: &DataType) -> bool {
    match data_type {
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
fn in_parquets_units(array: &ArrayRef) -> ArrayRef {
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

fn unwritten(error: impl std::fmt::Display) -> Fault {
    Fault::new(
        FaultKind::Internal,
        Code::Internal,
        format!("Parquet could not be written: {error}"),
    )
}
