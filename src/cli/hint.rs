//! `ninefold hint`.

use clap::Args;
use ninefold_core::internals::explain::Step;
use ninefold_core::internals::reply::HintRequest;
use ninefold_core::internals::solver::Status;

use super::board::{BoardArgs, draw};
use super::{CommandResult, Verdict};

#[derive(Args)]
pub struct HintCommand {
    #[command(flatten)]
    board: BoardArgs,
}

impl HintCommand {
    pub fn run(self) -> CommandResult {
        let (asked, hint) = self.board.ask::<HintRequest>(Vec::new())?;
        self.board.show(&hint, || {
            draw(&asked.board)
                + &match hint.steps.as_deref() {
                    None => not_unique(hint.status),
                    Some([]) => "the board is solved".to_owned(),
                    Some(steps) => list_steps(steps),
                }
        })?;
        Ok(Verdict::well_if(hint.status == Status::Unique))
    }
}

/// One line for each step.
pub fn list_steps(steps: &[Step]) -> String {
    let line =
        |step: &Step| format!("{:.1} {}: {}\n", step.rating, step.technique, step.explanation);
    steps.iter().map(line).collect()
}

pub fn not_unique(status: Status) -> String {
    format!("{}: this needs a board with one solution; try `ninefold repair`", status.as_str())
}
