//! Tables and lists.

use super::*;

#[test]
fn reads_every_separator_quoting_and_line_end() {
    for separator in [",", ";", "\t", ":", "|", " ", "   ", ", ", " | "] {
        for quote in ["", "\""] {
            for end in ["\n", "\r\n", "\r"] {
                let rows = ["id puzzle answer", "7 P1 S1", "8 P2 S2", "9 P3 S3", "10 P4 S4"];
                let between = format!("{quote}{separator}{quote}");
                let rows = rows.map(|row| format!("{quote}{}{quote}", row.replace(' ', &between)));
                decode(&rows.join(end)).is(&[
                    "2 P1 S1 id=7",
                    "3 P2 S2 id=8",
                    "4 P3 S3 id=9",
                    "5 P4 S4 id=10",
                ]);
            }
        }
    }
}

#[test]
fn says_how_the_file_was_read() {
    let decoded = decode("sep=;\nMy puzzles\n\nlevel;Quiz;Solved;\neasy;P1;S1;\n;;;\n");
    let expected = serde_json::json!({
        "layout": "table", "separator": ";", "header_line": 4, "puzzle_column": "Quiz",
        "solution_column": "Solved", "columns": ["level"], "lines_skipped": 4, "encoding": "utf-8",
    });
    assert_eq!(serde_json::json!(decoded.is(&["5 P1 S1 level=easy"]).end.unwrap()), expected);
}

#[test]
fn finds_columns_by_what_they_hold() {
    decode("S1,P1,hard\n").is(&["1 P1 S1 column_3=hard"]);
    decode("a,b\nS1,P1\n").is(&["2 P1 S1"]);
    decode("puzzle,solution\nS1,P1\n").is(&["2 P1 S1"]);
    decode("puzzle,clues,solutions\n17,P1,1\n").is(&["2 P1 puzzle=17 solutions=1"]);
    decode("x,n\nP1,7\n").is(&["2 P1 n=7"]);
    assert!(decode(&format!("P1,{}\n", "x".repeat(99))).rows[0].starts_with("1 P1 column_2=xx"));
    decode("S1,S1\n").is(&["1 S1 S1"]);
    decode(",0,1\n0,P1,S1\n").is(&["2 P1 S1 column_1=0"]);
    decode("x,x,puzzle\n1,2,P1\n").is(&["2 P1 x=1 x_2=2"]);
    decode("# puzzle,solution,by\nP1,S1,me\n").is(&["2 P1 S1 by=me"]);
    decode("id,puzzle\n# 1,P1\n//2,P2\n").is(&["2 P1 id=# 1", "3 P2 id=//2"]);
    decode("#,puzzle\n#1,P1\n").is(&["2 P1 #=#1"]);
}

#[test]
fn lets_names_break_a_tie_and_asks_when_they_cannot() {
    decode("progress,puzzle\nP2,P1\n").is(&["2 P1 progress=P2"]);
    decode("puzzle,given_solution,solution\nP1,S2,S1\n").is(&["2 P1 S1 given_solution=S2"]);
    decode("a,b\nP1,P2\n")
        .fails("ambiguous_columns", "\"a\", \"b\"; choose one with puzzle_column");
    decode("P1,S2,S1\n").is(&["1 P1 S1 column_2=S2"]);
    decode("P1,S2,S3\n").fails("ambiguous_columns", "solution_column");
}

#[test]
fn takes_the_callers_choice() {
    let with = |puzzle, solution| {
        decode_with(file("a,1,c\nP1,P2,S2\n").as_bytes(), &choosing(puzzle, solution))
    };
    with("A", "none").is(&["2 P1 1=P2 c=S2"]);
    with("2", "").is(&["2 P2 S2 a=P1"]);
    with("name:1", "3").is(&["2 P2 S2 a=P1"]);
    with("d", "").fails("bad_column", "\"a\", \"1\", \"c\"");
    with("4", "").fails("bad_column", "puzzle_column=4");
    with("a", "1").fails("bad_column", "same column");
    with("none", "").fails("bad_column", "name:none");
    assert!("0".parse::<crate::read::ColumnChoice>().is_err());
}

