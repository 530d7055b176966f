//! Files of a model's replies, long and short.

use serde_json::{Value, json};

use crate::helper::*;

const GRADE: [&str; 4] = ["batch", "-", "--prediction-column", "reply"];

/// A file of each kind, with the replies before their puzzles.
fn files(puzzle: &str, replies: &[String]) -> [String; 4] {
    let records =
        replies.iter().map(|it| format!("{{\"reply\":{},\"puzzle\":\"{puzzle}\"}}", json!(it)));
    let records: Vec<_> = records.collect();
    let table = |separator: char| {
        let row = |it: &String| format!("\"{}\"{separator}{puzzle}\n", it.replace('"', "\"\""));
        format!("reply{separator}puzzle\n{}", replies.iter().map(row).collect::<String>())
    };
    [table(','), table('\t'), records.join("\n"), format!("[{}]", records.join(",\n"))]
}

/// Thoughts of at least so many bytes, with all that could mislead a reader of tables.
fn thoughts(bytes: usize) -> String {
    let step = format!("Is it \"5\", or; not?\n{PUZZLE}\n\n{}\n", "Let me see… ".repeat(40));
    format!("<think>{}</think>", step.repeat(bytes / step.len() + 1))
}

#[test]
fn replies_of_megabytes_are_graded_in_every_format() {
    let long = thoughts(4 << 20);
    let replies = [
        format!("{long}{SOLUTION}"),
        thoughts(75_000) + SOLUTION,
        long,
        thoughts(1 << 20).replace('\n', " ") + SOLUTION,
    ];
    let server = Server::start();
    for file in files(PUZZLE, &replies) {
        let mut rows = lines(&ok(server.post("/batch?prediction_column=reply", file)));
        let summary = rows.pop().unwrap();
        let grades: Vec<_> = rows.iter().map(|row| &row["grade"]).collect();
        assert_eq!(grades, ["correct", "correct", "wrong", "correct"], "{summary}");
        assert!(rows.iter().zip(&replies).all(|(row, reply)| row["fields"]["reply"] == **reply));
    }
}

#[test]
fn a_long_reply_does_not_hide_the_size_of_its_puzzle() {
    let replies = [thoughts(200_000) + "1234 3412 2143 4321"];
    for file in files("12343412214343..", &replies) {
        let ran = run(&GRADE, file.as_bytes());
        assert_eq!(ran.status, 0, "{}", ran.error);
        assert_eq!(lines(&ran.out)[0]["predicted"], "1234341221434321");
    }
}

#[test]
fn a_long_reply_takes_its_memory_from_the_budget() {
    let server = Server::with(&[("max_memory", "16 MiB")]);
    let [file, ..] = files(PUZZLE, &[thoughts(2 << 20)]);
    problem(server.post("/batch?prediction_column=reply", file), 413, "needs_too_much_memory");
}

#[test]
fn a_reply_over_the_limit_is_said_to_be_left_out() {
    let replies = [SOLUTION.to_owned(), thoughts(200_000), SOLUTION.to_owned()];
    for file in files(PUZZLE, &replies) {
        let ran = run_with(&[("max_reply_size", "100 KB")], &GRADE, file.as_bytes());
        let rows = lines(&ran.out);
        assert_eq!(rows[1]["error"]["code"], "record_too_long");
        assert_eq!(rows[3]["summary"]["grades"]["correct"], 2);
        assert!(ran.error.contains("1 of 3 rows can't be read, and so are not in `grades`"));
    }
}

#[test]
fn a_record_without_a_reply_does_not_hide_the_next_ones() {
    let records = [
        json!({"puzzle": PUZZLE, "reply": SOLUTION}),
        json!({"puzzle": PUZZLE, "solution": SOLUTION}),
        json!({"puzzle": PUZZLE, "reply": "r1c3: 4"}),
    ];
    let ran = run(&GRADE, records.map(|it| it.to_string()).join("\n").as_bytes());
    assert_eq!(lines(&ran.out)[2]["predicted"], PUZZLE.replacen('.', "4", 1));
}

#[test]
#[ignore = "reads ../shared/cases"]
fn each_shared_reply_gets_the_grade_that_it_should() {
    let file = std::fs::read_to_string(shared("cases/replies.jsonl")).unwrap();
    let (cases, rows): (Vec<Value>, _) = (lines(&file), lines(&run(&GRADE, file.as_bytes()).out));
    assert_eq!((cases.len(), rows.len()), (38, 39));
    for (case, row) in cases.iter().zip(&rows) {
        assert_eq!(row["grade"], case["want"], "{}", case["name"]);
    }
}
