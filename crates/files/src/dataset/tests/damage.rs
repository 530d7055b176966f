//! Files that are cut short, or changed at random. `NINEFOLD_MUTATIONS` sets how many are tried.

use std::sync::Arc;

use arrow_array::types::Int8Type;
use arrow_array::{DictionaryArray, StringViewArray};
use ninefold_core::unstable::Code;
use parquet::file::properties::{WriterProperties, WriterVersion};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::files::*;
use super::*;
use crate::memory::Budget;

fn samples() -> Vec<Vec<u8>> {
    let boards = many_puzzles(3);
    let mixed = mixed_table(&boards);
    let shared = table([
        ("puzzle", Arc::new(StringViewArray::from_iter_values(&boards)) as _),
        (
            "kind",
            Arc::new(DictionaryArray::<Int8Type>::from_iter([Some("a"), None, Some("b")])) as _,
        ),
    ]);
    let deltas = WriterProperties::builder().set_writer_version(WriterVersion::PARQUET_2_0);
    let array = npy("|u1", "(2, 9, 9)", &digits(PUZZLE).repeat(2));
    let row = format!("<table-row><table-cell><p>{PUZZLE}</p></table-cell></table-row>");
    vec![
        parquet(&mixed),
        parquet_with(&mixed, deltas.set_dictionary_enabled(false)),
        parquet_with(&shared, WriterProperties::builder()),
        arrow_file(&mixed),
        arrow_stream(&mixed, 2),
        arrow_stream(&shared, 2),
        zip(&[("puzzles.npy", &array)]),
        array,
        zip(&[("README", b"Hello."), ("a.txt", PUZZLE.as_bytes())]),
        xlsx(
            &[("One", "<row r='2'><c r='B2' t='s'><v>0</v></c></row>")],
            &format!("<si><t>{PUZZLE}</t></si>"),
        ),
        ods(&row),
        xls(&[PUZZLE, PUZZLE]),
    ]
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_such() {
    for (sample, file) in samples().iter().enumerate() {
        let whole = rows(file);
        for length in (16..file.len()).rev().step_by(7).chain([file.len() - 8]) {
            match decode(&file[..length], DecodeOptions::default()) {
                // An .xls ends in padding.
                Ok((read, _)) => assert!(file[0] == 0xd0 && read == whole, "{sample} at {length}"),
                Err(fault) => {
                    assert_eq!(fault.code, Code::BrokenFile, "{sample} at {length}: {fault}")
                }
            }
        }
    }
}

#[test]
fn a_changed_file_is_read_or_refused() {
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
            let memory = Budget::new(32 << 20);
            let options = DecodeOptions {
                memory: memory.clone(),
                max_unpacked_bytes: 1 << 20,
                ..DecodeOptions::default()
            };
            if let Err(fault) = decode(&changed, options) {
                assert_ne!(fault.kind, FaultKind::Internal, "{sample} in round {round}: {fault}");
                // Only the decoders of Parquet's values may fail an assertion.
                let has_asserted = fault.detail.contains("contradict");
                assert!(!has_asserted || file.starts_with(b"PAR1"), "{sample} in round {round}");
                refused += 1;
            }
            assert_eq!(memory.used(), 0);
        }
        assert!(refused > 0, "no change to {sample} was noticed");
    }
}