#[test]
fn passes_other_text_through() {
    decode("P1 # from the Sunday paper\nP2\n")
        .is(&["1 P1 column_2=# from the Sunday paper", "2 P2"]);
    decode("P1 1.2 3.4\nP2 5.6 7.8\n")
        .is(&["1 P1 column_2=1.2 column_3=3.4", "2 P2 column_2=5.6 column_3=7.8"]);
    decode("puzzle,note\nP1,=SUM(A1),more\nP2\n")
        .is(&["2 P1 note==SUM(A1) +column_3=more", "3 P2"]);
    decode("P1,\"a, \"\"b\"\"\r\nc\"\nP2,5\" disk\n")
        .is(&["1 P1 column_2=a, \"b\"\r\nc", "3 P2 column_2=5\" disk"]);
    assert_eq!(decode("P1\nP2\nP3\nP1\nP4,S4,late\n").rows[4], "5 P4 S4 +note=late");
    decode("by,puzzle,solution\nA,P1,S1\nB,P2,S2\nC, Jr,P3,S3\n").is(&[
        "2 P1 S1 by=A",
        "3 P2 S2 by=B",
        "4 P3 S3 by=C +column_2= Jr",
    ]);
    decode("A,P1,S1\nB,P2,S2\nC, Jr,P3,S3\n").has("P1 P2 P3");
    decode("Easy P1\nHard P2\nVery hard P3\n").has("P1 P2 P3");
}

#[test]
fn skips_titles_comments_rules_and_repeated_headers() {
    decode("3\nP1\nP2\nP3\n").has("P1 P2 P3");
    decode("2 9\nP1 S1\nP2 S2\n").has("P1 P2");
    decode("Export,\nDate,2024-01-05\n,\npuzzle,solution\nP1,S1\n").is(&["5 P1 S1"]);
    decode("puzzle,solution\nP1,S1\n\u{feff}\"Puzzle\",\"Solution\"\n \nP2,S2\n\x1a").has("P1 P2");
    decode("```\n# P3\nP1\n// note\n#P4\nP2\n```\n").has("P1 P2");
    decode("| id | puzzle |\n|---|:---:|\n| 1 | P1 |\n").is(&["3 P1 id=1"]);
    decode(&format!("{}P1\n", "# remark\n".repeat(5000))).is(&["5001 P1"]);
}

#[test]
fn reads_boards_in_any_form_within_a_field() {
    decode("'P1,'S1\n=\"P2\",\"=\"\"S2\"\"\"\n").is(&["1 P1 S1", "2 P2 S2"]);
    let spaced = |index: usize| BOARDS[index].0.replace('.', " ");
    decode(&format!("{}\n{}\n", spaced(3), spaced(0))).has("P4 P1");
    decode(&format!("a,{},S4\nb,{},S1\n", spaced(3), spaced(0))).has("P4 P1");
    let nine_lines = |index: usize| {
        (0..9).map(|row| &BOARDS[index].0[row * 9..][..9]).collect::<Vec<_>>().join("\n")
    };
    decode(&format!("id,board\n1,\"{}\"\n2,\"{}\"\n", nine_lines(0), nine_lines(1)))
        .is(&["2 P1 id=1", "11 P2 id=2"]);
    let listed = format!("{:?}", BOARDS[0].0.parse::<ninefold_core::Board>().unwrap().to_rows());
    decode(&format!("id,board\n1,\"{listed}\"\n")).is(&["2 P1 id=1"]);
}

#[test]
fn reads_boards_spread_over_columns() {
    let cells = |text: &str, blank: &str| {
        let cells = text.chars().map(|cell| cell.to_string().replace('.', blank));
        cells.collect::<Vec<_>>().join(",")
    };
    let table =
        |row: &dyn Fn(usize) -> String| (0..4).map(|index| row(index) + "\n").collect::<String>();
    let numbers = (0..81).map(|index| index.to_string()).collect::<Vec<_>>().join(",");
    for blank in ["0", ""] {
        let puzzle = |index: usize| cells(BOARDS[index].0, blank);
        decode(&table(&puzzle)).is(&["1 P1", "2 P2", "3 P3", "4 P4"]);
        decode(&table(&|index| puzzle(index) + ",")).has("P1 P2 P3 P4");
        decode(&table(&|index| puzzle(index).replace(',', "\t"))).has("P1 P2 P3 P4");
        decode(&format!("{numbers}\n{}", table(&puzzle))).has("P1 P2 P3 P4");
        decode(&table(&|index| format!("{index},{}", puzzle(index)))).has("P1 P2 P3 P4");
        decode(&format!(",{numbers}\n0,{}\n", puzzle(0))).is(&["2 P1 column_1=0"]);
        decode(&format!("easy,{},{}\n", puzzle(0), cells(BOARDS[0].1, "")))
            .is(&["1 P1 S1 column_1=easy"]);
        decode(&format!("{}{},5\n", table(&puzzle), puzzle(0))).has("P1 P2 P3 P4 !wrong_length");
        decode(&format!("5,{}\n", puzzle(0))).has("!wrong_length");
        assert_ne!(
            decode(&format!("0,{}\n", puzzle(2))).puzzles(),
            [format!(".{}", &BOARDS[2].0[..80])]
        );
    }
    let rows = (0..9).map(|row| &BOARDS[0].0[row * 9..][..9]).collect::<Vec<_>>().join(",");
    decode(&format!("a,{rows}\n")).is(&["1 P1 column_1=a"]);
}

