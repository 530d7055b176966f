//! Every written form of one board, and the errors for boards gone wrong.

use serde_json::{Value, json};

use super::{parse_json, parse_text};
use crate::model::Board;
use crate::read::Role;

/// Its fifth row and its last column are blank.
const PUZZLE: &str =
    "53..7....6..195....98....6.8...6.............7...2.....6....28....419.......8..7.";

/// The rows of [`PUZZLE`], with each `c` of `pattern` replaced by a cell and `n` by `labels`.
fn rows(pattern: &str, blank: &str, labels: &str) -> Vec<String> {
    let row = |index: usize| {
        let mut cells = PUZZLE[index * 9..].chars();
        let symbol = |symbol| match symbol {
            'c' => cells.next().unwrap().to_string().replace('.', blank),
            'n' => labels[index..=index].to_owned(),
            _ => symbol.to_string(),
        };
        pattern.chars().map(symbol).collect()
    };
    (0..9).map(row).collect()
}

fn lines(pattern: &str, blank: &str) -> String {
    rows(pattern, blank, "").join("\n")
}

fn boxed(pattern: &str, blank: &str, rule: &str) -> String {
    let bands: Vec<_> =
        rows(pattern, blank, "ABCDEFGHI").chunks(3).map(|it| it.join("\n")).collect();
    format!("{rule}\n{}\n{rule}\n", bands.join(&format!("\n{rule}\n")))
}

#[track_caller]
fn assert_reads(text: &str) {
    assert_eq!(parse_text(text, Role::Board), Ok(Board::of(PUZZLE)), "\n{text}");
}

#[track_caller]
fn assert_refuses(text: &str, code: &str, words: &str) {
    let error = parse_text(text, Role::Board).unwrap_err();
    assert!(error.code == code && error.detail.contains(words), "{error:?}\n{text}");
}

#[test]
fn reads_one_line() {
    for blank in [".", "0", "_", "-", "x", "X", "*", " "] {
        let line = PUZZLE.replace('.', blank);
        for text in [format!("{line}\r\n"), format!("\u{feff}{line}"), format!("{line},easy"), line]
        {
            assert_reads(&text);
        }
    }
    for form in ["  @ \n", "'@", "=\"@\"", "@ # note", "@\t7", "Monday\n@\n"] {
        assert_reads(&form.replace('@', PUZZLE));
    }
    assert_reads(&rows("ccccccccc", ".", "").join("/"));
    assert_reads(&rows("ccc ccc ccc", "0", "").join(" | "));
    assert_reads(&rows("c,c,c,c,c,c,c,c,c", "", "").join(","));
    assert_reads(&rows("c c c c c c c c c", "-1", "").join(" "));
    assert_reads(&format!("[{}]", rows("[c, c, c, c, c, c, c, c, c]", "None", "").join(", ")));
}

#[test]
fn reads_nine_lines() {
    for blank in [".", "0", "_", "-", "x", "*", " "] {
        for pattern in ["ccccccccc", "c,c,c,c,c,c,c,c,c", "c;c;c;c;c;c;c;c;c;", "ccc|ccc|ccc"] {
            assert_reads(&lines(pattern, blank));
            assert_reads(&lines(pattern, blank).replace('\n', "\r"));
        }
        assert_reads(&boxed("| c c c | c c c | c c c |", blank, "+-------+-------+-------+"));
        assert_reads(&boxed("ccc|ccc|ccc", blank, "---+---+---"));
        assert_reads(&boxed("║ c │ c │ c ║ c │ c │ c ║ c │ c │ c ║", blank, "╠═══╪═══╬═══╣"));
        assert_reads(&boxed("n | c c c | c c c | c c c | n", blank, "  *-------*-------*"));
    }
    assert_reads(&boxed("c c c c c c c c c", ".", "---------"));
    assert_reads(&boxed("ccc ccc ccc", "0", ""));
    assert_reads(&lines("c\tc\tc\tc\tc\tc\tc\tc\tc", ""));
    assert_reads(&lines("\t[c, c, c, c, c, c, c, c, c],", "0"));
    assert_reads(&lines("  \"ccccccccc\",", "."));
    assert_reads(&format!("Grid 01\n{}\n\n", lines("c c c  c c c  c c c # row", "0")));
}

