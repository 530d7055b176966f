use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use crate::helper::*;

#[test]
fn board_commands_print_the_routes_json() {
    let server = Server::start();
    for (command, board, status) in [
        ("solve", PUZZLE, 0),
        ("solve", TWO_SOLUTIONS, 1),
        ("solve", &PUZZLE.replace('.', "-").replacen("53", "--", 1), 1),
        ("validate", UNSOLVABLE, 0),
        ("validate", INVALID, 1),
    ] {
        let expected = ok(server.post(&format!("/{command}"), board.to_owned())) + "\n";
        for ran in [run(&[command, board], b""), run(&[command, "-", "--json"], board.as_bytes())] {
            assert_eq!((ran.status, &ran.out), (status, &expected), "{}", ran.error);
        }
    }
}

#[test]
fn a_switch_that_is_not_given_may_stand_beside_the_board() {
    for (command, switch) in
        [("validate", "marks"), ("hint", "draft"), ("rate", "steps"), ("render", "solution")]
    {
        let beside = run(&[command, &format!(r#"{{"board":"{PUZZLE}","{switch}":true}}"#)], b"");
        let flagged = run(&[command, PUZZLE, &format!("--{switch}")], b"");
        assert_eq!((beside.status, beside.out), (0, flagged.out), "{}", beside.error);
    }
}

#[test]
fn batch_writes_what_the_route_does() {
    let file = format!("{PUZZLE}\n{INVALID}\n");
    let expected = ok(Server::start().post("/batch?format=csv", file.clone()));
    let ran = run(&["batch", "-", "--format", "csv", "--threads", "1"], file.as_bytes());
    assert_eq!((ran.status, &ran.out), (1, &expected));
    assert_eq!(run(&["batch", "-"], PUZZLE.as_bytes()).status, 0);

    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("answer.csv");
    let output = output.to_str().unwrap();
    run(&["batch", "-", "-o", output], file.as_bytes());
    assert_eq!(run(&["batch", output, "-o", output], b"").status, 2);
    assert_eq!(run(&["batch", "-", "-o", output], b"").status, 2);
    assert_eq!(fs::read_to_string(output).unwrap(), expected);
}

#[test]
fn a_signal_leaves_the_old_output_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("answer.csv");
    fs::write(&output, "old").unwrap();
    for signal in ["INT", "TERM", "KILL"] {
        let mut command = Command::new(PROGRAM);
        command.args(["batch", "-", "--threads", "1", "-o"]).arg(&output).stdin(Stdio::piped());
        let mut batch = command.spawn().unwrap();
        // More than it can hold unanswered, so the answer has begun.
        let rows = format!("{SOLUTION}\n").repeat(30_000);
        batch.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
        // A shell's background job, as this test may be, ignores SIGINT. Then SIGTERM ends it.
        let kill = format!("kill -{signal} {0}; kill {0}", batch.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(batch.wait().unwrap().code(), None);
        assert_eq!(fs::read_to_string(&output).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_pipe_or_a_device_is_written_directly() {
    let expected = run(&["batch", "-", "--format", "csv"], PUZZLE.as_bytes()).out;
    for (output, written) in [("/dev/stdout", &*expected), ("/dev/null", "")] {
        let ran = run(&["batch", "-", "--format", "csv", "-o", output], PUZZLE.as_bytes());
        assert_eq!((ran.status, &*ran.out), (0, written), "{}", ran.error);
    }
}

#[test]
fn batch_does_not_append_to_its_own_input() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, PUZZLE).unwrap();
    let appending = File::options().append(true).open(&input).unwrap();
    let ran = Command::new(PROGRAM).arg("batch").arg(input.path()).stdout(appending).output();
    let ran = ran.unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("the output is the input file"));
    assert_eq!(fs::read_to_string(&input).unwrap(), PUZZLE);
}

#[test]
fn challenge_checks_five_runs() {
    let ran = run(&["challenge", "-"], format!("{PUZZLE},{SOLUTION}\n").as_bytes());
    assert_eq!((ran.status, ran.out.matches("1 unique, 1 correct").count()), (0, 5));
    assert!(ran.out.contains("\nmean: "));
    let wrong = format!("{PUZZLE},{}\n", SOLUTION.replacen("534", "535", 1));
    assert_eq!(run(&["challenge", "-"], wrong.as_bytes()).status, 1);
    assert_eq!(run(&["challenge", "-"], PUZZLE.as_bytes()).status, 2);
}

#[test]
#[ignore = "too slow without optimisation"]
fn challenge_has_a_built_in_set() {
    let ran = run(&["challenge"], b"");
    assert!(ran.out.starts_with("set: built-in"));
    assert_eq!((ran.status, ran.out.matches("50000 unique, 50000 correct").count()), (0, 5));
}

#[test]
fn health_tells_whether_a_server_answers() {
    let server = Server::start();
    let address = server.address.clone();
    assert_eq!(run(&["health", "--listen", &address], b"").status, 0);
    drop(server);
    assert_eq!(run(&["health", "--listen", &address], b"").status, 1);
}

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    for (settings, arguments, named) in [
        (vec![], vec!["solve", &PUZZLE[1..]], "80"),
        (vec![], vec!["batch", "no-such-file"], "no-such-file"),
        (vec![], vec!["serve", "--listen", "127.0.0.1:port"], "`listen`"),
        (vec![("simd", "mmx")], vec!["solve", PUZZLE], "NINEFOLD_SIMD"),
        (vec![("simd", "mmx")], vec!["generate"], "NINEFOLD_SIMD"),
        (vec![("max_batches", "none")], vec!["serve"], "NINEFOLD_MAX_BATCHES"),
        (vec![("spool_dir", "/no/such/folder")], vec!["serve"], "`spool_dir`"),
    ] {
        let ran = run_with(&settings, &arguments, b"");
        assert!(ran.status == 2 && ran.error.contains(named), "{}", ran.error);
        assert_eq!(ran.out, "");
    }
}
