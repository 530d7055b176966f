//! Runs the `sudoku` crate, which is in a program of its own so that it can have its own flags.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::sets::Line;

/// The peer's own measure of its CPU time, and its output. With no task, it solves.
pub fn run_task(puzzles: &[Line], task: Option<String>) -> Result<(Duration, Vec<u8>)> {
    let program = std::env::var_os("NINEFOLD_BENCH_PEER").context("start this with benches/run")?;
    time(Command::new(program).args(task), puzzles)
}

/// Runs any program that answers as the peer does.
pub fn time(command: &mut Command, puzzles: &[Line]) -> Result<(Duration, Vec<u8>)> {
    let mut peer = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("starting the peer")?;
    peer.stdin.take().context("the peer has no input")?.write_all(puzzles.as_flattened())?;
    let output = peer.wait_with_output()?;
    ensure!(output.status.success(), "the peer failed: {}", output.status);
    let text = String::from_utf8(output.stdout)?;
    let (nanoseconds, answers) = text.split_once('\n').context("the peer gave no time")?;
    Ok((Duration::from_nanos(nanoseconds.parse()?), answers.into()))
}
