//! Puzzles of other sizes and rules on one thread, uniqueness proved and compiling included.
//!
//! Times are also given in U: the `sudoku` crate's time for all of hardest_11plus in the same run.
//! OR-Tools' CP-SAT, which `cp_sat.py` drives, solves a sample of each set.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::unstable::{Answers, Unhurried};
use ninefold_core::{Solver, Status, Sudoku, Terms};
use serde_json::Value;

use crate::{peer, sets};

const SETS: [&str; 5] =
    ["killers.jsonl", "assorted.jsonl", "killers_hardest.jsonl", "open16.txt", "open25.txt"];

/// Minutes of work, which no puzzle here needs.
const RAISED_LIMIT: u64 = 1_000 * Solver::DEFAULT_WORK_LIMIT;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the classic sets, with `variants` beside it
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns at each set, of which the best counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Puzzles of each set, evenly spaced, that CP-SAT gets too. 0 leaves it out
    #[arg(long, default_value_t = 2)]
    sample: usize,
    /// Seconds after which CP-SAT gives up on a puzzle
    #[arg(long, default_value_t = 10)]
    seconds: u32,
}

pub struct Case {
    pub puzzle: Sudoku,
    /// Known for all but the open boards, which only must have a solution.
    status: Option<String>,
    solution: Option<Vec<u8>>,
}

pub fn run(options: &Options) -> Result<()> {
    let hardest = sets::read(&options.directory.join("hardest_11plus.txt"))?;
    let mut unit = f64::MAX;
    for _ in 0..options.rounds {
        unit = unit.min(peer::run_task(&hardest, None)?.0.as_secs_f64());
    }
    println!(
        "U is {unit:.2} s\n\n{:<16} {:>9} {:>8}  decided at the default limit",
        "set", "ms", "U"
    );
    let read = |file| read_set(&options.directory.join("../variants").join(file));
    let name = |file: &'static str| file.split_once('.').map_or(file, |(name, _)| name);
    for file in SETS {
        let (cases, mut best) = (read(file)?, f64::MAX);
        for _ in 0..options.rounds {
            let (seconds, statuses) = solve(&cases, RAISED_LIMIT)?;
            ensure!(!statuses.contains(&Status::Undecided), "{file} has an undecided puzzle");
            best = best.min(seconds);
        }
        let statuses = solve(&cases, Solver::DEFAULT_WORK_LIMIT)?.1;
        let decided = statuses.iter().filter(|&&status| status != Status::Undecided).count();
        let (name, count) = (name(file), cases.len());
        println!("{name:<16} {:>9.1} {:>8.4}  {decided} of {count}", best * 1e3, best / unit);
    }
    if options.sample > 0 {
        println!(
            "\n{:<16} {:>11} {:>11}  decided by CP-SAT",
            "sample of", "ninefold ms", "CP-SAT ms"
        );
        for file in SETS {
            let cases = read(file)?;
            let step = cases.len().div_ceil(options.sample);
            let sample: Vec<_> = cases.into_iter().skip(step / 2).step_by(step).collect();
            let (ours, statuses) = solve(&sample, RAISED_LIMIT)?;
            let (theirs, decided) = cp_sat(&sample, &statuses, options.seconds)?;
            let (name, count) = (name(file), sample.len());
            println!(
                "{name:<16} {:>11.1} {:>11.0}  {decided} of {count}",
                ours * 1e3,
                theirs * 1e3
            );
        }
    }
    Ok(())
}

/// The CPU seconds and the statuses. A wrong answer is an error.
fn solve(cases: &[Case], work_limit: u64) -> Result<(f64, Vec<Status>)> {
    let (start, mut answers) = (ThreadTime::now(), Answers::default());
    let mut puzzles = cases.iter().map(|case| case.puzzle.view());
    Solver::new().work_limit(work_limit).solve_each(&mut puzzles, &mut answers, &Unhurried)?;
    let (seconds, mut statuses) = (start.elapsed().as_secs_f64(), Vec::new());
    for (line, case) in (1..).zip(cases) {
        let (status, solutions) = answers.get(line - 1);
        let is_right = match &case.status {
            Some(expected) => status.as_str() == expected,
            None => !solutions.is_empty(),
        };
        let is_right = is_right && case.solution.as_ref().is_none_or(|known| *known == solutions);
        ensure!(is_right || status == Status::Undecided, "puzzle {line} got a wrong answer");
        statuses.push(status);
    }
    Ok((seconds, statuses))
}

/// CP-SAT's CPU seconds, without building its models, and how many puzzles it decided.
fn cp_sat(cases: &[Case], statuses: &[Status], seconds: u32) -> Result<(f64, usize)> {
    let mut python = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/cp_sat.py"))
        .arg(seconds.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("starting python3")?;
    let puzzles = serde_json::to_vec(&cases.iter().map(|case| &case.puzzle).collect::<Vec<_>>())?;
    python.stdin.take().context("python3 has no input")?.write_all(&puzzles)?;
    let output = python.wait_with_output()?;
    ensure!(output.status.success(), "cp_sat.py failed: {}", output.status);
    let answers: Vec<(String, f64)> = serde_json::from_slice(&output.stdout)?;
    ensure!(answers.len() == cases.len(), "cp_sat.py left out a puzzle");
    let mut decided = 0;
    for ((theirs, _), ours) in
        answers.iter().zip(statuses).filter(|((status, _), _)| status != "undecided")
    {
        ensure!(theirs == ours.as_str(), "CP-SAT says {theirs}, and ninefold {}", ours.as_str());
        decided += 1;
    }
    Ok((answers.iter().map(|(_, seconds)| seconds).sum(), decided))
}

pub fn read_set(path: &Path) -> Result<Vec<Case>> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
    let cases: Result<Vec<_>> = text.lines().map(read_case).collect();
    cases.with_context(|| format!("reading {}", path.display()))
}

fn read_case(line: &str) -> Result<Case> {
    let digits = |text: &str| -> Vec<u8> {
        text.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
    };
    if line.starts_with('{') {
        let record: Value = serde_json::from_str(line)?;
        let terms = ["size", "box", "regions", "rules", "board"];
        let puzzle = terms.into_iter().filter_map(|name| Some((name, record.get(name)?.clone())));
        let puzzle = serde_json::from_value(puzzle.collect())?;
        let status = Some(record["expect"].as_str().context("no status")?.into());
        Ok(Case { puzzle, status, solution: record["solution"].as_str().map(digits) })
    } else {
        let puzzle = Terms::new().size(line.len().isqrt()).read(line)?;
        Ok(Case { puzzle, status: None, solution: None })
    }
}
