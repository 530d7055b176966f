//! Files of a million small puzzles, beside a million easy 9×9 ones.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::{Bench, COPIES};

/// As many as the challenge file has, so that as many copies make a million.
const NEW_PUZZLES: &str = "50000";

pub fn run(bench: &Bench<'_>) -> Result<()> {
    let batch = |file: &Path| {
        let mut command = Command::new(&bench.program);
        command.arg("batch").arg(file).args(["--threads", "1"]).stdout(Stdio::null());
        let started = Instant::now();
        ensure!(command.status()?.success(), "a row failed");
        Ok(started.elapsed().as_secs_f64() * 1e3)
    };
    for size in ["4", "6"] {
        // With no level asked for, no clue is spare, so these are the hardest of their size.
        let order = ["generate", "--size", size, "--count", NEW_PUZZLES, "--seed", "1"];
        let made = Command::new(&bench.program).args(order).output()?;
        ensure!(made.status.success(), "no puzzles were made");
        let pair = |row: &str| row.splitn(3, ',').take(2).collect::<Vec<_>>().join(",") + "\n";
        let rows: String = str::from_utf8(&made.stdout)?.lines().skip(1).map(pair).collect();
        let file = bench.scratch.join("small.csv");
        fs::write(&file, format!("puzzle,solution\n{}", rows.repeat(COPIES)))?;
        bench.compare(
            "a million puzzles and solutions, one thread",
            "ms",
            [
                (&format!("{size}×{size}"), &mut || batch(&file)),
                ("9×9", &mut || batch(&bench.large)),
            ],
        )?;
    }
    Ok(())
}
