//! `/batch`'s options, as keywords.

use ninefold_core::ReadError;
use ninefold_core::unstable::{Code, Given, Options};
use ninefold_files::read::DecodeOptions;
use ninefold_files::{AnswerOptions, ColumnChoice, Format};

pub const READING: &[&str] = &["puzzle_column", "solution_column", "sheet", "member"];

pub const ANSWERING: &[&str] = &[
    "puzzle_column",
    "solution_column",
    "sheet",
    "member",
    "format",
    "only",
    "spreadsheet",
    "rate",
    "canonical",
    "duplicates",
    "prediction_column",
    "steps",
    "keep_input",
    "against_column",
    "against_sheet",
    "against_member",
];

pub fn decode_options(options: &Options) -> Result<DecodeOptions, ReadError> {
    Ok(DecodeOptions {
        puzzle_column: named(options, "puzzle_column")?,
        solution_column: named(options, "solution_column")?,
        prediction_column: named(options, "prediction_column")?,
        keep_input: options.flag("keep_input")?,
        sheet: named(options, "sheet")?,
        member: named(options, "member")?,
        terms: options.terms()?,
        // The file is the caller's own, and memory does not grow with it.
        max_unpacked_bytes: u64::MAX,
        ..DecodeOptions::default()
    })
}

/// For the file of `against`.
pub fn other_decode_options(options: &Options) -> Result<DecodeOptions, ReadError> {
    let own = decode_options(options)?;
    Ok(DecodeOptions {
        puzzle_column: named(options, "against_column")?.or(own.puzzle_column),
        solution_column: None,
        prediction_column: None,
        keep_input: false,
        sheet: named(options, "against_sheet")?,
        member: named(options, "against_member")?,
        ..own
    })
}

pub fn answer_options(options: &Options, unasked: Format) -> Result<AnswerOptions, ReadError> {
    let spreadsheet = options.flag("spreadsheet")?;
    let format = Format::choose(options.choice("format")?, spreadsheet, unasked);
    Ok(AnswerOptions {
        format: format.map_err(|detail| ReadError::new(Code::BadOption, detail))?,
        only: options.choice("only")?,
        spreadsheet,
        rate: options.flag("rate")?,
        keep_input: options.flag("keep_input")?,
        canonical: options.flag("canonical")?,
        duplicates: options.choice("duplicates")?,
        grade: named(options, "prediction_column")?
            .is_some_and(|it: ColumnChoice| it != ColumnChoice::None),
        steps: options.flag("steps")?,
        ..AnswerOptions::default()
    })
}

/// A column, sheet or member, whose position may be given as a number.
fn named<T: std::str::FromStr>(options: &Options, name: &str) -> Result<Option<T>, ReadError> {
    options.read(
        name,
        || "a name, or a position from 1".into(),
        |given| match given {
            Given::Json(value) if value.is_u64() => value.to_string().parse().ok(),
            _ => given.text()?.parse().ok(),
        },
    )
}
