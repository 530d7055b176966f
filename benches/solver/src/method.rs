//! The ways in which ninefold is asked, from text to text.

use std::io::Write;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use ninefold_core::unstable::{Series, Unhurried};
use ninefold_core::{Answer, Board, GenerateRequest, Level, Solver};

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
    /// The textbook method, which finds the first solution only.
    Backtracking,
}

impl Method {
    /// `batch`, `lone`, a limit to count up to, or `generate_` and a level or `any`.
    pub fn named(task: &str, backend: &str) -> Result<Self> {
        let solver = Solver::new().with_backend(backend)?;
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
                    solver.solve_boards(&boards, &mut answers, &Unhurried)?;
                    answers.iter().for_each(|answer| write_if_unique(answer, output));
                }
                Self::OneByOne(solver) => {
                    for board in &boards {
                        write_if_unique(&solver.solve_board(board, &Unhurried)?, output);
                    }
                }
                Self::Count(solver, limit) => {
                    for board in &boards {
                        writeln!(output, "{}", solver.count(board, limit).found)?;
                    }
                }
                Self::Generate(solver, level) => {
                    let first = (output.len() / size_of::<Line>()) as u64;
                    let mut request = GenerateRequest::new().seed(0);
                    request.level = level;
                    let indexes = first..first + chunk.len() as u64;
                    for made in Series::new(&request)?.puzzles(indexes, solver, &Unhurried)?? {
                        writeln!(output, "{}", made.puzzle.classic().context("not classic")?)?;
                    }
                }
                Self::Backtracking => {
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

/// The textbook method: fills the blanks in reading order, tests a digit by looking along its
/// row, column and box, and stops at the first solution.
fn first_solution(board: &Board) -> Option<Board> {
    fn fits(digits: &[u8; 81], index: usize, digit: u8) -> bool {
        let (row, col) = (index / 9, index % 9);
        let corner = row / 3 * 27 + col / 3 * 3;
        (0..9).all(|step| {
            digits[row * 9 + step] != digit
                && digits[step * 9 + col] != digit
                && digits[corner + step / 3 * 9 + step % 3] != digit
        })
    }

    fn fill(digits: &mut [u8; 81], from: usize) -> bool {
        let Some(blank) = (from..81).find(|&index| digits[index] == 0) else { return true };
        for digit in 1..=9 {
            if fits(digits, blank, digit) {
                digits[blank] = digit;
                if fill(digits, blank + 1) {
                    return true;
                }
            }
        }
        digits[blank] = 0;
        false
    }

    let mut digits = *board.digits();
    (!board.has_conflicts() && fill(&mut digits, 0)).then(|| Board::from_digits(digits).ok())?
}
