//! `ninefold repair`.

use clap::Args;
use ninefold_core::unstable::RepairRequest;
use ninefold_core::{Cell, Change, Repairs, Status};

use super::board::{BoardArgs, board_flag, list_warnings};
use super::draw::draw;
use super::{CommandResult, Verdict};

#[derive(Args)]
pub struct RepairCommand {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle that the player began from, whose clues every repair keeps
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
}

impl RepairCommand {
    pub fn run(self) -> CommandResult {
        let flags = vec![("givens", board_flag("givens", self.givens.as_deref())?)];
        let (asked, found) = self.board.ask::<RepairRequest>(flags)?;
        self.board.show(&found, || {
            list_warnings(&found.warnings) + &draw(&asked.game.board) + &describe(&found)
        })?;
        Ok(Verdict::well_if(found.status == Status::Unique && found.repairs.is_empty()))
    }
}

fn describe(found: &Repairs) -> String {
    let repairs = found.repairs.iter().map(|repair| {
        let changes: Vec<_> = repair.changes.iter().map(describe_change).collect();
        format!("  {}: {}\n", changes.join("; "), repair.status.as_str())
    });
    let detail = found.detail.as_deref().unwrap_or_default();
    format!("{}:\n{}  {detail}", found.status.as_str(), repairs.collect::<String>())
}

fn describe_change(&Change { row, col, from, to }: &Change) -> String {
    let cell = Cell { row, col };
    match (from, to) {
        (0, _) => format!("add {to} at {cell}"),
        (_, 0) => format!("remove {from} at {cell}"),
        _ => format!("change {from} to {to} at {cell}"),
    }
}
