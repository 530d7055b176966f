//! `ninefold share`.

use clap::Args;
use ninefold_core::Status;
use ninefold_core::unstable::ShareRequest;

use super::board::{BoardArgs, list_warnings};
use super::{CommandResult, Verdict, flag};

#[derive(Args)]
pub struct Share {
    #[command(flatten)]
    board: BoardArgs,
    /// The puzzle's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Its setter
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
}

impl Share {
    pub fn run(self) -> CommandResult {
        let flags = vec![("title", flag(self.title)), ("author", flag(self.author))];
        let (_, links) = self.board.ask::<ShareRequest>(flags)?;
        self.board.show(&links, || {
            let (warnings, status) = (list_warnings(&links.warnings), links.status);
            format!("{warnings}{status}\n\n{}\n\n{}", links.sudokupad, links.fpuzzles)
        })?;
        Ok(Verdict::well_if(links.status == Status::Unique))
    }
}
