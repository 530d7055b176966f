//! The files here are made by the Rust crates' writers, or by hand. `scripts/check file_types`
//! does the same with files from pandas, pyarrow, NumPy, openpyxl, odfpy and xlwt.

mod archives;
mod cut_off;
mod makers;
mod sizes;
mod tables;
mod workbooks;

use crate::Fault;
use crate::read::{DecodeOptions, Decoder, DetectedFormat};
use crate::rows::{FieldName, Rows};

#[derive(Debug, PartialEq)]
struct Read {
    line: u64,
    /// A board, or the code of an error.
    puzzle: String,
    solution: Option<String>,
    fields: Vec<(String, String)>,
}

fn decode(file: &[u8], options: DecodeOptions) -> Result<(Vec<Read>, DetectedFormat), Fault> {
    let (mut decoder, mut rows, mut rest) = (Decoder::new(options)?, Rows::default(), file);
    while !rest.is_empty() {
        rest = &rest[decoder.feed(rest, &mut rows)?..];
    }
    while !decoder.finish(&mut rows)? {}
    let name = |name: FieldName| match name {
        FieldName::Column(column) => decoder.columns()[column].clone(),
        FieldName::Extra(name) => name.to_owned(),
    };
    let read = rows.iter().map(|row| Read {
        line: row.line,
        puzzle: row.puzzle.map_or_else(|error| error.code.to_owned(), |it| it.grid().to_string()),
        solution: row
            .solution
            .map(|it| it.map_or_else(|it| it.error.code.to_owned(), |it| it.to_string())),
        fields: row.fields().map(|(key, value)| (name(key), value.to_owned())).collect(),
    });
    Ok((read.collect(), decoder.reading()))
}

#[track_caller]
fn rows(file: &[u8]) -> Vec<Read> {
    decode(file, DecodeOptions::default()).unwrap().0
}

#[track_caller]
fn puzzles(file: &[u8]) -> Vec<String> {
    rows(file).into_iter().map(|row| row.puzzle).collect()
}

#[track_caller]
fn refusal(file: &[u8], options: DecodeOptions) -> Fault {
    let fault = decode(file, options).map(|(rows, _)| rows.len()).unwrap_err();
    assert_ne!(fault.code.as_str(), "internal", "{fault}");
    fault
}
