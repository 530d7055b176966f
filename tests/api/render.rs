use serde_json::json;

use crate::helper::*;

/// The texts in the group of that class, joined.
fn texts(svg: &str, class: &str) -> String {
    let group = svg.split(&format!("<g class=\"{class}\"")).nth(1).unwrap();
    let texts = group.split("</g>").next().unwrap().split("</text>");
    texts.filter_map(|text| text.rsplit('>').next()).collect::<String>().trim().to_owned()
}

#[test]
fn a_picture_has_the_clues_and_if_asked_the_solution_or_the_marks() {
    let server = Server::start();
    let reply = server.post("/render", PUZZLE);
    assert_eq!(reply.headers()["content-type"], "image/svg+xml");
    let plain = ok(reply);
    assert_eq!(
        (texts(&plain, "clues"), texts(&plain, "entries")),
        (PUZZLE.replace('.', ""), "".into())
    );

    let blanks = PUZZLE.chars().zip(SOLUTION.chars()).filter(|(clue, _)| *clue == '.');
    let solved = ok(server.post("/render?solution=true", PUZZLE));
    assert_eq!(texts(&solved, "entries"), blanks.map(|(_, digit)| digit).collect::<String>());
    let played = json!({"board": SOLUTION, "givens": PUZZLE}).to_string();
    assert_eq!(ok(server.post("/render", played)), solved);

    // r1c3, r1c4 and r1c6.
    let marked = ok(server.post("/render?marks=true", PUZZLE));
    assert!(texts(&marked, "entries").starts_with(&["124", "26", "2468"].concat()));
    let validation = server.ask("/validate?marks=true", &json!(PUZZLE));
    assert_eq!(
        validation["candidates"].as_array().unwrap()[..6],
        ["5", "3", "124", "26", "7", "2468"]
    );
}

#[test]
fn a_picture_says_why_it_has_no_solution() {
    let ran = run(&["render", TWO_SOLUTIONS, "--solution", "--no-caption"], b"");
    assert_eq!((ran.status, texts(&ran.out, "entries")), (1, "".into()));
    assert_eq!(texts(&ran.out, "caption"), "No solution is shown: the puzzle has several.");
}

#[test]
fn the_command_draws_what_the_route_does_and_a_title_stays_text() {
    let server = Server::start();
    let title = "</text><script>&\u{1b}";
    let question = json!({"size": 6, "variant": "anti_king", "title": title});
    let svg = ok(server.post("/render", question.to_string()));
    assert_eq!(texts(&svg, "title"), "&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}");
    assert!(texts(&svg, "caption").starts_with("Anti-king") && !svg.contains("<script"));
    let ran = run(&["render", "--size", "6", "--variant", "anti_king", "--title", title], b"");
    assert_eq!((ran.status, ran.out), (0, svg));

    let question = json!({"board": PUZZLE, "title": "a".repeat(201)});
    problem(server.post("/render", question.to_string()), 422, "bad_option");
}

#[test]
fn the_legend_explains_regions_and_letters_and_conflicts_use_them() {
    let server = Server::start();
    let drawn =
        |asked: serde_json::Value| server.post("/render", asked.to_string()).text().unwrap();
    assert!(drawn(json!({"size": 4, "regions": "aaababbbccddccdd"})).contains("<desc>Jigsaw: "));
    let rules = json!([{"type": "cage", "cells": ["r1c1", "r1c2"], "value": 20}]);
    let killer = json!({"size": 12, "rules": rules, "board": format!("{:.<144}", "BB")});
    assert!(drawn(killer.clone()).contains("<desc>As numbers, A is 10, B is 11, C is 12.\n"));
    assert_eq!(server.ask("/validate", &killer)["conflicts"][2]["detail"], "cage: B repeats");
    assert!(!drawn(json!({"size": 12, "variant": "diagonal"})).contains("As numbers"));
    assert!(!drawn(json!({"size": 12, "rules": rules, "style": "print"})).contains("opacity"));
}
