//! Seeded files, which the fast paths must read as the general ones do.

use ninefold_core::Board;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;

/// One record in each layout that has a fast path.
fn records(number: usize, blank: &str, random: &mut ChaCha8Rng) -> [String; 10] {
    let index = random.random_range(0..BOARDS.len());
    let (puzzle, solution) = (BOARDS[index].0.replace('.', blank), BOARDS[index].1);
    let grid = |text: &str| text.parse::<Board>().unwrap().to_rows();
    // The last looks like a board that a spreadsheet has spoilt, and ends any run of the fast path.
    let levels = ["easy", "", "é", "so so", "4e78"];
    let level = levels[..if number < 60 { 5 } else { 4 }].choose(random).unwrap();
    let cells = |text: &str| text.chars().map(String::from).collect::<Vec<_>>().join(",");
    let rows = |pattern: &str| grids::rows_of(index + 1, pattern, blank).concat();
    let alone = if random.random_ratio(1, 4) { solution } else { &puzzle };
    [
        format!("{number},{puzzle},{solution},{level}\n"),
        format!("{alone}\r\n"),
        format!("x{number},{},{}\n", cells(&puzzle).replace('.', ""), cells(solution)),
        format!("{}\n", cells(alone).replace(',', " ")),
        format!(
            "{{\"id\": {number}, \"puzzle\": \"{puzzle}\", \"solution\": \"{solution}\", \"level\": \"{level}\"}}\n"
        ),
        format!(
            "{}\n",
            json!({"a": grid(&puzzle), "b": grid(solution), "c": null, "d": number.is_multiple_of(2)})
        ),
        format!("{}\n  \"{alone}\"", if number == 0 { "[" } else { "," }),
        format!("{}{{\"grid\":\"{alone}\",\"n\":{number}.5}}", if number == 0 { "[" } else { "," }),
        format!("Grid {number}\n{}", rows("ccccccccc")),
        format!("{}\n", rows("c c c | c c c | c c c")),
    ]
}

/// `count` records, with `slips` bytes changed, added or dropped in the second half.
fn spoilt(layout: usize, count: usize, slips: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    let blank = *[".", "0"].choose(random).unwrap();
    let record = |number| records(number, blank, random)[layout].clone().into_bytes();
    let mut bytes: Vec<_> = (0..count).flat_map(record).collect();
    bytes.extend(Some(b']').filter(|_| bytes[0] == b'['));
    for _ in 0..slips {
        let place = random.random_range(bytes.len() / 2..bytes.len());
        let byte = *b"\n\r\",; #[]{}:|-.05x\\\xe9".choose(random).unwrap();
        match random.random_range(0..3) {
            0 => bytes[place] = byte,
            1 => bytes.insert(place, byte),
            _ => drop(bytes.remove(place)),
        }
    }
    bytes
}

fn by_general_paths(bytes: &[u8]) -> Decoded {
    decode_pieces([bytes], &without_fast_paths(&DecodeOptions::default()))
}

