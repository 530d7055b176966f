//! Parquet, Arrow and NumPy.

use std::sync::Arc;

use arrow_array::*;
use arrow_buffer::{IntervalDayTime, OffsetBuffer};
use arrow_schema::{DataType, Field, Schema};
use ninefold_core::unstable::Code;

use super::makers::*;
use super::*;
use crate::read::{CellCoding, FileType};

fn with(puzzle_column: &str) -> DecodeOptions {
    DecodeOptions::from(crate::BatchOptions {
        puzzle_column: puzzle_column.parse().ok(),
        ..Default::default()
    })
}

#[test]
fn each_file_gives_every_row_in_order() {
    let boards = many_puzzles(1500);
    let table = mixed_table(&boards);
    for file in
        [parquet(&table), arrow_file(&table), arrow_stream(&table, 13), gzip(&parquet(&table))]
    {
        let expected = boards.iter().enumerate().map(|(id, puzzle)| Read {
            line: id as u64 + 1,
            puzzle: puzzle.clone(),
            solution: Some(SOLUTION.into()),
            fields: vec![("id".into(), id.to_string())],
        });
        assert!(rows(&file) == expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_bad_list_is_an_error_row_and_never_another_board() {
    let with_first = |cell| [&[cell], &digits(PUZZLE)[1..]].concat();
    let boards = [
        digits(PUZZLE),
        digits(PUZZLE)[1..].to_vec(),
        with_first(12),
        with_first(12)[..80].to_vec(),
        vec![],
    ];
    let read = puzzles(&parquet(&table([("puzzle", lists(boards))])));
    assert_eq!((&*read[0], &*read[1], &*read[4]), (PUZZLE, "wrong_length", "missing_puzzle"));
    assert!(read[2..4].iter().all(|it| it == "bad_character" || it == "wrong_length"), "{read:?}");

    // The second board has its 81 cells in rows of 8, 10, 9 and so on.
    let lengths = [[9; 9], [8, 10, 9, 9, 9, 9, 9, 9, 9]].concat();
    let mut cells = digits(PUZZLE).repeat(2).into_iter();
    let inner = lists(lengths.iter().map(|&length| cells.by_ref().take(length).collect()));
    let field = Arc::new(Field::new_list_field(inner.data_type().clone(), true));
    let outer = ListArray::new(field, OffsetBuffer::from_lengths([9, 9]), inner, None);
    assert_eq!(
        puzzles(&arrow_file(&table([("puzzle", Arc::new(outer) as _)]))),
        [PUZZLE, "wrong_length"]
    );

    let mut floats: Vec<f64> = digits(PUZZLE).repeat(3).into_iter().map(f64::from).collect();
    (floats[81], floats[162]) = (5.5, 21.0);
    let bytes: Vec<u8> = floats.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let read = puzzles(&npy("<f8", "(3, 81)", &bytes));
    assert!(read[0] == PUZZLE && read[1..].iter().all(|it| it.len() < 20), "{read:?}");
}

#[test]
fn cells_from_1_to_10_are_recognised_but_one_stray_ten_is_not() {
    let from_one = |board| digits(board).iter().map(|cell| cell + 1).collect::<Vec<_>>();
    let no_nine = PUZZLE.replace('9', ".");
    let (read, detected) = decode(&npy("|u1", "(81,)", &from_one(&no_nine)), with("1")).unwrap();
    assert_eq!((&read[0].puzzle, detected.cells), (&no_nine, Some(CellCoding::FromOne)));

    let padded = [from_one(PUZZLE), from_one(PUZZLE), digits(PUZZLE)].concat();
    let read = puzzles(&npy("|u1", "(3, 9, 9)", &padded));
    assert!(read[..2] == [PUZZLE; 2] && read[2].len() < 20, "{read:?}");

    let stray = [digits(SOLUTION), [&[10], &digits(SOLUTION)[1..]].concat()].concat();
    let (read, detected) = decode(&npy("|u1", "(2, 81)", &stray), with("1")).unwrap();
    assert_eq!((&*read[0].puzzle, detected.cells), (SOLUTION, None));
}

#[test]
fn a_spread_board_is_found_beside_a_small_number_and_named_by_its_first_position() {
    let column =
        |name: String, cell: u8| (name, Arc::new(UInt8Array::from(vec![cell; 2])) as ArrayRef);
    let cells = |stem: &str, board: &str| {
        digits(board)
            .into_iter()
            .enumerate()
            .map(|(at, cell)| column(format!("{stem}{at}"), cell))
            .collect()
    };
    let other = &many_puzzles(1)[0];
    let columns: [Vec<_>; 3] =
        [vec![column("level".into(), 3)], cells("a", PUZZLE), cells("b", other)];
    let file = parquet(&table(columns.concat()));

    let fault = refusal(&file, DecodeOptions::default());
    assert_eq!(
        (fault.code.as_str(), &fault.choices.unwrap().values[..]),
        ("ambiguous_columns", &["a0".into(), "b0".into()][..])
    );
    let (read, detected) = decode(&file, with("83")).unwrap();
    assert_eq!((&read[1].puzzle, &read[1].fields[0]), (other, &("level".into(), "3".into())));
    assert_eq!(detected.warnings[0].code, "unread_boards");
    assert_eq!(refusal(&file, with("3")).code, Code::BadColumn);
}

#[test]
fn other_columns_pass_through_as_their_text() {
    let field = |name, array: ArrayRef| {
        (Arc::new(Field::new(name, array.data_type().clone(), true)), array)
    };
    let meta =
        StructArray::from(vec![field("by", strings(["\"x\""])), field("at", lists([vec![1, 2]]))]);
    let columns: [(ArrayRef, &str); 10] = [
        (Arc::new(Float32Array::from(vec![0.1])), "0.1"),
        (Arc::new(Float64Array::from(vec![f64::NAN])), ""),
        (Arc::new(UInt64Array::from(vec![u64::MAX])), "18446744073709551615"),
        (Arc::new(BooleanArray::from(vec![true])), "true"),
        (Arc::new(Date32Array::from(vec![19_782])), "2024-02-29"),
        (
            Arc::new(TimestampMillisecondArray::from(vec![1500]).with_timezone("Asia/Tokyo")),
            "1970-01-01 00:00:01.500+00:00",
        ),
        (
            Arc::new(Decimal128Array::from(vec![150]).with_precision_and_scale(5, 2).unwrap()),
            "1.50",
        ),
        (Arc::new(BinaryArray::from_vec(vec![b"\xff\x01"])), "ff01"),
        (Arc::new(IntervalDayTimeArray::from(vec![IntervalDayTime::new(2, 1500)])), "P2DT1.5S"),
        (Arc::new(meta), r#"{"by":"\"x\"","at":[1,2]}"#),
    ];
    let named =
        columns.iter().zip('a'..).map(|((array, _), name)| (name.to_string(), array.clone()));
    let table = table(named.chain([("puzzle".to_owned(), strings([PUZZLE]))]));
    for file in [parquet(&table), arrow_file(&table)] {
        let values: Vec<_> =
            rows(&file).remove(0).fields.into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, columns.each_ref().map(|(_, text)| *text));
    }
}

#[test]
fn an_npz_of_two_sets_asks_which_and_warns_of_the_other() {
    let (train, test) =
        (npy("|u1", "(2, 81)", &digits(PUZZLE).repeat(2)), npy("|u1", "(1, 81)", &digits(PUZZLE)));
    let file = zip(&[("train.npy", &train), ("test.npy", &test)]);
    assert_eq!(refusal(&file, DecodeOptions::default()).choices.unwrap().values, ["train", "test"]);
    let (read, detected) = decode(&file, with("train")).unwrap();
    assert_eq!((read.len(), detected.file_type), (2, Some(FileType::Npz)));
    assert_eq!(
        (detected.warnings[0].code, detected.members_skipped),
        ("unread_boards", vec!["test".into()])
    );
}

#[test]
fn pickles_are_refused() {
    for file in [
        npy("|O", "(1,)", b"\x80\x04K\x01."),
        zip(&[("model/data.pkl", b"")]),
        b"\x80\x04K\x01.".to_vec(),
    ] {
        let fault = refusal(&file, DecodeOptions::default());
        assert!(fault.code == Code::UnsupportedFile && fault.detail.contains("pickle"), "{fault}");
    }
}

#[test]
fn a_pickled_array_beside_the_puzzles_is_left_unread() {
    let (boards, notes) = (npy("|u1", "(1, 81)", &digits(PUZZLE)), npy("|O", "(1,)", b"\x80\x04."));
    let file = zip(&[("puzzles.npy", &boards), ("notes.npy", &notes)]);
    let (read, detected) = decode(&file, DecodeOptions::default()).unwrap();
    assert_eq!((&*read[0].puzzle, detected.members_skipped), (PUZZLE, vec!["notes".into()]));
    assert_eq!(detected.warnings[0].code, "unread_boards");
}

#[test]
fn a_changed_clue_does_not_match_its_arrays_checksum() {
    let file = zip(&[("puzzles.npy", &npy("|S81", "(1,)", PUZZLE.as_bytes()))]);
    let fault = refusal(&replaced(&file, b"53..7", b"."), DecodeOptions::default());
    assert!(fault.code == Code::BrokenFile && fault.detail.contains("checksum"), "{fault}");
}

#[test]
fn a_uuid_has_its_hyphens() {
    let id = Field::new("id", DataType::FixedSizeBinary(16), false)
        .with_extension_type(arrow_schema::extension::Uuid);
    let schema = Schema::new(vec![id, Field::new("puzzle", DataType::Utf8, false)]);
    let ids = FixedSizeBinaryArray::try_from_iter([[0xab; 16]].into_iter()).unwrap();
    let table =
        RecordBatch::try_new(schema.into(), vec![Arc::new(ids), strings([PUZZLE])]).unwrap();
    for file in [parquet(&table), arrow_file(&table)] {
        assert_eq!(rows(&file)[0].fields[0].1, "abababab-abab-abab-abab-abababababab");
    }
}

#[test]
fn a_type_that_the_libraries_lack_is_not_called_damage() {
    let table =
        table([("id", Arc::new(Int64Array::from(vec![7])) as _), ("puzzle", strings([PUZZLE]))]);
    // The width of the first integer type in the schema.
    let widened = |bytes: &[u8]| replaced(bytes, b"\x40\0\0\0\0\0\0\x01", b"\x80");
    let fault = refusal(&widened(&arrow_stream(&table, 1)), DecodeOptions::default());
    assert!(fault.code == Code::UnsupportedFile && fault.detail.contains("128"), "{fault}");

    let noted = parquet::arrow::encode_arrow_schema(&table.schema());
    let file = replaced(&parquet(&table), noted.as_bytes(), "A".repeat(noted.len()).as_bytes());
    assert_eq!(puzzles(&file), [PUZZLE]);
}

#[test]
fn a_table_that_ends_early_or_late_is_refused() {
    let table = table([("puzzle", strings(many_puzzles(50)))]);
    let stream = arrow_stream(&table, 10);
    // The footer's count of rows, made 51.
    let more_rows = replaced(&parquet(&table), b"\x16\x64\x19\x1c", b"\x16\x66");
    for file in [stream[..stream.len() - 8].to_vec(), stream.repeat(2), more_rows] {
        assert_eq!(refusal(&file, DecodeOptions::default()).code, Code::BrokenFile);
    }
}
