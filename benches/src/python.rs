//! The Python package beside the solver alone and py-sudoku, on one thread and easy puzzles.
//!
//! The two sides take turns, and each keeps its best CPU time. `python.py` is the other side.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::unstable::Unhurried;
use ninefold_core::{Board, Solver};

use crate::{peer, sets};

/// Boards handed to the solver at once, so that their answers stay in the cache.
const CHUNK: usize = 1024;
/// The crate makes a puzzle for each line that it is given.
const NEW_PUZZLES: usize = 10_000;
/// As many as `python.py` takes the best of.
const REPEATS: usize = 5;

/// Each of Python's tasks, and the task of the solver alone, or of the `sudoku` crate, that it is
/// compared with.
const TASKS: [(&str, &str); 6] = [
    ("solve_many, uint8 array", "many"),
    ("solve_many, int64 array", "many"),
    ("solve_many, list of strings", "many"),
    ("solve", "one"),
    ("py-sudoku", "one"),
    ("generate_many, unrated", "the crate's generator"),
];

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each side gets
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let path = options.directory.join("challenge_50k.csv");
    let read = |line: &sets::Line| Board::from_text(line.first_chunk()?);
    let lines = sets::read(&path)?;
    let boards: Option<Vec<_>> = lines.iter().map(read).collect();
    let boards = boards.context("a puzzle can't be read")?;

    let mut best = BTreeMap::<String, f64>::new();
    let mut keep = |task: &str, microseconds: f64| {
        let best = best.entry(task.to_owned()).or_insert(f64::MAX);
        *best = best.min(microseconds);
    };
    let (solver, mut answers) = (Solver::default(), Vec::new());
    let each = |start: ThreadTime| start.elapsed().as_secs_f64() * 1e6 / boards.len() as f64;
    for _ in 0..options.rounds {
        for _ in 0..REPEATS {
            let start = ThreadTime::now();
            for chunk in boards.chunks(CHUNK) {
                solver.solve_boards(chunk, black_box(&mut answers), &Unhurried)?;
            }
            keep("many", each(start));
            let start = ThreadTime::now();
            for board in &boards {
                black_box(solver.solve_board(board, &Unhurried)?);
            }
            keep("one", each(start));
        }
        let lines = &lines[..lines.len().min(NEW_PUZZLES)];
        let spent = peer::run_task(lines, Some("generate_any".into()))?.0;
        keep("the crate's generator", spent.as_secs_f64() * 1e6 / lines.len() as f64);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/python.py");
        let ran = Command::new("python3").arg(script).arg(&path).output()?;
        ensure!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        let times: BTreeMap<String, f64> = serde_json::from_slice(&ran.stdout)?;
        times.iter().for_each(|(task, &time)| keep(task, time));
    }

    println!("{:<30}{:>14}{:>14}{:>8}", "task", "us_per_puzzle", "compared_with", "times");
    for (task, base) in TASKS {
        let (time, base) = (best[task], best[base]);
        println!("{task:<30}{time:>14.3}{base:>14.3}{:>8.2}", time / base);
    }
    Ok(())
}
