//! Boards on nine lines.

use super::*;

/// The [`drawn`] rows of puzzle `number`.
pub fn rows_of(number: usize, pattern: &str, blank: &str) -> Vec<String> {
    drawn(BOARDS[number - 1].0, pattern, blank)
}

/// The rows of `board`, with each `c` of `pattern` replaced by a cell and `n` by a label.
pub fn drawn(board: &str, pattern: &str, blank: &str) -> Vec<String> {
    let row = |index: usize| {
        let mut cells = board[index * 9..].chars();
        let symbol = |symbol| match symbol {
            'c' => cells.next().unwrap().to_string().replace('.', blank),
            'n' => (index + 1).to_string(),
            _ => symbol.to_string(),
        };
        pattern.chars().map(symbol).collect::<String>() + "\n"
    };
    (0..9).map(row).collect()
}

/// Each board is its `head`, and its bands with `rule` between them.
fn grids(numbers: &[usize], head: &str, pattern: &str, blank: &str, rule: &str) -> String {
    let board = |&number: &usize| {
        let bands: Vec<_> = rows_of(number, pattern, blank).chunks(3).map(<[_]>::concat).collect();
        head.replace('@', &number.to_string()) + &bands.join(rule)
    };
    numbers.iter().map(board).collect()
}

const BARE: &str = "ccccccccc";
const CSV: &str = "c,c,c,c,c,c,c,c,c";

#[test]
fn reads_many_boards_in_every_style() {
    for (pattern, blank, rule) in [
        (BARE, "0", ""),
        (BARE, "-", ""),
        (BARE, " ", ""),
        ("ccc ccc ccc", ".", "\n"),
        (CSV, "", ""),
        ("c;c;c;c;c;c;c;c;c;", "0", ""),
        ("\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\"", "", ""),
        ("c\tc\tc\tc\tc\tc\tc\tc\tc", "", ""),
        ("[c, c, c, c, c, c, c, c, c],", "0", ""),
        ("{c, c, c, c, c, c, c, c, c},", "0", ""),
        (" [c c c c c c c c c]", "0", ""),
        ("| c c c | c c c | c c c |", " ", "+-------+-------+-------+\n"),
        ("│ c  c  c │ c  c  c │ c  c  c │", ".", "├─────────┼─────────┼─────────┤\n"),
        (
            "| c | c | c || c | c | c || c | c | c |",
            " ",
            "-----------------------------------------\n",
        ),
        ("ccc ccc ccc", "·", ""),
        ("c,c,c,c,c,c,c,c,c,a note", "0", ""),
        ("p7,c,c,c,c,c,c,c,c,c", "0", ""),
        ("n | ccc | ccc | ccc", "_", "  +-----+-----+----\n"),
    ] {
        for head in ["", "\n", "Grid @\n", "\n# board @\n\n", "==========\n"] {
            let text = grids(&[1, 2, 4, 3], head, pattern, blank, rule);
            let decoded = decode(&text);
            assert_eq!(decoded.puzzles().join(" "), "P1 P2 P4 P3", "\n{text}\n{decoded:?}");
        }
    }
}

#[test]
fn passes_names_through() {
    decode(&grids(&[1, 2], "*easy@,,,,,,,,\n", CSV, "", ""))
        .is(&["2 P1 name=easy1", "12 P2 name=easy2"]);
    decode(&grids(&[1, 2], "@\n", BARE, ".", "")).is(&["2 P1 name=1", "12 P2 name=2"]);
    decode(&grids(&[1], "No. 123456\n", BARE, ".", "")).is(&["2 P1 name=No. 123456"]);
    decode(&grids(&[1], "[Puzzle]\n", BARE, ".", "")).is(&["2 P1 name=Puzzle"]);
    decode(&grids(&[1], "2024-05-0@\n", BARE, ".", "")).is(&["2 P1 name=2024-05-01"]);
    decode("Puzzle 1\nP1\n\nPuzzle 2\nP2\n").is(&["2 P1 name=Puzzle 1", "5 P2 name=Puzzle 2"]);
    decode(&(grids(&[1], "Puzzle:\n", BARE, ".", "") + "Solution:\nS1\nP2\n"))
        .is(&["2 P1 S1 name=Puzzle", "13 P2"]);
}

#[test]
fn leaves_out_labels() {
    for (head, pattern, blank) in [
        (",1,2,3,4,5,6,7,8,9\n", "n,c,c,c,c,c,c,c,c,c", ""),
        ("0,1,2,3,4,5,6,7,8\n", CSV, "0"),
        ("1,2,3,4,5,6,7,8,9\n", CSV, ""),
        ("A,B,C,D,E,F,G,H,I\n", CSV, "0"),
        ("\n    1 2 3 4 5 6 7 8 9\n  +------------------\n", "n | c c c c c c c c c", "."),
    ] {
        decode(&grids(&[4], head, pattern, blank, "")).has("P4");
        decode(&grids(&[1, 4, 2], head, pattern, blank, "")).has("P1 P4 P2");
    }
}

