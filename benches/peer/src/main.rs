//! Times the `sudoku` crate on the puzzles of standard input, one to a line.
//!
//! Prints the nanoseconds of CPU time, then a line for each puzzle: its solution if that is the
//! only one; or with a number, its count of solutions up to that; or with `canonical`, that form.
//! With `generate_any`, it prints a new puzzle for each.

use std::error::Error;
use std::io::{self, Write};

use cpu_time::ThreadTime;
use sudoku::Sudoku;

const WARM_UP_PUZZLES: usize = 100;

#[derive(Clone, Copy)]
enum Task {
    Solve,
    Count(usize),
    Canonical,
    Generate,
}

fn main() -> Result<(), Box<dyn Error>> {
    let task = match std::env::args().nth(1).as_deref() {
        None => Task::Solve,
        Some("canonical") => Task::Canonical,
        Some("generate_any") => Task::Generate,
        Some(limit) => Task::Count(limit.parse()?),
    };
    let input = io::read_to_string(io::stdin())?;
    let lines: Vec<_> = input.lines().collect();

    // Filling the buffer first keeps its page faults off the clock.
    let mut output = vec![b' '; input.len()];
    answer(&lines[..lines.len().min(WARM_UP_PUZZLES)], Task::Solve, &mut output)?;
    let start = ThreadTime::now();
    answer(&lines, task, &mut output)?;
    let elapsed = start.elapsed();

    println!("{}", elapsed.as_nanos());
    Ok(io::stdout().write_all(&output)?)
}

fn answer(lines: &[&str], task: Task, output: &mut Vec<u8>) -> io::Result<()> {
    output.clear();
    for line in lines {
        let puzzle =
            Sudoku::from_str_line(line).map_err(|error| io::Error::other(error.to_string()))?;
        let board = match task {
            Task::Solve => puzzle.solution(),
            Task::Canonical => puzzle.canonicalized().map(|(form, _)| form),
            Task::Generate => Some(Sudoku::generate()),
            Task::Count(limit) => {
                write!(output, "{}", puzzle.solutions_count_up_to(limit))?;
                None
            }
        };
        if let Some(board) = board {
            output.extend_from_slice(board.to_str_line().as_bytes());
        }
        output.push(b'\n');
    }
    Ok(())
}
