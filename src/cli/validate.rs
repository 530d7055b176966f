//! `ninefold validate`.

use clap::Args;
use ninefold_core::unstable::ValidateRequest;
use ninefold_core::{Cell, Sudoku, Validation};

use super::board::{BoardArgs, board_flag, list_conflicts, list_warnings};
use super::draw::draw;
use super::{CommandResult, Verdict, flag};

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle that the player began from, to find their mistakes
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Also give, in JSON, the candidates that the board's digits leave
    #[arg(long)]
    marks: bool,
}

impl Validate {
    pub fn run(self) -> CommandResult {
        let flags = vec![
            ("givens", board_flag("givens", self.givens.as_deref())?),
            ("marks", flag(Some(self.marks))),
        ];
        let (asked, validation) = self.board.ask::<ValidateRequest>(flags)?;
        self.board.show(&validation, || describe(&asked.game.board, &validation))?;
        let slips = [&validation.changed_givens, &validation.mistakes];
        Ok(Verdict::well_if(validation.valid && slips.into_iter().flatten().all(Vec::is_empty)))
    }
}

fn describe(board: &Sudoku, validation: &Validation) -> String {
    let cells = board.size().pow(2);
    let verdict = match (validation.valid, validation.complete) {
        (true, true) => "valid and complete\n".to_owned(),
        (true, false) => format!("valid, with {} of {cells} cells filled\n", validation.clues),
        (false, _) => format!("invalid:\n{}", list_conflicts(&validation.conflicts)),
    };
    let list = |label: &str, cells: &Option<Vec<Cell>>| -> String {
        cells.iter().flatten().map(|cell| format!("{label} at {cell}\n")).collect()
    };
    let changed = list("a given was changed", &validation.changed_givens);
    let mistakes = list("a mistake", &validation.mistakes);
    list_warnings(&validation.warnings) + &draw(board) + &verdict + &changed + &mistakes
}
