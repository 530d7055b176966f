//! What the commands about one board share: reading it, and showing the answer.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Read, Write};

use clap::Args;
use ninefold_core::unstable::{Caller, FromOptions, Given, Options, Question, Unhurried};
use ninefold_core::{Conflict, ReadError, Warning};
use serde::Serialize;

use super::terms::TermFlags;
use super::{CommandResult, ConfigFlag, Flags, options_of};

#[derive(Args)]
pub struct BoardArgs {
    /// The board, in any form that the API reads, or - for standard input
    #[arg(allow_hyphen_values = true, required_unless_present_any = ["size", "rules", "candidates"])]
    board: Option<String>,
    /// Write the route's JSON, even on a terminal
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    file: ConfigFlag,
    #[command(flatten)]
    terms: TermFlags,
}

impl BoardArgs {
    /// The question that the board and `flags` ask, and its reply.
    pub fn ask<Q: FromOptions + Question>(&self, flags: Flags) -> CommandResult<(Q, Q::Reply)> {
        let settings = self.file.load(Vec::new())?;
        let (board, mut text) = (self.board.as_deref().unwrap_or_default(), Vec::new());
        if board == "-" {
            io::stdin().take(settings.max_request_size.saturating_add(1)).read_to_end(&mut text)?;
        } else {
            text.extend_from_slice(board.as_bytes());
        }
        if text.len() as u64 > settings.max_request_size {
            return Err("that is too long for one board; for a file, use `ninefold batch`".into());
        }
        let mut options = options_of::<Q>([flags, self.terms.flags()?].concat())?;
        let added = options.add_body(&encoding_rs::UTF_8.decode(&text).0);
        let question = added.and_then(|()| Q::from_options(&options));
        let question = question.map_err(|problem| {
            let is_file = std::path::Path::new(board).is_file();
            let advice = if is_file { "; to read a file, use `- < FILE`" } else { "" };
            format!("{problem}{advice}")
        })?;
        let reply = settings.solver()?.ask(&question, &Unhurried)??;
        Ok((question, reply))
    }

    /// Writes `drawing` on a terminal, and `answer` as JSON anywhere else.
    pub fn show(
        &self,
        answer: &impl Serialize,
        drawing: impl FnOnce() -> String,
    ) -> CommandResult<()> {
        let as_json = self.json || !io::stdout().is_terminal();
        let text = if as_json { serde_json::to_string(answer)? } else { drawing() };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

/// The value of a flag that gives another board, in any form that the first may have.
pub fn board_flag(name: &str, text: Option<&str>) -> CommandResult<Option<Given>> {
    let Some(text) = text else { return Ok(None) };
    let mut options = Options::new(Caller::Local, &[]).with_board();
    options.add_body(text).map_err(|why: ReadError| format!("in --{name}, {why}"))?;
    // An object is the whole puzzle, with its terms.
    let object = serde_json::from_str(text).ok().filter(serde_json::Value::is_object);
    Ok(Some(object.map(Given::Json).or(options.board).unwrap_or(Given::Text(String::new()))))
}

/// One line for each warning, to go above a drawing.
pub fn list_warnings(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("warning: {warning}\n")).collect()
}

/// One line for each conflict.
pub fn list_conflicts(conflicts: &[Conflict]) -> String {
    conflicts.iter().fold(String::new(), |mut lines, conflict| {
        let _ = writeln!(lines, "  {conflict}");
        lines
    })
}
