//! `ninefold challenge`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bytes::Bytes;
use clap::Args;
use ninefold_core::Solver;
use ninefold_files::local::LocalBatch;

use super::{CommandResult, PoolFlags, Verdict};
use crate::telemetry::milliseconds;

const RUNS: u32 = 5;
const BUILT_IN_PUZZLES: usize = 50_000;

#[derive(Args)]
pub struct Challenge {
    /// A file of puzzles with their solutions [default: a built-in set of 50,000]
    file: Option<PathBuf>,
    #[command(flatten)]
    pool: PoolFlags,
}

impl Challenge {
    pub fn run(self) -> CommandResult {
        let settings = self.pool.load(None)?;
        let (setup, threads) = (settings.batch_setup()?, settings.threads);
        let (name, bytes) = self.puzzles(setup.solver)?;
        let backend = setup.solver.backend();
        let mut out = io::stdout();
        writeln!(out, "set: {name}\nback end: {backend}, threads: {threads}")?;

        let (mut total_time, mut all_correct, mut rows) = (Duration::ZERO, true, 0);
        for run in 1..=RUNS {
            let started = Instant::now();
            let batch = LocalBatch { setup: setup.clone(), threads, watch: &mut |_, _| Ok(()) };
            let (totals, time) = (batch.summarize(bytes.clone())?.totals, started.elapsed());
            if totals.correct + totals.wrong == 0 {
                return Err(format!("{name} gives no solutions to check against").into());
            }
            writeln!(out, "run {run}: {:.2} ms, {totals}", milliseconds(time))?;
            total_time += time;
            all_correct &= totals.correct == totals.rows && !totals.has_problems();
            rows = totals.rows;
        }
        let mean = total_time / RUNS;
        let rate = rows as f64 / mean.as_secs_f64();
        writeln!(out, "mean: {:.2} ms, {rate:.0} puzzles a second", milliseconds(mean))?;
        if !all_correct {
            let advice = "see `ninefold batch --only problems`";
            writeln!(out, "not every row is unique and correct; {advice}")?;
        }
        Ok(Verdict::well_if(all_correct))
    }

    /// The set's name and its file, which is in memory before any clock starts.
    fn puzzles(&self, solver: Solver) -> CommandResult<(String, Bytes)> {
        let mut bytes = Vec::new();
        let Some(path) = &self.file else {
            bytes.extend_from_slice(b"puzzle,solution\n");
            for (puzzle, solution) in solver.challenge_set(BUILT_IN_PUZZLES) {
                writeln!(bytes, "{puzzle},{solution}")?;
            }
            let name = format!("built-in, {BUILT_IN_PUZZLES} puzzles made from a fixed seed");
            return Ok((name, bytes.into()));
        };
        let read = match path.to_str() {
            Some("-") => io::stdin().read_to_end(&mut bytes),
            _ => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
        };
        read.map_err(|error| format!("can't read {}: {error}", path.display()))?;
        Ok((path.display().to_string(), bytes.into()))
    }
}
