//! Files that are changed at random, or claim far more than they hold.
//! `NINEFOLD_MUTATIONS` sets how many changes are tried.

use std::sync::Arc;

use arrow_array::types::{Int32Type, UInt8Type};
use arrow_array::{DictionaryArray, ListArray};
use arrow_schema::{DataType, Field};
use parquet::basic::{Compression, Encoding};
use parquet::file::properties::WriterProperties;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::helper::{Server, lines, run};
use crate::makers::*;

/// The rows of a whole answer, or else the code of its refusal or of its last line.
fn answer(server: &Server, file: &[u8]) -> Result<Vec<Value>, String> {
    let mut rows = lines(&crate::helper::read_all(server.post("/batch", file.to_vec())).0);
    let last = rows.pop().unwrap();
    match last["code"].as_str().or(last["aborted"]["code"].as_str()) {
        Some(code) => Err(code.to_owned()),
        None if last["summary"].is_object() => Ok(rows),
        None => panic!("it ends with {last}"),
    }
}

#[track_caller]
fn assert_refused(server: &Server, file: &[u8], code: &str) {
    let answer = answer(server, file).map(|rows| rows.len());
    assert_eq!(answer, Err(code.to_owned()), "{}", file[..40].escape_ascii());
}

fn capped() -> Server {
    Server::with(&[("max_memory", "64 MiB")])
}

