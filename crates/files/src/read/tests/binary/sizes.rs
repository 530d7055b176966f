//! Boards that are not 9×9.

use std::sync::Arc;

use arrow_array::{ArrayRef, UInt8Array};

use super::makers::*;
use super::*;

/// A puzzle and its solution, with boxes `height` rows high.
fn pair(side: usize, height: usize) -> [Vec<u8>; 2] {
    let digit =
        |row: usize, column| (row % height * (side / height) + row / height + column) % side;
    let solution: Vec<_> =
        (0..side * side).map(|it| digit(it / side, it % side) as u8 + 1).collect();
    let clue = |(cell, &digit)| if cell % 5 == 2 { 0 } else { digit };
    [solution.iter().enumerate().map(clue).collect(), solution]
}

fn text(cells: &[u8]) -> String {
    cells.iter().map(|&cell| char::from(b".123456789ABCDEFG"[usize::from(cell)])).collect()
}

#[track_caller]
fn assert_holds(file: &[u8], count: usize, puzzle: &[u8], solution: Option<&[u8]>) {
    let read: Vec<_> = rows(file).into_iter().map(|row| (row.puzzle, row.solution)).collect();
    assert_eq!(read, vec![(text(puzzle), solution.map(text)); count]);
}

#[test]
fn arrays_lists_and_columns_have_any_size() {
    for (side, height) in [(4, 2), (6, 2), (16, 4)] {
        let ([puzzle, solution], cells) = (pair(side, height), side * side);
        for shape in [format!("(16, {cells})"), format!("(16, {side}, {side})")] {
            assert_holds(&npy("|u1", &shape, &puzzle.repeat(16)), 16, &puzzle, None);
        }
        assert_holds(&npy("|u1", &format!("({side}, {side})"), &puzzle), 1, &puzzle, None);

        let twice = |board: &Vec<u8>| lists([board.clone(), board.clone()]);
        let file = parquet(&table([("puzzle", twice(&puzzle)), ("solution", twice(&solution))]));
        assert_holds(&file, 2, &puzzle, Some(&solution));

        let column = |(at, &cell): (usize, &u8)| {
            let name = format!("{}{}", if at < cells { 'p' } else { 's' }, at % cells);
            (name, Arc::new(UInt8Array::from(vec![cell; 3])) as ArrayRef)
        };
        let spread = table(puzzle.iter().chain(&solution).enumerate().map(column));
        assert_holds(&arrow_file(&spread), 3, &puzzle, Some(&solution));
    }
}

#[test]
fn so_do_a_sheets_blocks() {
    for side in [4, 6] {
        let [puzzle, solution] = pair(side, 2);
        let row = |(left, right): (&[u8], &[u8])| {
            // With a gap of one, two 4×4 blocks are as wide as a 9×9 one, and are read as that.
            let cells = [&[0], left, &[0, 0], right].concat();
            let cells: Vec<_> =
                cells.iter().map(|cell| cell.to_string().replace('0', "")).collect();
            xlsx_row(&cells.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let stripe: String = puzzle.chunks(side).zip(solution.chunks(side)).map(row).collect();
        let file = xlsx(&[("One", &[&*stripe, "<row/>", &stripe].concat())], "");
        assert_holds(&file, 2, &puzzle, Some(&solution));
    }
}
