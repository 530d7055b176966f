//! `ninefold batch` as a whole process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use ninefold_core::Solver;

use super::{Bench, COPIES};
use crate::method::Method;
use crate::sets;

pub fn run(bench: &Bench<'_>) -> Result<()> {
    let solver = Solver::new().with_backend("avx2").unwrap_or_default();
    let batch = |file: &Path, threads: &str| {
        let mut command = Command::new(&bench.program);
        command.arg("batch").arg(file).args(["--threads", threads]).stdout(Stdio::null());
        let started = Instant::now();
        // Status 0 means that every row was unique, and correct if it had a solution.
        ensure!(command.env("NINEFOLD_SIMD", solver.backend()).status()?.success(), "a row failed");
        Ok(started.elapsed().as_secs_f64() * 1e3)
    };

    let puzzles = sets::read(&bench.challenge)?;
    let method = Method::Batch(solver);
    let mut solver_alone = || (0..COPIES).map(|_| method.milliseconds(&puzzles)).sum();
    bench.compare(
        &format!("a million easy rows, one thread, {}", solver.backend()),
        "ms",
        [("batch", &mut || batch(&bench.large, "1")), ("the solver alone", &mut solver_alone)],
    )?;

    let hard = bench.options.directory.join("hardest_11plus.txt");
    bench.compare(
        "batch of hardest_11plus",
        "ms",
        [("one thread", &mut || batch(&hard, "1")), ("two", &mut || batch(&hard, "2"))],
    )?;

    // Cores that share hardware give less than twice the speed, whatever runs on them.
    let mut two_processes = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| batch(&hard, "1"));
            let own = batch(&hard, "1")?;
            Ok((own + other.join().map_err(|_| anyhow!("a thread panicked"))??) / 4.0)
        })
    };
    bench.compare(
        "the machine's own scaling, for each file",
        "ms",
        [("one process", &mut || batch(&hard, "1")), ("two at once", &mut two_processes)],
    )
}
