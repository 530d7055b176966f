//! Files of other sizes, of pencil marks and of other programs' puzzles.

use ninefold_core::Terms;
use ninefold_core::unstable::Alphabet;
use serde_json::json;

use super::*;

/// A puzzle and its solution, with boxes `width` wide.
pub fn boards(size: usize, width: usize) -> [Vec<u8>; 2] {
    let digit = |row: usize, col| (row * width + row / (size / width) + col + 2) % size + 1;
    let solution: Vec<_> = (0..size * size).map(|at| digit(at / size, at % size) as u8).collect();
    let clue = |(at, &digit): (usize, &u8)| if (at * 7 + at / size) % 5 < 3 { digit } else { 0 };
    [solution.iter().enumerate().map(clue).collect(), solution]
}

pub fn text(digits: &[u8]) -> String {
    Alphabet::FROM_ONE.text(digits.iter().copied())
}

fn with(terms: Terms, file: &str) -> Decoded {
    decode_with(
        file.as_bytes(),
        &DecodeOptions::from(crate::BatchOptions { terms, ..Default::default() }),
    )
}

#[test]
fn another_size_is_found_in_every_layout() {
    for (size, width) in [(4, 2), (6, 3), (16, 4)] {
        let [clues, digits] = boards(size, width);
        let (puzzle, solution) = (text(&clues), text(&digits));
        let nested = |cells: &[u8]| json!(cells.chunks(size).collect::<Vec<_>>());
        let apart = |cells: &[u8], by| cells.iter().map(u8::to_string).collect::<Vec<_>>().join(by);
        let rows = |by| clues.chunks(size).map(|row| apart(row, by) + "\n").collect::<String>();
        let bare = |cells: &[u8]| cells.chunks(size).map(|it| text(it) + "\n").collect::<String>();
        let record = json!({"id": 7, "quiz": nested(&clues), "answer": nested(&digits)});
        let flat = json!({"board": clues, "solution": solution});
        let unchecked = [
            format!("{puzzle}\n").repeat(3),
            format!("{}\n", apart(&clues, ",")).repeat(3),
            format!("{}\n", bare(&clues)).repeat(3),
            bare(&clues).repeat(3),
            format!("Grid 01\n{}", rows(" ")).repeat(3),
            format!("{}\n", rows(",")).repeat(3),
            json!([puzzle, puzzle, puzzle]).to_string(),
            format!("{:#}", json!(vec![nested(&clues); 3])),
        ];
        let checked = [
            format!("id,puzzle,solution\n{}", format!("7,{puzzle},{solution}\n").repeat(3)),
            format!("{} {solution}\n", puzzle.replace('.', "0")).repeat(3),
            format!("{puzzle}\n{solution}\n").repeat(3),
            format!("Puzzle\n{}Solution\n{}\n", bare(&clues), bare(&digits)).repeat(3),
            format!("{record}\n").repeat(3),
            json!([flat, flat, flat]).to_string(),
        ];
        let pair = format!("{puzzle} {solution}");
        let files = unchecked.iter().zip([&puzzle; 8]).chain(checked.iter().zip([&pair; 6]));
        for (file, row) in files {
            println!("{file}");
            for terms in [Terms::new(), Terms::new().size(size)] {
                let decoded = with(terms, file).has_pairs(&[&**row; 3].join(", ")).warns(&[]);
                assert_eq!(decoded.end.unwrap().size, Some(size));
            }
        }
    }
}

#[test]
fn a_file_with_a_classic_board_has_other_sizes_only_where_it_says_so() {
    let six = text(&boards(6, 3)[0]);
    let list = file(&format!("puzzle\n{six}\nP1\n{six}\n"));
    with(Terms::new(), &list).has("!wrong_length P1 !wrong_length");
    with(Terms::new().any_size(), &list).has(&format!("{six} P1 {six}"));

    let [four, solved] = boards(4, 2).map(|it| text(&it));
    let records = [
        (json!({"size": 6, "board": six}), six.clone()),
        (json!({"board": BOARDS[0].0}), "P1".into()),
        (json!({"size": 4, "board": four, "solution": solved}), format!("{four} {solved}")),
        (json!({"size": 4, "rules": [{"type": "diagonal"}]}), ".".repeat(16)),
    ];
    for first in 0..records.len() {
        let records = records.iter().cycle().skip(first).take(4);
        let lines: String = records.clone().map(|it| format!("{}\n", it.0)).collect();
        let rows: Vec<_> = records.map(|it| &*it.1).collect();
        assert_eq!(with(Terms::new(), &lines).has_pairs(&rows.join(", ")).end.unwrap().size, None);
    }
}