#[test]
fn reads_boards_from_source_code_and_data_frames() {
    let code = |number| {
        format!(
            "board{number} = array([{}])\n",
            grids(&[number], "", "[c, c, c, c, c, c, c, c, c],", "0", "")
                .trim_end_matches([',', '\n'])
        )
    };
    decode(&(code(1) + &code(2))).has("P1 P2");
    decode(&code(1).replace('\n', " ")).has("P1");
    let stacked = grids(&[1, 2, 4], "", CSV, "", "");
    let numbered: String =
        stacked.lines().enumerate().map(|(index, row)| format!("{index},{row}\n")).collect();
    decode(&numbered).has("P1 P2 P4");
}

#[test]
fn tells_an_empty_row_from_an_empty_gap() {
    const HOLLOW: &str = ",,,,,,,,\n";
    let board = |number| grids(&[number], "", CSV, "", "");
    for gaps in 0..3 {
        for order in [[4, 1, 2], [1, 4, 2], [1, 2, 4]] {
            let expected = order.map(|number| format!("P{number}")).join(" ");
            let text = order.map(board).join(&HOLLOW.repeat(gaps));
            decode(&text).has(&expected);
            // With two empty rows above and two below, the board fits in two places.
            let is_unclear = gaps == 2 && order[0] == 4;
            let expected = if is_unclear { "!ambiguous_board P1 P2" } else { &expected };
            decode(&format!("Title,,,,,,,,\n{HOLLOW}{text}{HOLLOW}{HOLLOW}")).has(expected);
        }
    }
    let mut rows = rows_of(1, CSV, "");
    rows.insert(4, HOLLOW.to_owned());
    decode(&rows.concat()).has("P1");
    let without_a_row = rows_of(2, CSV, "")[1..].concat();
    decode(&format!("{}{HOLLOW}{without_a_row}{HOLLOW}", board(1))).has("P1 !wrong_length");
    let short = rows_of(2, CSV, "")[..8].concat();
    decode(&[board(1), short, board(3)].join(HOLLOW)).has("P1 !wrong_length P3");
}

#[test]
fn a_board_with_a_row_too_few_or_too_many_shifts_no_other() {
    let order: Vec<_> = [1, 2, 3].into_iter().cycle().take(14).collect();
    for (head, rule) in [("", ""), ("\n", ""), ("Grid\n", ""), ("\n", "\n")] {
        for (bad, row) in [(0, 0), (1, 8), (3, 4), (12, 2), (13, 8)] {
            for copies in [0, 2] {
                let board = |(index, &number): (usize, &usize)| {
                    let mut rows = rows_of(number, BARE, ".");
                    if index == bad {
                        rows[row] = rows[row].repeat(copies);
                    }
                    head.to_owned()
                        + &rows.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(rule)
                };
                let text: String = order.iter().enumerate().map(board).collect();
                let decoded = decode_pieces([text.as_bytes()], &DecodeOptions::default());
                let mut found = decoded.puzzles();
                let spoilt = found.iter().filter(|it| it.starts_with('!')).count();
                // A doubled first or last row, with no gap, may as well be a board's remains.
                let is_spare = copies == 2 && row % 8 == 0 && found.len() == order.len() + 1;
                found.retain(|it| !is_spare || !it.starts_with('!'));
                assert!(spoilt == 1 && found.len() == order.len(), "{found:?}\n{text}");
                for (index, (&puzzle, number)) in found.iter().zip(&order).enumerate() {
                    assert!(index == bad || puzzle == format!("P{number}"), "{found:?}\n{text}");
                }
            }
        }
    }
}

#[test]
fn a_damaged_row_spoils_only_its_board() {
    let with = |row: &str| {
        let mut rows = rows_of(2, BARE, ".");
        rows[3] = row.to_owned();
        [rows_of(1, BARE, "."), rows, rows_of(3, BARE, ".")].map(|rows| rows.concat()).join("\n")
    };
    decode(&with("..7.....\n")).has("P1 !wrong_length P3").says("row 4 has 8 cells; a row needs 9");
    decode(&with("..7..$...\n")).has("P1 !bad_character P3").says("row 4, column 6");
    decode(&with("see below\n")).has("P1 !broken_record P3");
    decode(&with(&format!("\n{}", rows_of(2, BARE, ".")[3]))).has("P1 P2 P3");
    let with_ten = grids(&[1], "", CSV, "0", "").replacen("5,3,0", "5,10", 1);
    decode(&with_ten).has("!bad_character").says("\"10\"");
}

#[test]
fn has_no_columns_to_choose() {
    let text = grids(&[1], "", BARE, ".", "");
    decode_with(text.as_bytes(), &choosing("2", "")).fails("bad_column", "no columns");
    decode_with(text.as_bytes(), &choosing("", "none")).has("P1");
}