#[test]
fn the_fast_paths_give_the_rows_of_the_general_ones() {
    let random = &mut ChaCha8Rng::seed_from_u64(12);
    for round in 0..150 {
        let bytes = spoilt(round % 10, 60, round / 10, random);
        let expected = by_general_paths(&bytes);
        assert!(expected.rows.len() >= 20 || round >= 10, "{expected:?}");
        let pieces = bytes.chunks(random.random_range(500..20_000));
        let quick = decode_pieces(pieces, &DecodeOptions::default());
        assert_eq!(quick, expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn rows_that_were_read_ahead_are_those_of_the_general_paths() {
    let random = &mut ChaCha8Rng::seed_from_u64(13);
    let mut adopted = [0; 10];
    // The first two layouts are plain CSV, which is not read ahead.
    for (layout, slips) in (2..10).flat_map(|layout| [0, 2, 9].map(|slips| (layout, slips))) {
        let bytes = spoilt(layout, 500, slips, random);
        let expected = by_general_paths(&bytes);
        for _ in 0..3 {
            let pieces = bytes.chunks(random.random_range(4_000..9_000));
            let (quick, count) = decode_and_count(pieces, &DecodeOptions::default());
            assert!(quick == expected, "layout {layout} with {slips} slips");
            adopted[layout] += count;
        }
    }
    assert!(adopted[2..].iter().all(|&count| count > 300), "{adopted:?}");
}

/// A value that may stand in any column, with the boards of `number`.
fn odd_value(kind: usize, number: usize) -> Value {
    let (puzzle, solution) = BOARDS[number % BOARDS.len()];
    let rows = |text: &str| json!(text.parse::<Board>().unwrap().to_rows());
    let values = json!([
        puzzle, solution, rows(puzzle), rows(solution), puzzle.replace('.', "0"),
        BOARDS[(number + 1) % BOARDS.len()].1, solution[1..], format!(".{}", &solution[1..]),
        "0".repeat(81), "-".repeat(81), format!("{puzzle} {solution}"), format!("See {solution}"),
        format!(" {solution}"), [solution, solution], {"grid": solution}, {"n": number},
        "", " ", null, number, 9, 4, true, [], {}, [number], "timeout", format!("#{number}"),
        "4e78", "classic", "diagonal", "killer sudoku", "3x3", "123456789", "ABCDEFGHI", "a\"é",
    ]);
    let values = values.as_array().unwrap();
    values[kind % values.len()].clone()
}

/// Runs of records that are alike, since a pattern is learnt from whatever comes twice.
fn odd_runs(random: &mut ChaCha8Rng) -> String {
    let mut names = vec![
        "id", "solution", "solution", "answer", "note", "name", "size", "variant", "regions",
        "rules", "symbols", "box", "grid", "fields", "",
    ];
    names.shuffle(random);
    names.truncate(random.random_range(0..4));
    names.insert(random.random_range(0..=names.len()), "puzzle");
    let usual = |name: &&str| ["puzzle", "solution"].iter().position(|it| it == name).unwrap_or(16);
    let (layout, mut text) = (random.random_range(0..8), String::new());
    let separator = *[",", ";", "\t", " "].choose(random).unwrap();
    match layout {
        0 => text = format!("{}\n", names.join(separator)),
        2 => text = format!("{}\n", json!(names)),
        _ => {}
    }
    for _ in 0..4 {
        let mut kinds: Vec<_> = names.iter().map(usual).collect();
        for _ in 0..12 {
            if random.random_ratio(1, 4) {
                kinds[random.random_range(0..names.len())] = random.random_range(0..1000);
            }
            let number = random.random_range(0..20);
            let values: Vec<_> = kinds.iter().map(|&kind| odd_value(kind, number)).collect();
            let plain = |it: &Value| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
            let members = names.iter().zip(&values).map(|(name, it)| format!("{name:?}:{it}"));
            let object = format!("{{{}}}", members.collect::<Vec<_>>().join(","));
            text += &match layout {
                0 | 1 => values.iter().map(plain).collect::<Vec<_>>().join(separator),
                2 | 3 => json!(values).to_string(),
                4 => format!("{{\"a\":{object}}}"),
                _ => object,
            };
            text += "\n";
        }
    }
    if layout == 5 { format!("[{}]", text.trim_end().replace('\n', ",")) } else { text }
}

/// A part of free text, with the boards of `number`, whose rows are written like `row`.
fn odd_part(kind: usize, number: usize, row: &str) -> String {
    let (puzzle, solution) = BOARDS[number % BOARDS.len()];
    let drawn = |board, rows: usize| grids::drawn(board, row, ".")[..rows].concat();
    let lines = [
        "",
        "Grid N",
        "Solution",
        "Puzzle",
        "# N",
        "N",
        "=========",
        "Diagonal",
        "P1",
        "S1",
        "# P1",
    ];
    match kind % (lines.len() + 4) {
        0 => drawn(puzzle, 9),
        1 => drawn(puzzle, 8),
        2 => drawn(solution, 9),
        3 => drawn(solution, 1),
        line => file(lines[line - 4]).replace('N', &number.to_string()) + "\n",
    }
}

/// Runs of boards that are alike, among titles, gaps, remarks and other boards.
fn odd_runs_of_grids(random: &mut ChaCha8Rng) -> String {
    let (board, gap, title) = (0, 4, 5);
    let usual = [vec![title, board], vec![board, gap], vec![title, board, gap]];
    let (usual, mut rows) = (usual.choose(random).unwrap(), ["ccccccccc", "c c c | c c c | c c c"]);
    rows.shuffle(random);
    let (mut kinds, mut text) = (usual.clone(), String::new());
    for _ in 0..40 {
        match random.random_range(0..6) {
            0 => kinds.insert(random.random_range(0..=kinds.len()), random.random_range(0..1000)),
            1 | 2 => kinds.clone_from(usual),
            _ => {}
        }
        let (number, row) =
            (random.random_range(10..30), rows[usize::from(random.random_ratio(1, 8))]);
        text.extend(kinds.iter().map(|&kind| odd_part(kind, number, row)));
    }
    text
}

#[test]
fn odd_records_are_read_alike_however_often_they_come() {
    let random = &mut ChaCha8Rng::seed_from_u64(14);
    for round in 0..150 {
        let text = if round % 5 == 0 { odd_runs_of_grids(random) } else { odd_runs(random) };
        let options = choosing("", ["", "", "", "none", "1", "2"].choose(random).unwrap());
        let expected = decode_pieces([text.as_bytes()], &without_fast_paths(&options));
        let quick = decode_pieces(text.as_bytes().chunks(random.random_range(100..6000)), &options);
        // The details differ by right: a row with bad terms shows its own text only if that is kept.
        assert_eq!((quick.rows, quick.end), (expected.rows, expected.end), "{text}");
    }
}

/// The rows, without their lines, that `last` gives after JSON Lines that teach a pattern.
#[track_caller]
fn rows_after(usual: &str, last: &[&str]) -> Vec<String> {
    let text = format!("{usual}\n").repeat(10) + &last.join("\n");
    let rows = decode(&text.replace('\'', "\"")).rows;
    rows[10..].iter().map(|row| row.split_once(' ').unwrap().1.to_owned()).collect()
}

#[test]
fn a_solution_that_is_no_board_is_reported_on_every_row() {
    for (solution, code) in [("'timeout'", "not_a_board"), ("0", "board_is_number")] {
        let record = format!("{{'puzzle':'P1','solution':{solution}}}");
        assert_eq!(rows_after(&record, &[&record]), [format!("P1 !{code}")]);
    }
}

#[test]
fn a_value_is_kept_where_the_rows_before_had_none() {
    let mut last = vec!["['a','P1','']"; 10];
    last.push("['b','P2','late']");
    assert_eq!(rows_after("['a','P1']", &last)[10], "P2 column_1=b +column_3=late");
}

#[test]
fn a_collection_among_records_does_not_change_the_ones_after() {
    let last = ["[{'puzzle':'P2'},{'puzzle':'P3'}]", "['a','P1']", "['b','timeout']"];
    assert_eq!(rows_after("['a','P1']", &last)[2..], ["P1 column_1=a", "!not_a_board column_1=b"]);
}

#[test]
fn a_stray_row_is_judged_by_the_board_just_before_it() {
    let grid = |pattern| format!("Grid\n{}", grids::rows_of(1, pattern, ".").concat());
    let (usual, spaced) = (grid("ccccccccc"), grid("ccc ccc ccc"));
    let text = [&usual.repeat(6), &spaced, &usual, "Grid\n53..7....\n", &spaced].concat();
    decode(&text).has("P1 P1 P1 P1 P1 P1 P1 P1 !wrong_length P1");
}
