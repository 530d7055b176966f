//! The file that another is held against, to find leaks between them.

use ninefold_core::Warning;

use crate::{AnswerOptions, Format, Sameness, Totals};

/// The run that gathers its puzzles.
pub fn other_file_options() -> AnswerOptions {
    let duplicates = Some(Sameness::Equivalent);
    AnswerOptions { format: Format::Summary, duplicates, ..AnswerOptions::default() }
}

/// What that run left undone, since a leak may hide there.
pub fn other_file_warnings(totals: &Totals, warnings: &[Warning]) -> Vec<Warning> {
    let Totals { rows, error, .. } = totals;
    let unread = (*error > 0).then(|| {
        let detail = format!("{error} of {rows} rows can't be read, and so were not compared");
        Warning::new("rows_not_compared", detail)
    });
    let placed = |warning: &Warning| {
        Warning::new(warning.code, format!("in the other file, {}", warning.detail))
    };
    unread.iter().chain(warnings).map(placed).collect()
}
