use serde_json::json;

use crate::helper::*;

#[test]
fn a_puzzle_is_what_the_other_routes_say_it_is() {
    let server = Server::start();
    let answer = server.ask("/generate", &json!({"level": "medium", "seed": 7}));
    let puzzle = &answer["puzzles"][0]["puzzle"];
    let expected = json!({
        "puzzle": puzzle,
        "solution": server.ask("/solve", puzzle)["solution"],
        "clues": server.ask("/validate", puzzle)["clues"],
        "rating": server.ask("/rate", puzzle)["rating"],
        "level": "medium",
    });
    assert_eq!(answer, json!({"seed": 7, "puzzles": [expected]}));
}

#[test]
fn a_random_seed_is_given_back_and_repeats_its_puzzle() {
    let server = Server::start();
    let first = lines(&ok(server.post("/generate", ""))).remove(0);
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(server.ask("/generate", &json!({"seed": first["seed"]})), first);
    assert_ne!(server.ask("/generate", &json!({}))["puzzles"], first["puzzles"]);
}

#[test]
fn the_command_gives_the_routes_puzzles_on_any_number_of_threads() {
    let server = Server::with(&[("threads", "1"), ("max_queued", "1")]);
    let text =
        ok(server.post("/generate?level=easy&clues=60&count=130&seed=1&symmetry=mirror", ""));
    let command = "generate --level easy --clues 60 --count 130 --seed 1 --symmetry mirror --threads 3 --json";
    let arguments: Vec<_> = command.split(' ').collect();
    let ran = run(&arguments, b"");
    assert_eq!((ran.status, ran.out), (0, format!("{text}\n")));

    let mut expected = "puzzle,solution,clues,rating,level\n".to_owned();
    for made in lines(&text)[0]["puzzles"].as_array().unwrap() {
        let fields =
            ["puzzle", "solution", "clues", "rating", "level"].map(|key| made[key].to_string());
        expected += &(fields.join(",").replace('"', "") + "\n");
    }
    assert_eq!(expected.lines().count(), 131);
    assert_eq!(run(&arguments[..arguments.len() - 1], b"").out, expected);
}

#[test]
fn a_text_seed_and_clues_give_the_same_puzzles_by_get_post_and_command() {
    let server = Server::start();
    let reply = server.get("/generate?seed=2026-12-25&clues=30-32&count=3");
    assert_eq!(reply.headers()["cache-control"], "max-age=3600");
    assert_eq!(server.get("/generate").headers()["cache-control"], "no-store");
    let text = ok(reply);
    let made = lines(&text).remove(0);
    let clues = made["puzzles"].as_array().unwrap().iter().map(|it| it["clues"].as_u64().unwrap());
    assert_eq!(clues.filter(|clues| (30..=32).contains(clues)).count(), 3);
    for seed in [json!("2026-12-25"), made["seed"].clone(), json!(made["seed"].to_string())] {
        let question = json!({"seed": seed, "clues": "30-32", "count": 3});
        assert_eq!(server.ask("/generate", &question), made);
    }
    let command = "generate --seed 2026-12-25 --clues 30-32 --count 3 --json";
    assert_eq!(run(&command.split(' ').collect::<Vec<_>>(), b"").out, format!("{text}\n"));
    assert_eq!(server.ask("/generate", &json!({"clues": 40}))["puzzles"][0]["clues"], 40);
    problem(server.get("/generate?clues=many"), 400, "bad_option");
}

#[test]
fn bad_options_are_named() {
    let server = Server::start();
    for (question, code, named) in [
        (json!({"count": 0}), "bad_option", "1 to 1000"),
        (json!({"count": 1001}), "bad_option", "`count`"),
        (json!({"seed": 1u64 << 53}), "bad_option", "`seed`"),
        (json!({"seed": ""}), "bad_option", "such as a date"),
        (json!({"clues": 16}), "bad_option", "17 to 80"),
        (json!({"clues": "30-25"}), "bad_option", "such as 25-30"),
        (json!({"clues": 36, "size": 6}), "bad_option", "0 to 35"),
        (json!({"rating": 3.2, "size": 6}), "bad_option", "classic puzzles only"),
        (json!({"rating": "3.4-2.5"}), "bad_option", "such as 2.5-3.4"),
        (json!({"rating": 3.5, "level": "hard"}), "cannot_generate", "3.4, 3.6"),
        (json!({"technique": "guess"}), "bad_option", "x_wing"),
        (json!({"clues": "17-18"}), "cannot_generate", "17 to 18 clues"),
        (json!({"level": "evil"}), "bad_option", "easy, medium, hard, diabolical"),
        (json!({"symmetry": true}), "bad_option", "none, rotational, mirror"),
        (json!({"difficulty": "easy"}), "unknown_option", "difficulty"),
        (json!({"board": PUZZLE}), "unknown_option", "`board` is no option"),
        (json!("level=hard"), "bad_option", "JSON object"),
    ] {
        let detail = problem(server.post("/generate", question.to_string()), 422, code);
        assert!(detail.contains(named), "{detail}");
    }
    for option in ["--level=evil", "--seed=-1", "--clues=17"] {
        assert_eq!(run(&["generate", option], b"").status, 2, "{option}");
    }
}

#[test]
fn one_seed_gives_each_level_of_a_variant_its_own_solution() {
    let server = Server::start();
    let solution = |level: &str| {
        let order = json!({"seed": "2026-12-31", "size": 6, "variant": "killer", "level": level});
        server.ask("/generate", &order)["puzzles"][0]["solution"].take()
    };
    assert_ne!(solution("easy"), solution("medium"));
}

#[test]
fn a_puzzle_has_the_rating_and_uses_the_technique_that_were_ordered() {
    let server = Server::start();
    let order = json!({"seed": 1, "rating": "2.8-3.4", "technique": "pointing"});
    let made = server.ask("/generate", &order);
    let rated = server.ask("/rate", &made["puzzles"][0]["puzzle"]);
    assert!((2.8..=3.4).contains(&rated["rating"].as_f64().unwrap()), "{rated}");
    assert!(rated["techniques"]["pointing"].is_u64(), "{rated}");
    let command = "generate --seed 1 --rating 2.8-3.4 --technique pointing --json";
    assert_eq!(lines(&run(&command.split(' ').collect::<Vec<_>>(), b"").out), [made]);
}

#[test]
fn the_command_writes_any_format_and_keeps_the_old_file_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for kind in [&["--clues", "40"][..], &["--size", "6", "--variant", "killer"]] {
        let command = [&["generate", "--seed", "1", "--count", "3"], kind].concat();
        for name in ["new.csv", "new.jsonl", "new.parquet"] {
            assert_eq!(run(&[&command[..], &["-o", &path(name)]].concat(), b"").status, 0);
            let summary = lines(&run(&["batch", &path(name), "--format", "summary"], b"").out);
            assert_eq!(summary[0]["summary"]["correct"], 3, "{name}: {summary:?}");
        }
        assert_eq!(std::fs::read_to_string(path("new.csv")).unwrap(), run(&command, b"").out);
        assert!(std::fs::read(path("new.parquet")).unwrap().starts_with(b"PAR1"));
    }
    for name in ["new.csv", "new.parquet"] {
        let before = std::fs::read(path(name)).unwrap();
        assert_eq!(run(&["generate", "--clues", "17", "-o", &path(name)], b"").status, 2);
        assert_eq!(std::fs::read(path(name)).unwrap(), before);
    }
}
