//! The decoder never panics or stalls, and gives the same result wherever its input is split,
//! with or without its fast paths.

#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::fuzz_target;
use ninefold_core::unstable::Code;
use ninefold_files::read::{DecodeOptions, Decoder, FileType};
use ninefold_files::rows::{FieldName, Rows};
use ninefold_files::{BatchOptions, Limits};

fuzz_target!(|bytes: &[u8]| {
    // Libraries parse those, and only a child process contains what they do with a damaged one.
    if FileType::of(bytes).is_some() {
        return;
    }
    // The length picks the options, so that the input stays an ordinary file.
    let pick = bytes.len();
    let column = |choices: &[&str]| choices.get(pick % 23).and_then(|it| it.parse().ok());
    let asked = BatchOptions {
        puzzle_column: column(&["2", "puzzle", ""]),
        solution_column: column(&["", "3", "none", "1"]),
        ..BatchOptions::default()
    };
    let max_record_bytes = if pick.is_multiple_of(7) { 120 } else { 64 << 10 };
    let limits = Limits { max_record_bytes, max_unpacked_bytes: 100_000, ..Limits::default() };
    let options = DecodeOptions { limits, ..asked.clone().into() };
    let whole = decode(bytes, pick.max(1), &options);
    // The fast paths keep no text, so this turns them off.
    let general = DecodeOptions { limits, ..BatchOptions { keep_input: true, ..asked }.into() };
    let split = decode(bytes, [7, 61, 97][pick % 3], &general);
    // How much is read before damage or the limit shows is up to gzip and zstd.
    let is_cut =
        |end: &Result<_, _>| matches!(end, Err(Code::BrokenCompression | Code::UnpackedTooLarge));
    if !is_cut(&whole.1) && !is_cut(&split.1) {
        assert_eq!(whole, split);
    }
    // Only a long file has pieces that are read ahead.
    if pick.is_multiple_of(11) && pick < 1_000 {
        let long = bytes.repeat(12_000 / pick.max(1));
        let (ahead, split) = (decode(&long, 3_900, &options), decode(&long, 3_900, &general));
        assert!(is_cut(&ahead.1) || is_cut(&split.1) || ahead == split);
    }
});

/// The rows, and either how the file was read or the code of its fault.
fn decode(
    bytes: &[u8],
    piece_size: usize,
    options: &DecodeOptions,
) -> (Vec<String>, Result<String, Code>) {
    let mut decoder = Decoder::new(options.clone()).unwrap();
    let (mut rows, mut described) = (Rows::default(), Vec::new());
    let mut pieces = bytes.chunks(piece_size);
    let mut piece: &[u8] = &[];
    loop {
        if piece.is_empty() {
            piece = pieces.next().unwrap_or_default();
        }
        let is_done = if piece.is_empty() {
            decoder.finish(&mut rows)
        } else {
            let prepared = decoder.ahead_parser().and_then(|it| it.prepare(piece));
            decoder.expect(prepared);
            let taken = decoder.feed(piece, &mut rows);
            taken.map(|taken| piece = &piece[taken..]).map(|()| false)
        };
        describe(&rows, decoder.columns(), &mut described);
        rows.clear();
        match is_done {
            Ok(false) => {}
            Ok(true) => {
                assert!(!described.is_empty(), "no rows and no fault");
                return (described, Ok(format!("{:?}", decoder.reading())));
            }
            Err(fault) => return (described, Err(fault.code)),
        }
    }
}

fn describe(rows: &Rows, columns: &[String], described: &mut Vec<String>) {
    for row in rows.iter() {
        let named = |(name, value)| match name {
            FieldName::Column(column) => (columns[column].as_str(), value),
            FieldName::Extra(name) => (name, value),
        };
        let fields: Vec<_> = row.fields().map(named).collect();
        let names: HashSet<_> = fields.iter().map(|(name, _)| name).collect();
        assert_eq!(names.len(), fields.len(), "{fields:?}");
        described.push(format!("{} {:?} {:?} {fields:?}", row.line, row.puzzle, row.solution));
    }
}
