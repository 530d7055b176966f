//! `ninefold solve`.

use clap::{Args, value_parser};
use ninefold_core::unstable::SolveRequest;
use ninefold_core::{Solution, Status, Sudoku};

use super::board::{BoardArgs, list_conflicts, list_warnings};
use super::draw::draw_on;
use super::{CommandResult, Verdict, flag};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Stop counting solutions at this many [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SolveRequest::COUNT_LIMITS))]
    count_limit: Option<u64>,
    /// List up to this many solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SolveRequest::LIST_LIMITS))]
    solutions: Option<u64>,
}

impl Solve {
    pub fn run(self) -> CommandResult {
        let flags =
            vec![("count_limit", flag(self.count_limit)), ("solutions", flag(self.solutions))];
        let (asked, solution) = self.board.ask::<SolveRequest>(flags)?;
        self.board.show(&solution, || describe(&asked.board, &solution))?;
        Ok(Verdict::well_if(matches!(solution.status, Status::Unique)))
    }
}

fn describe(puzzle: &Sudoku, solution: &Solution) -> String {
    let verdict = match solution.status {
        Status::Unique => "unique: this is the only solution".to_owned(),
        Status::Multiple => {
            let bound = if solution.count_exact == Some(true) { "" } else { "at least " };
            format!("multiple: two of {bound}{} solutions", solution.count.unwrap_or_default())
        }
        Status::Unsolvable => "unsolvable: it breaks no rule, but has no solution".to_owned(),
        Status::Invalid => format!("invalid:\n{}", list_conflicts(&solution.conflicts)),
        Status::Undecided => "undecided: the work limit ran out; --work-limit raises it".to_owned(),
    };
    let first = solution.solution.clone().unwrap_or_else(|| puzzle.grid());
    let grids = [&first].into_iter().chain(&solution.other_solution);
    let drawings: String = grids.map(|grid| draw_on(puzzle, grid)).collect();
    let listed: String = solution.solutions.iter().flatten().map(|it| format!("\n{it}")).collect();
    list_warnings(&solution.warnings) + &drawings + &verdict + &listed
}
