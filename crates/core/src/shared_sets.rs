//! Reads the public puzzle sets in `shared/puzzles`, beside the repository, for the ignored tests.

use crate::model::Board;

/// The lines of a set, without its comments or its header.
pub fn lines_of(file: &str) -> Vec<String> {
    let path = format!("{}/../../../shared/puzzles/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let lines = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#'));
    let lines: Vec<_> = lines.map(From::from).collect();
    assert!(!lines.is_empty(), "{path} holds no puzzle");
    lines
}

/// The first board of each line.
pub fn boards_of(file: &str) -> Vec<Board> {
    let board =
        |line: &String| line.split([' ', ',']).find(|field| field.len() == 81).map(Board::of);
    lines_of(file).iter().map(|line| board(line).expect("a board on each line")).collect()
}
