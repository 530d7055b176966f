//! Times ninefold at one task, and answers as the peer does.

use std::io::{self, Read, Write};

use anyhow::{Result, bail};
use cpu_time::ThreadTime;
use ninefold_bench_solver::method::{CHUNK, Method};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [task, backend] = &arguments[..] else { bail!("give a task and a back end") };
    let method = Method::named(task, backend)?;
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let puzzles = input.as_chunks().0;

    // Filling the buffer first keeps its page faults off the clock.
    let mut output = vec![b' '; input.len()];
    Method::named("batch", backend)?.answer(&puzzles[..puzzles.len().min(CHUNK)], &mut output)?;
    let start = ThreadTime::now();
    method.answer(puzzles, &mut output)?;
    let elapsed = start.elapsed();

    println!("{}", elapsed.as_nanos());
    Ok(io::stdout().write_all(&output)?)
}