#[test]
fn a_bad_row_harms_no_other() {
    let short = &BOARDS[0].0[..80];
    decode(&format!("{short},S1\nP2,S2\n")).is(&["1 !wrong_length S1", "2 P2 S2"]).says("80 cells");
    decode(&format!("{short},S1\n")).is(&["1 !wrong_length S1"]);
    decode("4.30021E+78\nP2\n").has("!board_is_number P2").says("spreadsheet");
    decode("4,3E+78;8,6E+80\n").has("!board_is_number");
    decode("id,puzzle\n1,oops\n2,P2\n3,\n4\n")
        .has("!not_a_board P2 !missing_puzzle !missing_puzzle");
    decode("Title\n\nP1\n.....\n").has("P1 !wrong_length");
    decode("tag,puzzle\nplain,P1\n#daily,P2\n").has("P1 P2");
    decode(&format!("# {short}\n{short}\nP2\n")).has("!wrong_length P2");
    decode("1,oops\n2,P2\n").has("!not_a_board P2");
    decode("53..7\nP2\nthe end\n").has("!wrong_length P2 !not_a_board");
    decode("P1,S1\n#VALUE!,S2\n#N/A,S3\n").has("P1 !not_a_board !not_a_board");
    let lost_zeros = BOARDS[3].0.replace('.', "0");
    decode(&format!("P1\n{}\n", lost_zeros.trim_start_matches('0')))
        .has("P1 !wrong_length")
        .says("leading zeros");
    decode(&format!("P1\n{}\nP2\n", "7".repeat(70_000))).has("P1 !record_too_long P2");
}

#[test]
fn a_stray_quote_swallows_nothing() {
    decode("\"P1,S1\nP2,S2\nP3,S3\"\nP4,S4\n").has("!broken_record P2 P3 P4");
    decode("P1,\"easy\nP2,\"hard\"\nP3,\"x\n").has("P1 P2 P3");
    // These quotes are in order, so the second line is part of a field.
    decode("P1,\"easy\nP2,hard\"\nP3,x\n").has("P1 P3").warns(&["column_2"]);
    decode("\"a\",\"P1\"\n\"b,\"P2\"\n\"c\",\"P3\n\"d\",\"P4\"\n").has("P1 P2 !broken_record P4");
}

#[test]
fn an_unreadable_solution_spoils_only_the_check() {
    decode("puzzle,solution\nP1,oops\nP2,\nP3,8.6E+80\nP4,NaN\n").is(&[
        "2 P1 !not_a_board",
        "3 P2",
        "4 P3 !board_is_number",
        "5 P4",
    ]);
    decode(&format!("P1,{}\n", &BOARDS[0].1[1..]))
        .is(&["1 P1 !wrong_length"])
        .says("the solution has 80");
}

#[test]
fn reads_our_own_answers() {
    let answer = "\u{feff}index,line,puzzle,status,solution,check,error,id,extra\r\n\
                  1,2,,error,,,\"the puzzle has 80 cells; it needs 81\",a,\r\n\r\n\
                  2,3,\"=\"\"P1\"\"\",unique,=\"S1\",correct,,b,\"{\"\"x\"\":\"\"P3\"\"}\"\r\n";
    let decoded = decode(answer).has("!missing_puzzle P1");
    assert!(decoded.rows[1].starts_with("4 P1 S1 index=2 line=3 status=unique"));
}
