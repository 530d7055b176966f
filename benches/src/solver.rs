//! One thread of each back end beside the `sudoku` crate: uniqueness proved, text in and text out.
//!
//! The contenders take turns, each keeps its best CPU time, and all must give the same output.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::Board;
use ninefold_core::internals::pace::Unhurried;
use ninefold_core::internals::solver::{Answer, Backend, DEFAULT_WORK_LIMIT, Solver, reference};

use crate::peer;
use crate::sets::{self, Line};

pub const SETS: [&str; 6] = [
    "challenge_50k.csv",
    "clue17.txt",
    "top1465.txt",
    "hardest_11plus.txt",
    "hardest_1106.txt",
    "multiple.txt",
];

/// Puzzles handed to the solver at once.
const CHUNK: usize = 2048;
const COUNT_LIMIT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each contender gets at each task
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print tab-separated values
    #[arg(long)]
    tsv: bool,
}

#[derive(Clone, Copy)]
pub enum Method {
    Batch(Solver),
    OneByOne(Solver),
    Count(Solver),
    /// Finds the first solution only.
    Backtracking(fn(&Board) -> Option<Board>),
}

pub fn run(options: &Options) -> Result<()> {
    let read = |file| sets::read(&options.directory.join(file));
    let on_each_backend = |method: fn(Solver) -> Method| -> Vec<_> {
        let solver = |backend| Solver::new(backend, DEFAULT_WORK_LIMIT);
        Backend::available().into_iter().map(|it| (it.name(), method(solver(it)))).collect()
    };
    options.print(["task", "solver", "us_per_puzzle", "times_the_crate"]);
    for file in SETS {
        let mut contenders = on_each_backend(Method::Batch);
        if file == "challenge_50k.csv" {
            contenders.push(("backtracking", Method::Backtracking(reference::first_solution)));
            contenders.push((
                "backtracking with masks",
                Method::Backtracking(reference::first_solution_by_masks),
            ));
        }
        let name = file.split_once('.').map_or(file, |(name, _)| name);
        options.compare(name, &read(file)?, &contenders, None)?;
    }
    for (name, file) in [("lone_challenge_50k", SETS[0]), ("lone_hardest_1106", SETS[4])] {
        options.compare(name, &read(file)?, &on_each_backend(Method::OneByOne), None)?;
    }
    let mut empty = [b'.'; 82];
    empty[81] = b'\n';
    options.compare("count_1000000", &[empty], &on_each_backend(Method::Count), Some(COUNT_LIMIT))
}

impl Options {
    fn compare(
        &self,
        task: &str,
        puzzles: &[Line],
        contenders: &[(&str, Method)],
        count_limit: Option<u64>,
    ) -> Result<()> {
        let mut peer_best = Duration::MAX;
        let mut best = vec![Duration::MAX; contenders.len()];
        let mut output = vec![b' '; size_of_val(puzzles)];
        for _ in 0..self.rounds {
            let (elapsed, expected) = peer::run(puzzles, count_limit)?;
            peer_best = peer_best.min(elapsed);
            for (&(name, method), best) in contenders.iter().zip(&mut best) {
                output.clear();
                let start = ThreadTime::now();
                method.answer(puzzles, &mut output)?;
                *best = start.elapsed().min(*best);
                ensure!(output == expected, "{name} and the sudoku crate disagree on {task}");
            }
        }

        let names = contenders.iter().map(|&(name, _)| name);
        for (name, time) in [("sudoku crate", peer_best)].into_iter().chain(names.zip(best)) {
            let microseconds = time.as_secs_f64() * 1e6 / puzzles.len() as f64;
            let ratio = peer_best.div_duration_f64(time);
            self.print([task, name, &format!("{microseconds:.3}"), &format!("{ratio:.2}")]);
        }
        Ok(())
    }

    fn print(&self, [task, solver, time, ratio]: [&str; 4]) {
        if self.tsv {
            println!("{task}\t{solver}\t{time}\t{ratio}");
        } else {
            println!("{task:<20}{solver:<24}{time:>14}{ratio:>17}");
        }
    }
}

impl Method {
    /// The CPU time of one turn at `puzzles`.
    pub fn milliseconds(self, puzzles: &[Line]) -> Result<f64> {
        let mut output = vec![b' '; size_of_val(puzzles)];
        output.clear();
        let start = ThreadTime::now();
        self.answer(puzzles, &mut output)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    /// Writes what the peer writes.
    fn answer(self, puzzles: &[Line], output: &mut Vec<u8>) -> Result<()> {
        let (mut boards, mut answers) = (Vec::with_capacity(CHUNK), Vec::new());
        for chunk in puzzles.chunks(CHUNK) {
            boards.clear();
            for [cells @ .., _] in chunk {
                boards.push(Board::from_plain_text(cells).context("a line is no puzzle")?);
            }
            match self {
                Self::Batch(solver) => {
                    solver.solve_all(&boards, &mut answers, &Unhurried)?;
                    answers.iter().for_each(|answer| write_if_unique(answer, output));
                }
                Self::OneByOne(solver) => {
                    for board in &boards {
                        write_if_unique(&solver.solve(board, &Unhurried)?, output);
                    }
                }
                Self::Count(solver) => {
                    for board in &boards {
                        writeln!(
                            output,
                            "{}",
                            solver.count(board, COUNT_LIMIT, &Unhurried)?.found
                        )?;
                    }
                }
                Self::Backtracking(first_solution) => {
                    for board in &boards {
                        let solution = first_solution(board);
                        write_if_unique(
                            &solution.map_or(Answer::Unsolvable, Answer::Unique),
                            output,
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

fn write_if_unique(answer: &Answer, output: &mut Vec<u8>) {
    if let Answer::Unique(solution) = answer {
        output.extend_from_slice(&solution.to_text());
    }
    output.push(b'\n');
}
