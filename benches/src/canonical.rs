//! Canonical forms beside the `sudoku` crate's: CPU time on one thread.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::{Board, Shuffle, canonical};

use crate::{peer, sets};

const SETS: [&str; 4] = ["challenge_50k.csv", "clue17.txt", "top1465.txt", "hardest_11plus.txt"];
const PUZZLES: usize = 2000;
const ROUNDS: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    println!("{:<20}{:>12}{:>12}{:>8}", "set", "ninefold_us", "crate_us", "ratio");
    for set in SETS {
        let mut lines = sets::read(&options.directory.join(set))?;
        lines = lines.iter().step_by(lines.len().div_ceil(PUZZLES)).copied().collect();
        let mut boards = Vec::new();
        // Some sets are published in canonical form.
        for (seed, [cells @ .., _]) in (0..).zip(&mut lines) {
            let board = Shuffle::new(seed).apply(&Board::from_text(cells).context("no puzzle")?);
            *cells = board.to_text();
            boards.push(board);
        }

        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let (theirs, their_forms) = peer::run_task(&lines, Some("canonical".into()))?;
            let start = ThreadTime::now();
            let forms: Vec<_> = boards.iter().map(canonical).collect();
            let ours = start.elapsed();
            // The crate's form is not minlex, but it must tell the same puzzles apart.
            let their_kinds = their_forms.chunks(82).collect::<HashSet<_>>().len();
            ensure!(forms.iter().collect::<HashSet<_>>().len() == their_kinds, "{set} differs");
            rounds.push([ours, theirs].map(|time| time.as_secs_f64() * 1e6 / boards.len() as f64));
        }
        rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [ours, theirs] = rounds[ROUNDS / 2];
        println!("{set:<20}{ours:>12.2}{theirs:>12.1}{:>8.1}", theirs / ours);
    }
    Ok(())
}
