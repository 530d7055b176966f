//! The ways in which ninefold is asked, from text to text. The release is built with this file too.

use std::io::Write;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use ninefold_core::Board;
use ninefold_core::internals::explain::Level;
use ninefold_core::internals::generate::GenerationOptions;
use ninefold_core::internals::pace::Unhurried;
use ninefold_core::internals::solver::{Answer, Backend, DEFAULT_WORK_LIMIT, Solver};

/// A puzzle's 81 characters and a line feed.
pub type Line = [u8; 82];

/// Puzzles handed to the solver at once.
pub const CHUNK: usize = 2048;

#[derive(Clone, Copy)]
pub enum Method {
    Batch(Solver),
    OneByOne(Solver),
    /// Up to a limit.
    Count(Solver, u64),
    /// As many puzzles as there are lines.
    Generate(Solver, Option<Level>),
    /// Finds the first solution only.
    Backtracking(fn(&Board) -> Option<Board>),
}

impl Method {
    /// `batch`, `lone`, a limit to count up to, or `generate_` and a level or `any`.
    pub fn named(task: &str, backend: &str) -> Result<Self> {
        let solver = Solver::new(Backend::named(backend)?, DEFAULT_WORK_LIMIT);
        Ok(match (task, task.strip_prefix("generate_")) {
            ("batch", _) => Self::Batch(solver),
            ("lone", _) => Self::OneByOne(solver),
            (_, Some(level)) => {
                Self::Generate(solver, Level::ALL.into_iter().find(|it| it.to_string() == level))
            }
            (limit, None) => Self::Count(solver, limit.parse()?),
        })
    }

    /// The CPU time of one turn at `puzzles`.
    pub fn milliseconds(self, puzzles: &[Line]) -> Result<f64> {
        let mut output = vec![b' '; size_of_val(puzzles)];
        let start = ThreadTime::now();
        self.answer(puzzles, &mut output)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    /// Writes what the peer writes.
    pub fn answer(self, puzzles: &[Line], output: &mut Vec<u8>) -> Result<()> {
        output.clear();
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
                Self::Count(solver, limit) => {
                    for board in &boards {
                        writeln!(output, "{}", solver.count(board, limit, &Unhurried)?.found)?;
                    }
                }
                Self::Generate(solver, level) => {
                    let first = (output.len() / size_of::<Line>()) as u64;
                    let options = GenerationOptions { level, ..Default::default() };
                    let made =
                        options.puzzles(first..first + chunk.len() as u64, solver, &Unhurried)?;
                    for made in made.context("no puzzles were made")? {
                        writeln!(output, "{}", made.puzzle)?;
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
