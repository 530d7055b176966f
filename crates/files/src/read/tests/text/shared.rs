//! Real files and the forms of reported ones, each beside a list of the rows that it holds.

use std::fs;

use ninefold_core::Board;

use super::*;
use crate::check::find_flaw;
use crate::puzzle::{RowGrid, RowPuzzle};

/// Each file of a folder, decoded, and its list.
fn files_in(folder: &str) -> Vec<(String, Decoded, String)> {
    let folder = format!("{}/../../../shared/{folder}", env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let lists = paths.filter(|it| it.extension().is_some_and(|it| it == "expected"));
    let files: Vec<_> = lists
        .map(|list| {
            let bytes = fs::read(list.with_extension("")).unwrap();
            let decoded = decode_with(&bytes, &DecodeOptions::default());
            (list.display().to_string(), decoded, fs::read_to_string(&list).unwrap())
        })
        .collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_file_gives_its_puzzles_and_no_warning() {
    for (name, decoded, expected) in files_in("shapes") {
        let puzzles = decoded.puzzles().into_iter();
        let puzzles: Vec<_> =
            puzzles.map(|it| if it.starts_with('!') { "ERROR" } else { it }).collect();
        let expected = abridged(expected);
        assert_eq!(puzzles, expected.lines().collect::<Vec<_>>(), "{name}: {:?}", decoded.end);
        assert_eq!(decoded.end.map(|it| it.warnings), Ok(vec![]), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_reported_file_gives_its_puzzles_and_checks() {
    let board = |word: &str| Board::from_text(word.as_bytes().try_into().ok()?);
    let checked = |row: &String| {
        let row = file(row);
        let words: Vec<_> = row.split(' ').collect();
        let check = match (board(words[1]), words.get(2).filter(|word| !word.contains('='))) {
            (_, None) => "-",
            (Some(puzzle), Some(given))
                if board(given).is_some_and(|it| {
                    find_flaw(RowPuzzle::Classic(&puzzle), None, Ok(RowGrid::Classic(&it)))
                        .is_none()
                }) =>
            {
                "correct"
            }
            _ => "wrong",
        };
        format!("{} {check}", words[1])
    };
    for (name, decoded, expected) in files_in("reported") {
        let rows: Vec<_> = decoded.rows.iter().map(checked).collect();
        assert_eq!(rows, expected.lines().collect::<Vec<_>>(), "{name}: {decoded:?}");
        let warnings = decoded.end.unwrap().warnings;
        assert_eq!(
            warnings.len(),
            usize::from(name.contains("board_in_a_note")),
            "{name}: {warnings:?}"
        );
    }
}
