//! Real files from public repositories, each beside a list of the puzzles that it holds.

use std::fs;

use super::*;

#[test]
#[ignore = "needs ../shared"]
fn every_real_file_gives_its_puzzles() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/shapes");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let lists: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == "expected")).collect();
    assert!(!lists.is_empty());
    for list in lists {
        let bytes = fs::read(list.with_extension("")).unwrap();
        let decoded = decode_with(&bytes, &DecodeOptions::default());
        let puzzles = decoded.puzzles().into_iter();
        let puzzles: Vec<_> =
            puzzles.map(|it| if it.starts_with('!') { "ERROR" } else { it }).collect();
        let expected = abridged(fs::read_to_string(&list).unwrap());
        assert_eq!(puzzles, expected.lines().collect::<Vec<_>>(), "{list:?}: {:?}", decoded.end);
        assert!(decoded.end.is_ok(), "{list:?}: {:?}", decoded.end);
    }
}