#[test]
fn reads_labelled_rows_and_columns() {
    for (header, pattern, blank, labels) in [
        (",0,1,2,3,4,5,6,7,8", "n,c,c,c,c,c,c,c,c,c", "", "012345678"),
        ("0,1,2,3,4,5,6,7,8", "c,c,c,c,c,c,c,c,c", "0", ""),
        ("    1 2 3   4 5 6   7 8 9", "n | c c c | c c c | c c c |", " ", "123456789"),
        ("   A B C D E F G H I", "n: c c c c c c c c c", ".", "123456789"),
        ("row,c1,c2,c3,c4,c5,c6,c7,c8,c9", "rn,c,c,c,c,c,c,c,c,c", "", "123456789"),
        ("  123 456 789", "n ccc ccc ccc", ".", "abcdefghj"),
    ] {
        assert_reads(&format!("{header}\n{}", rows(pattern, blank, labels).join("\n")));
    }
}

#[test]
fn reads_what_pasting_does_to_a_board() {
    let zeros = PUZZLE.replace('.', "0");
    for form in ["[code]@[/code]", "https://example.org/play?level=2&board=@&x=1", "Try `@`!"] {
        assert_reads(&form.replace('@', PUZZLE));
    }
    assert_reads(&format!("https://example.org/?{PUZZLE}"));
    assert_reads(&format!("Solve **{zeros}**."));
    assert_reads(&PUZZLE.replace("...", "…"));
    assert_reads(&PUZZLE.replace('8', "8\u{200b}"));
    assert_reads(&PUZZLE.replace('9', "+9"));
    for width in [27, 41, 72, 80] {
        let lines = PUZZLE.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap());
        assert_reads(&format!("[code]{}[/code]", lines.collect::<Vec<_>>().join("\n")));
    }
    let wide = |it: char| char::from_u32(it as u32 + 0xfee0).filter(|_| it != '\n').unwrap_or(it);
    assert_reads(&lines("c,c,c,c,c,c,c,c,c", "0").chars().map(wide).collect::<String>());
    assert_refuses("https://example.org/puzzle/17", "not_a_board", "link with no board");
    assert_refuses(&format!("[code]{}[/code]", &PUZZLE[1..]), "wrong_length", "80 cells");
}

#[test]
fn reads_rows_among_words() {
    for (pattern, blank) in [
        ("c,c,c,c,c,c,c,c,c", "?"),
        ("c,c,c,c,c,c,c,c,c,", "NA"),
        ("c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00", "0"),
        ("  <row>ccccccccc</row>", "."),
        ("  - ccccccccc", "."),
        ("- [c, c, c, c, c, c, c, c, c]", "0"),
        ("> c c c | c c c | c c c", "."),
        ("12:30:01 debug: c c c c c c c c c", "0"),
        ("|c|c|c|c|c|c|c|c|c|.", " "),
        (r"c & c & c & c & c & c & c & c & c \\", ""),
    ] {
        assert_reads(&lines(pattern, blank));
    }
    let listed = lines("c,c,c,c,c,c,c,c,c", "NA").replace('\n', ",\n");
    assert_reads(&format!("m <- matrix(c({listed}), nrow=9)"));
    assert_reads(&format!("[code]{}[/code]", lines("ccccccccc", ".")));
    for title in ["Sudoku 482913756", "2021-03-14 09:26:53"] {
        assert_reads(&format!("{title}\n{}", lines("ccccccccc", ".")));
    }
}

