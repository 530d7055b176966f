//! The file that another is held against, to find leaks between them.

use ninefold_core::unstable::Options;
use ninefold_core::{ReadError, Warning};

use crate::options::OptionValue;
use crate::{BatchOptions, ColumnChoice, Format, Sameness, Summary, Totals};

/// They are to that file as `puzzle_column`, `sheet` and `member` are to the batch's own.
pub const OPTIONS: [&str; 3] = ["against_column", "against_sheet", "against_member"];

/// For the run that gathers its puzzles.
pub fn options(given: &Options, own: &BatchOptions) -> Result<BatchOptions, ReadError> {
    let [column, sheet, member] = OPTIONS;
    let column: Option<ColumnChoice> = OptionValue::read(given, column)?;
    Ok(BatchOptions {
        puzzle_column: column.or_else(|| own.puzzle_column.clone()),
        sheet: OptionValue::read(given, sheet)?,
        member: OptionValue::read(given, member)?,
        terms: own.terms.clone(),
        format: Format::Summary,
        duplicates: Some(Sameness::Equivalent),
        ..BatchOptions::default()
    })
}

/// What that run left undone, since a leak may hide there.
pub fn warnings(summary: &Summary) -> Vec<Warning> {
    let Totals { rows, error, .. } = summary.totals;
    let unread = (error > 0).then(|| {
        let detail = format!("{error} of {rows} rows can't be read, and so were not compared");
        Warning::new("rows_not_compared", detail)
    });
    let placed = |warning: &Warning| {
        Warning::new(warning.code, format!("in the other file, {}", warning.detail))
    };
    unread.iter().chain(&summary.warnings).map(placed).collect()
}
