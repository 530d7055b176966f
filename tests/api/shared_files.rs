//! Public files, sent as their owners keep them.

use reqwest::blocking::multipart::Form;
use serde_json::Value;

use crate::helper::*;

#[test]
#[ignore = "reads ../shared"]
fn the_challenge_file_is_all_correct_until_one_solution_is_altered() {
    let server = Server::start();
    let file = std::fs::read_to_string(shared("puzzles/challenge_50k.csv")).unwrap();
    let summary = &lines(&ok(server.post("/batch", file.clone())))[50_000]["summary"];
    assert_eq!((&summary["unique"], &summary["correct"]), (&50_000.into(), &50_000.into()));

    let row = file.lines().nth(31_337).unwrap();
    let altered = format!("{}{}{}", &row[..161], &row[162..163], &row[161..162]);
    let problems = lines(&ok(server.post("/batch?only=problems", file.replace(row, &altered))));
    assert_eq!(problems.len(), 2);
    assert_eq!((&problems[0]["index"], &problems[0]["check"]), (&31_337.into(), &"wrong".into()));
}

#[test]
#[ignore = "reads ../shared"]
fn every_shape_gives_its_puzzles_by_body_by_form_and_on_the_command_line() {
    let server = Server::start();
    let paths = std::fs::read_dir(shared("shapes")).unwrap().map(|entry| entry.unwrap().path());
    let lists: Vec<_> = paths.filter(|path| path.extension().unwrap() == "expected").collect();
    assert!(lists.len() >= 34);
    for list in lists {
        let (expected, path) = (std::fs::read_to_string(&list).unwrap(), list.with_extension(""));
        let form = Form::new().file("file", &path).unwrap();
        for answer in [
            ok(server.post("/batch", std::fs::read(&path).unwrap())),
            ok(server.client.post(server.url("/batch")).multipart(form).send().unwrap()),
            run(&["batch", path.to_str().unwrap()], b"").out,
        ] {
            let answer = lines(&answer);
            let (_summary, rows) = answer.split_last().unwrap();
            let puzzles = rows.iter().map(|row| row["puzzle"].as_str().unwrap_or("ERROR"));
            assert!(puzzles.eq(expected.lines()), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_verdict_cases_give_what_is_expected() {
    check_cases("verdict");
}

#[test]
#[ignore = "reads ../shared"]
fn the_parser_cases_give_what_is_expected() {
    check_cases("parsers");
}

#[test]
#[ignore = "reads ../shared"]
fn the_reading_cases_give_what_is_expected() {
    check_cases("reading");
}

/// Holds each case of `topic` in `cases/cases.jsonl` to its `rows` from `/batch`, or to its
/// status from `/solve`. With `or_refused`, an error row that names a rule will do.
fn check_cases(topic: &str) {
    let server = Server::start();
    let mut cases = lines(&std::fs::read_to_string(shared("cases/cases.jsonl")).unwrap());
    cases.retain(|case| case["topic"] == topic);
    assert!(!cases.is_empty());
    for case in cases {
        let name = case["file"].as_str().unwrap();
        let file = std::fs::read(shared(&format!("cases/{name}"))).unwrap();
        if let Some(status) = case["solve"].as_str() {
            let answer = &lines(&ok(server.post("/solve", file)))[0];
            let found = answer["status"].as_str().unwrap().replace("invalid", "unsolvable");
            assert_eq!((&*found, &answer["warnings"]), (status, &Value::Null), "{name}");
            continue;
        }
        let answer = lines(&ok(server.post("/batch", file)));
        if case["or_refused"] == true && answer[0]["error"]["code"] == "bad_rule" {
            continue;
        }
        let describe = |row: &Value| {
            ["puzzle", "status", "check"].map(|it| row[it].as_str().unwrap_or("-")).join(" ")
        };
        let rows: Vec<_> = answer[..answer.len() - 1].iter().map(describe).collect();
        // An answer keeps the case of its board's letters, and the cases have capitals.
        let [found, expected] =
            [&Value::from(rows), &case["rows"]].map(|it| it.to_string().to_lowercase());
        assert_eq!(found, expected, "{name}");
    }
}