#[test]
fn names_the_cause_and_the_place() {
    let grid = lines("ccccccccc", ".");
    assert_refuses(
        &grid.replace("8...6....", "8...6..."),
        "wrong_length",
        "row 4 has 8 cells; a row needs 9",
    );
    assert_refuses(&grid.replace("8...6....", "8..6"), "wrong_length", "row 4 has 4 cells");
    assert_refuses(&grid.replace("8...6....", "8...6.$.."), "bad_character", "row 4, column 7");
    assert_refuses(&grid[10..], "wrong_length", "has 8 rows");
    assert_refuses(&PUZZLE[1..], "wrong_length", "has 80 cells; it needs 81");
    assert_refuses(&format!("{PUZZLE}5"), "wrong_length", "has 82 cells");
    assert_refuses(&format!("{PUZZLE}easy"), "bad_character", "needs a separator");
    assert_refuses(&PUZZLE.replacen('7', "é", 1), "bad_character", "row 1, column 5");
    assert_refuses(&PUZZLE.replace('.', "0")[..79], "wrong_length", "leading zeros");
    assert_refuses("4.30021E+78", "board_is_number", "spreadsheet");
    assert_refuses("", "not_a_board", "empty");
    assert_refuses("hello", "not_a_board", "hello");
}

#[test]
fn never_guesses() {
    assert_refuses(&format!("{} 5", &PUZZLE[1..]), "wrong_length", "80 cells");
    assert_refuses(&format!(" {}", &PUZZLE[1..]), "wrong_length", "80 cells");
    assert_refuses(&PUZZLE.replace('.', " ")[..80], "wrong_length", "80 cells");
    let other = PUZZLE.replace('5', ".");
    assert_refuses(&format!("{PUZZLE}\n{other}"), "ambiguous_board", "more than one");
    assert_refuses(&format!("{PUZZLE},{other}"), "ambiguous_board", "more than one");
    assert_refuses(&lines(",c,c,c,c,c,c,c,c,c", ""), "ambiguous_board", "both ends");
    assert_refuses(&lines("  ccccccccc", " "), "ambiguous_board", "spaces");
    let shifted = lines("c,c,c,c,c,c,c,c,c", "").replacen("5,3", "5,,3", 1);
    assert_refuses(&shifted, "wrong_length", "row 1 has 10 cells");
}

#[test]
fn reads_every_json_form() {
    let board = Board::of(PUZZLE);
    for blank in [json!(0), json!(-1), json!(null), json!(""), json!("."), json!(" "), json!("0")] {
        for digit in [|digit| json!(digit), |digit: u8| json!(digit.to_string())] {
            let cell = |&value: &u8| if value == 0 { blank.clone() } else { digit(value) };
            let cells: Vec<Value> = board.digits().iter().map(cell).collect();
            assert_eq!(parse_json(&json!(cells)), Ok(board));
            assert_eq!(parse_json(&json!(cells.chunks(9).collect::<Vec<_>>())), Ok(board));
        }
    }
    for blank in [".", "-", " "] {
        assert_eq!(parse_json(&json!(rows("ccccccccc", blank, ""))), Ok(board));
    }
    assert_eq!(parse_json(&json!(PUZZLE)), Ok(board));
}

#[test]
fn refuses_json_that_is_no_board() {
    let with = |row: Value| {
        let mut rows = json!(Board::of(PUZZLE).to_rows());
        rows[3] = row;
        rows
    };
    for (value, code, words) in [
        (json!(5.3e80), "board_is_number", "put it in quotes"),
        (json!(true), "not_a_board", "true"),
        (json!(vec![0; 80]), "wrong_length", "80 cells"),
        (json!(vec![[0; 9]; 8]), "wrong_length", "8 rows"),
        (with(json!(vec![0; 8])), "wrong_length", "row 4 has 8 cells; a row needs 9"),
        (with(json!([0, 10, 0, 0, 0, 0, 0, 0, 0])), "bad_character", "row 4, column 2"),
        (with(json!([0, 0, 1.5, 0, 0, 0, 0, 0, 0])), "bad_character", "row 4, column 3"),
        (with(json!(7)), "not_a_board", "row 4"),
    ] {
        let error = parse_json(&value).unwrap_err();
        assert!(error.code == code && error.detail.contains(words), "{error:?}");
    }
}
