//! `ninefold hint`.

use clap::Args;
use ninefold_core::unstable::HintRequest;
use ninefold_core::{Status, Step};

use super::board::{BoardArgs, board_flag, list_warnings};
use super::draw::draw;
use super::{CommandResult, Verdict, flag};

#[derive(Args)]
pub struct HintCommand {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle that the player began from, to find their mistakes
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Give a puzzle with several solutions the steps that hold in all of them
    #[arg(long)]
    draft: bool,
}

impl HintCommand {
    pub fn run(self) -> CommandResult {
        let flags = vec![
            ("givens", board_flag("givens", self.givens.as_deref())?),
            ("draft", flag(self.draft.then_some(true))),
        ];
        let (asked, hint) = self.board.ask::<HintRequest>(flags)?;
        self.board.show(&hint, || {
            list_warnings(&hint.warnings)
                + &draw(&asked.game.board)
                + &match (&hint.mistakes, hint.steps.as_deref()) {
                    (Some(cells), _) => {
                        cells.iter().map(|cell| format!("a mistake at {cell}\n")).collect()
                    }
                    (_, None) => not_unique(hint.status),
                    (_, Some([])) if asked.game.board.digits().contains(&0) => {
                        "no step follows from this draft".to_owned()
                    }
                    (_, Some([])) => "the board is solved".to_owned(),
                    (_, Some(steps)) => list_steps(steps),
                }
        })?;
        Ok(Verdict::well_if(hint.steps.is_some()))
    }
}

/// One line for each step.
pub fn list_steps(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let rating = step.rating.map(|rating| format!("{rating:.1} ")).unwrap_or_default();
        format!("{rating}{}: {}\n", step.technique, step.explanation)
    };
    steps.iter().map(line).collect()
}

pub fn not_unique(status: Status) -> String {
    let draft = if status == Status::Multiple { "--draft, or " } else { "" };
    format!("{status}: this needs a board with one solution; try {draft}`ninefold repair`")
}
