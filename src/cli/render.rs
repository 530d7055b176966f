//! `ninefold render`.

use std::io::{self, Write};

use clap::Args;
use ninefold_core::unstable::RenderRequest;
use ninefold_core::{Status, Style};

use super::board::{BoardArgs, board_flag};
use super::{CommandResult, Verdict, choice, flag};

#[derive(Args)]
#[command(mut_arg("json", |json| json.hide(true)))]
pub struct Render {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle that the player began from; the board's other digits get another colour
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// Pencil in the candidates that the board's digits leave
    #[arg(long)]
    marks: bool,
    /// Words to write above the board
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Do not explain the rules under the board
    #[arg(long)]
    no_caption: bool,
    /// `print` is black and grey on white, with larger small type
    #[arg(long, value_parser = choice::<Style>())]
    style: Option<Style>,
}

impl Render {
    pub fn run(self) -> CommandResult {
        let flags = vec![
            ("givens", board_flag("givens", self.givens.as_deref())?),
            ("solution", flag(Some(self.solution))),
            ("marks", flag(Some(self.marks))),
            ("title", flag(self.title)),
            ("caption", flag(Some(!self.no_caption))),
            ("style", flag(self.style)),
        ];
        let (_, picture) = self.board.ask::<RenderRequest>(flags)?;
        io::stdout().write_all(picture.svg.as_bytes())?;
        Ok(Verdict::well_if(picture.status.is_none_or(|status| status == Status::Unique)))
    }
}
