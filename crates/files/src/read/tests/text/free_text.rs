//! Boards among other text, and solutions that follow their puzzles.

use super::grids::rows_of;
use super::*;
use crate::read::text::scan_text;

/// Replaces `G1` with puzzle 1 and `F1` with its solution, as nine lines of `pattern`.
fn with_grids(template: &str, pattern: &str, blank: &str) -> String {
    (1..=4).fold(template.to_owned(), |text, number| {
        let (mut cells, rows) = (BOARDS[number - 1].1.chars(), format!("{pattern}\n").repeat(9));
        let full: String =
            rows.chars().map(|it| if it == 'c' { cells.next().unwrap() } else { it }).collect();
        text.replace(&format!("G{number}"), rows_of(number, pattern, blank).concat().trim_end())
            .replace(&format!("F{number}"), full.trim_end())
    })
}

#[test]
fn finds_boards_on_one_line_in_every_kind_of_text() {
    for text in [
        "import os\n\nPAIRS = [\n    (\"P1\", \"S1\"),\n    (\"P2\", \"S2\"),\n]\nprint(PAIRS)\n",
        "const bank = [\"P1\", \"S1\", \"P2\", \"S2\"];",
        "[(\"P1\", \"S1\"), (\"P2\", \"S2\")]",
        "INSERT INTO t VALUES (1, 'P1', 'S1');\nINSERT INTO t VALUES (2, 'P2', 'S2');\nCOMMIT;\n",
        "<?xml version=\"1.0\"?><all><a q=\"P1\" s=\"S1\"/><a><q>P2</q><s>S2</s></a></all>",
        "- id: 1\n  puzzle: P1\n  solution: S1\n- id: 2\n  puzzle: P2\n  solution: S2\n",
        "- answer: S1\n  question: P1\n- answer: S2\n  question: P2\n",
        "puzzles:\n  - P1\n  - S1\n  - P2\n  - S2\nby: me\n",
        "Puzzle: P1\nSolution: S1\nPuzzle: P2\nSolution: S2\n",
        "Puzzle\nP1\nSolution\nS1\nPuzzle\nP2\nSolution\nS2\n",
        "% 1 easy\nP1\nS1\n% 2 hard\nP2\nS2\n",
        "12:00:01 INFO read P1\n12:00:01 INFO gave S1\n12:00:02 WARN slow\n12:00:03 INFO read P2\n12:00:03 INFO gave S2\n",
        "[2024-05-01 12:00] in=P1 out=S1\n[2024-05-01 12:01] idle\n[2024-05-01 12:02] in=P2 out=S2\n",
        "Can you do P1 for me?\nSure, it is **S1**.\nAnd https://example.org/?p=P2\nThat one is S2.\n",
    ] {
        let decoded = decode(text).has_pairs("P1 S1, P2 S2");
        assert_eq!(decoded.end.unwrap().warnings, [], "{text}");
    }
    decode(&format!("<all>{}</all>", "<puzzle>P1</puzzle>".repeat(900)))
        .has(&["P1"; 900].join(" "));
}

#[test]
fn finds_boards_on_many_lines_in_every_kind_of_text() {
    for (text, pattern, blank) in [
        ("G1\n\nF1\n\nG2\n\nF2\n", "ccccccccc", "."),
        ("G1\nF1\nG2\nF2\n", "c,c,c,c,c,c,c,c,c", "?"),
        (
            "a = [\nG1\n]\nb = [\nF1\n]\nc = [\nG2\n]\nd = [\nF2\n]\n",
            "  [c, c, c, c, c, c, c, c, c],",
            "None",
        ),
        (
            "Q: fill it\nG1\nUse 1 2 3 4 5 6 7 8 9.\n\nA: F1\n\nQ: again\nG2\nA: F2 is it\n",
            "c c c c c c c c c",
            "_",
        ),
        ("<a>\n<b>\nG1\n</b>\n<b>\nF1\n</b><b>G2</b><b>F2</b></a>", "<r>ccccccccc</r>", "0"),
        ("seed: 123456789\nq:\nG1\na:\nF1\n---\nq:\nG2\na:\nF2\n", "- ccccccccc", "."),
        (
            "q:\nG1\na:\nF1\nq:\nG2\na:\nF2\n",
            "- - c\n  - c\n  - c\n  - c\n  - c\n  - c\n  - c\n  - c\n  - c",
            "0",
        ),
        (
            "<table>G1</table><table>F1</table><table>G2</table><table>F2</table>",
            &format!("<tr>{}</tr>", "<td>c</td>".repeat(9)),
            "0",
        ),
        (
            "\\begin{x}\nG1\n\\end{x}\nF1\n\\begin{x}\nG2\n\\end{x}\nF2\n",
            "|c|c|c|c|c|c|c|c|c|.",
            " ",
        ),
        (
            "2024-05-01 09:26:53.589793238 +0100 m=+0.000271828\nG1\n\nF1\nE450023\nE480123\nG2\n\nF2\n\n1234567\n",
            "ccc ccc ccc",
            ".",
        ),
    ] {
        decode(&with_grids(text, pattern, blank)).has_pairs("P1 S1, P2 S2");
    }
    let (start, end) = BOARDS[0].0.split_at(60);
    decode(&format!("Try this one:\n{start}\n{end}\nThanks\n")).has("P1");
}