#[test]
fn a_changed_file_is_read_or_refused() {
    let server = Server::with(&[("max_memory", "64 MiB"), ("max_unpacked_size", "1 MiB")]);
    let rounds = std::env::var("NINEFOLD_MUTATIONS").map_or(150, |it| it.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let extremes: [&[u8]; 6] =
        [b"\0", b"\xff", b"\xff\xff\xff\x7f", b"\xfe\xff\xff\xff\x0f", &[0xff; 8], b"99999999999"];
    for (sample, file) in samples().iter().enumerate() {
        let mut refused = 0;
        for round in 0..rounds {
            let mut changed = file.clone();
            for _ in 0..random.random_range(1..=3) {
                let place = random.random_range(8..file.len());
                let flipped = [changed[place] ^ 1 << random.random_range(0..8)];
                let new = extremes.get(random.random_range(0..12)).copied().unwrap_or(&flipped);
                changed[place..].iter_mut().zip(new).for_each(|(byte, new)| *byte = *new);
            }
            if let Err(code) = answer(&server, &changed) {
                assert_ne!(code, "internal", "{sample} in round {round}");
                refused += 1;
            }
        }
        assert!(refused > 0, "no change to {sample} was noticed");
    }
    server.wait_for_metric("ninefold_memory_bytes", 0.0);
}

#[test]
fn every_type_is_held_to_the_limit_on_unpacked_bytes() {
    let (server, limited) = (capped(), Server::with(&[("max_unpacked_size", "15000")]));
    let boards = many_puzzles(200);
    let (table, sheet) = (mixed_table(&boards), xlsx_row(&[PUZZLE]).repeat(200));
    let shared = xlsx(
        &[("One", &"<row><c t='s'><v>0</v></c></row>".repeat(200))],
        &format!("<si><t>{PUZZLE}</t></si>"),
    );
    let array = npy("|u1", "(200, 81)", &digits(PUZZLE).repeat(200));
    let in_zip = zip(&[("a", boards.join("\n").as_bytes())]);
    let repeated = ods(&ods_row(200, &ods_text(1, PUZZLE)));
    let books = [xlsx(&[("One", &sheet)], ""), shared, repeated, xls(&[PUZZLE; 200])];
    for file in [parquet(&table), arrow_file(&table), array, in_zip].iter().chain(&books) {
        assert_eq!(answer(&server, file).unwrap().len(), 200);
        assert_refused(&limited, file, "unpacked_too_large");
    }
}

#[test]
fn a_claim_beyond_all_reason_stops_neither_the_server_nor_the_command_line() {
    let properties = WriterProperties::builder().set_dictionary_enabled(false);
    let packed = properties.set_compression(Compression::SNAPPY);
    let file = parquet_with(&table([("puzzle", strings([PUZZLE]))]), packed);
    // The first page, made to unpack to 2 GiB.
    let page = replaced(&file, b"PAR1", &page_header(i32::MAX as u32));
    // A schema of 100,000 groups, each inside the last.
    let groups = b"\x35\x00\x18\x01a\x15\x02\x00".repeat(100_000);
    let nest = [&b"\x15\x02\x19\xfc\xa0\x8d\x06"[..], &groups, b"\0"].concat();
    let nest = [b"PAR1", &nest[..], &(nest.len() as u32).to_le_bytes(), b"PAR1"].concat();
    let item = Arc::new(Field::new_list_field(DataType::Null, true));
    let nulls = arrow_array::new_null_array(&DataType::FixedSizeList(item, 2_000_000_000), 1);
    let endless = 999_999_999_999;

    let server = capped();
    for (file, code) in [
        (page, "needs_too_much_memory"),
        (arrow_file(&table([("puzzle", nulls)])), "needs_too_much_memory"),
        (ods(&ods_row(endless, &ods_text(endless, PUZZLE))), "needs_too_much_memory"),
        (ods(&ods_row(endless, &ods_text(3, PUZZLE))), "needs_too_much_memory"),
        (nest, "broken_file"),
        (npy("<i8", "(99999999999999, 99999999999999, 81)", &[]), "broken_file"),
        (npy("|u1", "(1000000, 81)", &digits(PUZZLE)), "broken_file"),
        (xlsx(&[("One", "<row r='4000000000'><c><v>1</v></c></row>")], ""), "broken_file"),
        (xlsx(&[("One", &"<a>".repeat(1000))], ""), "empty_file"),
    ] {
        assert_refused(&server, &file, code);
        let ran = run(&["batch", "-"], &file);
        assert!(ran.status == 2 && ran.error.starts_with("ninefold: "), "{}", ran.error);
    }
    server.wait_for_metric("ninefold_memory_bytes", 0.0);
}

/// The signature, and the header of a page with one value in 20 bytes.
fn page_header(unpacked_size: u32) -> Vec<u8> {
    let size =
        (0..5).map(|at| (unpacked_size << 1 >> (7 * at)) as u8 & 0x7f | u8::from(at < 4) << 7);
    let rest = b"\x15\x28\x2c\x15\x02\x15\x00\x15\x06\x15\x06\x00\x00";
    [b"PAR1\x15\x00\x15", &size.collect::<Vec<_>>()[..], rest].concat()
}

#[test]
fn one_row_of_millions_of_items_is_refused() {
    let list = ListArray::from_iter_primitive::<UInt8Type, _, _>([Some(vec![Some(0); 6_000_000])]);
    let file = parquet(&table([("puzzle", Arc::new(list) as _)]));
    assert!(file.len() < 4000);
    assert_refused(&capped(), &file, "needs_too_much_memory");
}

#[test]
fn a_table_of_thousands_of_columns_is_refused() {
    let columns = (0..3000).map(|column| (column.to_string(), strings(["a word"])));
    assert_refused(&capped(), &arrow_file(&table(columns)), "needs_too_much_memory");
}

#[test]
fn a_long_value_that_many_rows_share_spoils_only_those_rows() {
    let (boards, long) = (many_puzzles(1300), "x".repeat(100_000));
    let notes = || (0..boards.len()).map(|row| if row >= 1100 { long.as_str() } else { "short" });
    let dictionary = table([
        ("puzzle", strings(&boards)),
        ("note", Arc::new(DictionaryArray::<Int32Type>::from_iter(notes())) as _),
    ]);
    let plain = table([("puzzle", strings(&boards)), ("note", strings(notes()))]);
    let groups = || WriterProperties::builder().set_max_row_group_row_count(Some(1100));
    let prefixes = groups().set_dictionary_enabled(false).set_encoding(Encoding::DELTA_BYTE_ARRAY);
    let server = Server::start();
    for file in
        [parquet_with(&dictionary, groups()), parquet_with(&plain, prefixes), arrow_file(&plain)]
    {
        let rows = answer(&server, &file).unwrap();
        assert!(rows[..1100].iter().map(|row| &row["puzzle"]).eq(&boards[..1100]));
        assert!(rows[1100..].iter().map(|row| &row["error"]["code"]).eq(["record_too_long"; 200]));
    }
}
