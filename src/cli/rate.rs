//! `ninefold rate`.

use clap::Args;
use ninefold_core::Difficulty;
use ninefold_core::unstable::RateRequest;

use super::board::{BoardArgs, board_flag, list_warnings};
use super::draw::draw;
use super::hint::{list_steps, not_unique};
use super::{CommandResult, Verdict, flag};

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle that the player began from, to rate in the board's place
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Also give every step of the way to the solution
    #[arg(long)]
    steps: bool,
    /// Rate a puzzle with several solutions by the steps that hold in all of them
    #[arg(long)]
    draft: bool,
}

impl Rate {
    pub fn run(self) -> CommandResult {
        let flags = vec![
            ("givens", board_flag("givens", self.givens.as_deref())?),
            ("steps", flag(self.steps.then_some(true))),
            ("draft", flag(self.draft.then_some(true))),
        ];
        let (asked, difficulty) = self.board.ask::<RateRequest>(flags)?;
        self.board.show(&difficulty, || {
            let drawing = draw(asked.game.givens.as_ref().unwrap_or(&asked.game.board));
            list_warnings(&difficulty.warnings) + &drawing + &describe(&difficulty)
        })?;
        Ok(Verdict::well_if(difficulty.level.is_some()))
    }
}

fn describe(difficulty: &Difficulty) -> String {
    let Some(level) = difficulty.level else {
        return not_unique(difficulty.status);
    };
    let steps = list_steps(difficulty.steps.as_deref().unwrap_or_default());
    let bound = if difficulty.lower_bound == Some(true) { "at least " } else { "" };
    let uses = difficulty.techniques.iter().flatten();
    let uses: String = uses.map(|(technique, count)| format!("{count:>4} {technique}\n")).collect();
    let rating = difficulty.rating.map(|rating| format!(": rated {bound}{rating:.1}"));
    let open =
        difficulty.candidates.as_ref().map(|all| all.iter().filter(|it| it.len() > 1).count());
    let open = open.map(|open| format!(", as far as logic goes; it leaves {open} cells open"));
    format!("{steps}{level}{}\n{uses}", rating.or(open).unwrap_or_default())
}