#[test]
fn labels_of_regions_are_no_solution() {
    let labels: String = (0..81).map(|at| char::from(b'1' + at / 27 * 3 + at % 9 / 3)).collect();
    decode(&format!("puzzle,regions\nP1,{labels}\n")).has_pairs("P1").warns(&[]);
    decode(&json!({"board": "P1", "regions": labels}).to_string()).has_pairs("P1").warns(&[]);
}

#[test]
fn a_puzzle_is_read_in_the_alphabet_that_its_solution_shows() {
    let [mut clues, digits] = boards(16, 4);
    clues.iter_mut().filter(|clue| **clue == 1).for_each(|clue| *clue = 0);
    let [puzzle, solution] = [&clues, &digits].map(|it| Alphabet::FROM_ZERO.text(it.to_vec()));
    let (mut decoder, mut rows) = (Decoder::new(Default::default()).unwrap(), Rows::default());
    decoder.feed(format!("{puzzle},{solution}\n").as_bytes(), &mut rows).unwrap();
    while !decoder.finish(&mut rows).unwrap() {}
    assert_eq!(rows.get(0).puzzle.unwrap().grid().digits(), clues);
}

#[test]
fn pencil_marks_are_one_puzzle_in_each_form() {
    let (puzzle, solution) = BOARDS[0];
    let marks = |(clue, digit): (char, char)| {
        let is_marked = |it| it == digit || clue == '.' && matches!(it, '1' | '9');
        ('1'..='9').map(|it| if is_marked(it) { it } else { '.' }).collect::<String>()
    };
    let places: Vec<_> = puzzle.chars().zip(solution.chars()).map(marks).collect();
    let groups: Vec<_> = places.iter().map(|cell| cell.replace('.', "")).collect();
    let rows = |cells: &[String]| cells.chunks(9).map(|it| it.join(" ") + "\n").collect::<String>();
    let clues: Vec<_> = puzzle.chars().map(String::from).collect();
    let row = format!("P1 +candidates={}", places.concat());
    for form in [
        places.concat() + "\n",
        rows(&places),
        rows(&groups),
        format!("{}\n{}", rows(&clues), rows(&groups)),
    ] {
        for count in [1, 3] {
            let decoded = decode(&format!("{form}\n").repeat(count));
            let found: Vec<_> =
                decoded.rows.iter().map(|it| it.split_once(' ').unwrap().1).collect();
            assert_eq!(found, vec![&row; count], "{form}{decoded:?}");
        }
    }
}

#[test]
fn links_killers_and_fpuzzles_json_go_one_to_a_line() {
    // 4×4, with a 1 at r1c1 and a knight's move rule.
    const LINK: &str = "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEgSzNhADWzCGgAWbdpxhcgA==";
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({"value": 1, "given": true});
    let object = json!({"size": 4, "grid": grid, "antiknight": true, "solution": vec![1; 16]});
    let killer = format!("3x3::k:768:768:{}", "0:".repeat(79));
    let (small, empty) = (format!("1{}", ".".repeat(15)), ".".repeat(81));

    decode(&format!("{LINK}\n{killer}\nP1\n")).has(&format!("{small} {empty} P1"));
    decode(&format!("{killer}\n")).has(&empty);
    decode(&format!("name,link\na,{LINK}\nb,{}\n", &LINK[..50])).has(&format!("{small} !bad_link"));
    decode(&format!("{object}\n{object}\n")).has_pairs(&format!("{small}, {small}"));
    decode(&json!([{"id": 1, "puzzle": object}, {"id": 2, "puzzle": LINK}]).to_string())
        .has(&format!("{small} {small}"));
}
