//! This build beside another, each as a whole process: `batch --format summary --threads 1`.
//!
//! The two take turns, and must count the same statuses. A shared machine's speed drifts, so the
//! ratio is the median of those within each round.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold_bench_solver::sets;
use serde_json::Value;

use crate::compare::{Options, SETS, shuffled};

/// These are timed as they are, since a shuffle would break their rules.
const VARIANT_SETS: [&str; 8] = [
    "killers_newspaper.jsonl",
    "killers.jsonl",
    "killers_hardest.jsonl",
    "assorted.jsonl",
    "pencil_low_clue.txt",
    "pencil_hard.txt",
    "open16.txt",
    "open25.txt",
];

/// Each classic set is repeated to so many rows, each with a shuffle of its own. Starting the
/// process is then a small part of the time.
const ROWS: [usize; SETS.len()] = [1_000_000, 500_000, 100_000, 50_000, 15_000, 250_000];

const COUNTS: [&str; 6] = ["rows", "unique", "multiple", "unsolvable", "invalid", "error"];

pub fn run(options: &Options, baseline: &Path) -> Result<()> {
    let name = |file: &'static str| file.split('.').next().unwrap_or(file);
    let scratch = tempfile::tempdir()?;
    options.print(["task", "build", "ms", "times_the_baseline"]);
    for (file, rows) in SETS.into_iter().zip(ROWS).filter(|(file, _)| options.wants(name(file))) {
        let puzzles = sets::read(&options.directory.join(file))?;
        let repeated: Vec<_> = puzzles.into_iter().cycle().take(rows).collect();
        let path = scratch.path().join("puzzles.txt");
        std::fs::write(&path, shuffled(&repeated)?.as_flattened())?;
        compare(options, name(file), &path, baseline)?;
    }
    for file in VARIANT_SETS.into_iter().filter(|file| options.wants(name(file))) {
        compare(options, name(file), &options.directory.join("../variants").join(file), baseline)?;
    }
    Ok(())
}

fn compare(options: &Options, name: &str, file: &Path, baseline: &Path) -> Result<()> {
    let current = std::env::current_exe()?.with_file_name("ninefold");
    let mut rounds = Vec::new();
    for _ in 0..options.rounds {
        let ((theirs, expected), (ours, counts)) = (batch(baseline, file)?, batch(&current, file)?);
        ensure!(counts == expected, "{name}: {COUNTS:?} are {counts:?}, and were {expected:?}");
        rounds.push([theirs, ours, theirs / ours]);
    }
    let [theirs, ours, ratio] = [0, 1, 2].map(|figure| {
        rounds.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        rounds[rounds.len() / 2][figure]
    });
    options.print([name, "baseline", &format!("{theirs:.1}"), ""]);
    options.print([name, "this", &format!("{ours:.1}"), &format!("{ratio:.2}")]);
    Ok(())
}

/// The milliseconds from start to exit, and the summary's [`COUNTS`].
fn batch(program: &Path, file: &Path) -> Result<(f64, Vec<u64>)> {
    let mut command = Command::new(program);
    command.arg("batch").arg(file).args(["--format", "summary", "--threads", "1"]);
    let started = Instant::now();
    let output = command.output().with_context(|| format!("starting {}", program.display()))?;
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;
    let failure = || format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let answer: Value = serde_json::from_slice(&output.stdout).with_context(failure)?;
    let counts: Option<_> = COUNTS.iter().map(|name| answer["summary"][name].as_u64()).collect();
    Ok((milliseconds, counts.with_context(failure)?))
}