#[test]
fn a_damaged_board_in_free_text_is_an_error_and_other_text_is_skipped() {
    let (short, cut) = (&BOARDS[1].0[1..], rows_of(2, "ccccccccc", ".")[..2].concat());
    let decoded = decode(&format!("<a>\n<p>P1</p>\n<p>oops</p>\n<p>{short}</p>\n</a>\n"))
        .has("P1 !wrong_length");
    assert_eq!(decoded.end.unwrap().lines_skipped, 3);
    decode(&with_grids(&format!("G1\n\n{cut}"), "ccccccccc", ".")).has("P1 !wrong_length");
    decode(&format!("x = 'P1'\nsolution = '{}'\n", &BOARDS[0].1[1..]))
        .has_pairs("P1 !wrong_length");
    decode("My list\nP1\noops\nP2\nP3\nnot a puzzle\n").has("P1 !not_a_board P2 P3 !not_a_board");
    decode("1 easy P1\n2 hard oops\n3 easy P2\n").has("P1 !not_a_board P2");
}

#[test]
fn a_full_grid_is_the_solution_of_the_puzzle_before_it() {
    decode("P1\nS1\nP2\nS3\nP3\nP4\nS4\nS1\n").has_pairs("P1 S1, P2 S3, P3, P4 S4, S1");
    decode("[\"P1\", \"S1\", \"P2\", \"P3\", \"S3\"]").has_pairs("P1 S1, P2, P3 S3");
    decode("kind,grid\nq,P1\na,S1\nq,P2\na,S2\n").has_pairs("P1 S1, P2 S2");
    let late = decode(&("P1\n".repeat(5000) + "P2\nS2\n"));
    assert_eq!((late.rows.len(), late.rows[5000].as_str()), (5001, "5001 P2 S2"));
    for text in [
        "P1\nS1\nP2\nS2\n",
        "x = 'P1'\ny = 'S1'\nx = 'P2'\ny = 'S2'\n",
        "[\"P1\",\"S1\",\"P2\",\"S2\"]",
    ] {
        decode_with(file(text).as_bytes(), &choosing("", "none")).has("P1 S1 P2 S2");
    }
    decode("id,puzzle\n1,P1\n2,S2\n3,P3\n").has("P1 S2 P3").warns(&[]);
}

#[test]
fn reads_the_boards_in_a_value() {
    let prompt = with_grids("Like so:\nF3\nNow solve\nG1\nplease", "c c c c c c c c c", "0");
    decode(&format!("id,prompt,reply\n7,\"{prompt}\",\"Not S2 but S1.\"\n")).has_pairs("P1 S1");
    decode("{\"text\": \"Q: P1\\nA: S1\"}\n{\"text\": \"P2 or P3?\"}\n")
        .has_pairs("P1 S1, !ambiguous_board");
    let reply =
        with_grids("#### S2\nNo:\n```\nF1\n```", "| c | c | c | c | c | c | c | c | c |", "");
    let boards = scan_text(&Default::default(), &file(&reply))
        .into_iter()
        .map(|it| abridged(it.board.unwrap().clues().to_string()));
    assert_eq!(boards.collect::<Vec<_>>(), ["S2", "S1"]);
}

#[test]
fn reads_chats() {
    let chat = |turns: &str| {
        let turn = |turn: &str| {
            turn.split_once(':')
                .map(|(role, text)| serde_json::json!({"role": role, "content": text}))
        };
        serde_json::Value::from_iter(turns.split('|').filter_map(turn))
    };
    let first = chat("system:Be brief|user:Solve P1|assistant:It is S1");
    let second = chat("user:P3|assistant:S3|user:And P2?|assistant:I can't");
    decode(&format!("{{\"messages\":{first}}}\n{{\"messages\":{second}}}\n"))
        .has_pairs("P1 S1, P2 !not_a_board")
        .warns(&["messages.1.user", "messages.2.assistant"]);
    decode(&format!("{first}\n{}\n", chat("user:P2"))).has_pairs("P1 S1, P2");
    decode(&format!("{{\"input\":{},\"ideal\":\"S1\"}}", chat("user:P1"))).has_pairs("P1 S1");
    let lines: Vec<_> = first.as_array().unwrap().iter().map(|turn| turn.to_string()).collect();
    decode(&lines.join("\n")).has_pairs("P1 S1");
}
