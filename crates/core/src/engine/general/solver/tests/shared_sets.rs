//! The public puzzles in `shared/variants`, beside the repository.

use serde_json::Value;

use crate::engine::general::Solver;
use crate::model::{Digits, Rule, Rulebook, Shape, Status, Sudoku};
use crate::pace::Unhurried;

fn lines_of(file: &str, count: usize) -> Vec<String> {
    let path = format!("{}/../../../shared/variants/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    assert_eq!(text.lines().count(), count, "{path}");
    text.lines().map(String::from).collect()
}

fn grid(text: &str) -> Vec<u8> {
    text.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
}

fn solve(puzzle: &Sudoku) -> (Status, Option<Vec<u8>>) {
    let mut solver = Solver::new(puzzle.rulebook().clone(), u64::MAX);
    let status = solver.solve(puzzle.digits(), puzzle.candidates(), &Unhurried).unwrap();
    (status, solver.solutions().next().map(Vec::from))
}

fn check_records(file: &str, count: usize) {
    for line in lines_of(file, count) {
        let record: Value = serde_json::from_str(&line).unwrap();
        let size = record["size"].as_u64().unwrap() as usize;
        let shape = Shape::from_json(size, record.get("box"), record.get("regions")).unwrap();
        let rules = record.get("rules").map(|rules| Rule::list_from_json(rules, size).unwrap());
        let rulebook = Rulebook::new(shape, rules.unwrap_or_default()).unwrap();
        let clues = grid(record["board"].as_str().unwrap());
        let (status, solution) = solve(&Sudoku::new(rulebook, clues, None).unwrap());
        assert_eq!(status.as_str(), record["expect"], "{}", record["name"]);
        if status == Status::Unique {
            assert_eq!(solution, record["solution"].as_str().map(grid), "{}", record["name"]);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn setters_puzzles_get_their_answers() {
    check_records("assorted.jsonl", 96);
    check_records("fpuzzles.jsonl", 40);
}

#[test]
#[ignore = "reads ../shared"]
fn killers_get_their_answers() {
    check_records("killers.jsonl", 63);
    check_records("killers_hardest.jsonl", 14);
}

#[test]
#[ignore = "reads ../shared"]
fn large_open_boards_are_solved() {
    for (file, size, count) in [("open16.txt", 16, 176), ("open25.txt", 25, 61)] {
        for line in lines_of(file, count) {
            let puzzle = Sudoku::new(Rulebook::from(Shape::new(size).unwrap()), grid(&line), None);
            assert!(
                matches!(solve(&puzzle.unwrap()).0, Status::Unique | Status::Multiple),
                "{line}"
            );
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn pencil_marks_get_their_solutions() {
    for line in lines_of("pencil_low_clue.txt", 1_000) {
        let (marks, solution) = line.split_once(',').unwrap();
        let of_cell = |cell: &[u8]| cell.iter().copied().filter(|&d| d != 0).collect::<Digits>();
        let candidates = grid(marks).chunks(9).map(of_cell).collect();
        let rulebook = Rulebook::from(Shape::new(9).unwrap());
        let puzzle = Sudoku::new(rulebook, vec![0; 81], Some(candidates)).unwrap();
        assert_eq!(solve(&puzzle), (Status::Unique, Some(grid(solution))));
    }
}
