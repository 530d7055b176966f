//! `ninefold analyze`.

use clap::Args;
use ninefold_core::unstable::AnalyzeRequest;
use ninefold_core::{Analysis, Status};

use super::board::{BoardArgs, list_conflicts, list_warnings};
use super::{CommandResult, Verdict};

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    board: BoardArgs,
}

impl Analyze {
    pub fn run(self) -> CommandResult {
        let (_, analysis) = self.board.ask::<AnalyzeRequest>(Vec::new())?;
        self.board.show(&analysis, || describe(&analysis))?;
        Ok(Verdict::well_if(analysis.status == Status::Unique))
    }
}

fn describe(analysis: &Analysis) -> String {
    let mut text = list_warnings(&analysis.warnings);
    let has_solutions = matches!(analysis.status, Status::Unique | Status::Multiple);
    if let Some(cells) = analysis.true_candidates.as_ref().filter(|_| has_solutions) {
        let width = cells.iter().map(String::len).max().unwrap_or_default();
        for row in cells.chunks(cells.len().isqrt()) {
            let row: Vec<_> = row.iter().map(|digits| format!("{digits:width$}")).collect();
            text += &format!("{}\n", row.join(" ").trim_end());
        }
    }
    text += &format!("{}\n{}", analysis.status.as_str(), list_conflicts(&analysis.conflicts));
    match analysis.redundant_clues.as_deref() {
        Some([]) => text += "minimal: every clue is needed\n",
        Some(cells) => {
            let names: Vec<_> = cells.iter().map(|it| format!("r{}c{}", it.row, it.col)).collect();
            text += &format!("any one of these clues can go: {}\n", names.join(" "));
        }
        None => {}
    }
    text + &analysis.canonical.map(|form| format!("canonical: {form}")).unwrap_or_default()
}
