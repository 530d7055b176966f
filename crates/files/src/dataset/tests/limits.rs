//! Files that claim or unpack to far more than they hold.

use std::sync::Arc;

use arrow_array::types::{Int32Type, UInt8Type};
use arrow_array::{DictionaryArray, ListArray};
use arrow_schema::DataType;
use ninefold_core::unstable::Code;
use parquet::basic::Encoding;
use parquet::file::properties::WriterProperties;

use super::files::*;
use super::*;
use crate::memory::Budget;

fn within(memory: usize) -> DecodeOptions {
    DecodeOptions { memory: Budget::new(memory), ..DecodeOptions::default() }
}

fn replaced(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let place = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
    [&file[..place], new, &file[place + new.len()..]].concat()
}

#[test]
fn every_type_is_held_to_the_limit_on_unpacked_bytes_and_gives_its_memory_back() {
    let boards = many_puzzles(200);
    let (table, sheet) = (mixed_table(&boards), xlsx_row(&[PUZZLE]).repeat(200));
    let repeated = format!(
        "<table-row number-rows-repeated='200'><table-cell><p>{PUZZLE}</p></table-cell></table-row>"
    );
    let shared = xlsx(
        &[("One", &"<row><c t='s'><v>0</v></c></row>".repeat(200))],
        &format!("<si><t>{PUZZLE}</t></si>"),
    );
    let array = npy("|u1", "(200, 81)", &digits(PUZZLE).repeat(200));
    let in_zip = zip(&[("a", boards.join("\n").as_bytes())]);
    let books = [xlsx(&[("One", &sheet)], ""), shared, ods(&repeated), xls(&[PUZZLE; 200])];
    for file in [parquet(&table), arrow_file(&table), array, in_zip].iter().chain(&books) {
        let options = within(8 << 20);
        assert_eq!(decode(file, options.clone()).unwrap().0.len(), 200);
        let limited = DecodeOptions { max_unpacked_bytes: 15_000, ..options.clone() };
        assert_eq!(refusal(file, limited).code, Code::UnpackedTooLarge);
        assert_eq!(refusal(file, within(100_000)).code, Code::NeedsTooMuchMemory);
        assert_eq!(options.memory.used(), 0);
    }
}

#[test]
fn a_claim_is_refused_before_it_is_allocated() {
    let properties = WriterProperties::builder().set_dictionary_enabled(false);
    let packed = properties.set_compression(parquet::basic::Compression::SNAPPY);
    let file = parquet_with(&table([("puzzle", strings([PUZZLE]))]), packed);
    // A data page of 20 bytes that unpacks to 2 GiB.
    let page = replaced(&file, b"PAR1", b"PAR1\x15\x00\x15\xfe\xff\xff\xff\x0f\x15\x28\x00");
    // A schema of 3,000 groups, each inside the last.
    let nest =
        [&b"\x15\x02\x19\xfc\xb8\x17"[..], &b"\x35\x00\x18\x01a\x15\x02\x00".repeat(3000), b"\0"]
            .concat();
    let nest = [b"PAR1", &nest[..], &(nest.len() as u32).to_le_bytes(), b"PAR1"].concat();
    let long_cell = xlsx(&[("One", &xlsx_row(&[&"1".repeat(2 << 20)]))], "");
    for file in [page, nest, long_cell] {
        assert_eq!(refusal(&file, DecodeOptions::default()).code, Code::NeedsTooMuchMemory);
    }

    let cell = format!("<table-cell><p>{PUZZLE}</p></table-cell>");
    let rows = ods(&format!("<table-row number-rows-repeated='999999999999'>{cell}</table-row>"));
    for file in [npy("<i8", "(99999999999999, 99999999999999, 81)", &[]), rows] {
        assert_eq!(refusal(&file, within(4 << 20)).code, Code::UnpackedTooLarge);
    }
    let cell = cell.replacen('>', " number-columns-repeated='999999999999'>", 1);
    let cells = ods(&format!("<table-row>{cell}</table-row>"));
    let far = xlsx(&[("One", "<row r='4000000000'><c><v>1</v></c></row>")], "");
    let deep = xlsx(&[("One", &"<a>".repeat(1000))], "");
    for file in [cells, far, deep, npy("|u1", "(1000000, 81)", &digits(PUZZLE))] {
        assert_eq!(refusal(&file, within(4 << 20)).code, Code::BrokenFile);
    }
}

#[test]
fn a_long_value_that_many_rows_share_is_read_in_smaller_batches() {
    let (boards, long) = (many_puzzles(1300), "x".repeat(100_000));
    let notes = || (0..boards.len()).map(|row| if row >= 1100 { long.as_str() } else { "short" });
    let dictionary = table([
        ("puzzle", strings(&boards)),
        ("note", Arc::new(DictionaryArray::<Int32Type>::from_iter(notes())) as _),
    ]);
    let plain = table([("puzzle", strings(&boards)), ("note", strings(notes()))]);
    let groups = || WriterProperties::builder().set_max_row_group_row_count(Some(1100));
    let prefixes = groups().set_dictionary_enabled(false).set_encoding(Encoding::DELTA_BYTE_ARRAY);
    for file in
        [parquet_with(&dictionary, groups()), parquet_with(&plain, prefixes), arrow_file(&plain)]
    {
        let read = decode(&file, within(18 << 20)).unwrap().0;
        assert!(read.iter().map(|row| &row.puzzle).take(1100).eq(&boards[..1100]));
        assert!(read[1100..].iter().map(|row| &*row.puzzle).eq(["record_too_long"; 200]));
    }
}

#[test]
fn one_row_of_millions_of_items_is_refused() {
    let list = ListArray::from_iter_primitive::<UInt8Type, _, _>([Some(vec![Some(0); 1_500_000])]);
    let file = parquet(&table([("puzzle", Arc::new(list) as _)]));
    assert!(file.len() < 2000);
    assert_eq!(refusal(&file, within(8 << 20)).code, Code::NeedsTooMuchMemory);

    let item = Arc::new(arrow_schema::Field::new_list_field(DataType::Null, true));
    let nulls = arrow_array::new_null_array(&DataType::FixedSizeList(item, 2_000_000_000), 1);
    let file = arrow_file(&table([("puzzle", nulls)]));
    assert_eq!(refusal(&file, within(8 << 20)).code, Code::NeedsTooMuchMemory);
}
