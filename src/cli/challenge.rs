//! `ninefold challenge`.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use clap::Args;
use ninefold_files::{AnswerOptions, Fault, Format, Totals};

use super::{CommandResult, PoolFlags, Verdict, batch, block_on};
use crate::batch::{Engine, FileOptions};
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
        let engine = Engine::start(&self.pool.load(None)?)?;
        let (name, bytes) = self.puzzles(&engine)?;
        let (backend, threads) = (engine.solver.backend(), engine.pool.threads());
        let mut out = io::stdout();
        writeln!(out, "set: {name}\nback end: {backend}, threads: {threads}")?;

        let mut total_time = Duration::ZERO;
        let mut all_correct = true;
        let mut rows = 0;
        for run in 1..=RUNS {
            let (totals, time) = timed_run(&engine, bytes.clone())?;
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
            writeln!(
                out,
                "not every row is unique and correct; see `ninefold batch --only problems`"
            )?;
        }
        Ok(Verdict::well_if(all_correct))
    }

    /// The set's name and its file, which is in memory before any clock starts.
    fn puzzles(&self, engine: &Engine) -> CommandResult<(String, Bytes)> {
        let mut bytes = Vec::new();
        let Some(path) = &self.file else {
            bytes.extend_from_slice(b"puzzle,solution\n");
            for (puzzle, solution) in engine.solver.challenge_set(BUILT_IN_PUZZLES) {
                writeln!(bytes, "{puzzle},{solution}")?;
            }
            let name = format!("built-in, {BUILT_IN_PUZZLES} puzzles made from a fixed seed");
            return Ok((name, bytes.into()));
        };
        batch::open(path)?.read_to_end(&mut bytes)?;
        Ok((path.display().to_string(), bytes.into()))
    }
}

/// Parses, solves and checks the whole file.
fn timed_run(engine: &Arc<Engine>, bytes: Bytes) -> CommandResult<(Totals, Duration)> {
    let started = Instant::now();
    let answer = AnswerOptions { format: Format::Summary, ..AnswerOptions::default() };
    let mut batch = batch::start(engine, Box::new(bytes), FileOptions::default(), answer)?;
    block_on(async {
        while batch.next().await?.is_some() {}
        Ok::<_, Fault>(())
    })??;
    Ok((batch.totals(), started.elapsed()))
}
